from concurrent.futures import ThreadPoolExecutor

import pypdf
import pytest

from policies.reading.files import read_file
from policies.reading.pages import Bookmark, Role
from policies.reading.viewing import highlight_boxes, render_page
from tests.policies.reading.printing import WAITING, Printer, prose, texts, width

LEFT = [f"왼쪽 단에 적은 {word} 문장은 여기에서 끝납니다." for word in ("첫째", "둘째", "셋째", "넷째")]
RIGHT = [line.replace("왼쪽", "오른쪽") for line in LEFT]


def test_two_columns_are_read_one_after_the_other_under_their_title(tmp_path):
    printer = Printer(tmp_path / "a.pdf", size=(750, 550)).text(300, 90, "가상 별빛 암보험 보통약관", size=14)
    for index, (left, right) in enumerate(zip(LEFT, RIGHT, strict=True)):
        printer.text(390, 130 + 15 * index, right).text(110, 130 + 15 * index, left)
    assert texts(printer.page()) == ["가상 별빛 암보험 보통약관", *LEFT, *RIGHT]


def test_a_spread_is_read_left_page_first_and_numbered_by_it(tmp_path):
    printer = Printer(tmp_path / "a.pdf", size=(1190, 842))
    for number in (2, 4, 6):
        printer.text(660, 150, *RIGHT).text(300, 150, *LEFT)
        printer.text(290, 810, str(number)).text(890, 810, str(number + 1)).turn_page()
    pages = printer.read().pages
    assert texts(pages[1]) == LEFT + RIGHT
    assert [page.printed_number for page in pages] == ["2", "4", "6"]


def test_a_contents_list_is_not_taken_for_two_columns(printer):
    titles = [f"제{number}조(가상의 조문에 붙인 제목)" for number in range(1, 7)]
    printer.text(60, 150, *titles).text(520, 150, *"345678")
    assert texts(printer.page()) == [f"{title} {page}" for title, page in zip(titles, "345678", strict=True)]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_page_is_read_upright_and_boxed_as_it_is_shown(printer, tmp_path, degrees):
    writer = pypdf.PdfWriter(clone_from=printer.text(60, 150, *LEFT).save())
    writer.pages[0].rotate(degrees)
    writer.write(tmp_path / "turned.pdf")
    page = read_file(tmp_path / "turned.pdf").pages[0]
    assert texts(page) == LEFT
    corner = {90: (1 - 152 / 842, 60 / 595), 180: (1 - (60 + width(LEFT[0])) / 595, 1 - 152 / 842)}
    corner[270] = (141 / 842, 1 - (60 + width(LEFT[0])) / 595)
    assert page.lines[0].box[:2] == pytest.approx(corner[degrees], abs=0.01)


def test_running_heads_page_numbers_and_side_tabs_are_furniture(printer):
    for number, line in enumerate(LEFT, 11):
        printer.text(60, 40, "가상 별빛 암보험").text(60, 90, "제1조(보험금의 지급사유)", line)
        printer.text(570, 300, *"보통약관").text(280, 810, f"- {number} -").turn_page()
    page = printer.read().pages[1]
    assert texts(page) == ["제1조(보험금의 지급사유)", LEFT[1]]
    assert texts(page, Role.FURNITURE) == ["가상 별빛 암보험", "- 12 -", *"보통약관"]
    assert page.printed_number == "12"


def test_every_other_running_head_may_name_its_own_rider(printer):
    for rider in "가나다라마":
        printer.text(60, 40, "가상 별빛 암보험").text(60, 190, LEFT[0]).turn_page()
        printer.text(60, 40, f"{rider * 3} 특약").text(60, 190, LEFT[1]).turn_page()
    assert [texts(page) for page in printer.read().pages] == [[LEFT[0]], [LEFT[1]]] * 5


def test_a_running_head_may_be_a_whole_sentence(printer):
    for line in LEFT:
        printer.text(60, 40, "이 약관은 지어낸 것입니다").text(60, 90, line).turn_page()
    assert [texts(page) for page in printer.read().pages] == [[line] for line in LEFT]


def test_a_word_broken_by_a_page_and_its_number_is_whole_again(printer):
    printer.text(
        60,
        745,
        "회사는 정해진 날에 보험수익자에게 진단자금을 한 번만 드리고",
        "그 뒤에 생긴 이자도 모두 더하여 같은 계좌를 가진 그 보험수",
    )
    printer.text(290, 810, "1").turn_page().text(60, 120, "익자에게 드립니다.").text(290, 810, "2")
    assert prose(*printer.read().pages).endswith(
        "드리고 그 뒤에 생긴 이자도 모두 더하여 같은 계좌를 가진 그 보험수익자에게 드립니다."
    )


def test_a_short_line_and_a_new_paragraph_do_not_run_on(printer):
    lines = ["제2조(가상의 조문)", f"① {WAITING}", f"② {WAITING}"]
    assert prose(printer.text(60, 150, *lines).page()) == "\n".join(lines)


def test_overprinted_text_is_read_once_and_true_repeats_are_kept(printer):
    x = 60
    for letter in "90일 뒤 1100만원":
        printer.text(x, 150, letter).text(x + 0.3, 150.2, letter)
        x += width(letter)
    printer.text(60, 180, WAITING).text(60.4, 180, WAITING)
    assert texts(printer.page()) == ["90일 뒤 1100만원", WAITING]


def test_digits_drawn_after_their_line_return_to_their_places(printer):
    x, late = 60, []
    for part, is_late in [("제", False), ("12", True), ("조", False), ("(", True), ("가상 조문", False), (")", True)]:
        late.append((x, part)) if is_late else printer.text(x, 150, part)
        x += width(part)
    printer.text(60, 180, WAITING)
    for x, part in late:
        printer.text(x, 150, part)
    assert texts(printer.page()) == ["제12조(가상 조문)", WAITING]


@pytest.mark.parametrize("draw", [Printer.box, Printer.shade])
def test_a_box_inside_a_sentence_is_set_aside(printer, draw):
    note = ["【가상 용어】", "이 상자는 낱말을 풀이합니다."]
    draw(printer, 60, 160, 400, 205).text(70, 178, *note)
    page = (
        printer.text(60, 150, "회사는 피보험자가 가상의 질병으로 진단을 받은 때에는")
        .text(60, 225, "보험금을 드립니다.")
        .page()
    )
    assert texts(page, Role.ASIDE) == note
    assert prose(page) == "회사는 피보험자가 가상의 질병으로 진단을 받은 때에는 보험금을 드립니다."


@pytest.mark.parametrize(
    ("bottom", "lines"),
    [
        (800, [WAITING, "그 전에는 보장하지 않습니다."]),
        (200, ["가상 입원 특별약관"]),
        (200, ["보상금액", "본인이 낸 돈의 80%를 드립니다."]),
        (200, ["1. 고의로 낸 사고는 보장하지 않습니다.", "2. 전쟁도 같습니다."]),
    ],
)
def test_a_frame_round_the_terms_themselves_is_no_aside(printer, bottom, lines):
    assert texts(printer.box(50, 130, 540, bottom).text(60, 150, *lines).page()) == lines


def test_a_box_that_runs_over_a_page_stays_an_aside(printer):
    printer.box(50, 700, 540, 760).text(60, 720, "【관련 법규】", "① 가상의 법은 이렇게 정한다.").turn_page()
    printer.box(50, 120, 540, 170).text(60, 140, "② 가상의 법은 또 정한다.", "③ 그리고 끝난다.").text(60, 200, WAITING)
    assert texts(printer.read().pages[1]) == [WAITING]


def test_the_labels_of_a_time_line_are_set_aside(printer):
    arrow = printer.canvas.beginPath()
    arrow.moveTo(100, 660)
    arrow.lineTo(400, 665)
    arrow.lineTo(100, 670)
    printer.canvas.drawPath(arrow, fill=1)
    page = printer.text(60, 140, WAITING).text(100, 195, "계약일").text(360, 195, "보장개시일").page()
    assert (texts(page), texts(page, Role.ASIDE)) == ([WAITING], ["계약일 보장개시일"])


def test_title_bookmarks_and_progress_are_reported(printer):
    printer.canvas.setTitle("가상 약관")
    printer.text(60, 150, WAITING).turn_page().text(60, 150, WAITING)
    printer.canvas.bookmarkPage("rider")
    printer.canvas.addOutlineEntry("가상 특약", "rider")
    steps = []
    reading = printer.read(progress=lambda done, total: steps.append((done, total)))
    assert (reading.title, reading.bookmarks, steps) == ("가상 약관", (Bookmark("가상 특약", 2, 0),), [(1, 2), (2, 2)])


def test_a_long_file_keeps_every_page_in_order(printer):
    for number in range(1, 262):
        printer.text(60, 300, f"제{number}조(가상의 조문)").text(290, 810, str(number + 4)).turn_page()
    found = [(page.number, page.printed_number, texts(page)) for page in printer.read().pages]
    assert found == [(number, str(number + 4), [f"제{number}조(가상의 조문)"]) for number in range(1, 262)]


def test_a_quote_is_highlighted_where_it_is_printed(printer):
    page = printer.text(60, 150, "제1조(가상의 조문)", WAITING).page()
    start = page.text.index("90일")
    [(left, top, right, bottom)] = highlight_boxes(page, start, start + 3)
    assert left * 595 == pytest.approx(60 + width(WAITING[: WAITING.index("90일")]), abs=8)
    assert (right - left) * 595 == pytest.approx(width("90일"), abs=5)
    assert top * 842 < 162 < bottom * 842
    assert len(highlight_boxes(page, 0, len(page.text))) == 2


def test_many_threads_may_read_and_render_at_once(printer):
    path = printer.text(60, 150, *LEFT).save()
    alone = read_file(path), render_page(path, 1, scale=0.3)
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda _: (read_file(path), render_page(path, 1, scale=0.3)), range(24))) == {alone}


def test_a_row_of_codes_where_other_pages_have_a_running_head_is_kept(printer):
    row = "1. 가상의 별빛 질환 Z91"
    for head in ("가상 별빛 암보험",) * 4 + (row,):
        printer.text(60, 40, head).text(60, 190, LEFT[0]).turn_page()
    assert texts(printer.read().pages[-1]) == [row, LEFT[0]]
