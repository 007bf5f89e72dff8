from policies.reading.pages import Role
from tests.policies.reading.printing import WAITING, grid_of, texts

XS, YS = [60, 200, 340, 480], [150, 175, 200, 225]
ROWS = [
    ["급부명", "경과기간", "지급금액"],
    ["별빛진단금", "1년 미만", "300만원"],
    ["달빛진단금", "1년 이상", "600만원"],
]


def test_a_ruled_table_keeps_its_place_between_the_sentences(printer):
    page = printer.text(60, 260, "표 아래의 문장입니다.").grid(XS, YS, ROWS).text(60, 135, WAITING).page()
    assert grid_of(page) == ROWS
    assert [line.role for line in page.lines] == [Role.BODY, *[Role.TABLE] * 9, Role.BODY]
    assert texts(page) == [WAITING, "표 아래의 문장입니다."]


def test_merged_cells_span_their_rows_and_columns(printer):
    printer.box(60, 150, 480, 225).rule(60, 175, 480, 175).rule(200, 200, 480, 200)
    printer.rule(200, 150, 200, 225).rule(340, 175, 340, 225)
    printer.cells(XS, YS, [["급부명", "지급금액"], ROWS[1], ["", "1년 이상", "600만원"]])
    assert grid_of(printer.page()) == [
        ["급부명", "지급금액", "지급금액"],
        ROWS[1],
        ["별빛진단금", "1년 이상", "600만원"],
    ]


def test_an_open_sided_table_whose_walls_stop_short_is_whole(printer):
    for y in YS:
        printer.rule(60, y, 480, y)
    for y in YS[:-1]:
        printer.rule(200, y + 5, 200, y + 20).rule(340, y + 5, 340, y + 20)
    assert grid_of(printer.cells(XS, YS, ROWS).page()) == ROWS


def test_a_table_with_level_rulings_only_gets_its_columns_from_white_space(printer):
    for y in YS:
        printer.rule(60, y, 480, y)
    assert grid_of(printer.cells(XS, YS, ROWS).page()) == ROWS


def test_a_table_drawn_inside_a_moved_form_is_found(printer):
    printer.canvas.beginForm("table")
    printer.grid(XS, YS, ROWS).canvas.endForm()
    printer.canvas.translate(20, -200)
    printer.canvas.doForm("table")
    assert grid_of(printer.page()) == ROWS


def test_names_and_codes_with_no_rulings_between_rows_are_paired(printer):
    names = "1. 가상의 첫째 질병\n2. 이름이 길어 다음 줄까지 가는 둘째\n질병\n3. 가상의 셋째 질병"
    printer.grid([60, 260, 400], [150, 175, 250], [["대상 질병", "분류번호"], [names, "C15\nC16-C18\n\nD47.1"]])
    assert grid_of(printer.page())[1:] == [
        ["1. 가상의 첫째 질병", "C15"],
        ["2. 이름이 길어 다음 줄까지 가는 둘째 질병", "C16-C18"],
        ["3. 가상의 셋째 질병", "D47.1"],
    ]


def test_grades_and_rates_with_no_rulings_between_rows_are_paired(printer):
    body = ["1급\n2급 ~ 3급", "가입금액의 90%\n가입금액의 45%"]
    printer.grid([60, 260, 400], [150, 175, 215], [["등급", "지급액"], body])
    assert grid_of(printer.page())[1:] == [["1급", "가입금액의 90%"], ["2급 ~ 3급", "가입금액의 45%"]]


def test_a_wrapped_sentence_beside_two_sums_is_not_cut_in_two(printer):
    body = ["피보험자가 가상의 질병으로 처음 진단을\n받았을 때", "300만원\n600만원"]
    printer.grid([60, 260, 400], [150, 175, 215], [["지급사유", "지급액"], body])
    assert len(grid_of(printer.page())) == 2


def test_one_name_beside_several_codes_stays_one_row(printer):
    printer.grid([60, 260, 400], [150, 175, 230], [["대상 질병", "분류번호"], ["\n가상의 질병", "C15\nC16\nC17"]])
    assert grid_of(printer.page())[1:] == [["가상의 질병", "C15 C16 C17"]]


def test_a_code_list_with_no_rulings_at_all_is_a_table(printer):
    rows = [["대상 질병", "분류번호"], ["가상의 첫째 질병", "I60"], ["가상의 둘째 질병", "I61~I62"]]
    assert grid_of(printer.cells([60, 400], YS, rows).page()) == rows


def test_a_table_inside_a_cell_is_kept_with_that_cell(printer):
    printer.grid([40, 110, 550], [100, 125, 300], [["보장종목", "보상하는 사항"], ["가상입원", WAITING]])
    page = printer.grid([x + 60 for x in XS], YS, ROWS).page()
    [outer] = page.tables
    assert grid_of(page, outer.cells[-1].tables[0]) == ROWS
    assert page.text_of(page.lines[outer.cells[-1].lines[0]]) == WAITING


def test_a_header_repeated_on_every_page_is_not_a_running_head(printer):
    for _ in range(4):
        printer.grid(XS, [y - 100 for y in YS], ROWS).turn_page()
    assert [grid_of(page) for page in printer.read().pages] == [ROWS] * 4


def test_a_numbered_title_box_and_a_labelled_note_are_not_tables(printer):
    printer.grid([60, 90, 400], [150, 175], [["3", "가상 입원 특별약관"]])
    page = printer.grid([60, 130, 400], [300, 325], [["용어풀이", "가상의 낱말을 풀이합니다."]]).page()
    assert (page.tables, texts(page)) == ((), ["3 가상 입원 특별약관"])
    assert texts(page, Role.ASIDE) == ["용어풀이 가상의 낱말을 풀이합니다."]
