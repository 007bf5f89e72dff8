"""The sums of indemnity cover, in whole won. Fractions of a won are dropped from what is paid."""

from collections.abc import Sequence
from decimal import Decimal

from knowledge.indemnity.rules import Copay
from policies.figures.money import whole_won


def borne(copay: Copay, won: int, uncovered_won: int = 0, national_rate: Decimal = Decimal(0)) -> int:
    """What the patient bears of a bill of `won`, of which `uncovered_won` is 비급여."""
    share = max(copay.ratio, national_rate if copay.national_rate else 0) * max(0, won - copay.first_won)
    if copay.uncovered_ratio is not None:
        share = copay.ratio * (won - uncovered_won) + copay.uncovered_ratio * uncovered_won
    return won - max(0, whole_won(Decimal(won) - copay.first_won - max(copay.least_won, share)))


def shares(liabilities: Sequence[int], joint_won: int) -> list[int]:
    """What each contract pays when together they pay at most `joint_won`. Odd won go to the largest."""
    total = sum(liabilities)
    if total <= joint_won:
        return list(liabilities)
    paid = [joint_won * liability // total for liability in liabilities]
    largest_first = sorted(range(len(paid)), key=lambda at: -liabilities[at])
    for at in largest_first[: joint_won - sum(paid)]:
        paid[at] += 1
    return paid
