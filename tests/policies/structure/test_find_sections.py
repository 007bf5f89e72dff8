import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from policies.reading.pages import Origin
from policies.structure.build import build_tree
from policies.structure.quality import assess
from tests.policies.structure.printing import articles, binding, clauses, reading, tree_of

MAIN = "무배당 가람 든든암보험 약관\n제1관 총칙\n" + articles(15)
RIDER_BODY = """
제1조(보험금의 지급사유)
회사는 이 특별약관에 따라 약속한 돈을 드립니다.
제2조(준용규정)
이 특별약관이 따로 정하지 않은 것은 보통약관대로 적용합니다.
"""


def outline(tree):
    return [(section.kind, section.title) for section in binding(tree)]


def headings(section):
    return [(clause.label, clause.title) for clause in section.clauses if clause.label]


@pytest.mark.parametrize(
    ("printed", "label", "title"),
    [
        ("제{}조(목적)", "제1조", "목적"),
        ("제 {}조 【목적】", "제1조", "목적"),
        ("제{} 조[부활(효력회복)의 효과]", "제1조", "부활(효력회복)의 효과"),
        ("제{}조 “암”의 정의", "제1조", "“암”의 정의"),
        ("{}. (목적)", "1.", "목적"),
        ("제1-{}조 [목적]", "제1-1조", "목적"),
        ("【제{}조】 목적", "제1조", "목적"),
        ("제{}조(아주 긴 제목이 줄 끝에서_\n넘어가는 조항)", "제1조", "아주 긴 제목이 줄 끝에서 넘어가는 조항"),
    ],
)
def test_every_style_of_article_heading_is_read(printed, label, title):
    (section,) = binding(tree_of("가람보험 보통약관\n" + articles(3, heading=printed)))

    assert len(headings(section)) == 3
    assert headings(section)[0] == (label, title)


def test_a_branch_article_is_its_own_article_under_its_chapter():
    (section,) = binding(tree_of(MAIN + "제2관 해지\n제15조의2(위법한 계약) 계약자는 끝낼 수 있습니다."))

    last = section.clauses[-1]
    assert (last.label, last.text, last.chapter) == ("제15조의2", "제15조의2(위법한 계약)", "제2관 해지")
    assert last.children[0].text == "계약자는 끝낼 수 있습니다."
    assert "제2관" not in section.clauses[-2].full_text


def test_a_citation_that_wraps_to_the_start_of_a_line_is_no_heading():
    (section,) = binding(
        tree_of("""
        가람보험 보통약관
        제1조(목적)
        회사가 드리는 돈의 크기는_
        제2조(지급)
        에서 정한 대로 합니다.
        제2조(지급)
        회사는 청구를 받으면 드립니다.
        """)
    )

    assert "정한 대로" in section.clauses[0].full_text
    assert section.clauses[1].full_text == "제2조(지급)\n회사는 청구를 받으면 드립니다."


def test_a_heading_in_another_style_fills_the_one_gap():
    dotted = "{}. (조항 {})"
    text = (
        articles(2, heading=dotted)
        + "3. 괄호를 빠뜨린 조항\n여기에도 내용이 있습니다.\n"
        + articles(2, first=4, heading=dotted)
    )

    (section,) = binding(tree_of("보통약관\n" + text))

    assert headings(section)[2] == ("3.", "괄호를 빠뜨린 조항")


def test_contents_guides_and_statutes_are_kept_but_do_not_bind():
    contents = "목차\n" + "".join(f"제{number}조(일반 조항) ·········· {number}\n" for number in range(1, 10))
    guide = "약관 이용 가이드\n청약을 무를 권리\n제7조(청약의 철회)\n보름 안에는 무를 수 있습니다."
    law = "약관에서 인용된 법령\n제1조(목적)\n이 법은 본보기로 한다.\n"
    law += "제2조(정의)\n뜻은 다음과 같다.\n[별표 1] <개정 2020. 1. 1.>\n종류"

    tree = tree_of(contents, guide, MAIN, law)

    assert [section.kind for section in tree.sections] == ["contents", "guide", "main", "statute"]
    assert len(headings(binding(tree)[0])) == 15
    assert "본보기" in tree.sections[-1].clauses[0].text


@pytest.mark.parametrize(
    ("printed", "title"),
    [
        ("4-2. 작은암 위로금 특별약관", "작은암 위로금 특별약관"),
        ("02. 무배당 입원특약 약관\n※ 고른 사람에게만 적용합니다.", "무배당 입원특약"),
        ("3 간병 일당(요양병원 제외)\n(갱신형) 특별약관", "간병 일당(요양병원 제외) (갱신형) 특별약관"),
        ("큰병원(암센터 포함) 항암\n치료(갱신형) 특별약관", "큰병원(암센터 포함) 항암 치료(갱신형) 특별약관"),
        ("제2장 질병 관련 특별약관\n12. 골절 진단비\n12. 골절 진단비【갱신계약】", "골절 진단비"),
        ("2.14 화상 수술보장 특별약관\n제1관 보험금의 지급", "화상 수술보장 특별약관"),
        ("수술보장특약N5(갱신형,무배당) 약관", "수술보장특약N5(갱신형,무배당)"),
    ],
)
def test_rider_titles_are_whole_and_without_list_numbers(printed, title):
    tree = tree_of(MAIN + printed + RIDER_BODY)

    assert outline(tree) == [("main", "무배당 가람 든든암보험"), ("rider", title)]
    assert binding(tree)[0].clauses[-1].full_text.endswith("정합니다.")


@pytest.mark.parametrize(
    "pages",
    [
        ["^무배당 화상치료특약" + RIDER_BODY],
        ["무배당 화상치료특약 약관", "요약서\n" + "읽어 두면 좋습니다.\n" * 40, "안내입니다.\n" * 9, RIDER_BODY],
    ],
)
def test_a_title_may_stand_only_in_the_running_head_or_on_a_cover(pages):
    assert outline(tree_of(MAIN, *pages))[1] == ("rider", "무배당 화상치료특약")


def test_a_rider_with_no_articles_is_a_section():
    tree = tree_of(MAIN + "외화 환산 특별약관\n① 회사는 그날의 환율을 씁니다.\n골절 특별약관" + RIDER_BODY)

    assert [title for _, title in outline(tree)][1:] == ["외화 환산 특별약관", "골절 특별약관"]
    assert binding(tree)[1].clauses[0].full_text == "① 회사는 그날의 환율을 씁니다."


def test_benefits_of_the_second_part_stay_with_the_main_contract():
    benefit = "제1조(보험금의 지급사유)\n회사는 이 보장에 따라 드립니다.\n"

    tree = tree_of(
        MAIN + f"제2절 보통약관의 보장\n1. 암진단비\n{benefit}2. 유사암진단비\n{benefit}3. 골절비" + RIDER_BODY
    )

    assert outline(tree)[1:] == [("main", "암진단비"), ("main", "유사암진단비"), ("rider", "골절비")]


def test_a_second_part_that_counts_again_stays_in_its_rider():
    tree = tree_of(MAIN + "입원특약 약관\n제1편 일반사항" + RIDER_BODY + "제2편 개별사항" + RIDER_BODY)

    rider = binding(tree)[-1]
    assert (len(binding(tree)), len(headings(rider))) == (2, 4)
    assert len({clause.id for clause in rider.clauses}) == 4


@pytest.mark.parametrize("heading", ["특별약관 일반사항", "특별약관\n제1절 공통조항"])
def test_articles_that_riders_share_are_common(heading):
    assert binding(tree_of(MAIN, heading + RIDER_BODY))[1].kind == "common"


def test_two_sets_of_terms_are_told_apart_by_group():
    rider = "골절 특별약관" + RIDER_BODY

    tree = tree_of("보통약관\n(1종,\n3종)", articles(15), rider, "보통약관\n(2종)", articles(15), rider)

    assert [section.group for section in binding(tree)] == ["1종,3종", "1종,3종", "2종", "2종"]
    first, _, second, _ = binding(tree)
    assert [borrowing.source for borrowing in tree.incorporations] == [first.id, second.id]


@pytest.mark.parametrize(
    ("printed", "label"),
    [
        ("별표1 골절 분류표", "별표1"),
        ("(별표 1)\n골절 분류표", "별표1"),
        ("【별표7-1】골절 분류표\n골절 분류표", "별표7-1"),
        ("<부표2_골절 분류표>", "부표2"),
        ("【별표3(골절 분류표)】", "별표3"),
        ("[별표-상해관련4] 골절 분류표", "별표-상해관련4"),
        ("【골절 분류표】", ""),
    ],
)
def test_every_style_of_schedule_heading_is_read(printed, label):
    schedule = binding(tree_of(MAIN + printed + "\n다음에 적은 것을 말합니다."))[0].clauses[-1]

    assert (schedule.kind, schedule.label, schedule.title) == ("schedule", label, "골절 분류표")
    assert schedule.children[0].text == "다음에 적은 것을 말합니다."


def test_schedules_behind_the_last_rider_are_shared_when_others_cite_them():
    tree = tree_of(MAIN + "암은 별표1에 적습니다.\n자동납입 특별약관" + RIDER_BODY, "별표1 암 분류표\n암은 이렇습니다.")

    assert [kind for kind, _ in outline(tree)] == ["main", "rider", "schedules"]


def test_an_article_goes_on_after_a_schedule_printed_inside_it():
    text = (
        "보통약관\n제1조(이자)\n① 늦으면 이자를 드립니다.\n<부표> 적립이율\n|기간|이율\n② 조사에 동의하여야 합니다.\n"
    )

    article, schedule, *_ = binding(tree_of(text + articles(2, first=2)))[0].clauses

    assert [paragraph.label for paragraph in article.children] == ["①", "②"]
    assert [child.kind for child in schedule.children] == ["table"]


def test_ids_are_short_unique_and_unchanged_by_another_file():
    main = reading(MAIN, "골절 특별약관" + RIDER_BODY, "골절 특별약관" + RIDER_BODY)
    alone = build_tree([main])

    together = build_tree([reading("화상특약 약관" + RIDER_BODY, name="특약.txt"), main])

    ids = [clause.id for section in alone.sections for top in section.clauses for clause in top.walk()]
    assert len(ids) == len(set(ids))
    assert all(re.fullmatch(r"[a-z0-9_-]{1,24}", clause_id) for clause_id in ids)
    assert clauses(alone).items() <= clauses(together).items()


SCRAPS = st.sampled_from(
    [
        *(
            "제1조(목적)",
            "제2조【지급】",
            "제3조",
            "1. (목적)",
            "제1관",
            "제2절 보장",
            "골절 특별약관",
            "보통약관",
            "별표",
            "별표1",
            "\f",
        ),
        *(
            "【별표2】암 분류표",
            "① 회사는 드립니다.",
            "② 제1항부터 제3항까지_",
            "1. 하나~",
            "가. 둘",
            "다.",
            "주) 1. 셋",
            "※",
            "(",
        ),
        *(
            "<예시>",
            "> 상자입니다.",
            "> ② 드립니다.",
            "|항목|분류번호",
            "|위암|C16",
            "||이어짐",
            "항목 분류번호",
            "다음에 적습니다.",
        ),
        *(
            "이 법은 그러하다고 한다.",
            "정하지 않은 사항은 보통약관 제1조를 따릅니다.",
            "목차 ······ 3",
            "용어",
            "풀이",
            "^머리",
            "3",
        ),
    ]
)


@settings(max_examples=300)
@given(st.lists(SCRAPS, max_size=40))
def test_any_pages_give_a_tree_whose_text_is_its_spans(scraps):
    read = reading("\n".join(scraps))

    tree = build_tree([read])

    everything = clauses(tree)
    for clause in everything.values():
        printed = "".join(read.pages[span.page - 1].text[span.start : span.end] for span in clause.spans)
        assert "".join(printed.split()) == "".join(clause.text.split())
    assert all(target in everything for reference in tree.references for target in reference.targets)
    assert 0 <= assess([read], tree).placed_share <= 1


def test_the_last_item_of_an_article_is_not_taken_into_the_next_title():
    tree = tree_of(MAIN + "다음은 뺍니다.\n1. 비만\n2. 주근깨와 점(L81)\n통원의료비 특별약관" + RIDER_BODY)

    main, rider = binding(tree)
    assert main.clauses[-1].full_text.endswith("2. 주근깨와 점(L81)")
    assert rider.title == "통원의료비 특별약관"


def test_scanned_headings_with_garbled_numbers_take_the_missing_ones():
    garbled = "게8조 보험나이\n반년은 올립니다.\n제l소(계약의 소멸)\n사망하면 끝납니다.\n"
    read = reading("보통약관\n" + articles(4) + garbled + articles(3, first=7), origin=Origin.OCR)

    (section,) = binding(build_tree([read]))

    assert headings(section)[4:6] == [("제5조", "보험나이"), ("제6조", "계약의 소멸")]
    assert section.clauses[4].ocr


def test_a_rider_that_goes_on_counting_is_still_its_own_section():
    _, rider = binding(tree_of(MAIN + "태아 가입 특칙\n" + articles(2, first=16)))

    assert (rider.kind, rider.title, rider.clauses[0].label) == ("rider", "태아 가입 특칙", "제16조")
