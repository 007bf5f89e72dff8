"""The working for lines of a bill that share one deduction: the co-payment, then each limit in turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from answers.indemnity.arithmetic import borne
from answers.indemnity.facts import Claim, Line, NeedsFact, Undecided
from answers.result import Step
from knowledge.indemnity.rules import SPECIAL_COSTS, Cap, CapKind, Copay, Cost, Facility, IndemnityCover, Setting
from policies.figures.money import whole_won, write_ratio, write_won

# Where the certificate sets a limit and the terms list no choices, a payment above these needs the certificate.
_LOWEST_USUAL_TOTAL_WON = 10_000_000
_LOWEST_USUAL_ACCIDENT_WON = 1_000_000
_LOWEST_USUAL_VISIT_WON = 100_000
_LOWEST_USUAL_PHARMACY_WON = 50_000
_LOWEST_USUAL_COUNT = 30


@dataclass(frozen=True, slots=True)
class Pool:
    edition: int
    cover: IndemnityCover
    copay: Copay
    lines: tuple[Line, ...]
    facility: Facility | None

    @property
    def won(self) -> int:
        return sum(line.won or 0 for line in self.lines)

    @property
    def special(self) -> bool:
        return self.copay.costs[0] in SPECIAL_COSTS

    @property
    def per_accident(self) -> bool:
        """The old 상해의료비 repays stays and visits alike, up to one insured amount."""
        return len(self.copay.settings) > 1 and not self.copay.ratio and not self.caps(CapKind.PER_VISIT)

    @property
    def allowance(self) -> tuple[str, Cost | None]:
        """Pools with the same allowance draw on one yearly limit."""
        return self.cover.id, self.copay.costs[0] if self.special else None

    def caps(self, kind: CapKind) -> list[Cap]:
        return [
            cap
            for cap in self.cover.caps
            if cap.kind is kind
            and (not cap.costs or cap.costs == self.copay.costs)
            and (not cap.facilities or self.facility in cap.facilities)
        ]


@dataclass
class Payout:
    pool: Pool
    times: int
    eligible_won: int = 0  # 보장대상의료비
    borne_won: int = 0  # 공제금액
    won: int = 0
    steps: list[Step] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def limit_to(self, size: int, name: str, clause: str) -> None:
        if self.won > size:
            self.steps.append(Step(f"{name} {write_won(size)} 적용: {write_won(self.won)} → {write_won(size)}", clause))
            self.won = size


def pay(claim: Claim, pool: Pool, earlier: Sequence[Payout]) -> Payout:
    if len({line.times for line in pool.lines}) > 1:
        raise Undecided("횟수가 다른 비용이 섞여 있습니다. 통원 한 번씩 나누어 물어봐 주세요.", *pool.copay.clauses)
    if len(pool.lines) > 1 and pool.copay.costs[0] in (Cost.MANUAL, Cost.MRI):
        raise Undecided("여러 번의 치료에서 공제금액을 몇 번 빼는지 약관에서 확인하지 못했습니다.", *pool.copay.clauses)
    payout = Payout(pool, pool.lines[0].times, eligible_won=pool.won)
    same_allowance = [each for each in earlier if each.pool.allowance == pool.allowance]
    _deduct(claim, payout)
    if pool.copay.costs == (Cost.ROOM,):
        _limit_room(claim, payout)
    elif pool.lines[0].setting is Setting.STAY:
        _limit_stay(claim, payout)
    elif not pool.special and not pool.cover.abroad and not pool.per_accident:
        _limit_visit(claim, payout)
    _count(claim, payout, claim.times_before + sum(each.times for each in same_allowance if pool.special))
    _limit_total(claim, payout, claim.paid_before_won + sum(each.won for each in same_allowance))
    if claim.paid_before_won and len(same_allowance) < len(earlier):
        raise Undecided("앞서 받은 보험금이 어느 담보의 것인지 알 수 없습니다.", *pool.cover.clauses)
    return payout


def _deduct(claim: Claim, payout: Payout) -> None:
    pool, copay = payout.pool, payout.pool.copay
    if copay.national_rate and claim.national_rate is None:
        raise NeedsFact(
            "자기부담금이 건강보험 본인부담률에 따라 달라집니다. 영수증의 본인부담률을 알려 주세요.",
            *copay.clauses,
            replies=tuple(f"본인부담률 {rate}%" for rate in (30, 40, 50, 60)),
        )
    bill = " + ".join(f"{describe(line)} {write_won(line.won or 0)}" for line in pool.lines)
    summed = f" = {write_won(pool.won)}" if len(pool.lines) > 1 else ""
    payout.steps.append(Step(f"{pool.cover.name} 담보: {bill}{summed}", pool.cover.clauses[0]))
    uninsured = pool.cover.uninsured if "uninsured" in claim.flags else None
    if "uninsured" in claim.flags and (uninsured is None or Cost.ROOM in copay.costs):
        raise Undecided("건강보험을 적용받지 못한 경우의 보상 기준을 확인하지 못했습니다.", *pool.cover.clauses)
    if uninsured and copay.first_won:
        copay = replace(copay, ratio=Decimal(0))  # the uninsured share takes the ratio's place
    payout.won = pool.won
    if uninsured is None or pool.lines[0].setting in uninsured.deducts_for:
        uncovered = sum(line.won or 0 for line in pool.lines if line.cost is not Cost.COVERED)
        deducted = borne(copay, pool.won, uncovered, claim.national_rate or Decimal(0))
        payout.won -= deducted
        where = f"{'·'.join(copay.facilities)} " if 0 < len(copay.facilities) < 4 else ""
        working = f"{write_won(pool.won)} − {write_won(deducted)} = {write_won(payout.won)}"
        payout.steps.append(Step(f"{where}자기부담({copay.formula}): {working}", copay.clauses[0]))
    if uninsured:
        reduced = whole_won(payout.won * uninsured.ratio)
        working = f"{write_won(payout.won)} × {write_ratio(uninsured.ratio)} = {write_won(reduced)}"
        payout.steps.append(Step(f"건강보험 미적용: {working}", uninsured.clause))
        payout.won = reduced
    payout.borne_won = pool.won - payout.won


def describe(line: Line) -> str:
    if line.unsorted:
        return line.name or "의료비"
    if line.cost in (Cost.COVERED, Cost.UNCOVERED):
        return f"{line.cost} {line.name or ('본인부담금' if line.cost is Cost.COVERED else '의료비')}"
    return str(line.cost) if line.cost is Cost.ROOM else line.name or "의료비"


def _limit_room(claim: Claim, payout: Payout) -> None:
    for cap in payout.pool.caps(CapKind.ROOM_PER_DAY):
        if claim.stay_days is None and payout.won > cap.size:
            raise NeedsFact(
                f"상급병실료는 하루 평균 {write_won(cap.size)}까지 보상합니다. 며칠 입원했나요?", cap.clause
            )
        days = claim.stay_days or 1
        payout.limit_to(cap.size * days, f"1일 평균 {write_won(cap.size)} × {days}일 한도", cap.clause)
    # The part of a room charge that is not paid is outside the eligible cost, and so no deduction.
    payout.eligible_won, payout.borne_won = payout.won, 0


def _limit_stay(claim: Claim, payout: Payout) -> None:
    for cap in payout.pool.caps(CapKind.OUT_OF_POCKET) if "uninsured" not in claim.flags else ():
        if claim.paid_before_won or claim.times_before or payout.times > 1:
            raise Undecided("올해 앞선 입원에서 부담한 자기부담금에 따라 금액이 달라집니다.", cap.clause)
        if (excess := payout.borne_won - cap.size) > 0:
            working = f"{write_won(payout.won)} + {write_won(excess)} = {write_won(payout.won + excess)}"
            payout.steps.append(
                Step(f"자기부담이 연간 {write_won(cap.size)}을 넘는 부분은 보상: {working}", cap.clause)
            )
            payout.won, payout.borne_won = payout.won + excess, cap.size
    for cap in payout.pool.caps(CapKind.PER_STAY):
        payout.limit_to(cap.size, cap.kind, cap.clause)


def _limit_visit(claim: Claim, payout: Payout) -> None:
    pool = payout.pool
    caps = pool.caps(CapKind.PER_VISIT)
    pharmacy = pool.facility is Facility.PHARMACY
    if pharmacy:  # the limit of a visit is not that of its prescription
        caps = [cap for cap in caps if cap.facilities] or [cap for cap in caps if cap.chosen or cap.split]
    tiers = [cap for cap in caps if cap.with_insured_won]
    general = [cap for cap in caps if not cap.with_insured_won]
    clause = next((cap.clause for cap in caps), pool.cover.clauses[0])
    stated = _stated(claim, pool, per_visit=True)
    tier = next((cap for cap in tiers if cap.with_insured_won == _stated(claim, pool, per_visit=False)), None)
    if len({cap.size for cap in general}) > 1:
        raise Undecided("통원 한도가 여럿 적혀 있어 어느 것이 적용되는지 읽지 못했습니다.", clause)
    if stated and general and stated > general[0].size:
        raise Undecided(f"말씀하신 통원 한도가 약관의 최고 한도 {write_won(general[0].size)}보다 큽니다.", clause)
    name = "처방조제 1건 한도" if pharmacy else CapKind.PER_VISIT
    if stated:
        payout.limit_to(stated, name, clause)
    elif tier:
        payout.limit_to(tier.size, f"가입금액 {write_won(tier.with_insured_won or 0)}의 {tier.kind}", tier.clause)
    elif general and not (general[0].chosen or general[0].split):
        payout.limit_to(general[0].size, name, general[0].clause)
    else:
        usual = general[0].size if general and not general[0].split else _LOWEST_USUAL_VISIT_WON
        sizes = sorted({cap.size for cap in tiers}) or [_LOWEST_USUAL_PHARMACY_WON if pharmacy else usual]
        if payout.won > sizes[0]:
            question = f"한도 적용 전 보험금은 {write_won(payout.won)}입니다. 증권의 {name}가 얼마인가요?"
            replies = tuple(f"{'처방' if pharmacy else '통원'}한도 {write_won(size)}" for size in sizes)
            raise NeedsFact(question, clause, *pool.copay.clauses, replies=replies)
        if payout.won:
            payout.notes.append(f"증권의 {name}가 {write_won(payout.won)} 이상이라고 보았습니다.")


def _count(claim: Claim, payout: Payout, before: int) -> None:
    pool, asked = payout.pool, payout.times
    counted = pool.special or pool.lines[0].setting is Setting.VISIT
    limits = pool.caps(CapKind.COUNT) if counted else []
    usually_counted = {Cost.UNCOVERED, Cost.MANUAL, Cost.INJECTION} & set(pool.copay.costs)
    if counted and usually_counted and not limits and before + asked > _LOWEST_USUAL_COUNT:
        raise Undecided("횟수 한도를 약관에서 확인하지 못했습니다.", *pool.cover.clauses)
    for cap in (*limits, *pool.caps(CapKind.UNPROVEN_COUNT)):
        if payout.times and before + payout.times > cap.size:
            if cap.kind is CapKind.UNPROVEN_COUNT and shown_improvement(claim, cap):
                continue
            payout.times = max(0, cap.size - before)
            payout.steps.append(Step(f"{cap.text}: {asked}회 가운데 {payout.times}회 보상", cap.clause))
    if asked > 1:
        payout.steps.append(
            Step(f"{write_won(payout.won)} × {payout.times}회 = {write_won(payout.won * payout.times)}")
        )
    payout.won *= payout.times
    payout.eligible_won *= asked
    payout.borne_won *= asked


def shown_improvement(claim: Claim, cap: Cap) -> bool:
    if not claim.flags & {"improved", "not_improved"}:
        question = f"{cap.size}회를 넘으면 증상이 나아졌음이 검사로 확인되어야 보상합니다. 호전이 확인됐나요?"
        raise NeedsFact(question, cap.clause, replies=("호전 확인됨", "호전 확인 안됨"))
    return "not_improved" not in claim.flags


def _limit_total(claim: Claim, payout: Payout, used: int) -> None:
    pool = payout.pool
    cap = next(iter(pool.caps(CapKind.TOTAL)), None)
    clause = cap.clause if cap else pool.cover.clauses[0]
    stated = None if pool.special else _stated(claim, pool, per_visit=False)
    if stated and cap and stated > cap.size:
        raise Undecided(f"말씀하신 가입금액이 약관의 최고 한도 {write_won(cap.size)}보다 큽니다.", clause)
    if pool.special and cap is None:
        raise Undecided("연간 보상한도를 읽지 못했습니다.", clause)
    size = stated or (cap.size if cap and not cap.chosen else None)
    if size:
        name = f"보상한도 {write_won(size)} 중 남은 한도" if used else "보상한도"
        payout.limit_to(max(0, size - used), name, clause)
    elif used + payout.won > (_LOWEST_USUAL_ACCIDENT_WON if pool.per_accident else _LOWEST_USUAL_TOTAL_WON):
        question = f"한도 적용 전 보험금은 {write_won(payout.won)}입니다. 증권의 가입금액이 얼마인가요?"
        raise NeedsFact(
            question, clause, *pool.copay.clauses, replies=(f"가입금액 {write_won(cap.size)}",) if cap else ()
        )


def _stated(claim: Claim, pool: Pool, *, per_visit: bool) -> int | None:
    """The last limit that the question gives for this contract and benefit."""
    fitting = [
        each.won
        for each in claim.insured
        if each.per_visit == per_visit
        and each.pharmacy == (per_visit and pool.facility is Facility.PHARMACY)
        and each.edition in (None, pool.edition)
        and each.cost in (None, *pool.cover.costs)
    ]
    return fitting[-1] if fitting else None
