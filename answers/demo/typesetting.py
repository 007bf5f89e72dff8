"""Sets a demo policy as a PDF. The same policy always gives the same bytes."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape

from reportlab.lib import colors
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle, PropertySet
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageBreak, PageTemplate, Paragraph, Spacer, Table
from reportlab.platypus.tableofcontents import TableOfContents

from answers.demo.catalogue import DemoPolicy
from answers.demo.manuscript import Block, Kind, read_manuscript

FICTION_NOTICE = "체험용으로 지어낸 가상의 약관이며 실제 보험상품이 아닙니다"
FONT = "Pretendard"
_MARGIN = 62
_WIDTH, _HEIGHT = A4
_ACCENT = colors.HexColor("#17456e")

_BODY = ParagraphStyle("body", fontName=FONT, fontSize=10, leading=16.5, spaceAfter=3)
_PARAGRAPH = ParagraphStyle("paragraph", _BODY, leftIndent=13, firstLineIndent=-13)
_ITEM = ParagraphStyle("item", _BODY, leftIndent=25, firstLineIndent=-12)
_CELL = ParagraphStyle("cell", _BODY, fontSize=9, leading=13.5)
_HEADING = ParagraphStyle("heading", _BODY, textColor=_ACCENT, keepWithNext=True)
_TITLE = ParagraphStyle("title", _HEADING, fontSize=17, leading=24, alignment=TA_CENTER, spaceAfter=18)
_HEADINGS = {
    Kind.SECTION: _TITLE,
    Kind.CHAPTER: ParagraphStyle("chapter", _HEADING, fontSize=13, alignment=TA_CENTER, spaceBefore=20),
    Kind.ARTICLE: ParagraphStyle("article", _HEADING, fontSize=11, spaceBefore=12),
    Kind.SCHEDULE: ParagraphStyle("schedule", _HEADING, fontSize=13, spaceBefore=26, spaceAfter=8),
}


class _Heading(Paragraph):
    def __init__(self, block: Block) -> None:
        super().__init__(escape(block.text), _HEADINGS[block.kind])
        self.block = block


class _Booklet(BaseDocTemplate):
    def afterFlowable(self, flowable: Flowable) -> None:
        if isinstance(flowable, _Heading) and flowable.block.kind is not Kind.CHAPTER:
            level = 0 if flowable.block.kind is Kind.SECTION else 1
            self.notify("TOCEntry", (level, escape(flowable.block.text), self.page))


def register_font() -> None:
    if FONT not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont(FONT, str(Path(__file__).with_name("fonts") / "Pretendard-Regular.ttf")))


def write_pdf(policy: DemoPolicy, path: Path) -> Path:
    register_font()
    frame = Frame(_MARGIN, 70, _WIDTH - 2 * _MARGIN, _HEIGHT - 150, leftPadding=0, rightPadding=0)
    booklet = _Booklet(
        str(path),
        pagesize=A4,
        pageTemplates=[PageTemplate(frames=[frame], onPage=lambda canvas, _: _draw_margins(canvas, policy))],
        title=f"{policy.product} 약관",
        author=policy.insurer,
        subject=FICTION_NOTICE,
        invariant=True,
    )
    booklet.multiBuild([*_cover(policy), *_contents(), *_body(read_manuscript(policy.key))])
    return path


def _draw_margins(canvas: Canvas, policy: DemoPolicy) -> None:
    canvas.saveState()
    canvas.setFont(FONT, 8)
    canvas.setFillColor(colors.dimgrey)
    canvas.drawRightString(_WIDTH - _MARGIN, _HEIGHT - 42, FICTION_NOTICE)
    if canvas.getPageNumber() > 1:
        canvas.drawString(_MARGIN, _HEIGHT - 42, f"{policy.insurer} {policy.product}")
        canvas.drawCentredString(_WIDTH / 2, 36, f"- {canvas.getPageNumber()} -")
    canvas.restoreState()


def _cover(policy: DemoPolicy) -> Iterator[Flowable]:
    year, month = policy.edition.split("-")
    lines = [
        (180, 28, policy.product),
        (10, 18, "보험약관"),
        (30, 12, f"판매개시일 {year}년 {int(month)}월 1일"),
        (240, 16, policy.insurer),
    ]
    for gap, size, text in lines:
        yield Spacer(0, gap)
        yield Paragraph(escape(text), ParagraphStyle("cover", _TITLE, fontSize=size, leading=size, keepWithNext=False))
    yield PageBreak()


def _contents() -> Iterator[Flowable]:
    levels: list[PropertySet] = [
        ParagraphStyle("section entry", _BODY, textColor=_ACCENT, fontSize=11, spaceBefore=8),
        ParagraphStyle("article entry", _CELL, leftIndent=14),
    ]
    yield Paragraph("목차", ParagraphStyle("contents", _TITLE, keepWithNext=False))
    yield TableOfContents(levelStyles=levels, dotsMinLevel=0)


def _body(blocks: list[Block]) -> Iterator[Flowable]:
    for kind, run in groupby(blocks, key=lambda block: block.kind):
        if kind is Kind.ROW:
            yield _table([block.text.split(" | ") for block in run])
            continue
        for block in run:
            if kind is Kind.SECTION:
                yield PageBreak()
            yield Paragraph(escape(block.text), _text_style(block.text)) if kind is Kind.TEXT else _Heading(block)


def _text_style(text: str) -> ParagraphStyle:
    if re.match(r"\d+\. ", text):
        return _ITEM
    return _PARAGRAPH if "①" <= text[0] <= "⑳" else _BODY


def _table(rows: list[list[str]]) -> Table:
    weights = [min(max(map(len, column)), 40) + 8 for column in zip(*rows, strict=True)]
    return Table(
        [[Paragraph(escape(cell), _CELL) for cell in row] for row in rows],
        colWidths=[(_WIDTH - 2 * _MARGIN) * weight / sum(weights) for weight in weights],
        style=[
            ("GRID", (0, 0), (-1, -1), 0.5, colors.grey),
            ("BACKGROUND", (0, 0), (-1, 0), colors.HexColor("#e8eff6")),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ],
        repeatRows=1,
        spaceBefore=6,
        spaceAfter=8,
    )
