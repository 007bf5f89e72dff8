"""Rulings to grids of cells, merged ones included."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from policies.reading.sheets import Drawing, Rect, Rule

_REACH = 3.0  # points by which rulings may miss each other
_SHORT = 6.5
_NARROWEST = 4.5
_MOST_RULES = 600  # beyond this it is a chart


@dataclass(frozen=True, slots=True)
class Slot:
    """A cell, by the indexes of its edges."""

    row: int
    column: int
    row_end: int
    column_end: int


@dataclass(slots=True, eq=False)
class Grid:
    xs: list[float]
    ys: list[float]
    slots: list[list[Slot]]  # by row and column; a merged cell is in each place that it covers

    @property
    def rect(self) -> Rect:
        return Rect(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])

    def rect_of(self, slot: Slot) -> Rect:
        return Rect(self.xs[slot.column], self.ys[slot.row], self.xs[slot.column_end], self.ys[slot.row_end])

    def slot_at(self, x: float, y: float) -> Slot:
        row = bisect_right(self.ys, y, 1, len(self.ys) - 1) - 1
        return self.slots[row][bisect_right(self.xs, x, 1, len(self.xs) - 1) - 1]


def find_grids(drawing: Drawing) -> tuple[list[Grid], list[Rule]]:
    """Each set of rulings that meet as a grid, and the level rulings that belong to none."""
    if len(drawing.horizontals) + len(drawing.verticals) > _MOST_RULES:
        return [], []
    walls = [_lengthened(rule, drawing.horizontals) for rule in drawing.verticals]
    grids, loose = [], set(drawing.horizontals)
    for horizontals, verticals in _connected(sorted(drawing.horizontals), walls):
        if grid := build_grid(horizontals, verticals):
            grids.append(grid)
            loose.difference_update(horizontals)
    return grids, sorted(loose)


def _lengthened(wall: Rule, horizontals: list[Rule]) -> Rule:
    """Some designs stop each wall a little short of the rulings above and below it."""
    levels = [rule.at for rule in horizontals if rule.start - _REACH <= wall.at <= rule.end + _REACH]
    start, end = (min(levels, key=lambda at: abs(at - tip), default=tip) for tip in (wall.start, wall.end))
    return Rule(
        wall.at,
        start if 0 < wall.start - start <= _SHORT else wall.start,
        end if 0 < end - wall.end <= _SHORT else wall.end,
    )


def _connected(horizontals: list[Rule], verticals: list[Rule]) -> list[tuple[list[Rule], list[Rule]]]:
    levels = [rule.at for rule in horizontals]
    groups: list[tuple[set[Rule], list[Rule]]] = []
    for vertical in verticals:
        near = horizontals[bisect_left(levels, vertical.start - _REACH) : bisect_right(levels, vertical.end + _REACH)]
        met = {rule for rule in near if rule.start - _REACH <= vertical.at <= rule.end + _REACH}
        if not met:
            continue
        uprights, apart = [vertical], []
        for group in groups:
            if group[0].isdisjoint(met):
                apart.append(group)
            else:
                met |= group[0]
                uprights += group[1]
        groups = [*apart, (met, uprights)]
    return [(sorted(met), uprights) for met, uprights in groups]


def build_grid(horizontals: list[Rule], verticals: list[Rule]) -> Grid | None:
    # Open-sided tables end where their rulings do.
    sides = [min(rule.start for rule in horizontals), max(rule.end for rule in horizontals)]
    ends = [min(rule.start for rule in verticals), max(rule.end for rule in verticals)]
    xs, ys = _edges([rule.at for rule in verticals] + sides), _edges([rule.at for rule in horizontals] + ends)
    if len(xs) < 2 or len(ys) < 2:
        return None
    floors, walls = _drawn(horizontals, ys, xs), _drawn(verticals, xs, ys)
    rows, columns = len(ys) - 1, len(xs) - 1
    places: dict[tuple[int, int], Slot] = {}
    for row in range(rows):
        for column in range(columns):
            if (row, column) in places:
                continue
            column_end, row_end = column + 1, row + 1
            while column_end < columns and (column_end, row) not in walls and (row, column_end) not in places:
                column_end += 1
            span = range(column, column_end)
            while row_end < rows and not any((row_end, each) in floors for each in span):
                row_end += 1
            slot = Slot(row, column, row_end, column_end)
            places.update(((y, x), slot) for y in range(row, row_end) for x in span)
    return Grid(xs, ys, [[places[row, column] for column in range(columns)] for row in range(rows)])


def _edges(positions: list[float]) -> list[float]:
    edges: list[float] = []
    for position in sorted(positions):
        if not edges or position - edges[-1] > _NARROWEST:
            edges.append(position)
    return edges


def _drawn(rules: list[Rule], edges: list[float], across: list[float]) -> set[tuple[int, int]]:
    """Each edge, with each stretch of it that a ruling covers."""
    middles = [(across[index] + across[index + 1]) / 2 for index in range(len(across) - 1)]
    return {
        (bisect_right(edges, rule.at) - 1, stretch)
        for rule in rules
        for stretch in range(bisect_left(middles, rule.start), bisect_right(middles, rule.end))
    }
