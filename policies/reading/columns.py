"""Columns and two-up spreads: which parts of an area are read one after another."""

from collections.abc import Sequence
from typing import TypeVar

from policies.reading.sheets import Placed, Run

T = TypeVar("T", bound=Placed)

_NARROWEST_COLUMN = 130.0  # points
_NARROWEST_GUTTER = 5.0
_PROSE_LETTERS = 12


def split_columns(things: Sequence[T]) -> list[list[T]]:
    """Things in groups, in reading order. Whatever crosses the gutter divides the columns above from those below."""
    gutter = _gutter(things)
    if gutter is None:
        return [list(things)]
    groups: list[list[T]] = []
    left: list[T] = []
    right: list[T] = []
    across: list[T] = []

    def close_columns() -> None:
        nonlocal across
        if _side_by_side(left, right):
            groups.extend([across, *split_columns(left), *split_columns(right)])
            across = []
        else:
            across += left + right
        left.clear()
        right.clear()

    for thing in sorted(things, key=lambda thing: thing.top):
        if thing.left < gutter < thing.right:
            close_columns()
            across.append(thing)
        else:
            (left if thing.right <= gutter else right).append(thing)
    close_columns()
    return [group for group in [*groups, across] if group]


def _gutter(things: Sequence[Placed]) -> float | None:
    if len(things) < 4:
        return None
    start, end = min(thing.left for thing in things), max(thing.right for thing in things)
    if end - start < 2 * _NARROWEST_COLUMN:
        return None
    low, high = start + 0.3 * (end - start), start + 0.7 * (end - start)
    # Sweep across the middle for where the least height of text is in the way.
    events = sorted(
        [(thing.left, thing.bottom - thing.top) for thing in things]
        + [(thing.right + _NARROWEST_GUTTER, thing.top - thing.bottom) for thing in things]
    )
    best: tuple[int, float, float] | None = None
    depth = deepest = 0.0
    for index in range(len(events) - 1):
        depth += events[index][1]
        deepest = max(deepest, depth)
        x, until = events[index][0], events[index + 1][0]
        if until > low and x < high and until > x:
            x = min(max((start + end) / 2, x), until) - _NARROWEST_GUTTER / 2
            candidate = (round(depth), abs(x - (start + end) / 2), x)
            best = candidate if best is None else min(best, candidate)
    return best[2] if best and best[0] < 0.35 * deepest else None


def _side_by_side(left: Sequence[Placed], right: Sequence[Placed]) -> bool:
    """Two columns of text, as opposed to labels with their values or titles with their page numbers."""
    if not left or not right:
        return False
    prose = [_prose_height(left), _prose_height(right)]
    return min(prose) >= 18 or (prose[0] >= 150 and prose[1] > 0)


def _prose_height(things: Sequence[Placed]) -> float:
    start = min(thing.left for thing in things)
    heights = [
        (thing.bottom - thing.top, thing.right - start >= 0.75 * _NARROWEST_COLUMN and _is_long(thing))
        for thing in things
    ]
    prose = sum(height for height, long in heights if long)
    return prose if prose > 0.2 * sum(height for height, _ in heights) else 0.0


def _is_long(thing: Placed) -> bool:
    return len(thing.text) >= _PROSE_LETTERS if isinstance(thing, Run) else thing.right - thing.left > 100
