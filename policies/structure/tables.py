"""Table lines as rows of cells, put back together where a page break cut them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from policies.reading.pages import Join
from policies.structure import words
from policies.structure.drafts import Draft
from policies.structure.lines import TextLine, one_line
from policies.structure.markers import read_marker
from policies.structure.tree import ClauseKind

_PROSE_LENGTH = 200  # a cell this long that numbers its sentences holds clauses


@dataclass(slots=True, eq=False)
class _Cell:
    lines: list[TextLine]


_Row = list[_Cell | None]  # by column; a merged cell is the same object wherever it reaches
ReadCell = Callable[[Sequence[TextLine]], list[Draft]]


def table_drafts(lines: Sequence[TextLine], read_cell: ReadCell) -> list[Draft]:
    """`lines` are one table, or several with nothing between them."""
    tables: list[list[_Row]] = []
    previous: TextLine | None = None
    for _, run in groupby(lines, key=lambda line: line.table):
        piece = list(run)
        rows = _grid(piece)
        if not (previous and _is_overleaf(previous, piece[0])):
            tables.append(rows)
        elif len(rows[0]) == len(tables[-1][0]):
            _continue_table(tables[-1], rows)
        elif rest := _after_cut_row(tables[-1], rows):
            tables.append(rest)
        previous = piece[-1]
    return [_draft(rows, read_cell) for rows in tables]


def _is_overleaf(before: TextLine, after: TextLine) -> bool:
    next_column = before.box is not None and after.box is not None and after.box[1] < before.box[1] - 0.2
    return after.page != before.page or next_column


def _grid(lines: Sequence[TextLine]) -> list[_Row]:
    held: dict[tuple[int, int, int, int], _Cell] = {}
    for line in lines:
        _, cell = line.cells[0]
        place = (cell.row, cell.row + cell.row_span, cell.column, cell.column + cell.column_span)
        held.setdefault(place, _Cell([])).lines.append(line)
    width = max(place[3] for place in held)
    rows: dict[int, _Row] = {top: [None] * width for top in sorted({place[0] for place in held})}
    for (top, bottom, left, right), content in held.items():
        for row in range(top, bottom):
            if row in rows:
                rows[row][left:right] = [content] * (right - left)
    return list(rows.values())


def _texts(row: _Row) -> tuple[str, ...]:
    return tuple(one_line(cell.lines) if cell else "" for cell in row)


def _continue_table(table: list[_Row], rows: list[_Row]) -> None:
    repeated = 0
    while repeated < min(len(table), len(rows)) and _same(table[repeated], rows[repeated]):
        repeated += 1
    rows = rows[repeated:]
    if rows and _is_cut(table[-1], rows[0]):
        _rejoin(table[-1], rows)
        rows = rows[1:]
    for column, above in enumerate(table[-1]):
        # Empty leading cells are the rest of a merged cell that began on the page before.
        if not rows or rows[0][column] is not None:
            break
        for row in rows:
            if row[column] is not None:
                break
            row[column] = above
    table += rows


def _after_cut_row(table: list[_Row], rows: list[_Row]) -> list[_Row]:
    """Under the same header one page may split its columns further; the row that the page break cut is still one."""
    columns, new_columns = _headed_columns(table[0]), _headed_columns(rows[0])
    if len(rows) < 2 or not _same([table[0][at] for at in columns], [rows[0][at] for at in new_columns]):
        return rows
    above, below = [table[-1][at] for at in columns], [rows[1][at] for at in new_columns]
    whole = all(cell in below for cell in rows[1]) and all(
        upper or not lower for upper, lower in zip(above, below, strict=True)
    )
    if not (whole and _is_cut(above, below)):
        return rows
    _rejoin(above, [below])
    return [rows[0], *rows[2:]] if rows[2:] else []


def _headed_columns(header: _Row) -> list[int]:
    return [at for at, cell in enumerate(header) if at == 0 or cell is not header[at - 1]]


def _same(first: _Row, second: _Row) -> bool:
    return list(map(words.squeeze, _texts(first))) == list(map(words.squeeze, _texts(second)))


def _is_cut(above: _Row, below: _Row) -> bool:
    pairs = [(upper, lower) for upper, lower in zip(above, below, strict=True) if upper and lower]
    if below[0] is not None and not (above[0] and _same(above[:1], below[:1])):
        return False
    if any(_is_prose(upper) or _is_prose(lower) or _stops_short(upper) for upper, lower in pairs):
        return True
    return below[0] is None and below[-1] is None


def _stops_short(cell: _Cell) -> bool:
    return words.open_brackets(one_line(cell.lines)) > 0 or (
        len(cell.lines) > 1 and cell.lines[-1].join is not Join.BREAK
    )


def _rejoin(above: _Row, rows: list[_Row]) -> None:
    for column, lower in enumerate(list(rows[0])):
        upper = above[column]
        if lower is None or lower is upper or (upper and lower.lines[0] in upper.lines):
            continue
        if upper is None:
            above[column] = lower
            continue
        if not _same([upper], [lower]):
            if upper.lines[-1].join is Join.BREAK and not words.ends_sentence(upper.lines[-1].text):
                upper.lines[-1] = replace(upper.lines[-1], join=Join.SPACE)
            upper.lines += lower.lines
        for row in rows:
            row[:] = [upper if cell is lower else cell for cell in row]


def _is_prose(cell: _Cell) -> bool:
    if any(len(line.cells) > 1 for line in cell.lines):
        return True
    long = sum(len(line.text) for line in cell.lines) >= _PROSE_LENGTH
    return long and any(read_marker(line.text) for line in cell.lines)


def _draft(rows: list[_Row], read_cell: ReadCell) -> Draft:
    table = Draft(ClauseKind.TABLE)
    seen: set[_Cell] = set()
    for row in rows:
        draft = Draft(ClauseKind.ROW, cells=_texts(row))
        for cell in row:
            if cell is None or cell in seen:
                continue
            seen.add(cell)
            if _is_prose(cell):
                draft.children += read_cell([line.as_body() for line in cell.lines])
            else:
                draft.lines += [*cell.lines[:-1], replace(cell.lines[-1], join=Join.BREAK)]
        table.children.append(draft)
    return table
