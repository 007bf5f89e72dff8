"""Products side by side, one standard coverage at a time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from knowledge.display.catalogue import group_name, of_standard, standards_of
from knowledge.display.sources import Source, Sources
from knowledge.display.summary import NOT_FOUND, Aspect, Line, summarise
from knowledge.extraction.standard_codes import OTHER_CODE
from knowledge.reader import EditionInfo, PolicyReader
from knowledge.rules.coverage import Coverage

# Carve-outs are whole paragraphs of definitions; what they do to the diseases shows under those.
_COMPARED = [aspect for aspect in Aspect if aspect is not Aspect.CARVE_OUTS]


@dataclass(frozen=True)
class Group:
    """Its rules are read when they are asked for, since a page shows one group of many."""

    code: str
    name: str
    products: int  # how many have it
    readers: Sequence[PolicyReader]

    @cached_property
    def coverages(self) -> tuple[tuple[Coverage, ...], ...]:
        """For each product; those that are fully understood first."""
        return tuple(_ranked(of_standard(reader, self.code)) for reader in self.readers)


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
    def __init__(self, readers: Sequence[PolicyReader], *, one_group: bool = False) -> None:
        for reader in () if one_group else readers:
            reader.coverages([section.id for section in reader.sections()])  # in one query, and not one for each group
        self.editions: list[EditionInfo] = [reader.edition for reader in readers]
        self._sources = [Sources(reader) for reader in readers]
        products = Counter(code for reader in readers for code in standards_of(reader))
        groups = [Group(code, group_name(code), count, readers) for code, count in products.items()]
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
