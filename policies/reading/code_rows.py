"""Code tables whose rows have no rulings between them: each name is paired with the codes printed beside it."""

from dataclasses import replace
from itertools import pairwise

from policies.reading import patterns
from policies.reading.drafts import Block, DraftCell, DraftLine


def split_code_rows(cells: list[DraftCell]) -> list[DraftCell]:
    """The same cells, with each that lists many names beside many codes cut into one row a name."""
    for codes in reversed(cells):
        if len(codes.blocks) < 2 or codes.row_span > 1 or not _lists_codes(codes):
            continue
        row = [cell for cell in cells if cell.row == codes.row and cell.row_span == 1]
        names = next((cell for cell in row if cell.column + cell.column_span == codes.column), None)
        entries = _pair(_lines(names), _lines(codes)) if names and len(_lines(names)) == len(names.blocks) else []
        if names is None or len(entries) < 2:
            continue
        # A table may print two lists side by side.
        if any(cell not in (names, codes) and len(cell.blocks) > 1 and _lists_codes(cell) for cell in row):
            return _split_side_by_side(cells, row)
        return split_code_rows(_replace_row(cells, codes.row, [(names, codes, entries)]))
    return cells


Entries = list[tuple[list[DraftLine], list[DraftLine]]]


def _split_side_by_side(cells: list[DraftCell], row: list[DraftCell]) -> list[DraftCell]:
    pairs = [
        (names, codes, _pair(_lines(names), _lines(codes)))
        for names, codes in pairwise(row)
        if _lists_codes(codes) and not _lists_codes(names) and len(_lines(names)) == len(names.blocks)
    ]
    pairs = [pair for pair in pairs if pair[2]]
    return _replace_row(cells, row[0].row, pairs) if pairs else cells


def _replace_row(
    cells: list[DraftCell], row: int, pairs: list[tuple[DraftCell, DraftCell, Entries]]
) -> list[DraftCell]:
    added = max(len(entries) for _, _, entries in pairs) - 1
    cut = [cell for names, codes, _ in pairs for cell in (names, codes)]
    result = []
    for cell in cells:
        if cell.row > row:
            result.append(replace(cell, row=cell.row + added))
        elif cell not in cut:
            result.append(replace(cell, row_span=cell.row_span + added) if cell.row + cell.row_span > row else cell)
    for names, codes, entries in pairs:
        for offset, entry in enumerate(entries):
            for cell, lines in zip((names, codes), entry, strict=True):
                blocks: list[Block] = [*lines]
                result.append(replace(cell, row=row + offset, blocks=blocks))
    return sorted(result, key=lambda cell: (cell.row, cell.column))


def _lines(cell: DraftCell) -> list[DraftLine]:
    return [block for block in cell.blocks if isinstance(block, DraftLine) and block.box]


def _lists_codes(cell: DraftCell) -> bool:
    lines = _lines(cell)
    coded = sum(bool(patterns.CODES.match(line.text.lstrip("(["))) for line in lines)
    return len(lines) == len(cell.blocks) and coded > 0.7 * len(lines)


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
