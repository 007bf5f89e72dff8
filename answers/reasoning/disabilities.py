"""The disability rate that a claim is paid on: several added up, or a share of one that will pass."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

from answers.reasoning.claim import Claim
from answers.reasoning.outcome import MUCH_DOUBT, SOME_DOUBT, Outcome
from answers.reasoning.printed import Printed
from answers.result import Step
from knowledge.rules.conditions import Fact

_ADDS = r"(?:두가지|둘|2가지|2개|두개)이상의?(?:후유)?장해.{0,60}?(?:합산(?:하여|합니|한다)|더하여|더합니|더한)"
_PASSING = r"한시적?.{0,40}?(\d+)년이상.{0,30}?장해지급률의(\d+)%"
_RANGE = re.compile(r"(\d{1,2})%?[~\-](\d{2,3})%")
_APART = re.compile("다른사고|별개|사고[가를]?[두2]번|[두2]번의?사고|작년|예전|기존|원래|이미|파생")
_LEAST_IN_TABLE = 3  # percent


def settle_rate(claim: Claim, printed: Printed, outcome: Outcome) -> Claim:
    coverage, facts = outcome.coverage, claim.facts
    rate = facts.numbers.get(Fact.DISABILITY_RATE)
    if Fact.DISABILITY_RATE not in coverage.facts and not any(each.times_disability_rate for each in coverage.payments):
        return claim
    if rate is not None and len(facts.disabilities) > 1:
        rate = _added(claim, printed, outcome) or rate
    named = _RANGE.search(coverage.name)
    if rate is not None and named and not int(named[1]) <= rate <= int(named[2]):
        outcome.refuse(f"장해지급률 {rate}%는 이 담보가 보장하는 {named[0]}에 들지 않습니다.", coverage.clauses[0])
    elif facts.years_lasting is not None:
        rate = _while_it_lasts(claim, rate, printed, outcome)
    if rate is None:
        return claim
    return replace(claim, facts=replace(facts, numbers={**facts.numbers, Fact.DISABILITY_RATE: rate}))


def _added(claim: Claim, printed: Printed, outcome: Outcome) -> Decimal | None:
    told = claim.facts.disabilities
    clause = next((clause for clause, _ in printed.clauses("장해", _ADDS)), "")
    if not clause or _APART.search(claim.text) or not all(a.is_apart_from(b) for a, b in combinations(told, 2)):
        note = "장해가 여럿입니다. 같은 사고로 서로 다른 부위에 생긴 것인지 알아야 합산할 수 있습니다."
        outcome.doubt(MUCH_DOUBT, note, *filter(None, [clause]))
        return None
    total = min(sum((each.rate for each in told), Decimal(0)), Decimal(100))
    addition = " + ".join(f"{each.part} {each.rate}%" for each in told)
    outcome.steps.append(Step(f"같은 원인으로 생긴 장해는 합산합니다: {addition} → {total}%", clause))
    outcome.doubt(SOME_DOUBT, "한 장해에서 파생된 장해라면 합산하지 않고 높은 지급률만 적용합니다.")
    outcome.deciding.append(clause)
    return total


def _while_it_lasts(claim: Claim, rate: Decimal | None, printed: Printed, outcome: Outcome) -> Decimal | None:
    years = claim.facts.years_lasting
    clause, rule = next(printed.clauses("한시", _PASSING), ("", None))
    if not (rule and years) or len(claim.facts.disabilities) > 1:
        outcome.doubt(MUCH_DOUBT, "한시장해는 그 기간에 따라 지급률이 달라집니다.", *filter(None, [clause]))
    elif years < int(rule[1]):
        outcome.refuse(f"한시장해는 {rule[1]}년 이상일 때만 인정하는데 {years}년입니다.", clause)
    elif rate is not None:
        share = rate * int(rule[2]) / 100
        outcome.steps.append(Step(f"{rule[1]}년 이상의 한시장해: 지급률 {rate}% × {rule[2]}% = {share}%", clause))
        outcome.deciding.append(clause)
        if rate >= _LEAST_IN_TABLE:
            # "3% 이상" only means a disability that the table lists, which this one is.
            kept = tuple(
                each
                for each in outcome.coverage.conditions
                if not (each.fact is Fact.DISABILITY_RATE and each.low == _LEAST_IN_TABLE)
            )
            outcome.coverage = replace(outcome.coverage, conditions=kept)
        return share
    return rate
