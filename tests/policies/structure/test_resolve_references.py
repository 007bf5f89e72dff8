import pytest

from policies.structure.build import build_tree
from policies.structure.sections import read_sections
from policies.structure.template import Template
from tests.policies.structure.printing import binding, clauses, reading, tree_of

MAIN = """
가람 암보험 보통약관
제1조(목적)
이 계약은 병에 대비합니다.
제2조(보험금을 지급하지 않는 사유)
① 다음에는 드리지 않습니다.
1. 고의
2. 전쟁
② 등반도 그렇습니다.
③ 경주도 그렇습니다.
제3조(만기환급금)
만기에 드립니다.
제4조(중도인출)
꺼내 쓸 수 있습니다.
제5조(배당)
배당은 없습니다.
별표1 적립이율
이율은 이렇습니다.
"""
RIDER = """
골절 특별약관
제1조(보험금의 지급사유)
① 회사는 골절에 드립니다.
② {}
제2조(골절의 정의)
뼈가 부러진 것을 말합니다.
별표1 골절 분류표
골절은 이렇습니다.
별표2 치아 분류표
치아는 이렇습니다.
"""


def cited(sentence):
    tree = tree_of(MAIN, RIDER.format(sentence))
    everything = clauses(tree)
    return [
        (reference.resolution, *(everything[target].text for target in reference.targets))
        for reference in tree.references
        if everything[reference.clause].text.startswith("② " + sentence)
    ]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("제2조를 봅니다.", [("resolved", "제2조(골절의 정의)")]),
        ("제1항에도 불구하고 뺍니다.", [("resolved", "① 회사는 골절에 드립니다.")]),
        ("보통약관 제2조 제1항 제2호를 봅니다.", [("resolved", "2. 전쟁")]),
        ("주계약약관제2 조[보험금을지급하지않는사유] 제2 항을봅니다.", [("resolved", "② 등반도 그렇습니다.")]),
        ("보통약관 제1조(목적) 및 제3조를 봅니다.", [("resolved", "제1조(목적)"), ("resolved", "제3조(만기환급금)")]),
        (
            "보통약관 제3조부터 제5조까지를 봅니다.",
            [("resolved", "제3조(만기환급금)"), ("resolved", "제4조(중도인출)"), ("resolved", "제5조(배당)")],
        ),
        ("제1조(목적)를 봅니다.", [("resolved", "제1조(목적)")]),
        ("제7조(골절의 정의)를 봅니다.", [("by_title", "제2조(골절의 정의)")]),
        ("제2조(해외 치료의 범위)를 봅니다.", [("missing",)]),
        ("제9조를 봅니다.", [("missing",)]),
        ("제4조를 봅니다.", [("ambiguous", "제4조(중도인출)")]),
        ("의료법 제2조(의료인) 제1항 및 제2항을 봅니다.", [("outside",), ("outside",)]),
        ("｢가상 사고에 관한 법률｣ 제1조, 제2조를 봅니다.", [("outside",), ("outside",)]),
        ("별표1(골절 분류표)을 봅니다.", [("resolved", "별표1 골절 분류표")]),
        ("【별표1】치아 분류표를 봅니다.", [("by_title", "별표2 치아 분류표")]),
        ("보통약관 [별표 1]을 봅니다.", [("resolved", "별표1 적립이율")]),
        ("별표5(화상 분류표)를 봅니다.", [("missing",)]),
        ("항암 치료와 제3자와 개별 표시는 가리키는 것이 없습니다.", []),
    ],
)
def test_a_citation_points_where_a_reader_would_look(sentence, expected):
    assert cited(sentence) == expected


def test_a_reference_marks_the_words_that_cite():
    tree = tree_of(MAIN, RIDER.format("보통약관 제2조(보험금을 지급하지 않는 사유) 제3항에 따릅니다."))

    (reference,) = tree.references
    assert (
        clauses(tree)[reference.clause].text[reference.start : reference.end]
        == "제2조(보험금을 지급하지 않는 사유) 제3항"
    )


def test_articles_numbered_with_a_dot_are_cited_that_way():
    tree = tree_of("보통약관\n1. (지급)\n❶ 드립니다.\n❷ 한 번입니다.\n2. (소멸)\n1.(지급)의 ❷에 따라 끝납니다.")

    assert [clauses(tree)[target].text for reference in tree.references for target in reference.targets] == [
        "❷ 한 번입니다."
    ]


def borrowed(tree):
    titles = {section.id: section.title for section in tree.sections}
    return [
        (
            titles[borrowing.section],
            titles.get(borrowing.source),
            [clauses(tree)[left].label for left in borrowing.excepted],
        )
        for borrowing in tree.incorporations
    ]


@pytest.mark.parametrize(
    ("proviso", "left_out"),
    [
        ("", []),
        ("다만, 보통약관 제2조(보험금을 지급하지 않는 사유), 제4조(중도인출)는 제외합니다.", ["제2조", "제4조"]),
        ("다만, 제3조 내지 제5조는 적용하지 않습니다.", ["제3조", "제4조", "제5조"]),
        ("다만, 제2조 제2항은 제외합니다.", ["②"]),
        ("다만, 제3조(만기환급금)는 제외하며, 순수형인 경우 제4조(중도인출)를 적용하지 않습니다.", ["제3조"]),
        ("특히 제2조(보험금을 지급하지 않는 사유)를 따릅니다.", []),
    ],
)
def test_a_rider_borrows_the_main_contract_but_for_what_it_leaves_out(proviso, left_out):
    tree = tree_of(MAIN, RIDER.format(f"여기서 정하지 않은 사항은 보통약관을 따릅니다. {proviso}"))

    assert borrowed(tree) == [("골절 특별약관", "가람 암보험 보통약관", left_out)]


def test_borrowing_runs_through_the_common_articles():
    common = "특별약관 일반사항\n제1조(준용)\n여기서 정하지 않은 사항은 보통약관을 따릅니다."

    tree = tree_of(MAIN, common, RIDER.format("여기서 정하지 아니한 사항은 특별약관 일반사항을 따릅니다."))

    assert [pair[:2] for pair in borrowed(tree)] == [
        ("특별약관 일반사항", "가람 암보험 보통약관"),
        ("골절 특별약관", "특별약관 일반사항"),
    ]


def test_a_rider_file_reaches_the_main_contract_only_when_the_edition_has_it():
    rider = reading(RIDER.format("정하지 않은 사항은 주계약 약관을 따르고, 주계약 제3조도 봅니다."), name="특약.txt")

    alone, together = build_tree([rider]), build_tree([reading(MAIN), rider])

    assert (alone.incorporations[0].source, alone.references[0].resolution) == (None, "missing")
    assert together.incorporations[0].source == binding(together)[0].id
    assert clauses(together)[together.references[0].targets[0]].title == "만기환급금"


def cited_schedules(text):
    tree = tree_of(text)
    labels = {clause.id: clause.label for section in tree.sections for clause in section.clauses}
    return [labels[target] for each in tree.references if each.kind == "schedule" for target in each.targets]


def test_a_schedule_number_broken_by_the_end_of_a_line_is_one_number():
    text = "보통약관\n제1조(뜻)\n뇌병은 【별표1 2】에 적습니다.\n"
    text += "별표1 암 분류표\n암입니다.\n별표12 뇌병 분류표\n뇌병입니다."

    assert cited_schedules(text) == ["별표12"]


def test_sections_that_were_read_already_give_the_same_tree():
    files = [reading(MAIN, name="a"), reading(RIDER, name="b"), reading(RIDER, name="c")]
    divided = {file.name: read_sections(file, Template(), set()) for file in files}

    tree = build_tree(files, divided=divided)

    assert tree == build_tree(files)
    assert tree.sections[0] is divided["a"][0]
