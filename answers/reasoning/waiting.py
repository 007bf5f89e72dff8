"""Whether the waiting period was over."""

import re

from answers.reasoning.claim import Claim, includes
from answers.reasoning.outcome import MUCH_DOUBT, Outcome
from answers.result import Step
from answers.understanding.timing import Elapsed, Role
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage, Event, Wait
from knowledge.rules.diseases import DiseaseSet
from policies.figures.periods import Days, write_date

_ORIGINS = {Role.CONTRACT: "계약일", Role.REINSTATED: "부활일", Role.EARLIER: "앞선 진단확정일"}


def waits_on(coverage: Coverage, claim: Claim) -> list[Wait]:
    illness = claim.diagnosis.illness
    return [wait for wait in coverage.waits if wait.diseases is None or includes(wait.diseases, illness) is not False]


def waiver_of(wait: Wait, claim: Claim) -> str:
    """Why the wait does not apply to this customer."""
    age = claim.age_at_contract
    if wait.waived_under_age and age is not None and age < wait.waived_under_age - (not claim.exact_age):
        return f"보험나이 {wait.waived_under_age}세 미만이라"
    if wait.waived_for_injury and "상해" in claim.facts.words.get(Fact.CAUSE, ()):
        return "상해가 직접 원인이라"
    if wait.waived_on_renewal and claim.renewed and not claim.reinstated:
        return "갱신계약이라"
    return ""


def check_waits(claim: Claim, outcome: Outcome, *, must_know: bool) -> None:
    """Without dates, "does it pay?" is answered with the wait as a condition; "how much?" (`must_know`) asks."""
    at = claim.when(Role.DIAGNOSED, Role.TREATED)
    for wait in waits_on(outcome.coverage, claim):
        if wait.after is not None:
            _check_from_diagnosis(claim, wait, wait.after, outcome)
        elif waived := waiver_of(wait, claim):
            outcome.steps.append(Step(f"{waived} 면책기간 없이 보장합니다.", wait.clause))
            outcome.deciding[:0] = (wait.clause, *wait.exception_clauses)
        elif claim.facts.wait_passed:
            continue
        elif wait.period is None:
            if at or must_know:
                outcome.need("보험증권에 적힌 보장개시일", wait.clause, "보장개시일은 지났습니다")
        else:
            _check_from_contract(claim, wait, outcome, must_know)
        if outcome.refusal:
            return


def _check_from_contract(claim: Claim, wait: Wait, outcome: Outcome, must_know: bool) -> None:
    at = claim.when(Role.DIAGNOSED, Role.TREATED)
    since = Role.REINSTATED if claim.reinstated else Role.CONTRACT
    passed = _is_over(claim, wait, since, outcome)
    if passed is None:
        if must_know or isinstance(at, Elapsed) or (at and claim.day_of(since)):
            outcome.need(claim.missing_dates(since), wait.clause)
    elif not passed:
        _weigh_refusal(claim, wait, outcome)
    elif wait.period and outcome.coverage.event is not Event.DIAGNOSIS:
        steps = [each.when for each in claim.moments if each.role is Role.TREATED]
        if any(claim.has_passed(wait.period, each, since) is False for each in steps if isinstance(each, Days)):
            outcome.doubt(MUCH_DOUBT, "치료의 일부가 보장개시일 전에 이루어졌습니다.", wait.clause)


def _check_from_diagnosis(claim: Claim, wait: Wait, after: DiseaseSet, outcome: Outcome) -> None:
    earlier = claim.diagnosis.earlier
    counts = includes(after, earlier)
    if counts is False:
        outcome.refuse(f"앞서 진단받은 {earlier}은(는) 보장을 시작시키는 첫 진단에 해당하지 않습니다.", wait.clause)
        return
    if counts is None:
        outcome.need("앞서 진단받은 질병", wait.clause)
    if _is_over(claim, wait, Role.EARLIER, outcome) is None:
        outcome.need("앞선 진단확정일과 이번 진단확정일", wait.clause)


def _is_over(claim: Claim, wait: Wait, since: Role, outcome: Outcome) -> bool | None:
    """Also records the step, or the refusal."""
    assert wait.period
    passed = claim.has_passed(wait.period, claim.when(Role.DIAGNOSED, Role.TREATED), since)
    first_day = claim.first_day_after(wait.period, since)
    dated = f", {write_date(first_day)}" if first_day else ""
    start = f"보장개시일({_ORIGINS[since]}부터 {wait.period}이 지난 날의 다음 날{dated})"
    if passed:
        outcome.steps.append(Step(f"{start} 이후의 진단입니다.", wait.clause))
        outcome.deciding.append(wait.clause)
    elif passed is False:
        restart = [wait.restart_clause] if since is Role.REINSTATED else []
        outcome.refuse(f"{start} 전에 진단되어 면책기간에 해당합니다.", wait.clause, *restart)
    return passed


def _weigh_refusal(claim: Claim, wait: Wait, outcome: Outcome) -> None:
    age = claim.age_at_contract
    if claim.reinstated and not wait.restart_clause:
        outcome.doubt(MUCH_DOUBT, "부활하면 면책기간이 다시 시작된다는 조항을 찾지 못했습니다.")
    if wait.diseases and includes(wait.diseases, claim.diagnosis.illness) is None:
        outcome.doubt(MUCH_DOUBT, "이 질병에 면책기간이 적용되는지는 질병코드에 따라 다릅니다.")
    if wait.waived_under_age and (age is None or age < wait.waived_under_age):
        note = f"계약일에 보험나이 {wait.waived_under_age}세 미만이었다면 면책기간이 없습니다."
        if age is not None or re.search("아이|자녀|어린이|아기|초등|태아", claim.text):
            outcome.doubt(MUCH_DOUBT, note)
        else:
            outcome.notes.append(note)
