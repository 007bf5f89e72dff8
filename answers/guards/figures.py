"""The numbers, dates and codes of a text, in a form that does not depend on how they were written."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache

from knowledge.extraction.text import plain
from policies.figures.codes import CodeRange, find_codes
from policies.figures.money import find_amounts, find_ratios
from policies.figures.periods import find_dates, find_periods

_ARTICLE = re.compile(r"제 ?(\d+) ?조(?:의 ?(\d+))?")
_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d+)?")


class Unit(StrEnum):
    ARTICLE = "article"
    CODE = "code"
    DATE = "date"
    WON = "won"
    RATIO = "ratio"
    PERIOD = "period"
    NUMBER = "number"


@dataclass(frozen=True, slots=True)
class Figure:
    unit: Unit
    value: object
    written: str
    start: int


@lru_cache(maxsize=8192)
def figures_in(text: str) -> tuple[Figure, ...]:
    """In the order written. 3천만원 and 30,000,000원 have one value, as have 1년 and 12개월."""
    found = []
    for unit in Unit:
        for start, end, value in list(_mentions(unit, text)):
            found.append(Figure(unit, value, text[start:end].strip(), start))
            text = text[:start] + "_" * (end - start) + text[end:]
    return tuple(sorted(found, key=lambda figure: figure.start))


def _mentions(unit: Unit, text: str) -> Iterator[tuple[int, int, object]]:
    if unit is Unit.WON:
        yield from ((each.start, each.end, each.won) for each in find_amounts(text, spoken=True))
    elif not re.search(r"\d", text):
        return
    elif unit is Unit.ARTICLE:
        yield from ((each.start(), each.end(), each.groups()) for each in _ARTICLE.finditer(text))
    elif unit is Unit.CODE:
        yield from ((each.start, each.end, each.codes) for each in find_codes(text))
    elif unit is Unit.DATE:
        yield from ((each.start, each.end, each.days) for each in find_dates(text) if each.days)
    elif unit is Unit.RATIO:
        yield from ((each.start, each.end, each.ratio) for each in find_ratios(text))
    elif unit is Unit.PERIOD:
        yield from ((each.start, each.end, each.period) for each in find_periods(text))
    else:
        yield from ((each.start(), each.end(), Decimal(each[0].replace(",", ""))) for each in _NUMBER.finditer(text))


def unsupported_figures(text: str, sources: Iterable[str]) -> list[str]:
    """The figures of `text`, as written, that no source has with the same unit. A code may lie in a source's range."""
    return [figure.written for figure in unsupported(figures_in(text), sources)]


def unsupported(figures: Iterable[Figure], sources: Iterable[str]) -> list[Figure]:
    """Sources are read only as far as needed, so the likeliest should come first."""
    missing = list(figures)
    for source in sources if missing else ():
        for form in (str, plain):  # print may put spaces inside a figure, or write 100분의 50
            known = figures_in(form(source))
            missing = [figure for figure in missing if not any(_supports(each, figure) for each in known)]
            if not missing:
                return []
    return missing


def _supports(known: Figure, figure: Figure) -> bool:
    if isinstance(known.value, CodeRange) and isinstance(figure.value, CodeRange):
        return known.value.contains(figure.value)
    return known.unit is figure.unit and known.value == figure.value
