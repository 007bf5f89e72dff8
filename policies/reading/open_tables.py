"""Tables drawn with level rulings only: their columns are the white space that every row leaves."""

from itertools import pairwise

from policies.reading import patterns
from policies.reading.grids import Grid, build_grid
from policies.reading.sheets import Rule, Run

_SAME_END = 4.0
_NARROWEST_GUTTER = 6.0


def find_open_grids(loose: list[Rule], runs: list[Run]) -> list[Grid]:
    grids = []
    left = [rule for rule in loose if rule.end - rule.start > 100]
    while len(left) >= 3:
        first = left[0]
        stack = [rule for rule in left if abs(rule.start - first.start) + abs(rule.end - first.end) < 2 * _SAME_END]
        left = [rule for rule in left if rule not in stack]
        inside = [run for run in runs if first.start - _SAME_END < run.left and run.right < first.end + _SAME_END]
        bands: list[tuple[Rule, Rule, list[Run]]] = []
        for upper, lower in pairwise(stack):
            band = [run for run in inside if upper.at < run.middle < lower.at]
            if _gutters(band) and not any(patterns.ARTICLE.match(run.text) for run in band[:1]):
                bands.append((upper, lower, band))
            else:
                grids += _grid(bands, loose)
                bands = []
        grids += _grid(bands, loose)
    return grids


def _gutters(runs: list[Run]) -> list[tuple[float, float]]:
    gutters = []
    reach = None
    for run in sorted(runs, key=lambda run: run.left):
        if reach is not None and run.left - reach > _NARROWEST_GUTTER:
            gutters.append((reach, run.left))
        reach = run.right if reach is None else max(reach, run.right)
    return gutters


def _grid(bands: list[tuple[Rule, Rule, list[Run]]], loose: list[Rule]) -> list[Grid]:
    if len(bands) < 2:
        return []
    top, bottom = bands[0][0], bands[-1][1]
    walls = [(start + end) / 2 for start, end in _gutters([run for _, _, band in bands for run in band])]
    if not walls:
        return []
    edges = [top.start, *walls]
    # A ruling under only some of the columns splits those and leaves the others merged.
    floors = [
        rule
        for rule in loose
        if top.at <= rule.at <= bottom.at and abs(rule.end - top.end) < _SAME_END and rule.start > edges[0] - _SAME_END
    ]
    grid = build_grid(floors, [Rule(wall, top.at, bottom.at) for wall in walls])
    return [grid] if grid else []
