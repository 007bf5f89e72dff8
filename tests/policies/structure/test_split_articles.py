import re

import pytest

from policies.reading.pages import Origin
from policies.structure.build import build_tree
from tests.policies.structure.printing import articles, binding, reading, tree_of


def body(text):
    return binding(tree_of(f"보통약관\n제1조(보험금)\n{text}\n" + articles(2, first=2)))[0].clauses[0].children


def shape(clauses):
    return [
        (clause.label or clause.kind, shape(clause.children)) if clause.children else clause.label or clause.kind
        for clause in clauses
    ]


def test_paragraphs_hold_items_and_items_hold_subitems():
    paragraphs = body("① 아래와 같습니다.\n1. 첫째\n가. 작은 것\n나. 더 작은 것\n2. 둘째\n② 끝입니다.")

    assert shape(paragraphs) == [("①", [("1.", ["가.", "나."]), "2."]), "②"]
    assert [clause.kind for clause in paragraphs[0].walk()] == ["paragraph", "item", "subitem", "subitem", "item"]


def test_circled_numbers_are_items_where_paragraphs_are_boxed():
    paragraphs = body("❶ 아래와 같습니다.\n① 첫째\n② 둘째\n❷ 끝입니다.")

    assert shape(paragraphs) == [("❶", ["①", "②"]), "❷"]


def test_wrapped_lines_are_joined_across_pages_and_running_heads():
    (paragraph,) = body("회사는 진단을 받은 사람~\n^가람보험 3\f에게 한 번만_\n드립니다.")

    assert paragraph.text == "회사는 진단을 받은 사람에게 한 번만 드립니다."
    assert [span.page for span in paragraph.spans] == [1, 2]


def test_the_last_syllable_of_a_sentence_is_not_a_third_subitem():
    (item,) = body("1. 말뜻\n가. 하나를 말합니다.\n나. 둘을 말합니~\n다. 셋은 빼고 셉니다.\n다. 넷을 말합니다.")

    assert [subitem.text for subitem in item.children][1:] == [
        "나. 둘을 말합니다. 셋은 빼고 셉니다.",
        "다. 넷을 말합니다.",
    ]


def test_a_proviso_is_found_outside_brackets_only():
    (paragraph,) = body("입원(다만, 하루는 뺍니다)하면 드립니다. 다만, 고의는 뺍니다.")

    assert paragraph.text[paragraph.proviso_at :] == "다만, 고의는 뺍니다."


def test_a_box_is_placed_after_the_sentence_that_it_interrupted():
    (paragraph,) = body("① 회사는 그날부터_\n> 【보장개시일】\n> 보장이 시작되는 날입니다.\n책임을 집니다.")

    assert paragraph.full_text == "① 회사는 그날부터 책임을 집니다."
    assert shape(paragraph.children) == ["aside"]


@pytest.mark.parametrize(
    "label", ["<예시안내>", "【용어풀이】", "예 시 날짜 셈하기", "용어\n풀이", "【잠복기】\n잠복기란 숨은 때"]
)
def test_an_unframed_aside_ends_where_the_numbering_goes_on(label):
    paragraphs = body(f"① 석 달을 기다립니다.\n{label}\n① 첫 그림\n② 둘째 그림\n② 갱신하면 기다리지 않습니다.")

    assert shape(paragraphs) == [("①", ["aside"]), "②"]
    assert paragraphs[1].text == "② 갱신하면 기다리지 않습니다."


def test_an_unframed_example_does_not_swallow_the_exception_under_it():
    (paragraph,) = body("① 석 달을 기다립니다.\n<예시>\n계약일\n개시일\n※ 단, 어린이는 기다리지 않습니다.")

    assert paragraph.full_text == "① 석 달을 기다립니다.\n※ 단, 어린이는 기다리지 않습니다."


def test_quoted_law_is_an_aside_even_with_no_frame():
    paragraphs = body(
        "① 병원에서 받습니다.\n가상의료법 제2조(병원)\n① 병원은 이것으로 한다.\n② 의원도 같다.\n② 끝입니다."
    )

    assert shape(paragraphs) == [("①", ["aside"]), "②"]


def test_paragraphs_in_a_frame_still_bind():
    paragraphs = body("보상 내용은 다음과 같습니다.\n> ① 회사는 주사료를_\n> 보상합니다.\n> ② 한도가 있습니다.")

    assert [paragraph.full_text for paragraph in paragraphs][1:] == [
        "① 회사는 주사료를 보상합니다.",
        "② 한도가 있습니다.",
    ]


def test_a_flattened_table_keeps_its_lines_apart():
    (paragraph,) = body("아래 금액을 드립니다.\n구분_\n1년 미만~\n1년 이상_\n50%~\n100%")

    assert paragraph.text.split("\n")[1:] == ["구분", "1년 미만", "1년 이상", "50%", "100%"]


def test_a_table_over_two_pages_is_one_with_its_merged_cells_repeated():
    (paragraph,) = body(
        '표와 같습니다.\n|급부|때|비율\n|진단비|첫해|50%\n|"|둘째 해|80%\f'
        "|급부|때|비율\n||그 뒤|100%\n주) 한 번만 드립니다."
    )

    table, note = paragraph.children
    assert [row.cells for row in table.children] == [
        ("급부", "때", "비율"),
        ("진단비", "첫해", "50%"),
        ("진단비", "둘째 해", "80%"),
        ("진단비", "그 뒤", "100%"),
    ]
    assert note.text == "주) 한 번만 드립니다."


def test_a_long_cell_cut_by_the_page_holds_paragraphs_and_items():
    long = "치료에 든 돈을 " * 25
    (paragraph,) = body(
        f"표와 같습니다.\n|종목|내용\n|상해|① {long}보상합니다. // 1. 입원한_\f|종목|내용\n||날의 비용 // ② 끝입니다."
    )

    _, row = paragraph.children[0].children
    assert shape(row.children) == [("①", ["1."]), "②"]
    assert row.children[0].children[0].text == "1. 입원한 날의 비용"


def test_articles_printed_inside_a_table_are_articles():
    tree = tree_of("보통약관\n" + articles(1) + "|제2조(보상) // 회사는 보상합니다.\n|제3조(한도) // 한도가 있습니다.")

    assert [clause.full_text for clause in binding(tree)[0].clauses][1:] == [
        "제2조(보상)\n회사는 보상합니다.",
        "제3조(한도)\n한도가 있습니다.",
    ]


def schedules(*pages):
    return [
        clause
        for clause in binding(tree_of("보통약관\n" + articles(2), *pages))[0].clauses
        if clause.kind == "schedule"
    ]


def heading(number, name):
    return f"별표{number} {name} 분류표\n다음에 적은 병을 말합니다.\n"


HEADER = "대상 질병 분류번호\n"
NOTE = "주) 개정되면 새 기준을 씁니다.\n"


def test_a_table_printed_under_the_next_heading_returns_to_its_schedule():
    stomach, lung = schedules(heading(1, "위암") + NOTE + heading(2, "폐암") + f"{HEADER}위 C16\n{HEADER}폐 C34")

    assert ("C16" in stomach.full_text, "C16" in lung.full_text, "C34" in lung.full_text) == (True, False, True)
    assert (stomach.uncertain, lung.uncertain) == (False, False)


def test_a_floating_table_that_counts_on_continues_the_page_before():
    first, second = schedules(
        heading(1, "소화기암") + f"{HEADER}식도 C15",
        NOTE + heading(2, "뇌졸중") + f"{HEADER}위 C16\n{HEADER}뇌경색 I63",
    )

    assert ("C16" in first.full_text, "C16" in second.full_text, first.uncertain) == (True, False, False)


def test_a_table_that_may_be_either_schedules_makes_both_uncertain():
    found = schedules(
        heading(1, "중병") + f"{HEADER}결핵 A15", NOTE + heading(2, "잔병") + f"{HEADER}천식 J45\n{HEADER}당뇨 E11"
    )

    assert [schedule.uncertain for schedule in found] == [True, True]


def test_circled_phrases_under_a_lead_sentence_are_its_items():
    assert shape(body("아래의 일에는 드리지 않습니다.\n① 미용 수술\n② 타고난 병")) == [("paragraph", ["①", "②"])]


def test_a_framed_definition_binds_and_the_next_box_does_not():
    (paragraph,) = body(
        "화상에 드립니다.\n> 【용어의 정의】\n> 1. 화상은 덴 것입니다.\n"
        "> 【예시】\n> 끓는 물\n> 다리미\n> 【참고】\n> 불"
    )

    assert shape(paragraph.children) == [("1.", ["aside", "aside"])]


def test_a_number_that_lost_its_line_break_is_still_found():
    tree = tree_of("보통약관\n제1조(지급)\n① 드립니다. ② 한 번입니다.제2조(소멸)\n그러면 끝납니다.")

    first, second = binding(tree)[0].clauses
    assert (shape(first.children), second.title) == (["①", "②"], "소멸")


def test_a_scanned_mark_in_the_wrong_style_goes_on_the_open_list():
    read = reading("보통약관\n제1조(말뜻)\n① 뜻은 이렇습니다.\n1. 하나\n2. 둘\n③ 셋\n(2) 끝입니다.", origin=Origin.OCR)

    assert shape(binding(build_tree([read]))[0].clauses[0].children) == [("①", ["1.", "2.", "③"]), "(2)"]


def codes_by_schedule(*pages):
    return [(re.findall(r"[A-Z]\d\d", schedule.full_text), schedule.uncertain) for schedule in schedules(*pages)]


def test_a_floating_table_goes_to_the_schedule_whose_title_it_speaks_of():
    found = codes_by_schedule(
        heading(1, "통풍합병증") + f"{HEADER}통풍 관절염 M10",
        NOTE + heading(2, "큰암") + f"{HEADER}통풍 콩팥병 N08\n{HEADER}췌장 C25",
    )

    assert found == [(["M10", "N08"], False), (["C25"], False)]


def test_the_rest_of_a_table_is_found_behind_the_next_by_the_list_in_an_article():
    summary = "제9조(병의 뜻)\n중병은 별표1에 적은 병입니다.\n해당 질병\n폐결핵, 패혈증, 수두증\n"

    found = codes_by_schedule(
        summary + heading(1, "중병") + f"{HEADER}폐결핵 A15",
        NOTE + heading(2, "잔병") + f"{HEADER}비염 J30\n{HEADER}수두증 G91",
    )

    assert found == [(["A15", "G91"], False), (["J30"], False)]


def test_a_schedule_of_drugs_takes_no_table_of_diseases():
    drugs = "별표1 약제\n다음의 약제성분을 말합니다.\n가상플라제\n" + NOTE
    tables = f"{HEADER}위 D13\n뼈 D16\n피부 D23\n{HEADER}코 J33\n목 J38\n장 K63\n{HEADER}입 D10"

    found = codes_by_schedule(drugs + heading(2, "작은혹") + NOTE + heading(3, "큰혹") + tables)

    assert found == [([], False), (["D13", "D16", "D23", "J33", "J38", "K63"], False), (["D10"], False)]


def test_a_schedule_that_ended_with_its_notes_claims_nothing_on_the_next_page():
    found = codes_by_schedule(
        heading(1, "중병") + NOTE + f"{HEADER}결핵 A15", heading(2, "잔병") + f"{HEADER}천식 J45\n{HEADER}당뇨 E11"
    )

    assert found == [(["A15"], False), (["J45", "E11"], False)]


def test_numbered_rows_with_no_codes_return_to_the_table_that_they_count_on_from():
    first, second = schedules(
        "별표1 장애 종류\n장애는 이렇습니다.\n1 지체\n2 시각",
        heading(2, "위암") + f"{HEADER}위 C16\n" + NOTE + "3 청각\n귀\n4 언어\n말\n5 신장\n콩팥",
    )

    assert ("청각" in first.full_text, "청각" in second.full_text) == (True, False)


def test_rows_that_a_schedule_without_any_may_own_make_both_uncertain():
    found = schedules("별표1 부위 분류표\n" + heading(2, "잔병") + "눈\n코\n귀\n목\n위\n간")

    assert [schedule.uncertain for schedule in found] == [True, True]
