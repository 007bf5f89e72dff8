"""A file as one run of printed lines, and the way back from lines to text and spans."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from policies.reading.pages import Box, Cell, Join, Origin, Reading, Role, Table
from policies.structure.tree import Span

TableKey = tuple[int, ...]  # the page, then the way to the table within it

_RUN_ON = re.compile(
    r"다\.\)?(?=\s*(?:[①-⑳❶-❿](?![\s「」【】]*$)|\d{1,2}\.\s?[가-힣(“‘「]|[가나다라마바사아]\.\s|제\s?\d+\s?[관절장]\s"
    r"|제\s?\d+\s?조(?:의\s?\d)?(?:\s?[(\[【]|\s[^.]{2,45}$)|[【<(\[]\s?[별부]\s?표\s?\d+\s?[】>)\]]\s?[^.]*표$))"
)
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
    cells: tuple[tuple[TableKey, Cell], ...] = ()  # the cells that hold it, outermost first
    verbatim: str | None = None  # what the page holds, when `text` has displaced digits put back
    uncertain: bool = False

    @property
    def table(self) -> TableKey | None:
        return self.cells[0][0] if self.cells else None

    @property
    def end(self) -> int:
        return self.start + len(self.stored)

    @property
    def stored(self) -> str:
        return self.text if self.verbatim is None else self.verbatim

    def split_at(self, offset: int) -> tuple["TextLine", "TextLine | None"]:
        head = replace(self, text=self.text[:offset].rstrip(), join=Join.BREAK)
        rest = self.text[offset:].lstrip()
        if rest and self.verbatim is not None:  # the page's text cannot be cut there, so the longer piece keeps it
            if len(rest) > len(head.text):
                return replace(head, verbatim=""), replace(self, text=rest)
            return head, replace(self, text=rest, start=self.end, verbatim="")
        return head, replace(self, text=rest, start=self.end - len(rest)) if rest else None

    def as_body(self) -> "TextLine":
        """The line as its frame or outermost cell sees it."""
        return replace(self, role=Role.TABLE if self.cells[1:] else Role.BODY, cells=self.cells[1:])


def text_lines(reading: Reading) -> list[TextLine]:
    lines = []
    for page in reading.pages:
        cells: dict[int, list[tuple[TableKey, Cell]]] = defaultdict(list)
        for key, cell in _cells(page.tables, (page.number,)):
            for index in cell.lines:
                cells[index].append((key, cell))
        for index, line in enumerate(page.lines):
            printed = page.text_of(line)
            text = printed.strip()
            if not text or line.role is Role.FURNITURE:
                continue
            lines.append(
                TextLine(
                    text=line.restored or text,
                    page=page.number,
                    start=line.start + len(printed) - len(printed.lstrip()),
                    index=index,
                    role=line.role,
                    join=line.join,
                    size=line.size,
                    bold=line.bold,
                    box=line.box,
                    ocr=page.origin is Origin.OCR,
                    cells=tuple(cells.get(index, ())),
                    verbatim=text if line.restored else None,
                    uncertain=line.uncertain,
                )
            )
    return [piece for line in lines for piece in _run_on_pieces(line)]


def _run_on_pieces(line: TextLine) -> Iterator[TextLine]:
    """Some extractors drop the line break after a full stop, which hides the next heading or number."""
    while line.box is None and (found := _RUN_ON.search(line.text)):
        head, rest = line.split_at(found.end())
        yield replace(head, join=Join.SPACE if line.text[found.end()].isspace() else Join.TIGHT)
        line = rest or line
    yield line


def _cells(tables: Sequence[Table], outer: TableKey) -> Iterator[tuple[TableKey, Cell]]:
    for number, table in enumerate(tables):
        for place, cell in enumerate(table.cells):
            yield (*outer, number), cell
            yield from _cells(cell.tables, (*outer, number, place))


def join_lines(lines: Sequence[TextLine]) -> str:
    if not lines:
        return ""
    return "".join(line.text + _GLUE[line.join] for line in lines[:-1]) + lines[-1].text


def verbatim_of(lines: Sequence[TextLine]) -> str:
    """Nothing unless some line was restored."""
    if all(line.verbatim is None for line in lines):
        return ""
    return " ".join(line.stored for line in lines if line.stored)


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
