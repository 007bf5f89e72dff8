"""With several products, what is said after a product's name belongs to that product."""

import re
from collections.abc import Sequence

from answers.understanding.editions import company_spans, edition_spans
from answers.understanding.riders import RiderMention, find_riders
from answers.understanding.timing import Moment, Role
from answers.understanding.utterance import Utterance
from knowledge.reader import PolicyReader
from policies.figures.money import find_amounts
from policies.figures.periods import find_dates

_NEAR = 12  # characters; a rider named this soon after a product is that product's

Span = tuple[int, int, PolicyReader]


class Owners:
    def __init__(self, said: Utterance, readers: Sequence[PolicyReader]) -> None:
        riders = [(reader, find_riders(said.text, reader)) for reader in readers] if len(readers) > 1 else []
        named = _by_name(said, riders)
        self._by_rider = _by_rider(said, riders, named)
        spans = [*named, *self._by_rider]
        own = [
            (_with_its_date(said, start), reader)
            for start, end, reader in spans
            if not any(other is not reader and low <= start and end <= high for low, high, other in spans)
        ]
        self._marks = sorted(own, key=lambda mark: mark[0])

    def allow(self, reader: PolicyReader, position: int) -> bool:
        earlier = [owner for start, owner in self._marks if start <= position]
        if not earlier or earlier[-1] is reader:
            return True
        by_rider = any(owner is earlier[-1] for *_, owner in self._by_rider)
        return not (by_rider or self.names(reader)) and earlier[-1].edition.insurer == reader.edition.insurer

    def names(self, reader: PolicyReader) -> bool:
        return any(owner is reader for _, owner in self._marks)

    def separate(self, moments: list[Moment]) -> bool:
        return sum(moment.role is Role.CONTRACT for moment in moments) > 1


def _by_name(said: Utterance, riders: list[tuple[PolicyReader, list[RiderMention]]]) -> list[Span]:
    mentions = [each for _, own in riders for each in own]
    spans = [
        (start, end, reader)
        for reader, _ in riders
        for start, end in edition_spans(said, reader.edition)
        if not any(start < each.end and each.start < end for each in mentions)
    ]
    unnamed = [reader for reader, _ in riders if all(reader is not named for *_, named in spans)]
    if len(unnamed) == 1:
        # A file that prints only a logo has no insurer, so a company that is none of the others' is its own.
        spans += [
            (start, end, unnamed[0])
            for start, end in company_spans(said)
            if not any(start < high and low < end for low, high, _ in spans)
        ]
    return spans


def _by_rider(said: Utterance, riders: list[tuple[PolicyReader, list[RiderMention]]], named: list[Span]) -> list[Span]:
    """A product that goes unnamed is still meant by the name of a rider that it alone has."""
    return [
        (each.start, each.end, reader)
        for reader, own in riders
        if all(owner is not reader for *_, owner in named)
        for each in own
        if not any(
            rival.start < each.end and each.start < rival.end
            for other, rivals in riders
            if other is not reader
            for rival in rivals
        )
        and not any(_follows_closely(said.text[high : each.start]) for _, high, _ in named if high <= each.start)
    ]


def _follows_closely(between: str) -> bool:
    """Once a product has been given its amount, what comes next is another contract."""
    return len(between) < _NEAR and not find_amounts(between, spoken=True)


def _with_its_date(said: Utterance, start: int) -> int:
    """In "7월 1일에 한아름보험 가입", the date before the product's name is already that product's."""
    dates = find_dates(said.text[:start])
    leads_in = dates and re.fullmatch("에 ?(?:든|가입한)? ?", said.text[dates[-1].end : start])
    return dates[-1].start if leads_in else start
