"""A report as a PDF, set with the bundled font. The same snapshot always gives the same bytes."""

import threading
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape

from reportlab.graphics.shapes import Drawing, Rect
from reportlab.lib import colors
from reportlab.lib.enums import TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import CondPageBreak, Flowable, KeepTogether, Paragraph, SimpleDocTemplate, Spacer, Table

from answers.contracts.analysis import Analysis, Remark, Row
from answers.demo.typesetting import FONT, register_font
from answers.result import Verdict
from customers.reports.snapshot import Card, Scenario, Snapshot
from policies.figures.money import write_won
from policies.figures.periods import write_date

_MARGIN = 48
_WIDTH = A4[0] - 2 * _MARGIN - 12  # less the frame's own padding
_INK, _MUTED, _BRAND, _SOFT, _LINE, _GUESSED = map(
    colors.HexColor, ("#17242b", "#52626b", "#0f5c63", "#e4f1f1", "#dde4e6", "#e0b04f")
)
_STATE_COLOURS = {"none": "#a3261f", "short": "#7d4e00", "narrow": "#7d4e00", "enough": "#17633a"}
_BODY = ParagraphStyle("body", fontName=FONT, fontSize=9.5, leading=14.5, textColor=_INK)
_SMALL = ParagraphStyle("small", _BODY, fontSize=8, leading=12, textColor=_MUTED)
_FIGURE = ParagraphStyle("figure", _BODY, alignment=TA_RIGHT)
_SMALL_FIGURE = ParagraphStyle("small figure", _SMALL, alignment=TA_RIGHT)
_TITLE = ParagraphStyle("title", _BODY, fontSize=22, leading=30, textColor=_BRAND)
_HEADING = ParagraphStyle("heading", _BODY, fontSize=13.5, leading=20, textColor=_BRAND, spaceBefore=18, spaceAfter=5)
_SUBHEADING = ParagraphStyle("subheading", _BODY, fontSize=11, leading=17, spaceBefore=8, spaceAfter=2)
_DATES_LISTED = 12
_one_at_a_time = threading.Lock()  # reportlab's font subsetting shares one file position between documents


def write_pdf(snapshot: Snapshot) -> bytes:
    def frame(canvas: Canvas, _document: Any) -> None:
        canvas.setFillColor(_BRAND)
        canvas.rect(0, A4[1] - 8, A4[0], 8, stroke=0, fill=1)
        canvas.setFont(FONT, 7.5)
        canvas.setFillColor(_MUTED)
        canvas.drawString(_MARGIN + 6, 28, snapshot.disclaimers[0])
        canvas.drawRightString(A4[0] - _MARGIN - 6, 28, str(canvas.getPageNumber()))

    output = BytesIO()
    margins: dict[str, Any] = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN)
    document = SimpleDocTemplate(output, pagesize=A4, title="보장 분석 보고서", lang="ko", invariant=1, **margins)
    with _one_at_a_time:
        register_font()
        document.build(list(_story(snapshot)), onFirstPage=frame, onLaterPages=frame)
    return output.getvalue()


def _story(snapshot: Snapshot) -> Iterator[Flowable]:
    analysis = snapshot.analysis
    yield _text(f"{snapshot.customer} 님의 보장 분석", _TITLE)
    fiction = " · 가상의 예시 상품이 들어 있습니다" if snapshot.fictional else ""
    yield _text(f"{write_date(analysis.on)} 기준{fiction}", _SMALL)
    yield Spacer(0, 10)
    yield _card(snapshot.card, analysis, len(snapshot.contracts))
    if snapshot.message:
        yield Spacer(0, 10)
        yield _text(snapshot.message)
    yield from _section("보유 보장과 권장 금액")
    yield _table(
        [_head("담보", "권장 금액 대비", "보유", "권장", "상태"), *map(_row, analysis.rows)], (27, 25, 20, 16, 12)
    )
    yield Spacer(0, 4)
    guessed = " 노란 막대는 약관 없이 담보 이름으로 추정한 금액입니다." * any(
        row.unverified_won for row in analysis.rows
    )
    yield _text(analysis.notice + guessed, _SMALL)
    yield from _remarks("합계에 가려진 빈틈", analysis.gaps)
    yield from _remarks("겹치는 보장", analysis.overlaps)
    yield from _remarks("약관으로 확인하지 못한 계약", analysis.unverified)
    reasons = [Remark(row.name, row.guideline.reason) for row in analysis.lacking if row.guideline]
    yield from _remarks("살펴볼 보장", reasons)
    if analysis.dates:
        yield from _section("다가오는 날짜")
        dates = analysis.dates[:_DATES_LISTED]
        rows = [[_text(write_date(d.day)), _text(d.kind), [_text(d.subject), _text(d.text, _SMALL)]] for d in dates]
        yield _table(rows, (21, 14, 65), head=False)
    for scenario in snapshot.scenarios:
        yield from _scenario(scenario)
    yield from _contracts(snapshot)
    yield KeepTogether(
        [_text("알아 두실 점", _HEADING), *(_text(f"· {each}", _SMALL) for each in snapshot.disclaimers)]
    )


def _card(card: Card, analysis: Analysis, contracts: int) -> Table:
    number = card.registration_number and f"고유번호 {card.registration_number}{' (등록 확인)' * card.verified}"
    planner = [_text("담당 설계사", _SMALL), _text(" · ".join(filter(None, [card.name, card.agency])))]
    planner += [_text(each, _SMALL) for each in (card.phone, card.email, number) if each]
    unknown = f"보험료 미입력 {analysis.premiums_unknown}건 제외" if analysis.premiums_unknown else ""
    figures = [
        ("계약", f"{contracts}건", ""),
        ("월 보험료", write_won(analysis.monthly_premium_won), unknown),
        ("살펴볼 보장", f"{len(analysis.lacking)}개", ""),
    ]
    cells = [[_text(name, _SMALL), _text(value, _SUBHEADING), _text(note, _SMALL)] for name, value, note in figures]
    padding = [(f"{side}PADDING", (0, 0), (-1, -1), 10) for side in ("TOP", "BOTTOM", "LEFT")]
    style: list[Any] = [("BACKGROUND", (0, 0), (-1, -1), _SOFT), ("VALIGN", (0, 0), (-1, -1), "TOP"), *padding]
    return Table([[*cells, planner]], [_WIDTH * share for share in (0.14, 0.26, 0.2, 0.4)], style=style)


def _row(row: Row) -> list[Any]:
    width = _WIDTH * 0.25 - 12
    bar = Drawing(width, 11)
    held, total = row.percents
    for percent, colour in ((100, _LINE), (total, _GUESSED), (held, _BRAND)):
        if percent:
            paint: dict[str, Any] = {"fillColor": colour, "strokeColor": None}
            bar.add(Rect(0, 0, width * percent / 100, 7, **paint))
    amounts = [_text(write_won(row.total_won), _FIGURE)]
    if row.unverified_won:
        amounts.append(_text(f"추정 {write_won(row.unverified_won)} 포함", _SMALL_FIGURE))
    state = ParagraphStyle("state", _FIGURE, textColor=colors.HexColor(_STATE_COLOURS.get(row.state, "#52626b")))
    needed = _text(write_won(row.needed_won) if row.needed_won else "–", _FIGURE)
    return [_text(row.name), bar, amounts, needed, _text(row.state_name, state)]


def _scenario(scenario: Scenario) -> Iterator[Flowable]:
    answer = scenario.answer
    yield from _section(f"질문: {scenario.question}")
    yield _text(" ".join(filter(None, [answer.lead, scenario.caution])))
    yield Spacer(0, 4)
    rows = []
    for finding in answer.findings:
        steps = [_text(step.text, _SMALL) for step in (*finding.steps, *finding.conditions)]
        unpaid = "지급 안 됨" if finding.verdict is Verdict.NOT_PAYABLE else ""
        amount = write_won(finding.amount_won) if finding.amount_won else unpaid
        rows.append([[_text(finding.title), *steps], _text(amount, _FIGURE)])
    if rows:
        yield _table(rows, (82, 18), head=False)
    yield Spacer(0, 4)
    yield from (_text(f"※ {note}", _SMALL) for note in answer.notes)
    yield Spacer(0, 4)
    yield _text("\n".join(["근거 조항", *(f"· {each}" for each in scenario.sources)]), _SMALL)


def _contracts(snapshot: Snapshot) -> Iterator[Flowable]:
    yield from _section("가입한 계약")
    for contract in snapshot.contracts:
        facts = [
            f"{write_date(contract.contract_date)} 가입" if contract.contract_date else "",
            contract.status,
            f"월 {write_won(contract.monthly_premium_won)}" if contract.monthly_premium_won else "",
        ]
        rows = [
            [[_text(contract.label), _text(" · ".join(filter(None, facts)), _SMALL)], _text("가입금액", _SMALL_FIGURE)]
        ]
        rows += [[_text(name), _text(write_won(won) if won else "–", _FIGURE)] for name, won in contract.riders]
        yield CondPageBreak(80)
        yield _table(rows, (75, 25))
        yield Spacer(0, 8)


def _remarks(title: str, remarks: Sequence[Remark]) -> Iterator[Flowable]:
    if remarks:
        yield from _section(title)
        yield _table([[_text(each.title), _text(each.text)] for each in remarks], (27, 73), head=False)


def _section(title: str) -> Iterator[Flowable]:
    yield CondPageBreak(130)
    yield _text(title, _HEADING)


def _head(*names: str) -> list[Paragraph]:
    return [_text(name, _SMALL if at < 2 else _SMALL_FIGURE) for at, name in enumerate(names)]


def _table(rows: Sequence[list[Any]], percents: Sequence[int], *, head: bool = True) -> Table:
    style: list[Any] = [("VALIGN", (0, 0), (-1, -1), "TOP"), ("LINEBELOW", (0, 0), (-1, -1), 0.5, _LINE)]
    style.append(("BACKGROUND", (0, 0), (-1, 0), _SOFT) if head else ("LINEABOVE", (0, 0), (-1, 0), 0.5, _LINE))
    widths = [_WIDTH * percent / 100 for percent in percents]
    return Table(rows, widths, style=style, repeatRows=int(head), splitInRow=1)


def _text(text: str, style: ParagraphStyle = _BODY) -> Paragraph:
    return Paragraph(escape(text).replace("\n", "<br/>"), style)
