"""What the terms do differently for a child, or for one who was insured before birth."""

from dataclasses import replace

from answers.reasoning.claim import Claim
from answers.reasoning.outcome import MUCH_DOUBT, Outcome
from answers.reasoning.printed import Printed
from answers.result import Step
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Event

_NO_REDUCTION = r"태아[^.]{0,60}(?:[감삭][액감][^.]{0,16}(?:적용하지|하지)(?:않|아니)|감액없이)"
_INSURABLE_FOR_DEATH = 15  # 상법 제732조


def weigh_childhood(claim: Claim, printed: Printed, outcome: Outcome) -> None:
    coverage, age = outcome.coverage, claim.age_at_contract
    if coverage.event is Event.DEATH and age is not None and age < _INSURABLE_FOR_DEATH and not claim.facts.unborn:
        outcome.doubt(MUCH_DOUBT, "만 15세 미만인 사람의 사망을 보장하는 계약은 무효일 수 있습니다.")
    if not (claim.facts.unborn and Fact.ELAPSED in coverage.facts):
        return
    clause, _ = next(printed.clauses("태아", _NO_REDUCTION), ("", None))
    full = tuple(
        replace(payment, when=tuple(each for each in payment.when if each.fact is not Fact.ELAPSED))
        for payment in coverage.payments
        if not any(each.until for each in payment.when)
    )
    if clause and full:
        outcome.coverage = replace(coverage, payments=full)
        outcome.steps.append(Step("태아로 가입해 감액 없이 지급합니다.", clause))
        outcome.deciding.append(clause)
    elif not all(claim.has_passed(each.until, claim.event_time) for each in coverage.all_conditions if each.until):
        for clause, _ in printed.clauses("태아", r"감액|삭감|\d0%"):
            outcome.doubt(MUCH_DOUBT, "태아로 가입하면 감액이 달라질 수 있습니다.", clause)
