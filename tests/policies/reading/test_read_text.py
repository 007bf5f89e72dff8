import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from policies.reading.assembly import finish
from policies.reading.files import read_file
from policies.reading.pages import Role
from policies.reading.plain_text import draft_text
from tests.policies.reading.printing import WAITING, grid_of, prose, texts

TERMS = f"제1조(가상의 조문)\n① {WAITING}\n\f제2조(다음 조문)\n끝입니다.\n"


def pages_of(*pages):
    return finish([draft_text(pages)])


@pytest.mark.parametrize(
    "saved",
    [
        *(TERMS.encode(encoding) for encoding in ("utf-8-sig", "cp949", "utf-16", "utf-16-le", "utf-16-be")),
        TERMS.replace("\n", "\r\n").encode(),
        TERMS.replace("\n", "\r").encode(),
        TERMS.replace(" ", "\x01").encode(),
        TERMS.replace(" ", "\ufffe").encode(),
        TERMS.replace(" ", "\xa0").encode(),
        unicodedata.normalize("NFD", TERMS).encode(),
        TERMS.replace("보장", "보\u200b장").encode(),
        (TERMS + "\f").encode(),
    ],
    ids=range(13),
)
def test_text_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "a.txt").write_bytes(saved)
    reading = read_file(tmp_path / "a.txt", name=unicodedata.normalize("NFD", "가상약관.txt"))
    assert [page.text for page in reading.pages] == [f"제1조(가상의 조문)\n① {WAITING}", "제2조(다음 조문)\n끝입니다."]
    assert reading.name == "가상약관.txt"


def test_heads_tabs_and_numbers_are_furniture():
    pages = pages_of(
        *(f"특\n별\n약\n관\n{n} 가상 별빛보험(26.01)\n제{n}조(가상의 조문)\n{WAITING}" for n in range(7, 12))
    )
    assert texts(pages[2]) == ["제9조(가상의 조문)", WAITING]
    assert pages[2].printed_number == "9"


def test_a_sentence_that_ends_every_page_is_not_furniture():
    pages = pages_of(*(f"제{n}조(준용)\n나머지는 가상의 보통약관을 따릅니다.\n- {n} -" for n in range(1, 7)))
    assert texts(pages[2], Role.FURNITURE) == ["- 3 -"]


def test_a_notice_that_opens_every_page_is_furniture():
    pages = pages_of(*(f"이 약관은 지어낸 것입니다.\n제{n}조(가상의 조문)" for n in range(1, 5)))
    assert texts(pages[2]) == ["제3조(가상의 조문)"]


def test_wrapped_lines_are_joined_by_the_words_printed_elsewhere():
    lines = [
        "회사는 정해진 날에 보험수익자에게 가상의 진단자금을 드리며 그 보험수",
        "익자에게 알릴 일이 생기면 회사는 늦지 않게 서면이나 전화로 가상의",
        "진단자금을 안내합니다.",
    ]
    assert (
        prose(*pages_of("\n".join([*lines, "구분", "1년 미만"]))) == f"{lines[0]}{lines[1]} {lines[2]}\n구분\n1년 미만"
    )


def test_one_glyph_for_every_paragraph_mark_is_numbered_within_each_article():
    [page] = pages_of("제1조(하나)\n\uf000 가.\n① 항목\n\uf000 나.\n제2조(둘)\n\uf000 다.\n(2) 질병통원\n\uf000 라.")
    assert [line for line in texts(page) if line.endswith(".")] == ["① 가.", "② 나.", "① 다.", "① 라."]


def test_hancom_numbers_are_restored_and_boxed_ones_stay_distinct():
    [page] = pages_of("\U000f02b2위 \U000f02b1의 경우\n\U000f02ba\n\U000f02c3 열째\n\U000f0289\U000f0298 열여섯째")
    assert texts(page) == ["❷위 ❶의 경우", "❿ 열째", "⑯ 열여섯째"]


def test_a_flattened_code_table_gets_its_rows_back():
    [page] = pages_of(
        f"{WAITING}\n대상 질병 분류번호\n1. 가상의 첫째\n질병 C15 - C17\n2. 둘째 질병\nD47.1\n주) 끝입니다."
    )
    assert grid_of(page) == [["대상 질병", "분류번호"], ["1. 가상의 첫째 질병", "C15 - C17"], ["2. 둘째 질병", "D47.1"]]
    assert texts(page) == [WAITING, "주) 끝입니다."]


def test_names_listed_before_their_codes_are_paired_in_their_groups():
    source = "구분\n대상질병명\n분류번호\n가상군\n· 첫째 병\n· 둘째 병\nI20\nI21\n다른군\n· 셋째 병\nI60"
    [page] = pages_of(source)
    assert grid_of(page)[1:] == [
        ["가상군", "· 첫째 병", "I20"],
        ["가상군", "· 둘째 병", "I21"],
        ["다른군", "· 셋째 병", "I60"],
    ]
    assert page.text == source


def test_names_that_do_not_match_their_codes_in_number_are_not_paired():
    [page] = pages_of("대상 질병 분류번호\n첫째 병\n둘째 병\nI20\nI21\nI22")
    assert grid_of(page)[1:] == [["첫째 병 둘째 병", "I20 I21 I22"]]


def test_a_second_header_starts_a_second_table_and_prose_starts_none():
    table = "대상 질병 분류번호\n가상의 병 C15\n"
    assert len(pages_of(table * 2)[0].tables) == 2
    assert pages_of("이 약관에서 가상암은 분류번호 C44\n에 해당하는 질병입니다.")[0].tables == ()


PARTS = [
    "제1조(가)",
    "대상 질병 분류번호",
    "분류번호",
    "구분",
    "C15",
    "가상 병 C16~C18",
    "· 병",
    "1. 병",
    "3",
    "보",
    WAITING,
    "",
]


@settings(max_examples=150)
@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=12).map("\n".join), min_size=1, max_size=4))
def test_no_letter_is_lost_added_or_moved(sources):
    for source, page in zip(sources, pages_of(*sources), strict=True):
        assert "".join(page.text.split()) == "".join(source.split())
        assert "\n".join(map(page.text_of, page.lines)) == page.text
        in_cells = sorted(index for table in page.tables for cell in table.cells for index in cell.lines)
        assert in_cells == [index for index, line in enumerate(page.lines) if line.role is Role.TABLE]
