"""Dates that count by their distance from each other: the ends of a stay, and a series of treatments."""

import re
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import pairwise

from answers.understanding.facts import Facts
from answers.understanding.timing import Elapsed, Moment, Role
from answers.understanding.utterance import Utterance
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Event
from policies.figures.periods import DateMention, find_dates

_YEARLESS = re.compile(r"(\d{1,2}) ?[/월] ?(\d{1,2})(?: ?일)?")
_SOME_YEAR = 2001  # neither it nor the next has a 29 February
_STAY = re.compile(r"(?:부터|에서|[~\-])@(?:까지)?[가-힣]{0,12}?입원|[가-힣]{0,14}?입원[가-힣,]{0,4}@에?퇴원")
_LONGEST_STAY = 365


def weigh_days(
    said: Utterance, facts: Facts, moments: list[Moment], unreadable: list[str]
) -> tuple[list[Moment], list[str]]:
    """The ends of a stay need no year, nor does a series when the time since the contract is told in another way."""
    mentions = find_dates(said.text)
    days = _days_of(said, mentions) if len(mentions) > 1 else []
    settled: list[DateMention] = []
    timed = any(isinstance(each.when, Elapsed) for each in moments)
    for (first, start), (second, end) in pairwise(days):
        between = said.text[first.end : second.start].replace(" ", "")
        length = (end - start).days + 1
        unsure = first.days is None and (start.year, start.month) <= (end.year, 2) < (end.year, end.month)
        if _STAY.match(f"{between}@{said.after(second.end)}") and 0 < length <= _LONGEST_STAY and not unsure:
            facts.events.add(Event.STAY)
            if Fact.STAY_DAYS in facts.numbers and (settled or facts.numbers[Fact.STAY_DAYS] != length):
                facts.conflicts.append(
                    "입원 기간이 여럿이거나 입원일수와 맞지 않습니다. 입원마다 나누어 물어봐 주세요."
                )
            facts.numbers.setdefault(Fact.STAY_DAYS, Decimal(length))
            settled += first, second
            moments = [
                replace(each, role=Role.TREATED) if each.position == first.start else each
                for each in moments
                if each.position != second.start
            ]
        elif re.fullmatch("[,·]|[과와]|이?랑", between):
            facts.treated_on = sorted({*facts.treated_on, start, end})
            settled += (first, second) if timed else ()
    written = {said.text[each.start : each.end] for each in settled}
    return moments, [each for each in unreadable if each not in written]


def _days_of(said: Utterance, mentions: list[DateMention]) -> list[tuple[DateMention, date]]:
    days: list[tuple[DateMention, date]] = []
    for mention in mentions:
        if mention.days and mention.days.exact:
            days.append((mention, mention.days.first))
        elif not mention.days and (written := _YEARLESS.fullmatch(said.text, mention.start, mention.end)):
            try:
                day = date(_SOME_YEAR, int(written[1]), int(written[2]))
            except ValueError:
                continue
            days.append((mention, day.replace(year=_SOME_YEAR + 1) if days and day < days[-1][1] else day))
    return days
