"""Pages while they are still being worked on, and their freezing into `Page`."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from policies.reading.pages import Box, Cell, Join, Line, Origin, Page, Role, Table


@dataclass(slots=True, eq=False)
class DraftLine:
    text: str
    role: Role = Role.BODY
    join: Join = Join.BREAK
    box: Box | None = None
    size: float = 0.0
    bold: bool = False
    full: bool = False  # it reaches the margin, so it may wrap
    flush: bool = False  # not even one more letter would fit, so it may wrap inside a word
    spaced: bool = False  # the file holds a space after it
    frame: "Frame | None" = None  # the outermost box that it is printed in
    verbatim: str = ""  # what the file holds, when `text` was restored from it
    uncertain: bool = False  # a displaced figure has no certain place in it


@dataclass(slots=True, eq=False)
class Frame:
    lines: list[DraftLine]  # those that take their role from it
    aside: bool
    certain: bool  # its caption says which it is


@dataclass(slots=True, eq=False)
class DraftCell:
    row: int
    column: int
    blocks: list["Block"]
    row_span: int = 1
    column_span: int = 1


@dataclass(slots=True, eq=False)
class DraftTable:
    cells: list[DraftCell]  # in the order that their text takes on the page
    box: Box | None = None


Block = DraftLine | DraftTable


@dataclass(slots=True, eq=False)
class Draft:
    blocks: list[Block] = field(default_factory=list)
    printed_number: str = ""
    origin: Origin = Origin.TEXT


def lines_of(blocks: Iterable[Block]) -> Iterator[DraftLine]:
    for block in blocks:
        if isinstance(block, DraftLine):
            yield block
        else:
            for cell in block.cells:
                yield from lines_of(cell.blocks)


def freeze(draft: Draft, number: int) -> Page:
    texts: list[str] = []
    lines: list[Line] = []

    def place(blocks: list[Block], in_table: bool) -> tuple[Table, ...]:
        tables = []
        for block in blocks:
            if isinstance(block, DraftTable):
                cells = [place_cell(cell) for cell in block.cells]
                tables.append(Table(tuple(sorted(cells, key=lambda cell: (cell.row, cell.column))), block.box))
            elif block.text:
                text = unicodedata.normalize("NFC", block.verbatim or block.text)
                start = lines[-1].end + 1 if lines else 0
                role = Role.TABLE if in_table else block.role
                texts.append(text)
                restored = block.text if block.verbatim else ""
                looks = (block.box, block.size, block.bold)
                lines.append(Line(start, start + len(text), role, block.join, *looks, restored, block.uncertain))
        return tuple(tables)

    def place_cell(cell: DraftCell) -> Cell:
        first = len(lines)
        inner = place(cell.blocks, in_table=True)
        return Cell(cell.row, cell.column, tuple(range(first, len(lines))), cell.row_span, cell.column_span, inner)

    tables = place(draft.blocks, in_table=False)
    return Page(number, "\n".join(texts), tuple(lines), tables, draft.printed_number, draft.origin)
