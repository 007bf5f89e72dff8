"""Whether what happened is what the benefit is for: its conditions and its event."""

import re

from answers.reasoning.claim import Claim
from answers.reasoning.outcome import MUCH_DOUBT, SOME_DOUBT, Outcome
from answers.reasoning.payout import ask_for, moment_of
from answers.result import Step
from knowledge.extraction.text import without_brackets
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Coverage, Event
from knowledge.rules.diseases import INJURIES
from knowledge.vocabulary import procedures

# A planner who asks about a surgery benefit and says nothing of surgery means "if there is surgery".
_TAKEN_AS_MET = (Fact.PROCEDURE, Fact.HOSPITAL, Fact.ROOM, Fact.STAY_DAYS, Fact.LABEL, Fact.SEX)
_KILLED = re.compile(
    "(?:사고|재해|상해)(?:로|때문에)(?:인해서?|인하여)?(?:사망|돌아가|숨[지졌진]|죽)(?![가-힣]{0,4}아[니닌])"
)
_HAD_A_CARER = re.compile(r"일반병[실동]|간병인(?:(?![안없못]).){0,8}?(?:썼|쓰[고다]|써서|고용|[이사]용[했하])")
_NOT_ON_A_NURSING_WARD = re.compile(r"간병통합서비스[을를](?:사용|이용|제공받)[^,.]*지급하지않습니다")
_TAKEN = "[을를만]?(?:복용|먹|처방|주사|투여|맞[고았])"


def check_conditions(claim: Claim, outcome: Outcome, *, wants_amount: bool) -> None:
    coverage = outcome.coverage
    at = moment_of(coverage, claim)
    for condition in coverage.conditions:
        truth = claim.holds(condition, at)
        if truth is None and condition.fact is Fact.SETTING and coverage.event in (Event.CARE, Event.STAY, Event.VISIT):
            # The planner describes using the very service that the benefit is named for.
            truth = any(word[:2] in coverage.name for word in claim.unexplained) or None
        if condition.fact is Fact.AGE and _is_near_the_bound(claim, condition):
            outcome.need("사고일의 보험나이", condition.clause)
        elif truth is False:
            reason = f"지급 조건({condition.text})을 충족하지 않습니다."
            outcome.refuse(reason, condition.clause, out_of_scope=condition.fact not in (Fact.STAY_DAYS, Fact.AGE))
            if condition.fact is not Fact.DISABILITY_RATE:  # a doubt about the rate itself stands
                outcome.doubts.clear()  # whatever an exclusion might add, the condition already fails
            return
        elif truth:
            outcome.steps.append(Step(f"지급 조건({condition.text})을 충족합니다.", condition.clause))
        elif condition.fact is Fact.AGE and not wants_amount:
            outcome.doubt(SOME_DOUBT, f"{condition.text}일 때만 지급됩니다.", condition.clause)
        elif not _goes_without_saying(condition, claim, coverage):
            ask_for([condition], outcome)


def check_event(claim: Claim, outcome: Outcome) -> None:
    coverage, events, illness = outcome.coverage, claim.facts.events, claim.diagnosis.illness
    if coverage.event is Event.DEATH and events and Event.DEATH not in events:
        outcome.doubt(MUCH_DOUBT, "사망했을 때 지급하는 급부입니다.")
    of_an_illness = coverage.event is Event.DEATH and coverage.diseases and not coverage.diseases & INJURIES
    if of_an_illness and _KILLED.search(claim.text) and not outcome.refusal:
        names = ", ".join(term.name for term in coverage.terms)
        outcome.refuse(f"{names}(으)로 사망했을 때 지급하는 급부인데 사고로 사망했습니다.", coverage.clauses[0])
    if coverage.event is Event.STAY and Event.STAY in claim.facts.denied_events - events and not outcome.refusal:
        _weigh_no_stay(outcome)
    if coverage.event in (Event.SURGERY, Event.TREATMENT) and not outcome.refusal:
        _weigh_denied_treatment(claim, outcome)
    if "비응급" in claim.facts.circumstances and _is_for_emergencies(coverage) and not outcome.refusal:
        spoken_of = [each.clause for each in coverage.provisos if "응급" in each.text]
        outcome.refuse(
            "응급환자일 때 지급하는 급부인데 비응급으로 분류되었습니다.", coverage.clauses[0], *spoken_of[:1]
        )
    if Fact.ROOM in coverage.facts and len(claim.facts.words.get(Fact.ROOM, ())) > 1:
        outcome.doubt(MUCH_DOUBT, "병실이 여럿 나옵니다. 병실마다 입원일수를 나누어 물어봐 주세요.")
    if coverage.event is Event.TREATMENT and not outcome.refusal and not claim.treatments & coverage.treatments:
        for word in claim.unexplained:
            if word not in coverage.trigger + coverage.name and re.search(f"{re.escape(word)}{_TAKEN}", claim.text):
                outcome.doubt(MUCH_DOUBT, f"'{word}'이(가) 약관이 정한 치료인지 알 수 없습니다.", coverage.clauses[0])
    for word in () if outcome.refusal else claim.denied:
        if word in without_brackets(coverage.name):
            outcome.doubt(MUCH_DOUBT, f"'{word}'이(가) 없어도 지급되는지 판단하지 못했습니다.", coverage.clauses[0])
    if coverage.event is Event.SURGERY and coverage.terms and illness:
        name = re.escape(illness.name.replace(" ", ""))
        as_reason = rf"{name}(?:\([^()]*\)|[A-Za-z][\d.]+)?(?:으?로|때문에)(?!진단|치료|입원|[가-힣]*[중던])"
        for word in () if re.search(as_reason, claim.text) else claim.unexplained:
            if f"{word}수술" in claim.text and word[0] not in illness.name:
                outcome.doubt(MUCH_DOUBT, f"{word} 수술이 {illness.name}의 치료를 위한 것인지 알 수 없습니다.")


def weigh_nursing_ward(claim: Claim, outcome: Outcome) -> None:
    """Also after a refusal, which must not take away the days with a carer."""
    coverage = outcome.coverage
    if "간호·간병통합서비스" not in claim.facts.circumstances or "간병인" not in coverage.name:
        return
    if _HAD_A_CARER.search(claim.text):
        outcome.doubt(MUCH_DOUBT, "간병인을 쓴 날과 간호·간병통합서비스를 이용한 날을 나누어 물어봐 주세요.")
    elif outcome.refusal:
        return
    elif refusing := [each.clause for each in coverage.provisos if _NOT_ON_A_NURSING_WARD.search(each.text)]:
        outcome.refuse("간호·간병통합서비스를 이용한 날에는 지급하지 않습니다.", refusing[0])
    else:
        outcome.doubt(MUCH_DOUBT, "간호·간병통합서비스가 간병인 사용에 해당하는지 알 수 없습니다.", coverage.clauses[0])


def _is_for_emergencies(coverage: Coverage) -> bool:
    words = coverage.name + coverage.trigger
    return "(응급)" in words or ("응급환자" in words and not re.search("비응급|해당[하되]지|아[니닌]", words))


def _weigh_denied_treatment(claim: Claim, outcome: Outcome) -> None:
    """The benefit is named for a treatment that the question says was not had."""
    coverage, denied = outcome.coverage, claim.facts.denied.get(Fact.PROCEDURE, set())
    named = {each.name for each in procedures().find(without_brackets(coverage.name))}
    if not named & denied or (named | coverage.treatments) & claim.treatments:
        return
    if named <= denied:
        outcome.refuse(f"{', '.join(sorted(named))}에 지급하는 급부인데 받지 않았습니다.", coverage.clauses[0])
    else:
        outcome.doubt(MUCH_DOUBT, "이 급부가 보장하는 치료 가운데 무엇을 받았는지 알려 주세요.", coverage.clauses[0])


def _weigh_no_stay(outcome: Outcome) -> None:
    coverage = outcome.coverage
    trigger = without_brackets(coverage.trigger)
    if (coverage.per_day or Fact.STAY_DAYS in coverage.facts) and not re.search("통원|외래|내원|낮병동", trigger):
        outcome.refuse("입원했을 때 지급하는 급부인데 입원하지 않았습니다.", coverage.clauses[0])
    elif not re.search("입원형?또는|또는입원", trigger):
        outcome.doubt(MUCH_DOUBT, "입원하지 않아도 지급되는지 판단하지 못했습니다.", coverage.clauses[0])


def _goes_without_saying(condition: Condition, claim: Claim, coverage: Coverage) -> bool:
    if condition.fact is Fact.CAUSE:
        # A fine presupposes its accident, and nobody leaves out the accident behind an operation.
        return coverage.event is Event.OTHER or (coverage.event is Event.SURGERY and condition.values == ("질병",))
    if condition.fact is Fact.SETTING:
        return coverage.event is Event.TREATMENT  # it only names the treatment
    contradicted = condition.fact in claim.facts.words and condition.fact is not Fact.LABEL
    return condition.fact in _TAKEN_AS_MET and not contradicted


def _is_near_the_bound(claim: Claim, condition: Condition) -> bool:
    """보험나이 is up to a year off the age that people give, and turns on the contract's anniversary."""
    bounds = filter(None, (condition.low, condition.high))
    return (
        bool(claim.facts.ages) and not claim.exact_age and any(0 <= each - claim.facts.ages[-1] <= 1 for each in bounds)
    )
