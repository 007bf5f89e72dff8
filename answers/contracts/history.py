"""What earlier claims have used up."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from answers.contracts.held import HeldContract, HeldRider, PaidClaim, Person
from answers.reasoning.claim import includes
from answers.understanding.diagnosis import Illness, take_diagnosis
from answers.understanding.utterance import Utterance
from knowledge.ontology.ontology import Ontology
from knowledge.rules.coverage import Coverage, Event, Limit, LimitKind
from policies.figures.periods import write_date

# Terms commonly count stays for one disease as one, unless they are this far apart.
_SAME_STAY = timedelta(180)


@dataclass(frozen=True, slots=True)
class Earlier:
    claim: PaidClaim
    contract: int
    illness: Illness | None  # None when its name is not understood

    def __str__(self) -> str:
        return f"{write_date(self.claim.on)} {self.claim.disease}"


@dataclass(frozen=True, slots=True)
class Use:
    """How earlier claims bear on one benefit."""

    reason: str
    clause: str
    certain: bool = True
    days_left: int | None = None  # None: nothing is left


def earlier_claims(person: Person, day: date, ontology: Ontology) -> list[Earlier]:
    return [
        Earlier(claim, contract.key, take_diagnosis(Utterance(claim.disease), ontology).illness)
        for contract in person.contracts
        for claim in contract.claims
        if claim.on <= day
    ]


def contract_year_start(start: date | None, day: date) -> date:
    """With no contract date, the longest that the year can have run."""
    return start + relativedelta(years=relativedelta(day, start).years) if start else day - relativedelta(years=1)


def first_diagnoses(coverage: Coverage, history: list[Earlier]) -> list[Earlier] | None:
    """Those that may have opened a benefit for a second diagnosis. None for any other benefit."""
    opening = [wait.after for wait in coverage.waits if wait.after is not None]
    found = [each for each in history if any(includes(diseases, each.illness) is not False for diseases in opening)]
    # Several contracts may have paid for one diagnosis.
    return sorted({each.claim.on: each for each in found}.values(), key=lambda each: each.claim.on) if opening else None


def used_up(
    coverage: Coverage,
    contract: HeldContract,
    rider: HeldRider,
    illness: Illness | None,
    day: date,
    history: list[Earlier],
    *,
    sole: bool,
) -> Use | None:
    """`sole`: it is its rider's only benefit, so a claim on the rider was a claim on it."""
    if (first := first_diagnoses(coverage, history)) is not None:
        unclear = f"앞선 진단이 여러 번이라 이 급부를 이미 받았는지 확인해야 합니다({first[-1]})." if first[1:] else ""
        return Use(unclear, coverage.clauses[0], certain=False) if unclear else None
    if not sole:
        history = [
            replace(each, claim=replace(each.claim, rider=None)) if each.claim.rider == rider.key else each
            for each in history
        ]
    related = [each for each in history if not coverage.terms or includes(coverage.diseases, each.illness) is not False]
    own = [each for each in related if each.contract == contract.key and each.claim.rider in (None, rider.key)]
    uses: list[Use | None] = []
    for limit in coverage.limits:
        if limit.kind is LimitKind.ONCE:
            # A first diagnosis is the first whichever contract paid for it.
            claims = related if coverage.event is Event.DIAGNOSIS and coverage.terms else own
            uses += [
                _once(coverage, limit, each, each in own, rider)
                for each in claims
                if not limit.each or _same_term(coverage, illness, each.illness)
                if each.illness or each in own
            ]
        elif limit.kind is LimitKind.PER_YEAR:
            since = contract_year_start(contract.start_of(rider), day)
            uses.append(_counted(coverage, limit, [each for each in own if each.claim.on >= since], rider))
        elif limit.kind is LimitKind.DAYS:
            same = [
                each
                for each in own
                if day - each.claim.on <= _SAME_STAY + timedelta(each.claim.days or limit.count)
                and (not illness or includes(illness.diseases, each.illness) is not False)
                and (each.claim.rider or each.claim.days)
            ]
            uses.append(_counted(coverage, limit, same, rider))
    return min(filter(None, uses), key=lambda use: (not use.certain, use.days_left or 0), default=None)


def _same_term(coverage: Coverage, illness: Illness | None, earlier: Illness | None) -> bool:
    """With "각각 최초 1회", a term such as 유사암 may itself be a list, so there the diseases decide."""
    if illness is None or earlier is None or len(coverage.terms) == 1:
        return illness is None or includes(illness.diseases, earlier) is not False or _same_kind(illness, earlier)
    return any(includes(term.diseases, illness) and includes(term.diseases, earlier) for term in coverage.terms)


def _same_kind(illness: Illness, earlier: Illness | None) -> bool:
    """제자리암 and 경계성종양 each span many codes."""
    blocks = [{each.codes[0].first[:2].replace("D4", "D3")} for each in (illness, earlier) if each]
    return len(blocks) == 2 and blocks[0] == blocks[1] and blocks[0] <= {"D0", "D3"}


def _once(coverage: Coverage, limit: Limit, earlier: Earlier, own: bool, rider: HeldRider) -> Use:
    within = not coverage.terms or includes(coverage.diseases, earlier.illness)
    by_diagnosis = coverage.event is Event.DIAGNOSIS and coverage.terms
    if own and within and (earlier.claim.rider == rider.key or by_diagnosis):
        return Use(f"{earlier}(으)로 이미 받았습니다({limit.text}).", limit.clause)
    return Use(f"{earlier} 지급 이력이 있어 첫 지급인지 확인해야 합니다({limit.text}).", limit.clause, certain=False)


def _counted(coverage: Coverage, limit: Limit, claims: list[Earlier], rider: HeldRider) -> Use | None:
    if not claims:
        return None
    if any(each.claim.rider != rider.key or (coverage.per_day and each.claim.days is None) for each in claims):
        reason = f"{claims[-1]} 지급 이력이 한도({limit.text})를 얼마나 썼는지 알 수 없습니다."
        return Use(reason, limit.clause, certain=False)
    used = sum(each.claim.days or 0 for each in claims) if coverage.per_day else len(claims)
    reason = f"앞선 청구로 한도({limit.text}) 가운데 {used}{'일' if coverage.per_day else '회'}을(를) 썼습니다."
    if used >= limit.count:
        return Use(reason, limit.clause)
    return Use(reason, limit.clause, days_left=limit.count - used) if coverage.per_day else None
