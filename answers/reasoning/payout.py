"""How much is paid, step by step."""

import re
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from answers.reasoning.claim import Claim
from answers.reasoning.outcome import CRITERIA_MET, MUCH_DOUBT, Outcome
from answers.result import Step
from answers.understanding.timing import Elapsed, Role
from knowledge.extraction.text import without_brackets
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Coverage, Effect, Event, Limit, LimitKind, Payment
from knowledge.rules.describe import describe_payment
from policies.figures.money import whole_won, write_ratio, write_won
from policies.figures.periods import Days

FACT_NAMES = {
    Fact.DISEASE: "진단서의 질병분류코드",
    Fact.ELAPSED: "계약일과 진단·치료일",
    Fact.VARIANT: "가입한 종·형",
    Fact.CAUSE: "사고 원인(상해 또는 질병)",
    Fact.SEX: "성별",
    Fact.HOSPITAL: "병원 종류",
    Fact.ROOM: "병실 종류",
    Fact.PROCEDURE: "받은 치료",
    Fact.SURGERY_CLASS: "수술 종류(1~5종)",
    Fact.EARLIER_BENEFIT: "앞서 받은 보험금",
    Fact.AGE: "나이",
    Fact.STAY_DAYS: "입원일수",
    Fact.DISABILITY_RATE: "장해지급률",
    Fact.CARE_GRADE: "장기요양등급",
    Fact.GRADE: "부상등급 또는 장해등급",
    Fact.CIRCUMSTANCE: "사고가 난 사정",
    Fact.CDR: "CDR 점수",
    Fact.BIRTH_WEIGHT: "출생 체중",
    Fact.CARER_HOURS: "하루 간병 시간",
    Fact.CARER_DAILY_COST: "하루 간병비",
    Fact.SETTING: "약관이 정한 지급 조건의 충족 여부",
    Fact.LABEL: "해당하는 지급 구분",
}
_ANSWERED_BY_BUTTON = (Fact.VARIANT, Fact.SEX, Fact.HOSPITAL, Fact.PROCEDURE, Fact.SURGERY_CLASS, Fact.LABEL)


def moment_of(coverage: Coverage, claim: Claim) -> Days | Elapsed | None:
    """Surgery and treatment run on their own date; a diagnosis benefit on that of the diagnosis."""
    if coverage.event in (Event.DIAGNOSIS, Event.CARE) or coverage.timed_by_diagnosis:
        return claim.when(Role.DIAGNOSED, Role.TREATED)
    return claim.when(Role.TREATED, Role.DIAGNOSED)


def possible_payments(coverage: Coverage, claim: Claim) -> list[Payment]:
    """Those that the facts do not rule out. A row for a treatment that was had beats rows for others."""
    at = moment_of(coverage, claim)
    possible = [
        each for each in coverage.payments if all(claim.holds(condition, at) is not False for condition in each.when)
    ]
    for fact in (Fact.PROCEDURE, Fact.LABEL):
        said = [
            each
            for each in possible
            if any(condition.fact is fact and claim.holds(condition, at) for condition in each.when)
        ]
        possible = said or possible
    # A row for the disease also beats a row for an operation that nobody mentioned.
    by_disease = [
        each for each in possible if any(rule.fact is Fact.DISEASE and claim.holds(rule, at) for rule in each.when)
    ]
    others = [each for each in possible if each not in by_disease]
    unmentioned = all(
        any(rule.fact in (Fact.PROCEDURE, Fact.LABEL) and claim.holds(rule, at) is None for rule in each.when)
        and all(rule.fact is not Fact.DISEASE for rule in each.when)
        for each in others
    )
    return by_disease if by_disease and unmentioned else possible


def compute_amount(claim: Claim, outcome: Outcome) -> None:
    coverage = outcome.coverage
    if not coverage.payments:
        outcome.doubt(MUCH_DOUBT, "지급금액을 정한 표를 규칙으로 읽지 못했습니다.")
        return
    if coverage.recurs and re.search("매[월달년]|한달에|[월달]마다|월얼마|(?<!\\d)1회분", claim.text):
        outcome.notes.append("정해진 기간 동안 되풀이해 지급되는 급부입니다. 금액은 1회분입니다.")
    elif coverage.recurs:
        outcome.doubt(MUCH_DOUBT, "되풀이해 지급되는 급부의 총액은 계산하지 않습니다. 매월 얼마인지 물어봐 주세요.")
    if coverage.amount_unsure:
        outcome.doubt(MUCH_DOUBT, "지급금액을 바꿀 수 있는 조항을 규칙으로 읽지 못했습니다.", *_about_amounts(coverage))
    if coverage.per_day and _crosses_a_step(claim, coverage):
        outcome.doubt(MUCH_DOUBT, "입원 중에 지급률이 바뀝니다. 바뀌기 전과 뒤를 나누어 물어봐 주세요.")
    parts: list[tuple[int | None, Claim]] = (
        [(days, _with_hours(claim, hours)) for days, hours in claim.facts.carer_hours] if coverage.per_day else []
    )
    total: int | None = 0
    for days, part in parts or [(None, claim)]:
        payment = _payment(part, outcome)
        once = _one_payment(part, payment, outcome) if payment else None
        if payment and payment.expense:
            once = _up_to_cap(part, payment, once, outcome)
        elif coverage.per_day:
            once = _for_stay(part, once, days, outcome)
        elif count := claim.facts.counts.get(coverage.counted_in):
            if (
                count > 1
                and coverage.counted_in == "회"
                and coverage.merges_repeats
                and not re.search("다른(?:사고|질병|부위)|별개", claim.text)
            ):
                outcome.doubt(
                    MUCH_DOUBT, "같은 원인이나 같은 날의 치료는 한 번으로 셀 수 있습니다.", coverage.merges_repeats
                )
            once = _for_each(count, once, payment, outcome)
        total = None if once is None or total is None else total + once
    if len(parts) > 1 and total is not None:
        outcome.steps.append(Step(f"합계 {write_won(total)}"))
    outcome.amount_won = None if outcome.needs else total


def for_days_of_service(claim: Claim, outcome: Outcome) -> Claim:
    """A benefit for a carer or for intensive care counts only those days of the stay."""
    name, facts = without_brackets(outcome.coverage.name), claim.facts
    own = next((each for each in ("통합", "간병인", "중환자실") if each in name), "")
    if not (own and facts.service_days):
        return claim
    if own not in facts.service_days:
        outcome.doubt(MUCH_DOUBT, "입원일수 가운데 이 담보가 보장하는 날이 며칠인지 알려 주세요.")
        return claim
    outcome.steps.append(Step(f"입원 중 이 담보의 대상이 되는 {facts.service_days[own]}일만 셉니다."))
    numbers = {**facts.numbers, Fact.STAY_DAYS: Decimal(facts.service_days[own])}
    return replace(claim, facts=replace(facts, numbers=numbers, stated_condition=True))


def counts_visits(claim: Claim, coverage: Coverage) -> bool:
    """Whether the one count in the question is that of the visits."""
    visited = coverage.event is Event.VISIT and Event.VISIT in claim.facts.events
    return visited and Fact.STAY_DAYS not in claim.facts.numbers and not re.search("같은날|하루에", claim.text)


def ask_for(conditions: list[Condition], outcome: Outcome) -> None:
    for fact in dict.fromkeys(condition.fact for condition in conditions):
        own = [condition for condition in conditions if condition.fact is fact]
        values = [value for each in own for value in each.values] if fact in _ANSWERED_BY_BUTTON else []
        replies = dict.fromkeys(f"{value} 수술" if fact is Fact.SURGERY_CLASS else value for value in values)
        if fact is Fact.CIRCUMSTANCE:
            replies = dict.fromkeys([own[0].values[0], f"{own[0].values[0]} 아님"])
        if fact is Fact.SETTING:
            replies = {CRITERIA_MET: None}
        outcome.need(FACT_NAMES[fact], own[0].clause or outcome.coverage.clauses[0], *replies)


def _about_amounts(coverage: Coverage) -> list[str]:
    clauses = [each.clause for each in coverage.provisos if each.effect is Effect.AMOUNT]
    return clauses[:2] or [coverage.payments[0].clauses[0]]


def _crosses_a_step(claim: Claim, coverage: Coverage) -> bool:
    first, days = moment_of(coverage, claim), claim.facts.numbers.get(Fact.STAY_DAYS)
    if not (isinstance(first, Days) and first.exact and days):
        return False
    last = Days.on(first.first + timedelta(int(days) - 1))
    windows = [each for payment in coverage.payments for each in payment.when if each.fact is Fact.ELAPSED]
    return any(claim.holds(window, first) != claim.holds(window, last) for window in windows)


def _with_hours(claim: Claim, hours: Decimal) -> Claim:
    return replace(claim, facts=replace(claim.facts, numbers={**claim.facts.numbers, Fact.CARER_HOURS: hours}))


def _payment(claim: Claim, outcome: Outcome) -> Payment | None:
    coverage = outcome.coverage
    at = moment_of(coverage, claim)
    possible = possible_payments(coverage, claim)
    outcome.deciding[:0] = [clause for each in possible[:3] for clause in each.clauses]
    if not possible:
        outcome.doubt(MUCH_DOUBT, "지급기준표에서 이 경우에 해당하는 칸을 찾지 못했습니다.")
        return None
    unknown = [each for payment in possible for each in payment.when if claim.holds(each, at) is None]
    treatments = {
        each.values
        for payment in possible
        for each in payment.when
        if each.fact is Fact.PROCEDURE and claim.holds(each, at)
    }
    if len(treatments) > 1:
        outcome.doubt(MUCH_DOUBT, "치료를 여러 가지 받았다면 치료마다 따로 물어봐 주세요.")
    if len({(each.ratio, each.won, each.basis_won) for each in possible}) == 1:
        return replace(
            possible[0],
            when=tuple(each for each in possible[0].when if each not in unknown),
            extra=possible[0].extra or possible[-1].extra,
        )
    if unknown:
        if timed := [each for each in unknown if each.fact is Fact.ELAPSED]:
            outcome.need(claim.missing_dates(), timed[0].clause or coverage.clauses[0])
        ask_for([each for each in unknown if each not in timed], outcome)
        if claim.insured_won is None and possible[0].share is not None:
            outcome.need("가입금액", possible[0].clauses[0])
    else:
        outcome.doubt(MUCH_DOUBT, "지급기준표에서 이 경우에 해당하는 칸이 여럿입니다.")
    return None


def _one_payment(claim: Claim, payment: Payment, outcome: Outcome) -> int | None:
    clause = payment.clauses[0]
    outcome.steps.append(Step(describe_payment(payment), clause))
    if payment.extra:
        outcome.notes.append(f"조건에 따라 별도로 지급되는 금액은 계산에 넣지 않았습니다: {payment.extra[:60]}")
    if payment.share is None and payment.won is None:
        outcome.need("보험증권에 적힌 지급 비율", clause)
        return None
    if payment.share is None and payment.won is not None:
        if payment.per_unit and claim.facts.units is None:
            outcome.need("가입 구좌 수", clause, "1구좌")
            return None
        if not (payment.per_unit or payment.expense) and claim.insured_won:
            outcome.doubt(MUCH_DOUBT, "표의 금액이 어느 가입금액을 기준으로 한 것인지 찾지 못했습니다.")
        if payment.times_disability_rate:
            outcome.doubt(MUCH_DOUBT, "장해지급률을 곱할 기준 금액을 확인해야 합니다.")
        return payment.won * (claim.facts.units or 1)
    scale = Decimal(1)
    if payment.times_disability_rate:
        if Fact.DISABILITY_RATE not in claim.facts.numbers:
            outcome.need(FACT_NAMES[Fact.DISABILITY_RATE], clause)
        scale = claim.facts.numbers.get(Fact.DISABILITY_RATE, Decimal(0)) / 100
    share = (payment.share or 0) * scale
    if claim.insured_won is None:
        outcome.need("가입금액", clause)
    if claim.insured_won is None or outcome.needs:
        return None
    # The division comes last, which keeps a third of 3,000만원 at exactly 1,000만원.
    won = whole_won(claim.insured_won * scale * (payment.won or payment.ratio or 0) / (payment.basis_won or 1))
    outcome.steps.append(
        Step(f"가입금액 {write_won(claim.insured_won)} × {write_ratio(share)} = {write_won(won)}", clause)
    )
    return won


def _up_to_cap(claim: Claim, payment: Payment, cap: int | None, outcome: Outcome) -> int | None:
    spent = claim.facts.spent_won
    if spent is None:
        outcome.need(f"실제 {payment.expense}", payment.clauses[0])
    if spent is None or cap is None:
        return None
    text = f"{payment.expense} {write_won(spent)}과 한도 {write_won(cap)} 중 작은 금액 = {write_won(min(spent, cap))}"
    outcome.steps.append(Step(text, payment.clauses[0]))
    outcome.notes.append("같은 비용을 보장하는 다른 계약이 있으면 나누어 지급될 수 있습니다.")
    return min(spent, cap)


def _for_each(count: int, each: int | None, payment: Payment | None, outcome: Outcome) -> int | None:
    unit, limits = outcome.coverage.counted_in, outcome.coverage.limits
    if payment and (most := payment.most_a_year):
        limits += (Limit(LimitKind.PER_YEAR, most, f"연간 {most}{unit} 한도", payment.clauses[0]),)
    for limit in limits:
        if limit.kind in (LimitKind.ONCE, LimitKind.PER_YEAR) and count > limit.count:
            count = limit.count
            outcome.steps.append(Step(limit.text, limit.clause))
            outcome.deciding.append(limit.clause)
    if each is None:
        return None
    outcome.steps.append(Step(f"1{unit} {write_won(each)} × {count}{unit} = {write_won(each * count)}"))
    return each * count


def _for_stay(claim: Claim, daily: int | None, days: int | None, outcome: Outcome) -> int | None:
    visits = claim.facts.counts.get("회") if counts_visits(claim, outcome.coverage) else None
    stayed = days or claim.facts.numbers.get(Fact.STAY_DAYS) or visits
    if stayed is None:
        outcome.need(
            "통원 횟수" if outcome.coverage.event is Event.VISIT else FACT_NAMES[Fact.STAY_DAYS],
            outcome.coverage.clauses[0],
        )
    if stayed is None or daily is None:
        return None
    limits = {limit.kind: limit for limit in outcome.coverage.limits}
    paid = int(stayed)
    if unpaid := limits.get(LimitKind.UNPAID_DAYS):
        paid = max(0, paid - unpaid.count)
        outcome.steps.append(Step(f"입원 {stayed}일 중 첫 {unpaid.count}일을 뺀 {paid}일", unpaid.clause))
    if (most := limits.get(LimitKind.DAYS) or limits.get(LimitKind.PER_YEAR)) and paid > most.count:
        paid = most.count
        outcome.steps.append(Step(most.text, most.clause))
        outcome.deciding.append(most.clause)
    outcome.steps.append(Step(f"1일 {write_won(daily)} × {paid}일 = {write_won(daily * paid)}"))
    return daily * paid
