"""What each coverage pays for which diseases, in a form small enough to keep for a whole catalogue."""

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from pydantic import TypeAdapter

from knowledge.rules.coverage import Coverage, Wait
from knowledge.rules.diseases import PATHOLOGY_KINDS, Term
from policies.figures.codes import CodeRange

_COVERAGE = TypeAdapter(Coverage)


class Offer(NamedTuple):
    low: int  # all its codes lie within these `CodeRange.bounds`
    high: int
    coverage: str
    section: str
    outline: str  # equal for coverages that pay alike, whatever their names and clauses; see `unpack_outline`


def offers_in(coverages: Iterable[Coverage]) -> list[Offer]:
    offers = []
    for coverage in coverages:
        diseases = coverage.diseases
        if codes := (*diseases.codes, *(PATHOLOGY_KINDS[kind] for kind in diseases.with_kinds)):
            offers.append(Offer(*_hull(codes), coverage.id, coverage.section, _outline(coverage)))
    return offers


def near(offers: Iterable[Offer], codes: Sequence[CodeRange]) -> list[Offer]:
    """Every offer that covers any of the codes, and some that only surround them."""
    low, high = _hull(tuple(codes))
    return [each for each in offers if each.low < high and low < each.high]


@lru_cache(maxsize=8)
def _hull(codes: tuple[CodeRange, ...]) -> tuple[int, int]:
    return min((each.bounds[0] for each in codes), default=0), max((each.bounds[1] for each in codes), default=0)


def _outline(coverage: Coverage) -> str:
    payments = tuple(
        replace(payment, clauses=(), when=tuple(replace(each, text="", clause="") for each in payment.when))
        for payment in coverage.payments
    )
    bare = Coverage(
        id="",
        section="",
        name="",
        event=coverage.event,
        clauses=(),
        trigger="",
        terms=(Term("", "", coverage.diseases, ()),),
        waits=tuple(Wait(wait.period, "", wait.diseases) for wait in coverage.waits),
        payments=payments,
        timed_by_diagnosis=coverage.timed_by_diagnosis,
        gaps=coverage.gaps[:1],
    )
    return _COVERAGE.dump_json(bare, exclude_defaults=True).decode()


@lru_cache(maxsize=8192)
def unpack_outline(outline: str) -> Coverage:
    """With its event, diseases, waits, payments and a gap if it has any. It has no names and cites no clause."""
    return _COVERAGE.validate_json(outline)


def pack_offers(offers: Sequence[Offer]) -> str:
    return json.dumps(offers, ensure_ascii=False, separators=(",", ":"))


def unpack_offers(packed: str) -> list[Offer]:
    return [
        Offer(low, high, key, section, sys.intern(outline)) for low, high, key, section, outline in json.loads(packed)
    ]
