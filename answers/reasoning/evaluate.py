"""One coverage against one claim: scope, conditions, exclusions, waiting period, limits, amount."""

import re
from dataclasses import replace

from answers.reasoning.accidents import check_accident
from answers.reasoning.claim import Claim, includes
from answers.reasoning.exclusions import check_exclusions, supporting_exclusions
from answers.reasoning.korean import with_particle
from answers.reasoning.outcome import MUCH_DOUBT, SOME_DOUBT, Outcome
from answers.reasoning.payout import ask_for, compute_amount, moment_of, possible_payments
from answers.reasoning.provisos import weigh_provisos
from answers.reasoning.scope import check_scope
from answers.reasoning.waiting import check_waits
from answers.result import Step
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Coverage, Event, LimitKind

# A planner who asks about a surgery benefit and says nothing of surgery means "if there is surgery".
_TAKEN_AS_MET = (Fact.PROCEDURE, Fact.HOSPITAL, Fact.STAY_DAYS, Fact.LABEL, Fact.SEX, Fact.AGE)


def evaluate(coverage: Coverage, claim: Claim, *, wants_amount: bool, unexplained: tuple[str, ...] = ()) -> Outcome:
    illness, spread = claim.diagnosis.illness, claim.diagnosis.spread
    if re.search("전이(?!암?제외)", coverage.name):
        # Cover for secondary cancer goes by where the cancer has spread to.
        claim = replace(claim, diagnosis=replace(claim.diagnosis, illness=spread or illness))
        outcome = _evaluate(replace(coverage, primary_site_clause=""), claim, wants_amount, unexplained)
        if spread and not spread.coded:
            outcome.doubt(MUCH_DOUBT, "전이암의 질병분류코드(C77~C80)를 확인해야 합니다.")
        return outcome
    outcome = _evaluate(coverage, claim, wants_amount, unexplained)
    if illness and spread and coverage.terms:
        if coverage.primary_site_clause:
            text = f"전이된 암은 처음 생긴 부위인 {with_particle(str(illness), '을')} 기준으로 분류합니다."
            outcome.steps.insert(0, Step(text, coverage.primary_site_clause))
            outcome.deciding.insert(0, coverage.primary_site_clause)
        else:
            as_secondary = _evaluate(
                coverage, replace(claim, diagnosis=replace(claim.diagnosis, illness=spread)), wants_amount, unexplained
            )
            if _differs(outcome, as_secondary, claim) and includes(coverage.diseases, spread) is not False:
                outcome.disputed, outcome.amount_won = True, None
                outcome.steps += [
                    Step(f"{with_particle(str(spread), '을')} 기준으로 보면: {step.text}", step.clause)
                    for step in as_secondary.steps
                ]
                outcome.steps.append(Step("이 약관에는 전이된 암을 원발부위 기준으로 분류한다는 조항이 없습니다."))
    return outcome


def _differs(primary: Outcome, secondary: Outcome, claim: Claim) -> bool:
    as_secondary = replace(claim, diagnosis=replace(claim.diagnosis, illness=claim.diagnosis.spread))
    payments = [possible_payments(primary.coverage, each) for each in (claim, as_secondary)]
    return primary.verdict is not secondary.verdict or payments[0] != payments[1]


def _evaluate(coverage: Coverage, claim: Claim, wants_amount: bool, unexplained: tuple[str, ...]) -> Outcome:
    outcome = Outcome(coverage)
    check_scope(claim, outcome)
    if not outcome.refusal:
        check_exclusions(claim, outcome, unexplained)
    elif not coverage.diseases:
        # The term has no codes, but a sentence may still name the disease as left out.
        by_name = Outcome(coverage)
        check_exclusions(claim, by_name, ())
        outcome = by_name if by_name.refusal else outcome
    if not outcome.refusal:
        _check_conditions(claim, outcome, unexplained)
        _check_event(claim, outcome, unexplained)
        check_accident(claim, outcome)
    if not outcome.refusal:
        _check_earlier_claim(claim, outcome)
    if not outcome.refusal:
        check_waits(claim, outcome, must_know=wants_amount)
    if outcome.refusal:
        supporting = supporting_exclusions(claim, coverage)[:2]
        outcome.deciding[2:2] = supporting
        also_for_surgery = coverage.event is Event.DIAGNOSIS and "수술" in coverage.trigger
        if also_for_surgery and outcome.out_of_scope and Event.SURGERY in claim.facts.events and not supporting:
            outcome.doubt(MUCH_DOUBT, "이 급부는 약관이 정한 수술로도 지급됩니다. 받은 수술이 해당하는지 확인하세요.")
    else:
        outcome.deciding.insert(0, coverage.clauses[0])
        if wants_amount:
            compute_amount(claim, outcome)
        _weigh_counts(claim, outcome)
    weigh_provisos(claim, outcome, unexplained)
    _weigh_reading(outcome, wants_amount)
    outcome.deciding += coverage.clauses[:1] if len(coverage.clauses) > 3 else coverage.clauses
    return outcome


def _check_conditions(claim: Claim, outcome: Outcome, unexplained: tuple[str, ...]) -> None:
    coverage = outcome.coverage
    at = moment_of(coverage, claim)
    for condition in coverage.conditions:
        truth = claim.holds(condition, at)
        if condition.fact is Fact.SETTING and coverage.event in (Event.CARE, Event.STAY, Event.VISIT):
            # The planner describes using the very service that the benefit is named for.
            truth = any(word[:2] in coverage.name for word in unexplained) or None if truth is None else truth
        contradicted = condition.fact in claim.facts.words and condition.fact is not Fact.LABEL
        if truth is False:
            outcome.refuse(
                f"지급 조건({condition.text})을 충족하지 않습니다.",
                condition.clause,
                out_of_scope=condition.fact is not Fact.STAY_DAYS,
            )
            outcome.doubts.clear()  # whatever an exclusion might add, the condition already fails
            return
        if truth:
            outcome.steps.append(Step(f"지급 조건({condition.text})을 충족합니다.", condition.clause))
        elif condition.fact is Fact.CAUSE and (
            coverage.event is Event.OTHER or _is_operation_for_illness(coverage, condition)
        ):
            continue  # a fine presupposes its accident, and nobody leaves out the accident behind an operation
        elif condition.fact is Fact.SETTING and coverage.event is Event.TREATMENT:
            continue  # it only names the treatment, which is taken as had
        elif condition.fact not in _TAKEN_AS_MET or contradicted:
            ask_for([condition], outcome)


def _is_operation_for_illness(coverage: Coverage, cause: Condition) -> bool:
    return coverage.event is Event.SURGERY and cause.values == ("질병",)


def _check_event(claim: Claim, outcome: Outcome, unexplained: tuple[str, ...]) -> None:
    """That what happened is what this benefit is for."""
    coverage, events, illness = outcome.coverage, claim.facts.events, claim.diagnosis.illness
    if coverage.event is Event.DEATH and events and Event.DEATH not in events:
        outcome.doubt(MUCH_DOUBT, "사망했을 때 지급하는 급부입니다.")
    if coverage.event is Event.SURGERY and coverage.terms and illness:
        if re.search(
            rf"{re.escape(illness.name)}(?:\([^()]*\))?(?:으?로|때문에)(?!진단|치료|입원|[가-힣]*[중던])", claim.text
        ):
            return  # the planner says that this disease was the reason
        for word in unexplained:
            if f"{word}수술" in claim.text and word[0] not in illness.name:
                outcome.doubt(MUCH_DOUBT, f"{word} 수술이 {illness.name}의 치료를 위한 것인지 알 수 없습니다.")


def _check_earlier_claim(claim: Claim, outcome: Outcome) -> None:
    coverage, diagnosis = outcome.coverage, claim.diagnosis
    if any(wait.after is not None for wait in coverage.waits) and all(
        each.kind is not LimitKind.ONCE for each in coverage.limits
    ):
        return  # an earlier diagnosis is what this benefit presupposes
    if not (diagnosis.claimed_before or diagnosis.earlier) or any(
        each.fact is Fact.EARLIER_BENEFIT for payment in coverage.payments for each in payment.when
    ):
        return
    once = next((limit for limit in coverage.limits if limit.kind is LimitKind.ONCE), None)
    terms = [term for term in coverage.terms if includes(term.diseases, diagnosis.earlier)]
    if not diagnosis.claimed_before:
        if terms and not any(wait.after is not None for wait in coverage.waits):
            outcome.doubt(MUCH_DOUBT, "앞선 진단으로 이미 지급사유가 생겼는지 확인해야 합니다.")
    elif (
        once
        and terms
        and not once.each
        and _pays_by_disease(coverage)
        and all(term.name != outcome.term for term in terms)
    ):
        outcome.doubt(MUCH_DOUBT, "다른 질병으로 이미 받았다면 차액이 지급되는지 확인해야 합니다.", once.clause)
    elif once and terms and (not once.each or any(term.name == outcome.term for term in terms)):
        about_repeats = [
            each.clause
            for each in coverage.exclusions
            if any(word in each.text for word in ("재발", "지급된", "지급받은", "이미"))
        ]
        outcome.refuse(
            f"{diagnosis.earlier}(으)로 이미 받았고, 이 급부는 {once.text}합니다.", once.clause, *about_repeats[:2]
        )
        if claim.renewed and not about_repeats:
            outcome.doubt(MUCH_DOUBT, "갱신 전에 받은 보험금이 갱신계약에 미치는 영향을 찾지 못했습니다.")
    elif diagnosis.earlier is None or not once or (coverage.unaccounted and not once.each):
        outcome.doubt(
            MUCH_DOUBT, "앞서 받은 보험금이 이번 청구에 미치는 영향을 판단하지 못했습니다.", *coverage.unaccounted[:2]
        )
    else:
        outcome.doubt(SOME_DOUBT, "앞서 받은 보험금으로 계약이 소멸하지 않았는지 확인하세요.")


def _weigh_counts(claim: Claim, outcome: Outcome) -> None:
    """A count multiplies, or changes nothing: three polyps are one diagnosis, and twenty sessions one course."""
    coverage = outcome.coverage
    settled = {coverage.counted_in}
    if coverage.event is Event.DIAGNOSIS and any(limit.count == 1 for limit in coverage.limits):
        settled.add("개")
    if coverage.event is Event.TREATMENT and any(limit.kind is LimitKind.ONCE for limit in coverage.limits):
        settled.add("회")
    if any(count > 1 and unit not in settled for unit, count in claim.facts.counts.items()):
        outcome.doubt(MUCH_DOUBT, "여러 차례 받은 치료를 이 담보가 어떻게 세는지 판단하지 못했습니다.")


def _pays_by_disease(coverage: Coverage) -> bool:
    return any(each.fact is Fact.DISEASE for payment in coverage.payments for each in payment.when)


def _weigh_reading(outcome: Outcome, wants_amount: bool) -> None:
    coverage = outcome.coverage
    for gap in coverage.gaps:
        outcome.doubt(MUCH_DOUBT, gap)
    if wants_amount and not outcome.refusal:
        for conflict in coverage.conflicts:
            outcome.doubt(MUCH_DOUBT, conflict)
    if coverage.ocr and outcome.out_of_scope:
        outcome.doubt(MUCH_DOUBT, "문자 인식(OCR)으로 읽은 분류표는 빠진 코드가 있을 수 있습니다. 원문을 확인하세요.")
    elif coverage.ocr:
        outcome.doubt(SOME_DOUBT - 0.05, "문자 인식(OCR)으로 읽은 조항입니다. 원문의 숫자를 확인하세요.")
