"""Tables whose rows have no rulings between them: each name is paired with the code or rate printed beside it."""

import re
from dataclasses import replace
from itertools import pairwise

from policies.reading import patterns
from policies.reading.drafts import DraftCell, DraftLine

Entries = list[tuple[list[DraftLine], list[DraftLine]]]

_RATE = re.compile(r"(?:[^\d:]*금액의\s*)?\d[\d,.]*\s*(?:%|[억천백만]*\s?원)?")


def split_rows(cells: list[DraftCell]) -> list[DraftCell]:
    """The same cells, with each that lists many names beside many values cut into one row a name."""
    for row in sorted({cell.row for cell in cells if len(cell.blocks) > 1}, reverse=True):
        own = [cell for cell in cells if cell.row == row and cell.row_span == 1]
        pairs: list[tuple[DraftCell, DraftCell, Entries]] = []
        for names, values in pairwise(own):
            free = not pairs or pairs[-1][1] is not names
            if free and names.column + names.column_span == values.column and (entries := _entries(names, values)):
                pairs.append((names, values, entries))
        # A further column of rates belongs to the same rows, and must not be left merged over them.
        cut = [cell for names, values, _ in pairs for cell in (names, values)]
        if pairs and not any(cell not in cut and _lists_rates(_lines(cell)) for cell in own):
            cells = _replace_row(cells, row, pairs)
    return cells


def _entries(name_cell: DraftCell, value_cell: DraftCell) -> Entries:
    names, values = _lines(name_cell), _lines(value_cell)
    if len(values) < 2 or len(names) != len(name_cell.blocks) or len(values) != len(value_cell.blocks):
        return []
    if _lists_codes(values):
        return [] if _lists_codes(names) else _pair(names, values)
    if not _lists_rates(values):
        return []
    # A wrong rate is a wrong answer, so each name must have exactly one.
    entries = _pair(names, values)
    listed = all(patterns.MARKER.match(own[0].text) or not own[-1].full for own, _ in entries)
    return entries if listed and all(len(rates) == 1 for _, rates in entries) else []


def _lists_rates(lines: list[DraftLine]) -> bool:
    return len(lines) > 1 and all(_RATE.fullmatch(line.text) for line in lines)


def _replace_row(
    cells: list[DraftCell], row: int, pairs: list[tuple[DraftCell, DraftCell, Entries]]
) -> list[DraftCell]:
    added = max(len(entries) for _, _, entries in pairs) - 1
    pieces = {
        cell.column: [replace(cell, row=row + offset, blocks=[*entry[side]]) for offset, entry in enumerate(entries)]
        for names, codes, entries in pairs
        for side, cell in enumerate((names, codes))
    }
    result = []
    for cell in cells:  # they stay in the file's order: all of a cell's names come before the codes
        if cell.row > row:
            result.append(replace(cell, row=cell.row + added))
        elif cell.row == row and cell.column in pieces:
            result += pieces[cell.column]
        else:
            result.append(replace(cell, row_span=cell.row_span + added) if cell.row + cell.row_span > row else cell)
    return result


def _lines(cell: DraftCell) -> list[DraftLine]:
    return [block for block in cell.blocks if isinstance(block, DraftLine) and block.box]


def _lists_codes(lines: list[DraftLine]) -> bool:
    return sum(bool(patterns.CODES.match(line.text.lstrip("(["))) for line in lines) > 0.7 * len(lines)


def _middle(line: DraftLine) -> float:
    return (line.box[1] + line.box[3]) / 2 if line.box else 0.0


def _pair(names: list[DraftLine], codes: list[DraftLine]) -> Entries:
    numbered = sum(bool(patterns.MARKER.match(line.text)) for line in names) >= 2
    entries: Entries = []
    for line in names:
        before = entries[-1][0][-1] if entries else None
        if before is None or patterns.MARKER.match(line.text) or not _continues(before, line, codes, numbered):
            entries.append(([line], []))
        else:
            entries[-1][0].append(line)
    if not entries:
        return []
    for code in codes:
        height = code.box[3] - code.box[1] if code.box else 0.0
        above = [entry for entry in entries if _middle(entry[0][0]) < _middle(code) + 0.6 * height]
        (above[-1] if above else entries[0])[1].append(code)
    return entries if sum(bool(found) for _, found in entries) >= 2 else []


def _continues(before: DraftLine, line: DraftLine, codes: list[DraftLine], numbered: bool) -> bool:
    def has_code(name: DraftLine) -> bool:
        return name.box is not None and any(name.box[1] < _middle(code) < name.box[3] for code in codes)

    if before.text.count("(") > before.text.count(")") or line.text.startswith("("):
        return True
    if has_code(before) and has_code(line):
        return numbered and before.full
    return before.full or (numbered and not has_code(line))
