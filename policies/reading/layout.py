"""A sheet's runs in reading order: columns, tables, boxes and diagrams."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from policies.reading import patterns
from policies.reading.columns import split_columns
from policies.reading.drafts import Block, DraftCell, DraftLine, DraftTable
from policies.reading.grids import Grid, Slot
from policies.reading.pages import Origin, Role
from policies.reading.roles import frame, is_label, rows_apart
from policies.reading.sheets import Rect, Run, Sheet, around, row_text, rows_of
from policies.reading.unruled_rows import split_rows

_CELL_PADDING = 4.0
_TITLE_END = re.compile(r"(?:약\s*관|특\s*약|보\s*장)\W*(?:\(.*\))?$")
_LEADER = re.compile(r"(?:[.·…‥]{4}|·\s)\s?\d+$")


@dataclass(slots=True, eq=False)
class Region:
    """A grid or a panel, with what is printed in it."""

    left: float
    top: float
    right: float
    bottom: float
    grid: Grid | None = None
    things: list["Run | Region"] = field(default_factory=list)

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)


Thing = Run | Region


def arrange(sheet: Sheet, runs: list[Run], grids: list[Grid]) -> list[Block]:
    return _Layout(sheet).flow(_nest(runs, _regions(sheet, grids)), within=None)


def line_of(row: list[Run], sheet: Sheet, role: Role = Role.BODY) -> DraftLine:
    if len(row) == 1:
        main = row[0]
        return DraftLine(main.text, role, box=sheet.shown(main), size=main.size, bold=main.bold, spaced=main.spaced)
    main = max(row, key=lambda run: len(run.text))
    box = sheet.shown(around(row))
    return DraftLine(row_text(row), role, box=box, size=main.size, bold=main.bold, spaced=row[-1].spaced)


def _regions(sheet: Sheet, grids: list[Grid]) -> list[Region]:
    regions = [Region(*grid.rect, grid) for grid in grids]
    taken = [grid.rect for grid in grids if grid.rect.height < 0.8 * sheet.height or len(grid.xs) > 2]
    for panel in sorted(sheet.drawing.panels, key=lambda panel: -panel.width * panel.height):
        # Lower than two lines, a panel is only highlighting; as large as the page, only its background.
        boxlike = panel.width > 120 and 26 < panel.height < 0.92 * sheet.height
        if boxlike and not any(rect.holds(panel, 5) or _overlap(rect, panel) for rect in taken):
            regions.append(Region(*panel))
            taken.append(panel)
    return sorted(regions, key=lambda region: region.area)


def _overlap(rect: Rect, panel: Rect) -> bool:
    return rect.touches(panel, -4) and not panel.holds(rect)


def _nest(runs: list[Run], regions: list[Region]) -> list[Thing]:
    """Puts each thing in the smallest region that holds it, and returns those that none holds."""
    outermost: list[Thing] = []
    for run in runs:
        x, y = (run.left + run.right) / 2, run.middle
        for region in regions:
            if (
                region.top < y < region.bottom
                and region.left < x < region.right
                and run.left > region.left - run.size
                and run.right < region.right + 2 * run.size
            ):
                region.things.append(run)
                break
        else:
            outermost.append(run)
    for index, region in enumerate(regions):
        if region.things:
            outer = (it for it in regions[index + 1 :] if Rect(it.left, it.top, it.right, it.bottom).holds(region))
            parent = next(outer, None)
            (parent.things if parent else outermost).append(region)
    return outermost


def _runs_in(things: list[Thing]) -> list[Run]:
    return [run for thing in things for run in ([thing] if isinstance(thing, Run) else _runs_in(thing.things))]


class _Layout:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    def flow(self, things: list[Thing], within: Rect | None) -> list[Block]:
        """The blocks of a page or a box; `within` is the frame that lines wrap against."""
        things = [part for thing in things for part in self._unframed(thing)]
        columns = split_columns(things)
        return [block for column in columns for block in self._column(column, within if len(columns) == 1 else None)]

    def _unframed(self, thing: Thing) -> list[Thing]:
        """Rulings round a title or between a page's columns set nothing apart."""
        if isinstance(thing, Run):
            return [thing]
        if thing.grid and self._divides_page(thing, thing.grid):
            return [part for inner in thing.things for part in self._unframed(inner)]
        return [thing]

    def _divides_page(self, region: Region, grid: Grid) -> bool:
        rects = [grid.rect_of(slot) for slot in self._contents(region, grid)]
        tall = [rect for rect in rects if rect.height > 0.7 * self.sheet.height]
        return (
            bool(tall)
            and len(rects) <= 3
            and all(rect.width > 0.33 * self.sheet.width for rect in rects)
            and (len(tall) == 2 == len(rects) and abs(tall[0].width - tall[1].width) < 0.1 * self.sheet.width)
        )

    def _column(self, things: list[Thing], within: Rect | None, in_cell: bool = False) -> list[Block]:
        runs = [thing for thing in things if isinstance(thing, Run)]
        rows = rows_of(runs)
        lines = [line_of(row, self.sheet) for row in rows]
        if rows:
            _mark_full(rows, lines, within, in_cell)
            for line in lines if self.sheet.origin is Origin.OCR else ():
                line.flush = False  # a picture cannot show whether a space ends the line
            if not in_cell:
                for index in rows_apart(rows, self.sheet):
                    lines[index].role, lines[index].full = Role.ASIDE, False
        if len(runs) == len(things):
            return list(lines)
        placed: list[tuple[float, list[Block]]] = [
            (row[0].middle, [line]) for row, line in zip(rows, lines, strict=True)
        ]
        regions = sorted((it for it in things if isinstance(it, Region)), key=lambda it: (round(it.top / 8), it.left))
        level = None
        for region in regions:
            # A caption on a box's upper edge comes before it.
            level = region.top + 4 if level is None else max(level, region.top + 4)
            placed.append((level, self._region(region)))
        return [block for _, blocks in sorted(placed, key=lambda pair: pair[0]) for block in blocks]

    def _contents(self, region: Region, grid: Grid) -> dict[Slot, list[Thing]]:
        contents: dict[Slot, list[Thing]] = defaultdict(list)
        for thing in region.things:
            contents[grid.slot_at((thing.left + thing.right) / 2, (thing.top + thing.bottom) / 2)].append(thing)
        return contents

    def _region(self, region: Region) -> list[Block]:
        rect = Rect(region.left, region.top, region.right, region.bottom)
        if grid := region.grid:
            contents = self._contents(region, grid)
            if _is_table(grid, contents):
                return [self._table(grid, contents)]
        return frame(self.flow(region.things, rect), fills_page=rect.height > 0.7 * self.sheet.height)

    def _table(self, grid: Grid, contents: dict[Slot, list[Thing]]) -> DraftTable:
        # Edges at which no text starts come from double borders and spacers: they make no row or column.
        rows, columns = sorted({slot.row for slot in contents}), sorted({slot.column for slot in contents})
        cells = []
        for slot in dict.fromkeys(slot for row in grid.slots for slot in row):
            own_rows = [index for index, row in enumerate(rows) if slot.row <= row < slot.row_end]
            own_columns = [index for index, column in enumerate(columns) if slot.column <= column < slot.column_end]
            if own_rows and own_columns:
                blocks = self._column(contents[slot], grid.rect_of(slot), in_cell=True) if slot in contents else []
                cells.append(DraftCell(own_rows[0], own_columns[0], blocks, len(own_rows), len(own_columns)))
        cells.sort(key=lambda cell: (cell.row, cell.column))
        return DraftTable(cells if self.sheet.turns else split_rows(cells), self.sheet.shown(grid.rect))


def _is_table(grid: Grid, contents: dict[Slot, list[Thing]]) -> bool:
    beside = any(
        first.column_end <= second.column and first.row < second.row_end and second.row < first.row_end
        for first in contents
        for second in contents
    )
    if not beside:
        return False
    corner = min(contents, key=lambda slot: (slot.row, slot.column))
    label = " ".join(row_text(row) for row in rows_of(_runs_in(contents[corner])))
    if len(label) < 10 and is_label(label):
        return False
    if len({slot.row for slot in contents}) > 1:
        return True
    # One row is a table's tail from the page before, or else a numbered title.
    texts = [row_text(row) for row in rows_of(_runs_in([thing for things in contents.values() for thing in things]))]
    return not (len(texts) <= 4 and (re.fullmatch(r"[\d\-. ]+", label) or _TITLE_END.search("".join(texts))))


def _mark_full(rows: list[list[Run]], lines: list[DraftLine], within: Rect | None, in_cell: bool) -> None:
    """A line is full when the next line's first word would not have fitted after it."""
    ends = sorted(row[-1].right for row in rows)
    start = min(row[0].left for row in rows)
    margin = ends[-1]
    if len(ends) > 8 and ends[-1] - ends[-3] > 12 and ends[-3] - ends[-5] < 2:
        margin = ends[-3]  # a stray line that overhangs the others
    if within:
        margin = max(margin, within.right - min(max(start - within.left, _CELL_PADDING), 6 if in_cell else 25))
    for index, (row, line) in enumerate(zip(rows, lines, strict=True)):
        room = margin - row[-1].right
        if within and in_cell and abs(row[0].left - within.left - (within.right - row[-1].right)) < 3:
            room *= 2
        following = lines[index + 1] if index + 1 < len(lines) else None
        word = patterns.ems(following.text.partition(" ")[0]) if following else 3
        line.full = room < (min(word, 14) + 1) * line.size
        line.flush = not in_cell and room < 2.2 * line.size
        if not in_cell and line.full:
            long = row[-1].right - row[0].left > max(12 * line.size, 0.5 * (margin - start))
            line.full = long and (following is None or _runs_on(row, rows[index + 1], line, following))


def _runs_on(row: list[Run], next_row: list[Run], line: DraftLine, following: DraftLine) -> bool:
    resized = abs(line.size - following.size) > 0.2 * line.size and len(following.text) > 8
    ended = next_row[0].top - row[0].bottom > 1.6 * line.size and patterns.SENTENCE_END.search(line.text)
    return not (resized or ended or _LEADER.search(line.text))
