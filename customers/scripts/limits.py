"""The waits, reductions and exclusions of the benefits that a person holds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from answers.contracts.held import HeldContract, HeldRider, Person
from customers.scripts.compliance import Limit
from knowledge.extraction.text import bare
from knowledge.reader import PolicyReader
from knowledge.rules.coverage import ExclusionKind
from knowledge.rules.describe import describe_payment, describe_wait

_EXCLUDED = "보험금을 지급하지 않는 사유가 따로 있습니다"


@dataclass(frozen=True, slots=True)
class Benefit:
    names: tuple[str, ...]  # as the terms and the certificate call it
    limits: tuple[Limit, ...] | None  # None when its terms are not known


def benefits_of(person: Person, readers: Mapping[int, PolicyReader]) -> list[Benefit]:
    return [
        benefit
        for contract in person.contracts
        for rider in contract.riders_held(person.today)
        for benefit in _benefits(contract, rider, readers.get(contract.edition or 0))
    ]


def limits_for(text: str, benefits: list[Benefit]) -> list[Limit] | None:
    """Of the benefits that the text names, or else of all. None when no terms stand behind them."""
    rest, named = bare(text), []
    # The longest first, so that 유사암진단비 is not taken for 암진단비 as well.
    for name in sorted({bare(name) for each in benefits for name in each.names} - {""}, key=len, reverse=True):
        if name in rest:
            rest = rest.replace(name, "/")
            named += [each for each in benefits if name in map(bare, each.names)]
    known = [each.limits for each in named or benefits if each.limits is not None]
    return [limit for limits in known for limit in limits] if known else None


def _benefits(contract: HeldContract, rider: HeldRider, reader: PolicyReader | None) -> Iterator[Benefit]:
    def benefit(name: str, found: list[tuple[str, str, str]]) -> Benefit:
        edition = contract.edition or 0
        limits = (Limit(kind, name, text, contract.label, edition, clause) for kind, text, clause in found)
        return Benefit((name, rider.name), tuple(limits))

    coverages, covers = (rider.coverages_in(reader), rider.indemnity_in(reader)) if reader else ([], [])
    if not (coverages or covers):
        yield Benefit((rider.name,), None)
    for coverage in coverages:
        found = [("wait", describe_wait(wait), wait.clause) for wait in coverage.waits]
        found += [("reduction", describe_payment(each), each.clauses[0]) for each in coverage.payments if each.reduced]
        exclusions = sorted(coverage.exclusions, key=lambda each: each.kind is not ExclusionKind.CIRCUMSTANCE)
        yield benefit(coverage.name, found + [("exclusion", _EXCLUDED, each.clause) for each in exclusions[:1]])
    for cover in covers:
        yield benefit(cover.name, [("exclusion", _EXCLUDED, each.clause) for each in cover.exclusions[:1]])
