"""Which benefits of a product would fill a gap, and what starts again with a new contract."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from answers.contracts.standards import INDEMNITY, Standard, applies, least_payment, typical_claim
from answers.understanding.facts import Facts
from knowledge.reader import EditionInfo, PolicyReader
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage
from knowledge.rules.describe import describe_payment, describe_rate, describe_wait


@dataclass(frozen=True, slots=True)
class Offer:
    edition: EditionInfo
    name: str
    clause: str
    covered: tuple[str, ...]  # of the standard's typical cases
    uncovered: tuple[str, ...]
    pays: str
    waits: tuple[str, ...] = ()
    reductions: tuple[str, ...] = ()
    wait_days: float = 0


@dataclass(frozen=True, slots=True)
class Restart:
    name: str
    text: str
    edition: int
    clause: str


def offers(standard: Standard, wanted: Sequence[str], sex: str, readers: Sequence[PolicyReader]) -> list[Offer]:
    """Each product's best benefit for the `wanted` cases: the widest first, then the shortest wait."""

    def merit(offer: Offer) -> tuple[int, float, int]:
        return len(offer.uncovered), offer.wait_days, len(offer.reductions)

    best = [
        min(useful, key=merit)
        for reader in readers
        if (useful := [each for each in _offers_in(reader, standard, sex) if set(each.covered) & set(wanted)])
    ]
    return sorted(best, key=merit)


def _offers_in(reader: PolicyReader, standard: Standard, sex: str) -> Iterable[Offer]:
    cases = standard.cases_for(sex)

    def scope(covered: list[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return tuple(covered), tuple(case.name for case in cases if case.name not in covered)

    if standard.code == INDEMNITY:
        covers = [each for each in reader.indemnity() if not (each.abroad or each.on_a_trip or each.gaps)]
        covered = [case.name for case in cases if any(case.cause in c.causes and case.cost in c.costs for c in covers)]
        if covers:
            yield Offer(reader.edition, standard.name, covers[0].clauses[0], *scope(covered), "자기부담금을 뺀 의료비")
        return
    facts = Facts(words={Fact.SEX: {sex}} if sex else {})
    claims = {case.name: typical_claim(standard, case, facts) for case in cases}
    for coverage in reader.coverages([section.id for section in reader.sections()]):
        if coverage.standard_code not in standard.usual:
            continue
        payments = {
            name: least_payment(coverage, claim) for name, claim in claims.items() if applies(coverage, standard, claim)
        }
        if paying := {name: payment for name, payment in payments.items() if payment}:
            yield Offer(
                reader.edition,
                coverage.name,
                coverage.clauses[0],
                *scope(list(paying)),
                " / ".join(dict.fromkeys(map(describe_rate, paying.values()))),
                tuple(dict.fromkeys(map(describe_wait, coverage.waits))),
                tuple(dict.fromkeys(describe_payment(each) for each in coverage.payments if each.reduced)),
                max((wait.period.nominal_days for wait in coverage.waits if wait.period), default=0),
            )


def restarts(edition: int, coverages: Iterable[Coverage]) -> list[Restart]:
    found: dict[tuple[str, str], Restart] = {}
    for coverage in coverages:
        steps = [(f"면책: {describe_wait(wait)}", wait.clause) for wait in coverage.waits]
        steps += [(f"감액: {describe_payment(each)}", each.clauses[0]) for each in coverage.payments if each.reduced]
        for text, clause in steps:
            found.setdefault((coverage.name, text), Restart(coverage.name, text, edition, clause))
    return list(found.values())
