"""A fact that was read, that the benefit's own words speak of and that no rule used, must not vanish."""

import re

from answers.reasoning.claim import Claim
from answers.reasoning.outcome import MUCH_DOUBT, Outcome
from answers.reasoning.payout import FACT_NAMES
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage, LimitKind

_SPOKEN_OF = {
    Fact.STAY_DAYS: r"(?<!\d)(?:(?:[2-9]|\d\d)일이상|\d일을?초과)[가-힣]{0,6}?(?:입원|사용)",
    Fact.DISABILITY_RATE: r"\d%(?:이상|미만)|지급률을.{0,20}곱",
    Fact.GRADE: r"\d급(?!여)",
    Fact.CDR: r"CDR.{0,12}\d점",
    Fact.BIRTH_WEIGHT: r"\d(?:kg|㎏)",
    Fact.CARE_GRADE: r"\d등급",
}
_BY_THE_DAY = re.compile(r"(?<!\d)1일당|일수[를에]?곱|입원일당")


def weigh_unused(claim: Claim, outcome: Outcome, *, wants_amount: bool) -> None:
    coverage, facts = outcome.coverage, claim.facts
    if (
        wants_amount
        and not coverage.per_day
        and not coverage.counted_in
        and _BY_THE_DAY.search(coverage.name + coverage.trigger)
    ):
        outcome.doubt(
            MUCH_DOUBT, "날수에 따라 지급하는 급부인데 날수를 세는 방법을 읽지 못했습니다.", coverage.clauses[0]
        )
    for fact, pattern in _SPOKEN_OF.items():
        told = fact in facts.numbers or fact in facts.words
        if told and not _uses(coverage, fact) and re.search(pattern, coverage.trigger):
            note = f"{FACT_NAMES[fact]}에 관한 지급 조건을 규칙으로 읽지 못했습니다."
            outcome.doubt(MUCH_DOUBT, note, coverage.clauses[0])


def _uses(coverage: Coverage, fact: Fact) -> bool:
    if fact is Fact.STAY_DAYS and any(each.kind is LimitKind.UNPAID_DAYS for each in coverage.limits):
        return True
    if fact is Fact.DISABILITY_RATE and any(each.times_disability_rate for each in coverage.payments):
        return True
    return fact in coverage.facts
