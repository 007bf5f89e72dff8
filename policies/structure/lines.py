"""A file as one run of printed lines, and the way back from lines to text and spans."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from policies.reading.pages import Box, Cell, Join, Origin, Reading, Role
from policies.structure.tree import Span

_GLUE = {Join.BREAK: "\n", Join.SPACE: " ", Join.TIGHT: ""}


@dataclass(frozen=True, slots=True)
class TextLine:
    text: str  # never blank, and without spaces at its ends
    page: int
    start: int
    index: int  # into `Page.lines`
    role: Role
    join: Join
    size: float
    bold: bool
    box: Box | None
    ocr: bool
    table: tuple[int, int] | None = None  # page, and index into `Page.tables`
    cell: Cell | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def split_at(self, offset: int) -> tuple["TextLine", "TextLine | None"]:
        head = replace(self, text=self.text[:offset].rstrip(), join=Join.BREAK)
        rest = self.text[offset:].lstrip()
        return head, replace(self, text=rest, start=self.end - len(rest)) if rest else None

    def as_body(self) -> "TextLine":
        return replace(self, role=Role.BODY, table=None, cell=None)


def text_lines(reading: Reading) -> list[TextLine]:
    lines = []
    for page in reading.pages:
        cells = {
            index: ((page.number, number), cell)
            for number, table in enumerate(page.tables)
            for cell in table.cells
            for index in cell.lines
        }
        for index, line in enumerate(page.lines):
            printed = page.text_of(line)
            text = printed.strip()
            if not text or line.role is Role.FURNITURE:
                continue
            table, cell = cells.get(index, (None, None))
            lines.append(
                TextLine(
                    text=text,
                    page=page.number,
                    start=line.start + len(printed) - len(printed.lstrip()),
                    index=index,
                    role=line.role,
                    join=line.join,
                    size=line.size,
                    bold=line.bold,
                    box=line.box,
                    ocr=page.origin is Origin.OCR,
                    table=table,
                    cell=cell,
                )
            )
    return lines


def join_lines(lines: Sequence[TextLine]) -> str:
    if not lines:
        return ""
    return "".join(line.text + _GLUE[line.join] for line in lines[:-1]) + lines[-1].text


def one_line(lines: Sequence[TextLine]) -> str:
    return " ".join(join_lines(lines).split())


def spans_of(lines: Sequence[TextLine]) -> tuple[Span, ...]:
    spans: list[Span] = []
    previous = None
    for line in lines:
        if previous and previous.page == line.page and 0 <= line.index - previous.index <= 1:
            spans[-1] = Span(line.page, spans[-1].start, line.end)
        else:
            spans.append(Span(line.page, line.start, line.end))
        previous = line
    return tuple(spans)
