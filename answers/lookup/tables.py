"""Tables in an answer: rows as lines, and the row or column that a figure of the question falls in."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from answers.lookup.excerpts import Excerpt
from answers.lookup.prose import readable, tidy, unlabelled
from answers.lookup.query import Query
from policies.figures.codes import CodeRange, find_codes
from policies.figures.money import find_amounts
from policies.structure.tree import Clause, ClauseKind

_UNIT = r"(세|년|개월|일|%|kg|점|회|시간)"
_QUANTITY = re.compile(rf"(?<![\d.])(\d{{1,3}}(?:\.\d+)?)\s*{_UNIT}(?!에 ?(?:몇|며칠|최대|얼마|한 ?번))")
_SPAN = re.compile(rf"(\d+){_UNIT}?[~∼～-](\d+){_UNIT}")
_BOUND = re.compile(rf"(\d+(?:\.\d+)?)(?:{_UNIT}|원)(이상|초과|이하|이내|미만)")
_LONGEST_HEADING = 12
_MOST_CODES = 3  # in one cell; more means that several rows were read as one
_LONGEST_BAND = 30  # characters; a longer cell is a sentence, not a heading


def cells_of(row: Clause) -> list[str]:
    """A merged cell once."""
    cells = [" ".join(tidy(cell).split()) for cell in row.cells]
    return [cell for index, cell in enumerate(cells) if cell and cell not in cells[index - 1 : index]]


def row_in_words(row: Clause, header: Clause | None) -> str:
    """Each cell after its column's heading, where that is short enough to be one."""
    cells = cells_of(row)
    headings = cells_of(header) if header else []
    if (
        len(headings) != len(cells)
        or len(cells) < 2
        or max(map(len, headings)) > _LONGEST_HEADING
        or find_codes(" ".join(headings))
    ):
        return " · ".join(cells)
    return f"{cells[0]} — " + ", ".join(f"{name}: {cell}" for name, cell in zip(headings[1:], cells[1:], strict=True))


def groups_of(clause: Clause) -> dict[str, list[CodeRange]]:
    """A code table's codes under each name of its first column; empty when its rows do not pair names with codes."""
    groups: dict[str, list[CodeRange]] = {}
    for row in clause.walk(asides=False):
        cells = cells_of(row)
        if len(cells) > 1 and (codes := find_codes(cells[-1])):
            if len(codes) > _MOST_CODES:
                return {}
            name = next((cell for cell in cells[:-1] if not cell.rstrip(".").isdigit()), "")
            groups.setdefault(readable(unlabelled(name)), []).extend(each.codes for each in codes)
    return groups


def looked_up(excerpt: Excerpt, query: Query) -> list[str]:
    """For each table of the excerpt, the one row or column whose band (65~69세) holds a figure of the question."""
    asked = _quantities(query.text) if query.figures or "얼마" in query.text else ()
    if not asked:
        return []
    tables = [part.children for part in excerpt.clause.walk(asides=False) if part.kind is ClauseKind.TABLE]
    if excerpt.header:
        tables = [(excerpt.header, excerpt.clause)]
    return [line for rows in (tables if excerpt.whole else ()) if (line := _look_up(rows, asked))]


@lru_cache(maxsize=16)
def _quantities(question: str) -> tuple[tuple[float, str], ...]:
    text = question.replace("살", "세").replace("프로", "%")
    figures = [(float(number), unit) for number, unit in _QUANTITY.findall(text)]
    return (*figures, *((float(amount.won), "") for amount in find_amounts(text, spoken=True)))


def _look_up(rows: Sequence[Clause], asked: Sequence[tuple[float, str]]) -> str:
    grid = [[" ".join(cell.split()) for cell in row.cells] for row in rows if row.cells]
    if len(grid) < 2 or len({len(row) for row in grid}) > 1:
        return ""
    hits = [
        (row, column)
        for row, cells in enumerate(grid)
        for column, cell in enumerate(cells)
        if any(_holds(cell, *quantity) for quantity in asked)
    ]
    if len({grid[row][column] for row, column in hits}) != 1:
        return ""  # two figures of the question fall in different bands: the planner must choose
    row, column = hits[0]
    if sum(map(_is_band, grid[row])) > sum(_is_band(cells[column]) for cells in grid):
        grid, row = [list(cells) for cells in zip(*grid, strict=True)], column
    headings = [cells for cells in grid[:row] if not any(map(_is_band, cells))][:2] or [[""] * len(grid[row])]
    labels = [" ".join(dict.fromkeys(filter(None, above))) for above in zip(*headings, strict=True)]
    return ", ".join(
        dict.fromkeys(f"{label} {cell}".strip() for label, cell in zip(labels, grid[row], strict=True) if cell)
    )


def _is_band(cell: str) -> bool:
    return any(True for _ in _limits(cell))


def _holds(cell: str, value: float, unit: str) -> bool:
    limits = list(_limits(cell))
    tests = {
        "이상": value.__ge__,
        "초과": value.__gt__,
        "이하": value.__le__,
        "이내": value.__le__,
        "미만": value.__lt__,
    }
    return bool(limits) and all(own == unit and tests[relation](limit) for limit, own, relation in limits)


def _limits(cell: str) -> Iterator[tuple[float, str, str]]:
    if len(cell) > _LONGEST_BAND:
        return
    for amount in reversed(find_amounts(cell)):
        cell = f"{cell[: amount.start]}{amount.won}원{cell[amount.end :]}"
    cell = "".join(cell.split())
    if span := _SPAN.search(cell):
        yield from ((float(span[1]), span[2] or span[4], "이상"), (float(span[3]), span[4], "이하"))
    else:
        yield from ((float(number), unit, relation) for number, unit, relation in _BOUND.findall(cell))
