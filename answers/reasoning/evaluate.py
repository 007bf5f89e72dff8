"""One coverage against one claim: scope, conditions, exclusions, waiting period, limits, amount."""

import re
from dataclasses import replace

from answers.reasoning.accidents import check_accident
from answers.reasoning.children import weigh_childhood
from answers.reasoning.claim import Claim, includes
from answers.reasoning.disabilities import settle_rate
from answers.reasoning.exclusions import check_exclusions, supporting_exclusions
from answers.reasoning.korean import with_particle
from answers.reasoning.outcome import MUCH_DOUBT, SOME_DOUBT, Outcome
from answers.reasoning.payout import compute_amount, for_days_of_service, possible_payments
from answers.reasoning.provisos import weigh_provisos
from answers.reasoning.repeats import as_courses, as_one_event, check_earlier_claim, weigh_counts
from answers.reasoning.scope import check_scope, weigh_unread_benefit
from answers.reasoning.triggers import check_conditions, check_event, weigh_nursing_ward
from answers.reasoning.unused import weigh_unused
from answers.reasoning.waiting import check_waits
from answers.result import Step
from knowledge.rules.coverage import Coverage, Event


def evaluate(coverage: Coverage, claim: Claim, *, wants_amount: bool) -> Outcome:
    illness, spread = claim.diagnosis.illness, claim.diagnosis.spread
    if re.search("전이(?!암?제외)", coverage.name):
        # Cover for secondary cancer goes by where the cancer has spread to.
        claim = replace(claim, diagnosis=replace(claim.diagnosis, illness=spread or illness))
        outcome = _evaluate(replace(coverage, primary_site_clause=""), claim, wants_amount)
        if spread and not spread.coded:
            outcome.doubt(MUCH_DOUBT, "전이암의 질병분류코드(C77~C80)를 확인해야 합니다.")
        return outcome
    outcome = _evaluate(coverage, claim, wants_amount)
    if illness and spread and coverage.terms:
        if coverage.primary_site_clause:
            text = f"전이된 암은 처음 생긴 부위인 {with_particle(str(illness), '을')} 기준으로 분류합니다."
            outcome.steps.insert(0, Step(text, coverage.primary_site_clause))
            outcome.deciding.insert(0, coverage.primary_site_clause)
        else:
            as_secondary = _evaluate(
                coverage, replace(claim, diagnosis=replace(claim.diagnosis, illness=spread)), wants_amount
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


def _evaluate(coverage: Coverage, claim: Claim, wants_amount: bool) -> Outcome:
    outcome = Outcome(coverage)
    check_scope(claim, outcome)
    if not outcome.refusal:
        check_exclusions(claim, outcome)
    elif not coverage.diseases:
        # The term has no codes, but a sentence may still name the disease as left out.
        by_name = Outcome(coverage)
        check_exclusions(claim, by_name)
        outcome = by_name if by_name.refusal else outcome
    if not outcome.refusal and claim.printed:
        weigh_childhood(claim, claim.printed, outcome)
        claim = settle_rate(claim, claim.printed, outcome)
    if not outcome.refusal:
        claim = for_days_of_service(claim, outcome)
        check_conditions(claim, outcome, wants_amount=wants_amount)
        check_event(claim, outcome)
        check_accident(claim, outcome)
    weigh_nursing_ward(claim, outcome)
    if not outcome.refusal:
        check_earlier_claim(claim, outcome)
    if not outcome.refusal:
        check_waits(claim, outcome, must_know=wants_amount)
    if outcome.refusal:
        if outcome.out_of_scope:
            weigh_unread_benefit(claim, outcome)
        supporting = supporting_exclusions(claim, coverage)[:2]
        outcome.deciding[2:2] = supporting
        also_for_surgery = coverage.event is Event.DIAGNOSIS and "수술" in coverage.trigger
        if also_for_surgery and outcome.out_of_scope and Event.SURGERY in claim.facts.events and not supporting:
            outcome.doubt(MUCH_DOUBT, "이 급부는 약관이 정한 수술로도 지급됩니다. 받은 수술이 해당하는지 확인하세요.")
    else:
        outcome.deciding.insert(0, coverage.clauses[0])
        claim = as_one_event(as_courses(claim, outcome), outcome)
        if wants_amount:
            compute_amount(claim, outcome)
        weigh_counts(claim, outcome, wants_amount=wants_amount)
        weigh_unused(claim, outcome, wants_amount=wants_amount)
    weigh_provisos(claim, outcome)
    _weigh_reading(outcome, wants_amount)
    outcome.deciding += coverage.clauses[:1] if len(coverage.clauses) > 3 else coverage.clauses
    return outcome


def _weigh_reading(outcome: Outcome, wants_amount: bool) -> None:
    coverage = outcome.coverage
    for gap in coverage.gaps:
        if not (outcome.firm and "보장개시일" in gap):  # no wait makes another disease a covered one
            outcome.doubt(MUCH_DOUBT, gap)
    if wants_amount and not outcome.refusal:
        for conflict in coverage.conflicts:
            outcome.doubt(MUCH_DOUBT, conflict)
    if coverage.ocr and outcome.out_of_scope:
        outcome.doubt(MUCH_DOUBT, "문자 인식(OCR)으로 읽은 분류표는 빠진 코드가 있을 수 있습니다. 원문을 확인하세요.")
    elif coverage.ocr:
        outcome.doubt(SOME_DOUBT - 0.05, "문자 인식(OCR)으로 읽은 조항입니다. 원문의 숫자를 확인하세요.")
