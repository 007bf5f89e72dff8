"""Settles a claim under every reading of what the question left unsaid."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import product
from typing import Any

from answers.indemnity.facts import Circumstances, Claim, NeedsFact, Undecided
from answers.indemnity.settlement import Contract, Decision, Settlement, settle
from answers.indemnity.sharing import Portion, share_out
from knowledge.indemnity.rules import Cap, Cause, Copay, Cost, Facility, Setting


@dataclass(frozen=True, slots=True)
class Outcome:
    case: Circumstances
    settlements: tuple[Settlement, ...] = ()
    portions: tuple[Portion, ...] = ()
    problem: Undecided | None = None

    @property
    def won(self) -> int:
        return sum(portion.won for portion in self.portions)

    @property
    def decisions(self) -> list[Decision]:
        return [decision for each in self.settlements for decision in each.decisions]

    @property
    def refused(self) -> bool:
        """Every line is excluded."""
        return not self.problem and all(decision.excluded for decision in self.decisions)

    @property
    def result(self) -> object:
        """Equal for outcomes that the planner would not tell apart."""
        if self.problem:
            return self.problem.reason if isinstance(self.problem, NeedsFact) else None
        decisions = self.decisions
        if not self.won and all(decision.line.won is not None for decision in decisions):
            return 0  # whether by an exclusion or by the deductible
        return self.won, tuple(decision.excluded for decision in decisions)


def outcomes(claim: Claim, contracts: Sequence[Contract]) -> list[Outcome]:
    options = _options(claim, contracts)
    return [
        _outcome(claim, Circumstances(**dict(zip(options, values, strict=True))), contracts)
        for values in product(*options.values())
    ]


def deciding_facts(found: Sequence[Outcome]) -> list[str]:
    """The circumstances that change the result on their own."""
    if facts := [field.name for field in fields(Circumstances) if _decides(field.name, found)]:
        return facts
    # Equal sums for all 급여 and for all 비급여 say nothing of a mix, if each has a deduction and limit of its own.
    pools = [payout.pool for each in found[0].settlements for payout in each.payouts if payout.won]
    apart = any(pool.copay.costs == (Cost.COVERED,) for pool in pools)
    return ["cost"] if apart and len({outcome.case.cost for outcome in found}) > 1 else []


def _decides(fact: str, found: Sequence[Outcome]) -> bool:
    results: dict[Circumstances, object] = {}
    return any(results.setdefault(replace(each.case, **{fact: None}), each.result) != each.result for each in found)


def _options(claim: Claim, contracts: Sequence[Contract]) -> dict[str, list[Any]]:
    covers = [cover for contract in contracts for cover in contract.covers]
    plans = sorted({copay.plan for cover in covers for copay in cover.copays if copay.plan})
    rules: list[Copay | Cap] = [rule for cover in covers for group in (cover.copays, cover.caps) for rule in group]
    by_facility = claim.priced and any(rule.facilities for rule in rules)
    rivals = Counter((cover.causes, cover.settings, cover.costs) for cover in covers if cover.sold_with_won)
    hospitals = [Facility.CLINIC, Facility.HOSPITAL] * ("large_hospital" not in claim.flags)
    hospitals += [Facility.GENERAL, Facility.TERTIARY]
    open_values: dict[str, list[Any]] = {
        "setting": list(Setting) if any(line.setting is None for line in claim.lines) else [],
        "cause": list(Cause),
        "cost": [Cost.COVERED, Cost.UNCOVERED] if any(line.cost is None for line in claim.lines) else [],
        "plan": plans,
        "rider": list(range(max(rivals.values(), default=0))),
        "severe": [False, True] if any(cover.severe is not None for cover in covers) else [],
        "facility": hospitals if by_facility else [],
    }
    known = {name: getattr(claim.known, name) for name in open_values}
    return {name: values if values and known[name] is None else [known[name]] for name, values in open_values.items()}


def _outcome(claim: Claim, case: Circumstances, contracts: Sequence[Contract]) -> Outcome:
    settlements: list[Settlement] = []
    try:
        settlements = [settle(claim, case, contract) for contract in contracts]
        groups = [[each] for each in settlements] if "comparing" in claim.flags else [settlements]
        return Outcome(case, tuple(settlements), tuple(portion for group in groups for portion in share_out(group)))
    except Undecided as problem:
        return Outcome(case, tuple(settlements), problem=problem)
