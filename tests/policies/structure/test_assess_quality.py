import json
from dataclasses import asdict, replace

from policies.reading.pages import Origin, Page
from policies.structure.build import build_tree
from policies.structure.quality import assess
from policies.structure.tree import SectionKind
from tests.policies.structure.printing import articles, reading

MAIN = "든든암보험 보통약관\n" + articles(15)
RIDER = "\n제1조(지급)\n① 회사는 드립니다.\n② 이 특별약관은 한 번만 드립니다.\n제2조(소멸)\n회사는 드린 뒤에 끝냅니다."


def quality_of(*pages):
    read = reading(*pages)
    return assess([read], build_tree([read]))


def test_a_clean_policy_scores_in_full_and_the_report_is_json():
    quality = quality_of("약관 이용 가이드\n읽는 법을 알려 드립니다.", MAIN, "골절 특별약관" + RIDER)

    assert (quality.placed_share, quality.articles, quality.numbering_gaps, quality.pages) == (1, 17, (), 3)
    assert json.loads(json.dumps(asdict(quality)))["riders_missing"] == []


def test_terms_filed_as_a_guide_count_against_the_reading():
    read = reading(MAIN, "골절 특별약관" + RIDER)
    tree = build_tree([read])
    misfiled = replace(tree, sections=(tree.sections[0], replace(tree.sections[1], kind=SectionKind.GUIDE)))

    quality = assess([read], misfiled)

    assert quality.misfiled_pages == ("가상약관.txt 2쪽",)
    assert quality.placed_share < 0.9


def test_text_left_out_of_the_tree_counts_against_it():
    read = reading(MAIN)
    (section,) = build_tree([read]).sections

    quality = assess([read], replace(build_tree([read]), sections=(replace(section, clauses=section.clauses[:8]),)))

    assert quality.placed_share < 0.6


def test_text_under_a_missed_heading_is_not_placed():
    quality = quality_of(
        "보통약관\n" + articles(5) + "제90조(엉뚱한 번호)\n여기에 숨은 약속을 적습니다.\n" + articles(5, first=6)
    )

    assert quality.placed_share < 0.95


def test_unread_pages_count_as_text_not_placed():
    read = reading(MAIN, origin=Origin.OCR)
    read = replace(read, pages=(*read.pages, Page(2, "", (), origin=Origin.UNREAD)))

    quality = assess([read], build_tree([read]))

    assert (quality.pages_ocr, quality.pages_unread, quality.placed_share) == (1, 1, 0.5)


def test_gaps_and_unresolved_references_are_reported():
    quality = quality_of("보통약관\n" + articles(4) + "제2조와 제5조와 상법 제1조를 봅니다.\n" + articles(4, first=7))

    assert quality.numbering_gaps == ("보통약관 제5조~제6조",)
    assert (quality.references, quality.references_resolved, quality.resolved_share) == (2, 1, 0.5)


def test_a_twin_does_not_stand_in_for_a_listed_rider_that_is_missing():
    contents = """
    목차
    보통약관 ········ 2
    제1장 질병 관련 특별약관 ········ 3
    1. 유사암 진단비(최초1회한)
    특별약관 ········ 3
    2. 유사암 진단비Ⅱ(최초1회한) 특별약관 ········ 4
    """

    quality = quality_of(contents, MAIN, "1. 유사암 진단비(최초1회한) 특별약관" + RIDER)

    assert (quality.riders_listed, quality.riders_found) == (2, 1)
    assert quality.riders_missing == ("유사암 진단비Ⅱ(최초1회한) 특별약관",)
