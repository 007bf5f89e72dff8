"""What one contract owes on a bill, when every circumstance is fixed."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from answers.indemnity.absences import RIDERS
from answers.indemnity.exclusions import ABROAD, Ruling, rulings
from answers.indemnity.facts import Circumstances, Claim, Line, NeedsFact, Undecided
from answers.indemnity.labels import ITEMS
from answers.indemnity.payout import Payout, Pool, pay, shown_improvement
from answers.indemnity.vocabulary import topics
from answers.understanding.timing import Role
from knowledge.indemnity.rules import SPECIAL_COSTS, CapKind, Cause, Copay, Cost, Facility, IndemnityCover, Setting
from knowledge.reader import PolicyReader


@dataclass(frozen=True, slots=True)
class Contract:
    reader: PolicyReader
    covers: Sequence[IndemnityCover]


@dataclass(frozen=True, slots=True)
class Decision:
    line: Line
    cover: IndemnityCover
    rulings: tuple[Ruling, ...]

    @property
    def excluded(self) -> bool:
        return any(ruling.excluded for ruling in self.rulings)


@dataclass(frozen=True, slots=True)
class Settlement:
    contract: Contract
    decisions: tuple[Decision, ...]
    payouts: tuple[Payout, ...]


def settle(claim: Claim, case: Circumstances, contract: Contract) -> Settlement:
    lines = [
        replace(
            line,
            cost=line.cost or case.cost,
            setting=line.setting or case.setting,
            unsorted=not (line.cost or claim.known.cost),
        )
        for line in claim.lines
    ]
    decisions = tuple(_decide(claim, case, contract, line) for line in lines)
    pools: dict[tuple[IndemnityCover, Copay, Setting | None, int], list[Line]] = defaultdict(list)
    for decision in decisions:
        line = decision.line
        if line.won is not None and not decision.excluded:
            copay = _copay(decision.cover, line, case)
            pools[decision.cover, copay, line.setting, line.position if copay.per_act else 0].append(line)
    payouts: list[Payout] = []
    for (cover, copay, _, _), pooled in pools.items():
        place = Facility.PHARMACY if Facility.PHARMACY in copay.facilities else case.facility
        payouts.append(pay(claim, Pool(contract.reader.edition.id, cover, copay, tuple(pooled), place), payouts))
    return Settlement(contract, decisions, tuple(payouts))


def _decide(claim: Claim, case: Circumstances, contract: Contract, line: Line) -> Decision:
    abroad = any(subject.topic.name == ABROAD for subject in claim.subjects) and any(
        each.abroad for each in contract.covers
    )
    open_to = [
        cover
        for cover in contract.covers
        if cover.abroad == abroad
        and case.cause in cover.causes
        and line.setting in cover.settings
        and cover.severe in (None, case.severe)
        if not case.plan
        or any(not copay.plan or copay.plan.startswith(case.plan) for copay in cover.copays)
        or not cover.copays
    ]
    moved: tuple[Ruling, ...] = ()
    own = [cover for cover in open_to if line.cost in cover.costs]
    if own and line.exempt_drug and line.cost is Cost.INJECTION and own[0].exempt_drugs_clause:
        moved = (
            Ruling(False, "항암제·항생제·희귀의약품 주사는 일반 비급여로 보상합니다.", own[0].exempt_drugs_clause),
        )
        own = []
    if own and _lacks(claim, line, own[0]):
        lacked = Ruling(True, f"{own[0].name} 담보에 가입하지 않았습니다.", own[0].clauses[0])
        return Decision(line, own[0], (lacked, *_left_to_rider(open_to, line)[:1]))
    if not own and line.cost in SPECIAL_COSTS:
        own = [cover for cover in open_to if Cost.UNCOVERED in cover.costs and (moved or not cover.without_specials)]
    if not own:
        return _without_cover(contract, line, open_to)
    # One file may hold ordinary and travel cover.
    own = [cover for cover in own if cover.on_a_trip == ("on_a_trip" in claim.flags)] or own
    cover = _one_of(_bought(claim, case, own))
    _check_period(claim, cover)
    if line.with_pharmacy and (
        cover.no_pharmacy_clause or any(Facility.PHARMACY in c.facilities for c in cover.copays)
    ):
        raise NeedsFact("약값은 따로 계산합니다. 진료비와 약값을 나누어 알려 주세요.", *cover.clauses)
    if line.cost is Cost.ROOM and line.won and cover.twin_room_clause and not re.search("[23]인실", line.name):
        question = "1인실과 특실은 2인실 병실료를 기준으로 보상합니다. 2인실 기준 차액이 얼마인가요?"
        raise NeedsFact(question, cover.twin_room_clause)
    if line.pharmacy and cover.no_pharmacy_clause:
        return Decision(line, cover, (Ruling(True, "처방조제비(약값)는 보상하지 않습니다.", cover.no_pharmacy_clause),))
    ruled = (*moved, *rulings(claim, line, cover, case.cause or Cause.ILLNESS))
    if line.won is None and not any(ruling.excluded for ruling in ruled):
        ruled += _used_up(claim, line, cover)
    return Decision(line, cover, ruled)


def _used_up(claim: Claim, line: Line, cover: IndemnityCover) -> tuple[Ruling, ...]:
    """With no amount to work on, earlier claims can still settle the question."""
    caps = [cap for cap in cover.caps if line.cost in cap.costs or not cap.costs]
    for cap in caps:
        counted = cap.kind is CapKind.COUNT and (cap.costs or line.setting is Setting.VISIT)
        used = claim.times_before if counted else claim.paid_before_won if cap.kind is CapKind.TOTAL else 0
        if used >= cap.size:
            return (Ruling(True, f"한도를 다 썼습니다({cap.text}).", cap.clause),)
    for cap in caps:
        if cap.kind is CapKind.UNPROVEN_COUNT and claim.times_before >= cap.size:
            improved = shown_improvement(claim, cap)
            return (Ruling(not improved, f"{cap.size}회를 넘는 치료는 호전이 확인되어야 보상합니다.", cap.clause),)
    if claim.paid_before_won and any(cap.kind is CapKind.TOTAL and cap.chosen for cap in caps):
        raise NeedsFact(
            "남은 한도에 따라 달라집니다. 가입금액과 이번 치료비를 알려 주세요.", *(cap.clause for cap in caps)
        )
    return ()


def _lacks(claim: Claim, line: Line, cover: IndemnityCover) -> bool:
    if Cost.COVERED in cover.costs:
        return False
    if "no_uncovered" in claim.flags or line.cost not in SPECIAL_COSTS:
        return "no_uncovered" in claim.flags
    riders = [kind for kind in RIDERS if ITEMS[kind] in cover.costs]
    only = {kind for kind in RIDERS if f"only_{kind}" in claim.flags}
    return bool(claim.flags & {"no_specials", *(f"no_{kind}" for kind in riders)} or (only and only.isdisjoint(riders)))


def _without_cover(contract: Contract, line: Line, open_to: list[IndemnityCover]) -> Decision:
    """Finding no benefit proves nothing, unless the terms say that such costs are not paid."""
    has_rider = any("비급여" in section.title for section in contract.reader.sections())
    for cover in open_to if line.cost is not Cost.COVERED and not has_rider else ():
        if left := _left_to_rider([cover], line):
            return Decision(line, cover, left[:1])
    raise Undecided(
        f"{line.setting} {line.cost}의 보상 담보를 이 약관에서 찾지 못했습니다.", *contract.covers[0].clauses
    )


def _left_to_rider(covers: Sequence[IndemnityCover], line: Line) -> tuple[Ruling, ...]:
    special = topics()[line.cost].printed if line.cost in SPECIAL_COSTS else ""
    return tuple(
        Ruling(True, "기본 약관이 아니라 별도 특약에서 보상하는 비용입니다.", exclusion.clause)
        for cover in covers
        for exclusion in cover.exclusions
        if exclusion.text == "비급여의료비"
        or (special and Cost.COVERED in cover.costs and re.search(special, exclusion.text))
    )


def _bought(claim: Claim, case: Circumstances, covers: list[IndemnityCover]) -> list[IndemnityCover]:
    """Of riders that differ in the limit in their titles, the one that the question names or that is being tried."""
    limits = sorted({cover.sold_with_won or 0 for cover in covers}, reverse=True)
    if len(limits) == 1 or not all(limits):
        return covers
    per_visit = covers[0].settings == (Setting.VISIT,)
    stated = [each.won for each in claim.insured if each.per_visit == per_visit]
    limit = stated[-1] if stated else limits[min(case.rider or 0, len(limits) - 1)]
    if limit not in limits:
        raise Undecided("말씀하신 한도의 특약이 이 약관에 없습니다.", *(cover.clauses[0] for cover in covers))
    return [cover for cover in covers if cover.sold_with_won == limit]


def _check_period(claim: Claim, cover: IndemnityCover) -> None:
    events = {moment.when for moment in claim.moments if moment.role not in (Role.CONTRACT, Role.REINSTATED)}
    later = len(events) > 1 or "long_after" in claim.flags
    for cap in cover.caps:
        if cap.kind is CapKind.DAYS and ((claim.stay_days or 0) > cap.size or later):
            raise Undecided(f"{cap.text} 안에 든 의료비인지 확인해야 합니다.", cap.clause)


def _one_of(covers: list[IndemnityCover]) -> IndemnityCover:
    def terms(cover: IndemnityCover) -> tuple[set[str], ...]:
        return (
            {each.text for each in cover.copays},
            {each.text for each in cover.caps},
            {str(each.diseases) for each in cover.exclusions},
        )

    # A benefit for both causes (종합형) only repeats the two for one cause each.
    covers = [cover for cover in covers if len(cover.causes) == 1] or covers
    if any(terms(cover) != terms(covers[0]) for cover in covers):
        raise Undecided(
            "조건이 다른 실손 담보가 여럿 실려 있어 어느 것에 가입했는지 알 수 없습니다.",
            *(cover.clauses[0] for cover in covers),
        )
    return covers[0]


def _copay(cover: IndemnityCover, line: Line, case: Circumstances) -> Copay:
    if cover.gaps:
        raise Undecided(cover.gaps[0], *cover.clauses)
    cost = line.cost if line.cost in cover.costs else Cost.UNCOVERED
    fitting = [
        copay
        for copay in cover.copays
        if cost in copay.costs
        and line.setting in copay.settings
        and (not copay.plan or copay.plan.startswith(case.plan or ""))
    ]
    own_pharmacy_rule = line.pharmacy and any(Facility.PHARMACY in copay.facilities for copay in fitting)
    place = Facility.PHARMACY if own_pharmacy_rule else case.facility
    fitting = [copay for copay in fitting if not copay.facilities or place in copay.facilities]
    if len({copay.formula for copay in fitting}) != 1:
        raise Undecided(f"{cover.name}의 {line.setting} 자기부담금 기준을 하나로 읽지 못했습니다.", *cover.clauses)
    return fitting[0]
