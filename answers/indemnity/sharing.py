"""Several indemnity contracts share one bill (비례보상); they never each pay it."""

from collections.abc import Sequence
from dataclasses import dataclass

from answers.indemnity.arithmetic import shares
from answers.indemnity.facts import Undecided
from answers.indemnity.payout import Payout
from answers.indemnity.settlement import Settlement
from answers.result import Step
from policies.figures.money import write_won


@dataclass(frozen=True, slots=True)
class Portion:
    won: int
    steps: tuple[Step, ...] = ()


def share_out(settlements: Sequence[Settlement]) -> list[Portion]:
    """What each contract really pays, in the order given."""
    portions = [Portion(0) for _ in settlements]
    for lines in _overlapping(settlements):
        payouts = [[each for each in settlement.payouts if _lines(each) & lines] for settlement in settlements]
        for at, portion in _shared({at: own for at, own in enumerate(payouts) if own}).items():
            portions[at] = Portion(portions[at].won + portion.won, portions[at].steps + portion.steps)
    return portions


def _shared(payouts: dict[int, list[Payout]]) -> dict[int, Portion]:
    owed = [sum(payout.won for payout in own) for own in payouts.values()]
    if sum(map(bool, owed)) < 2:
        return {at: Portion(won) for at, won in zip(payouts, owed, strict=True)}
    covers = [own[0].pool.cover for own in payouts.values()]
    if not all(cover.shares_by_formula for cover in covers):
        raise Undecided(
            "여러 계약이 나누어 내는 방법(다수보험의 처리)을 약관에서 확인하지 못했습니다.",
            *covers[0].sharing_clauses,
            *covers[0].clauses,
        )
    eligible = max(sum(payout.eligible_won for payout in own) for own in payouts.values())
    deduction = min(sum(payout.borne_won for payout in own) for own in payouts.values())
    joint = eligible - deduction
    difference = f"의료비 최고액 {write_won(eligible)} − 공제금액 최소액 {write_won(deduction)}"
    ceiling = f"비례보상 한도: {difference} = {write_won(joint)}"
    portions = {}
    for at, cover, alone, paid in zip(payouts, covers, owed, shares(owed, joint), strict=True):
        working = f"비례분담액: {write_won(joint)} × {write_won(alone)} ÷ {write_won(sum(owed))} = {write_won(paid)}"
        within = f"각 계약의 보험금 합계 {write_won(sum(owed))}이 한도 안이므로 그대로 지급"
        portions[at] = Portion(
            paid,
            (
                Step(ceiling, cover.sharing_clauses[0]),
                Step(working if sum(owed) > joint else within, cover.sharing_clauses[0]),
            ),
        )
    return portions


def _overlapping(settlements: Sequence[Settlement]) -> list[frozenset[int]]:
    """Lines that any contract deducts from together are shared out together."""
    groups: list[frozenset[int]] = []
    for lines in (_lines(payout) for settlement in settlements for payout in settlement.payouts):
        touching = [group for group in groups if group & lines]
        groups = [*(group for group in groups if group not in touching), lines.union(*touching)]
    return groups


def _lines(payout: Payout) -> frozenset[int]:
    return frozenset(line.position for line in payout.pool.lines)
