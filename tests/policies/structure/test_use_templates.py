import pytest

from common.refusal import Refusal
from policies.structure.template import Template
from policies.structure.template_choice import choose_template, propose_template
from tests.policies.structure.printing import binding, reading, tree_of

UNUSUAL = """
나루화재 든든보험 약관
1조 목적
(1) 회사는 병에 대비합니다.
도움 상자
쉽게 풀어 적은 말입니다.
(2) 첨부1에 적은 병만 봅니다.
나루화재 고객용 12
2조 지급
(1) 청구하면 드립니다.
첨부1 질병 목록
여기에 적습니다.
"""
MARKS = [
    ("article", "1조 목적"),
    ("paragraph", "(1) 회사는 병에 대비합니다."),
    ("schedule", "첨부1 질병 목록"),
    ("aside", "도움 상자"),
    ("ignore", "나루화재 고객용 3"),
    ("section", "나루화재 든든보험 약관"),
]


def test_a_template_proposed_from_marks_reads_what_the_general_rules_cannot():
    assert binding(tree_of(UNUSUAL)) == []

    tree = tree_of(UNUSUAL, template=propose_template("나루화재", MARKS))

    first, second, schedule = binding(tree)[0].clauses
    assert [(part.kind, part.label) for part in first.children] == [("paragraph", "(1)"), ("paragraph", "(2)")]
    assert first.full_text == "1조 목적\n(1) 회사는 병에 대비합니다.\n(2) 첨부1에 적은 병만 봅니다."
    assert (second.label, schedule.label) == ("제2조", "첨부1")
    assert [reference.targets for reference in tree.references] == [(schedule.id,)]


def test_a_template_survives_being_stored():
    template = propose_template("나루화재", MARKS)

    assert Template.from_dict(template.to_dict()) == template


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (["bracketed"], "묶음"),
        ({"pattern": "(a+)+"}, "알 수 없는 항목"),
        ({"article_styles": ["제\\d+조"]}, "조 번호 형식"),
        ({"paragraph_styles": []}, "하나 이상"),
        ({"schedule_words": "첨부"}, "목록으로"),
        ({"schedule_words": [" "]}, "글자가 없는"),
        ({"phrases": ["가" * 61]}, "60자"),
        ({"phrases": ["가"] * 51}, "50개"),
        ({"name": 3}, "글자로"),
    ],
)
def test_a_bad_template_is_refused_with_its_cause(data, message):
    with pytest.raises(Refusal, match=message):
        Template.from_dict(data)


def test_words_in_a_template_are_never_patterns():
    template = Template.from_dict({"schedule_words": ["(가+)+"], "aside_headings": ["[나"]})

    assert len(binding(tree_of("보통약관\n제1조(목적)\n" + "가" * 80 + "나입니다.", template=template))[0].clauses) == 1


@pytest.mark.parametrize(
    "marks", [[], [("article", "번호가 없는 줄")], [("colour", "제1조(목적)")], [("paragraph", " ")]]
)
def test_marks_that_show_no_habit_are_refused(marks):
    with pytest.raises(Refusal):
        propose_template("나루화재", marks)


def test_the_most_specific_fitting_template_is_chosen():
    insurer = Template("보험사", insurer="나루화재")
    product = Template("상품", insurer="나루화재", phrases=("든든 보험",))
    others = [Template("빈 것"), Template("남의 것", insurer="가람생명"), Template("딴 상품", phrases=("치아보험",))]

    assert choose_template(reading(UNUSUAL), [*others, insurer, product]) is product
    assert choose_template(reading(UNUSUAL), others) is None
