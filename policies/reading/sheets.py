"""A page's raw geometry, whether it came from a PDF's glyphs or from OCR.

Lengths are points from the top left of the page, turned so that its text runs from left to right.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from policies.reading.drafts import Block
from policies.reading.pages import Box, Origin


class Placed(Protocol):
    @property
    def left(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def right(self) -> float: ...
    @property
    def bottom(self) -> float: ...


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def holds(self, other: Placed, slack: float = 2.5) -> bool:
        return (
            self.left - slack <= other.left
            and other.right <= self.right + slack
            and self.top - slack <= other.top
            and other.bottom <= self.bottom + slack
        )

    def touches(self, other: Placed, reach: float = 0.0) -> bool:
        return (
            self.left - reach < other.right
            and other.left < self.right + reach
            and self.top - reach < other.bottom
            and other.top < self.bottom + reach
        )


def around(things: Iterable[Placed]) -> Rect:
    lefts, tops, rights, bottoms = zip(*[(it.left, it.top, it.right, it.bottom) for it in things], strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(slots=True, eq=False)
class Run:
    """Text on one baseline with no wide gap or ruling inside it."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    bold: bool = False
    spaced: bool = False  # the file holds a space after its last letter

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


class Rule(NamedTuple):
    """A drawn line: `at` across its direction, from `start` to `end` along it."""

    at: float
    start: float
    end: float


@dataclass(slots=True)
class Drawing:
    horizontals: list[Rule] = field(default_factory=list)
    verticals: list[Rule] = field(default_factory=list)
    panels: list[Rect] = field(default_factory=list)  # shaded areas and rounded frames
    figures: list[Rect] = field(default_factory=list)  # pictures, arrows and other shapes


@dataclass(slots=True)
class Sheet:
    width: float
    height: float
    runs: list[Run]
    drawing: Drawing = field(default_factory=Drawing)
    origin: Origin = Origin.TEXT
    turns: int = 0  # clockwise quarter turns that take the page as shown to this sheet
    laid_out: list[Block] = field(default_factory=list)  # in place of runs, from a service that does its own layout

    def shown(self, placed: Placed) -> Box:
        left, right = placed.left / self.width, placed.right / self.width
        top, bottom = placed.top / self.height, placed.bottom / self.height
        for _ in range(self.turns):
            left, top, right, bottom = top, 1 - right, bottom, 1 - left
        return _fraction(left), _fraction(top), _fraction(right), _fraction(bottom)


def _fraction(value: float) -> float:
    return 0.0 if value < 0 else 1.0 if value > 1 else int(value * 10_000) / 10_000


def rows_of(runs: Iterable[Run]) -> list[list[Run]]:
    """Runs that share a baseline, top to bottom and left to right."""
    rows: list[list[Run]] = []
    middle = height = 0.0
    for run in sorted(runs, key=lambda run: run.top + run.bottom):
        own = run.bottom - run.top
        if rows and run.middle - middle < 0.45 * max(own, min(height, 1.5 * own)):
            rows[-1].append(run)
        else:
            rows.append([run])
            middle, height = run.middle, own
    for row in rows:
        if len(row) > 1:
            row.sort(key=lambda run: run.left)
    return rows


def row_text(row: list[Run]) -> str:
    text = row[0].text
    for index in range(1, len(row)):
        before, run = row[index - 1], row[index]
        text += " " + run.text if before.spaced or run.left - before.right > 0.2 * run.size else run.text
    return text
