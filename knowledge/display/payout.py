"""What a coverage pays as time passes from the contract date: its wait, its reduction steps, then the full sum."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Coverage, Payment, Wait
from knowledge.rules.diseases import DiseaseSet, Share
from policies.figures.codes import CodeRange
from policies.figures.money import write_ratio, write_won
from policies.figures.periods import Period

START = Period()
LONGEST_CODES = 40  # characters of KCD codes that still read as a label


@dataclass(frozen=True, slots=True)
class Level:
    since: str  # 가입, 90일, 1년
    height: float  # against the highest level of its course
    label: str


@dataclass(frozen=True, slots=True)
class Course:
    """The levels for one kind of claim under a coverage."""

    coverage: str
    case: str  # the conditions that it assumes
    levels: tuple[Level, ...]


def courses(coverage: Coverage, codes: Sequence[CodeRange] = ()) -> list[Course]:
    """Only courses that change over time and that the rules fix at every moment. `codes` narrows them to a disease."""
    if coverage.gaps or coverage.conflicts:
        return []
    found: dict[tuple[Level, ...], list[str]] = {}
    for case in _cases(coverage.payments):
        payments = [payment for payment in coverage.payments if set(_timeless(payment)) <= set(case)]
        for diseases, waits, split in _by_wait(coverage, case):
            if codes and diseases and diseases.share_of(codes) is Share.NONE:
                continue
            levels = _levels(payments, waits)
            if len(levels) > 1:
                words = [condition.text for condition in case] + ([_name(diseases, coverage)] if split else [])
                found.setdefault(levels, []).append(", ".join(dict.fromkeys(words)))
    return [Course(coverage.name, " / ".join(dict.fromkeys(cases)), levels) for levels, cases in found.items()]


def _timeless(payment: Payment) -> tuple[Condition, ...]:
    return tuple(condition for condition in payment.when if condition.fact is not Fact.ELAPSED)


def _cases(payments: Sequence[Payment]) -> list[tuple[Condition, ...]]:
    cases = list(dict.fromkeys(map(_timeless, payments)))
    return [case for case in cases if not any(set(case) < set(other) for other in cases)]


def _by_wait(coverage: Coverage, case: Sequence[Condition]) -> Iterator[tuple[DiseaseSet, list[Wait], bool]]:
    """The case's diseases in groups that share their waits, and whether there was more than one group."""
    diseases = coverage.diseases
    for condition in case:
        if condition.diseases is not None and diseases:
            diseases = diseases - condition.diseases if condition.negated else diseases & condition.diseases
    groups: list[tuple[DiseaseSet, list[Wait]]] = [(diseases, [])]
    for wait in coverage.waits:
        if _waived(wait, case):
            continue
        if wait.diseases is None:
            groups = [(own, [*waits, wait]) for own, waits in groups]
        elif not diseases:
            return  # a wait for some diseases under a cover for all: no one line is true
        else:
            parts = (
                part
                for own, waits in groups
                for part in ((own & wait.diseases, [*waits, wait]), (own - wait.diseases, waits))
            )
            groups = [part for part in parts if part[0]]
    for own, waits in groups:
        yield own, waits, len(groups) > 1


def _waived(wait: Wait, case: Sequence[Condition]) -> bool:
    def holds(fact: Fact, value: str) -> bool:
        return any(each.fact is fact and (each.values == (value,)) != each.negated for each in case)

    return (wait.waived_on_renewal and holds(Fact.RENEWED, "갱신")) or (
        wait.waived_for_injury and holds(Fact.CAUSE, "상해")
    )


def _levels(payments: Sequence[Payment], waits: Sequence[Wait]) -> tuple[Level, ...]:
    periods = [wait.period for wait in waits if wait.period]
    if len(periods) < len(waits):
        return ()
    covered_from = max(periods, key=_days, default=START)
    edges = {edge for payment in payments for each in payment.when for edge in (each.since, each.until) if edge}
    steps: list[tuple[Period, float, str]] = [(START, 0, "면책")] if covered_from != START else []
    for moment in sorted({covered_from, *(edge for edge in edges if _days(edge) > _days(covered_from))}, key=_days):
        paid = _paid_at(payments, moment)
        if paid is None:
            return ()
        if not steps or steps[-1][2] != paid[1]:
            steps.append((moment, *paid))
    highest = max(value for _, value, _ in steps) or 1
    return tuple(
        Level("가입" if since == START else str(since), value / highest, label) for since, value, label in steps
    )


def _paid_at(payments: Sequence[Payment], moment: Period) -> tuple[float, str] | None:
    due = [payment for payment in payments if all(_open_at(condition, moment) for condition in payment.when)]
    sums = {_sum(payment) for payment in [payment for payment in due if payment.reduced] or due}
    return sums.pop() if len(sums) == 1 else None


def _open_at(condition: Condition, moment: Period) -> bool:
    return (condition.since is None or _days(condition.since) <= _days(moment)) and (
        condition.until is None or _days(moment) < _days(condition.until)
    )


def _sum(payment: Payment) -> tuple[float, str] | None:
    if payment.times_disability_rate:
        return None
    if payment.share is not None:
        return float(payment.share), write_ratio(payment.share)
    return None if payment.won is None else (payment.won, write_won(payment.won))


def _days(period: Period) -> float:
    return period.nominal_days


def _name(diseases: DiseaseSet, coverage: Coverage) -> str:
    names = [term.name for term in coverage.terms if not term.diseases - diseases]
    codes = str(diseases)
    return ", ".join(names) or (codes if len(codes) <= LONGEST_CODES else f"{diseases.codes[0]} 등")
