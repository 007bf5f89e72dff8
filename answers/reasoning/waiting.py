"""Whether the waiting period was over."""

from answers.reasoning.claim import Claim, includes
from answers.reasoning.outcome import MUCH_DOUBT, Outcome
from answers.result import Step
from answers.understanding.timing import Elapsed, Role
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage, Wait
from policies.figures.periods import Days, write_date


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
            _check_recurrence(claim, wait, at, outcome)
        elif waived := waiver_of(wait, claim):
            outcome.steps.append(Step(f"{waived} 면책기간 없이 보장합니다.", wait.clause))
            outcome.deciding[:0] = (wait.clause, *wait.exception_clauses)
        elif claim.facts.wait_passed:
            continue
        elif wait.period is None:
            if at or must_know:
                outcome.need("보험증권에 적힌 보장개시일", wait.clause, "보장개시일은 지났습니다")
        else:
            _check(claim, wait, at, outcome, must_know)
        if outcome.refusal:
            return


def _check(claim: Claim, wait: Wait, at: Days | Elapsed | None, outcome: Outcome, must_know: bool) -> None:
    assert wait.period
    since = Role.REINSTATED if claim.reinstated else Role.CONTRACT
    origin = "부활일" if claim.reinstated else "계약일"
    passed = claim.has_passed(wait.period, at, since)
    first_day = claim.first_day_after(wait.period, since)
    start = f"보장개시일({origin}부터 {wait.period}이 지난 날의 다음 날" + (
        f", {write_date(first_day)})" if first_day else ")"
    )
    clauses = (wait.clause, wait.restart_clause) if claim.reinstated else (wait.clause,)
    if passed is None:
        if must_know or isinstance(at, Elapsed) or (at and claim.day_of(since)):
            outcome.need(f"{origin}과 진단·치료일", wait.clause)
    elif passed:
        outcome.steps.append(Step(f"{start} 이후의 진단입니다.", wait.clause))
        outcome.deciding.append(wait.clause)
    else:
        outcome.refuse(f"{start} 전에 진단되어 면책기간에 해당합니다.", *clauses)
        age = claim.age_at_contract
        if claim.reinstated and not wait.restart_clause:
            outcome.doubt(MUCH_DOUBT, "부활하면 면책기간이 다시 시작된다는 조항을 찾지 못했습니다.")
        if wait.diseases and includes(wait.diseases, claim.diagnosis.illness) is None:
            outcome.doubt(MUCH_DOUBT, "이 질병에 면책기간이 적용되는지는 질병코드에 따라 다릅니다.")
        if wait.waived_under_age and (age is None or age < wait.waived_under_age):
            unsure = age is not None or any(
                word in claim.text for word in ("아이", "자녀", "어린이", "아기", "초등", "태아")
            )
            note = f"계약일에 보험나이 {wait.waived_under_age}세 미만이었다면 면책기간이 없습니다."
            outcome.doubt(MUCH_DOUBT, note) if unsure else outcome.notes.append(note)


def _check_recurrence(claim: Claim, wait: Wait, at: Days | Elapsed | None, outcome: Outcome) -> None:
    assert wait.period
    assert wait.after is not None
    earlier = claim.diagnosis.earlier
    counts = includes(wait.after, earlier)
    if counts is False:
        outcome.refuse(f"앞서 진단받은 {earlier}은(는) 보장을 시작시키는 첫 진단에 해당하지 않습니다.", wait.clause)
        return
    if counts is None:
        outcome.need("앞서 진단받은 질병", wait.clause)
    passed = claim.has_passed(wait.period, at, Role.EARLIER)
    first_day = claim.first_day_after(wait.period, Role.EARLIER)
    start = f"보장개시일(앞선 진단확정일부터 {wait.period}이 지난 날의 다음 날" + (
        f", {write_date(first_day)})" if first_day else ")"
    )
    if passed is None:
        outcome.need("앞선 진단확정일과 이번 진단확정일", wait.clause)
    elif passed:
        outcome.steps.append(Step(f"{start} 이후의 진단입니다.", wait.clause))
        outcome.deciding.append(wait.clause)
    else:
        outcome.refuse(f"{start} 전에 진단되었습니다.", wait.clause)
