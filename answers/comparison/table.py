"""Products side by side, one standard coverage at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from knowledge.display.catalogue import all_coverages, by_standard, group_name
from knowledge.display.sources import Source, Sources
from knowledge.display.summary import NOT_FOUND, Aspect, Line, summarise
from knowledge.extraction.standard_codes import OTHER_CODE
from knowledge.reader import EditionInfo, PolicyReader
from knowledge.rules.coverage import Coverage

# Carve-outs are whole paragraphs of definitions; what they do to the diseases shows under those.
_COMPARED = [aspect for aspect in Aspect if aspect is not Aspect.CARVE_OUTS]


@dataclass(frozen=True, slots=True)
class Group:
    code: str
    name: str
    coverages: tuple[tuple[Coverage, ...], ...]  # for each product; those that are fully understood first

    @property
    def products(self) -> int:
        return sum(map(bool, self.coverages))


@dataclass(frozen=True, slots=True)
class Entry:
    line: Line
    source: Source | None


@dataclass(frozen=True, slots=True)
class Row:
    aspect: str
    cells: tuple[tuple[Entry, ...], ...]
    differs: bool


class Comparison:
    def __init__(self, readers: Sequence[PolicyReader]) -> None:
        self.editions: list[EditionInfo] = [reader.edition for reader in readers]
        self._sources = [Sources(reader) for reader in readers]
        grouped = [by_standard(all_coverages(reader)) for reader in readers]
        codes = dict.fromkeys(code for groups in grouped for code in groups)
        groups = [
            Group(code, group_name(code), tuple(_ranked(groups.get(code, [])) for groups in grouped)) for code in codes
        ]
        self.groups = sorted(groups, key=lambda group: (group.code == OTHER_CODE, -group.products))

    def rows(self, coverages: Sequence[Coverage | None]) -> list[Row]:
        """`coverages` holds one for each product, or None where it has none."""
        summaries = [
            summarise(coverage, sources) if coverage else {}
            for coverage, sources in zip(coverages, self._sources, strict=True)
        ]
        # Beside another product's list, an empty cell would read as "excludes nothing".
        if any(Aspect.EXCLUSIONS in summary for summary in summaries):
            for summary in filter(None, summaries):
                summary.setdefault(Aspect.EXCLUSIONS, NOT_FOUND)
        rows = []
        for aspect in _COMPARED:
            cells = tuple(
                tuple(Entry(line, sources.get(line.clause)) for line in summary.get(aspect, ()))
                for sources, summary in zip(self._sources, summaries, strict=True)
            )
            if any(cells):
                present = [cell for cell, coverage in zip(cells, coverages, strict=True) if coverage]
                rows.append(Row(aspect.value, cells, len({_gist(aspect, cell) for cell in present}) > 1))
        return rows


def _ranked(coverages: Sequence[Coverage]) -> tuple[Coverage, ...]:
    return tuple(sorted(coverages, key=lambda coverage: bool(coverage.gaps)))


def _gist(aspect: Aspect, cell: Sequence[Entry]) -> frozenset[str]:
    """Two insurers' names for the same codes are no difference."""
    words = (entry.line.detail if aspect is Aspect.DISEASES else entry.line.text for entry in cell)
    return frozenset("".join(each.split()) for each in words)
