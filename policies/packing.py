"""Pages and clauses as compact JSON, the form in which they are stored."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from policies.reading.pages import Box, Cell, Join, Line, Origin, Page, Role, Table
from policies.structure.tree import Clause, ClauseKind, Reference, ReferenceKind, Resolution, Span

_dump = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode

# Boxes are stored in whole ten-thousandths of the page, which is finer than any screen and quick to write.
_GRID = 10_000


class PackedPage(NamedTuple):
    number: int
    printed_number: str
    origin: str
    text: str
    layout: str


def pack_page(page: Page) -> PackedPage:
    lines = [_pack_line(line) for line in page.lines]
    tables = [_pack_table(table) for table in page.tables]
    return PackedPage(page.number, page.printed_number[:20], page.origin.value, page.text, _dump((lines, tables)))


def unpack_page(packed: PackedPage) -> Page:
    lines, tables = json.loads(packed.layout)
    return Page(
        number=packed.number,
        text=packed.text,
        lines=tuple(
            Line(start, end, Role(role), Join(join), _unpack_box(box), size, bool(bold), *restored)
            for start, end, role, join, box, size, bold, *restored in lines
        ),
        tables=tuple(map(_unpack_table, tables)),
        printed_number=packed.printed_number,
        origin=Origin(packed.origin),
    )


def _pack_line(line: Line) -> tuple[Any, ...]:
    restored = (line.restored, line.uncertain) if line.restored or line.uncertain else ()
    return (
        line.start,
        line.end,
        line.role,
        line.join,
        _pack_box(line.box),
        round(line.size, 2),
        int(line.bold),
        *restored,
    )


def _pack_table(table: Table) -> tuple[Any, ...]:
    cells = [(c.row, c.column, c.lines, c.row_span, c.column_span, [*map(_pack_table, c.tables)]) for c in table.cells]
    return cells, _pack_box(table.box)


def _unpack_table(packed: list[Any]) -> Table:
    cells = tuple(
        Cell(row, column, tuple(lines), row_span, column_span, tuple(map(_unpack_table, tables)))
        for row, column, lines, row_span, column_span, tables in packed[0]
    )
    return Table(cells, _unpack_box(packed[1]))


def _pack_box(box: Box | None) -> list[int] | None:
    return None if box is None else [round(side * _GRID) for side in box]


def _unpack_box(box: list[int] | None) -> Box | None:
    return None if box is None else (box[0] / _GRID, box[1] / _GRID, box[2] / _GRID, box[3] / _GRID)


def pack_clause(clause: Clause) -> str:
    return _dump(_flatten(clause))


def _flatten(c: Clause) -> tuple[Any, ...]:
    spans = [(span.page, span.start, span.end) for span in c.spans]
    children = [_flatten(child) for child in c.children]
    marks = c.ocr | c.uncertain << 1
    flat = c.id, c.kind, c.text, spans, c.label, c.title, c.chapter, c.proviso_at, c.cells, children, marks
    return (*flat, c.verbatim) if c.verbatim else flat


def unpack_clause(packed: str) -> Clause:
    return _inflate(json.loads(packed))


def _inflate(flat: list[Any]) -> Clause:
    key, kind, text, spans, label, title, chapter, proviso_at, cells, children, marks, *verbatim = flat
    return Clause(
        id=key,
        kind=ClauseKind(kind),
        text=text,
        spans=tuple(Span(*span) for span in spans),
        label=label,
        title=title,
        chapter=chapter,
        proviso_at=proviso_at,
        cells=tuple(cells),
        children=tuple(_inflate(child) for child in children),
        ocr=bool(marks & 1),
        uncertain=bool(marks & 2),
        verbatim="".join(verbatim),
    )


def pack_references(references: Iterable[Reference]) -> str:
    return _dump([(r.clause, r.start, r.end, r.kind, r.resolution, r.targets) for r in references])


def unpack_references(packed: str) -> list[Reference]:
    return [
        Reference(clause, start, end, ReferenceKind(kind), Resolution(resolution), tuple(targets))
        for clause, start, end, kind, resolution, targets in json.loads(packed)
    ]
