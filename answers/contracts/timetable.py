"""The dates ahead: waits and reductions that end, renewals, expiries and 상령일."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import count

from dateutil.relativedelta import relativedelta

from answers.contracts.facts import facts_of, moments_of
from answers.contracts.held import HeldContract, HeldRider, Person
from answers.contracts.total import listed
from answers.reasoning.claim import Claim
from answers.reasoning.waiting import waiver_of
from answers.understanding.diagnosis import Diagnosis
from answers.understanding.facts import Facts
from answers.understanding.timing import Role
from knowledge.reader import PolicyReader
from knowledge.rules.conditions import Fact
from policies.figures.periods import insurance_age

_TEXTS = {
    "면책 종료": "이날부터 보장합니다. 그 전의 진단은 보장하지 않습니다.",
    "감액 종료": "이날 전에는 줄여서 지급합니다.",
    "갱신": "보험료가 오를 수 있습니다.",
    "만기": "보장이 끝납니다.",
    "납입 종료": "보험료 납입이 끝납니다.",
    "부담보 종료": "다음 날부터 보장합니다.",
}


@dataclass(frozen=True, slots=True)
class Upcoming:
    day: date
    kind: str
    subject: str
    text: str


def upcoming(person: Person, readers: Mapping[int, PolicyReader]) -> list[Upcoming]:
    found = [_age_change(person.born, person.today)] if person.born else []
    for contract in (each for each in person.contracts if not each.ended):
        grouped: dict[tuple[date, str], list[str]] = {}
        for day, kind, name in _dates(person, contract, readers.get(contract.edition or 0)):
            if day and (day > person.today or (day == person.today and kind not in ("면책 종료", "감액 종료"))):
                grouped.setdefault((day, kind), []).append(name)
        found += [
            Upcoming(day, kind, contract.label + ("" if "" in names else f" · {listed(names)}"), _TEXTS[kind])
            for (day, kind), names in grouped.items()
        ]
    return sorted(found, key=lambda each: each.day)


def _age_change(born: date, today: date) -> Upcoming:
    halves = (born + relativedelta(years=years, months=6) for years in count())
    day = next(each for each in halves if each > today)
    return Upcoming(day, "상령일", f"보험나이 {insurance_age(born, day)}세", "이날부터 새 계약의 보험료가 달라집니다.")


def _dates(
    person: Person, contract: HeldContract, reader: PolicyReader | None
) -> Iterator[tuple[date | None, str, str]]:
    yield contract.renews_on, "갱신", ""
    yield contract.expires_on, "만기", ""
    yield contract.pays_until, "납입 종료", ""
    yield from ((each.until, "부담보 종료", each.part) for each in contract.excluded_parts)
    for rider in contract.riders_held(person.today):
        yield rider.renews_on, "갱신", rider.name
        yield rider.expires_on, "만기", rider.name
        if reader:
            yield from _running(person, contract, rider, reader)


def _running(
    person: Person, contract: HeldContract, rider: HeldRider, reader: PolicyReader
) -> Iterator[tuple[date | None, str, str]]:
    facts = facts_of(Facts(), person, contract, rider, person.today)
    claim = Claim(Diagnosis(), facts, moments_of(person, contract, rider, person.today), None, "")
    for coverage in rider.coverages_in(reader):
        for wait in coverage.waits:
            if wait.period and wait.after is None and not waiver_of(wait, claim):
                since = Role.REINSTATED if claim.reinstated else Role.CONTRACT
                yield claim.first_day_after(wait.period, since), "면책 종료", coverage.name
        windows = [each for payment in coverage.payments if payment.reduced for each in payment.when]
        ends = [each.until for each in windows if each.fact is Fact.ELAPSED and each.until]
        if ends and not claim.renewed:
            longest = max(ends, key=lambda period: period.nominal_days)
            yield claim.first_day_after(longest, Role.CONTRACT), "감액 종료", coverage.name
