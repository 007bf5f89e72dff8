"""One medical bill, shared between the indemnity contracts that a person holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from answers.contracts.held import HeldContract, HeldRider
from answers.contracts.history import contract_year_start
from answers.contracts.standing import excluded_by_part, not_in_force
from answers.contracts.tally import Case, Tally
from answers.contracts.words import words
from answers.indemnity.claims import settle_claim
from answers.indemnity.facts import Claim, Insured
from answers.indemnity.settlement import Contract
from answers.reasoning.outcome import SOME_DOUBT, Doubt
from answers.reasoning.selection import events_of
from answers.result import Answer, Verdict
from answers.understanding.intent import Intent
from answers.understanding.timing import Moment, Role
from answers.understanding.utterance import Utterance
from answers.wording import CAUTIOUS
from knowledge.indemnity.rules import SPECIAL_COSTS, Cause, Cost, IndemnityCover, Setting
from knowledge.reader import PolicyReader
from knowledge.rules.coverage import Event
from policies.figures.periods import Days

_MOST_PER_VISIT_WON = 1_000_000  # an insured amount up to this is a limit per visit, and not per year


@dataclass(frozen=True, slots=True)
class _Held:
    contract: HeldContract
    reader: PolicyReader
    riders: list[HeldRider]


class _OwnReader:
    """Limits go by edition, so each of two contracts of one product needs an edition id of its own."""

    def __init__(self, reader: PolicyReader, number: int, label: str) -> None:
        self._reader = reader
        self.edition = replace(reader.edition, id=number, insurer="", product=label)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._reader, name)


def add_indemnity(case: Case, claim: Claim, said: Utterance, tally: Tally, *, asked: bool) -> None:
    """`asked`: the question is about indemnity even though it gives no bill."""
    held, unsure = _in_force(case, tally)
    if not held:
        return None
    if not (claim.priced or asked):
        tally.indemnity_apart = bool(events_of(case.question) - {Event.DEATH, Event.DISABILITY, Event.CARE})
        return None
    names = ", ".join(each.contract.label for each in held)
    if unsure and claim.priced:
        return tally.leave_out(names, "의료비를 나누어 낼 다른 실손 계약을 확인하지 못했습니다.")
    completed = _with_certificates(case, claim, held, tally)
    if completed is None:
        return tally.leave_out(names, "올해 받은 실손 보험금이 한도를 얼마나 썼는지 보험사에 확인해야 합니다.")
    contracts = [
        Contract(cast(PolicyReader, _OwnReader(each.reader, number, each.contract.label)), _covers(each, completed))
        for number, each in enumerate(held)
    ]
    intent = Intent.AMOUNT if claim.priced else Intent.PAYABLE
    return _record(settle_claim(completed, said, contracts, case.ontology, intent), held, names, tally)


def _in_force(case: Case, tally: Tally) -> tuple[list[_Held], bool]:
    """The contracts that share the bill, and whether there may be another."""
    held, unsure = [], False
    for contract in case.person.contracts:
        reader = case.readers.get(contract.edition or 0)
        names = [each.name for each in contract.riders_held(case.when.first) if not (reader and each.section)]
        names += [] if reader or contract.ended else [contract.label]
        unsure |= any(re.search(words()["indemnity_name"], name) for name in names)
        riders = []
        for rider in (each for each in contract.riders if reader and each.indemnity_in(reader)):
            obstacle = not_in_force(contract, rider, case.span, case.person.today) or excluded_by_part(
                contract, case.question.diagnosis.illness, case.span, case.ontology
            )
            if obstacle:
                tally.rule_out(f"{contract.label} {rider.name}", obstacle.reason, certain=obstacle.certain)
                unsure |= not obstacle.certain
            else:
                riders.append(rider)
        if reader and riders:
            held.append(_Held(contract, reader, riders))
    return held, unsure


def settings_named(rider: HeldRider) -> set[Setting]:
    """A certificate may list the stay and the visits of one benefit as two lines."""
    named = {Setting.STAY: "입원", Setting.VISIT: "통원|외래|처방"}
    return {setting for setting, pattern in named.items() if re.search(pattern, rider.name)} or set(Setting)


def _own_covers(held: _Held) -> list[IndemnityCover]:
    settings: dict[IndemnityCover, set[Setting]] = {}
    for rider in held.riders:
        for cover in rider.indemnity_in(held.reader):
            settings.setdefault(cover, set()).update(settings_named(rider))
    return [
        replace(cover, settings=tuple(each for each in cover.settings if each in settings[cover])) for cover in settings
    ]


def _lacks_uncovered(held: _Held) -> bool:
    return all(cover.costs == (Cost.COVERED,) for cover in _own_covers(held))


def _covers(held: _Held, claim: Claim) -> list[IndemnityCover]:
    """With the benefits that are not held, when the claim says so: the answer then names them."""
    lacked = [each for each in held.reader.indemnity() if Cost.COVERED not in each.costs]
    return _own_covers(held) + (lacked if "no_uncovered" in claim.flags and _lacks_uncovered(held) else [])


def _with_certificates(case: Case, claim: Claim, held: list[_Held], tally: Tally) -> Claim | None:
    """None when earlier claims may matter and we cannot tell how."""
    limits = [limit for number, each in enumerate(held) for limit in _limits(each, number, claim.known.cause)]
    moments = list(case.question.holdings[0].moments)
    if len(held) == 1 and (start := held[0].contract.contract_date):
        moments.append(Moment(0, Role.CONTRACT, Days.on(start)))
    flags = claim.flags - {"comparing"} | ({"no_uncovered"} if all(map(_lacks_uncovered, held)) else set())
    stated = [replace(each, edition=None) for each in claim.insured]
    claim = replace(claim, insured=(*stated, *limits), moments=tuple(moments), flags=flags)
    paid = [
        earlier.paid_won
        for each in held
        for earlier in each.contract.claims
        if earlier.rider in (None, *(rider.key for rider in each.riders))
        and contract_year_start(each.contract.contract_date, case.when.first) <= earlier.on <= case.when.first
    ]
    if not paid or claim.paid_before_won:
        return claim
    if None in paid:
        return None
    before, bill = sum(filter(None, paid)), sum((line.won or 0) * line.times for line in claim.lines)
    yearly = [limit.won for limit in limits if not limit.per_visit]
    if yearly and before + bill <= min(yearly) and not any(line.cost in SPECIAL_COSTS for line in claim.lines):
        tally.doubts.append(Doubt(SOME_DOUBT, "올해 받은 실손 보험금을 더해도 연간 한도 안입니다."))
        return replace(claim, flags=flags | {"first_claim"})
    return replace(claim, paid_before_won=before) if len(held) == 1 else None


def _limits(held: _Held, number: int, cause: Cause | None) -> list[Insured]:
    """A limit that differs between two lines which both may apply is not passed on, so it is asked for."""
    sizes: dict[tuple[bool, Cost], set[int]] = {}
    for rider in held.riders:
        for cover in rider.indemnity_in(held.reader):
            if rider.insured_won and cause in (None, *cover.causes) and "처방" not in rider.name:
                key = rider.insured_won <= _MOST_PER_VISIT_WON, cover.costs[0]
                sizes.setdefault(key, set()).add(rider.insured_won)
    return [
        Insured(min(wons), per_visit, cost, number)
        for (per_visit, cost), wons in sizes.items()
        if len(wons) == 1 and cost not in SPECIAL_COSTS
    ]


def _record(answer: Answer, held: Sequence[_Held], names: str, tally: Tally) -> None:
    editions = [each.reader.edition.id for each in held]
    tally.citations += [replace(each, edition=editions[each.edition]) for each in answer.citations]
    if answer.confidence < CAUTIOUS or answer.verdict not in (Verdict.PAYABLE, Verdict.NOT_PAYABLE):
        tally.leave_out(names, answer.lead)
        tally.for_review |= answer.confidence < CAUTIOUS
        tally.needs += ["실손 계산에 필요한 내용"] if answer.verdict is Verdict.NEEDS_INPUT else []
        tally.choices += answer.choices
        return
    for finding in answer.findings:
        own = held[finding.edition]
        tally.findings.append(replace(finding, edition=editions[finding.edition], title=finding.title.strip()))
        if finding.verdict is Verdict.PAYABLE:
            tally.paying.setdefault(own.contract.key, (own.contract, own.riders[0].section))
            tally.indemnity_apart |= finding.amount_won is None
    tally.notes += answer.notes
    tally.doubts.append(Doubt(answer.confidence, ""))
