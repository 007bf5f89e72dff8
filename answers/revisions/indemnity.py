"""The co-payments and caps that differ between two printings of an indemnity section."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from answers.revisions.changes import Change, Effect, RuleChange
from answers.revisions.pairing import name_of
from knowledge.indemnity.rules import Cap, CapKind, Copay, IndemnityCover

_COPAY_MEANS = {
    Effect.BETTER: "같은 의료비에서 고객이 부담하는 몫이 줄어듭니다.",
    Effect.WORSE: "같은 의료비에서 고객이 부담하는 몫이 늘어납니다.",
    Effect.UNCLEAR: "자기부담 계산이 달라져, 의료비에 따라 유리할 수도 불리할 수도 있습니다.",
}
_CAP_MEANS = {
    Effect.BETTER: "의료비가 많을 때 받을 수 있는 보험금이 늘어납니다.",
    Effect.WORSE: "의료비가 많을 때 받을 수 있는 보험금이 줄어듭니다.",
}


def diff_indemnity(old: Sequence[IndemnityCover], new: Sequence[IndemnityCover]) -> Iterator[RuleChange]:
    """Only a rule that both editions state is compared: one that is missing may just not have been read."""
    earlier = {name_of(cover.name): cover for cover in old if cover.understood}
    for after in new:
        if after.understood and (before := earlier.get(name_of(after.name))):
            yield from _copays(before, after)
            yield from _caps(before, after)


def _copays(old: IndemnityCover, new: IndemnityCover) -> Iterator[RuleChange]:
    def applies_to(copay: Copay) -> tuple[object, ...]:
        return copay.plan, copay.costs, copay.settings, copay.facilities

    earlier = {applies_to(copay): copay for copay in old.copays if not copay.borrowed}
    for after in new.copays:
        before = earlier.get(applies_to(after))
        if before and not after.borrowed and before.formula != after.formula:
            rises = {now > then for then, now in zip(_burden(before), _burden(after), strict=True) if now != then}
            effect = Effect.UNCLEAR if len(rises) != 1 else Effect.WORSE if True in rises else Effect.BETTER
            values, clauses = (before.text, after.text), (before.clauses[0], after.clauses[0])
            yield RuleChange(Change.CHANGED, new.name, "자기부담", *values, _COPAY_MEANS[effect], effect, *clauses)


def _burden(copay: Copay) -> tuple[int | Decimal, ...]:
    uncovered = copay.ratio if copay.uncovered_ratio is None else copay.uncovered_ratio
    return copay.first_won, copay.least_won, copay.ratio, uncovered, copay.national_rate


def _caps(old: IndemnityCover, new: IndemnityCover) -> Iterator[RuleChange]:
    def applies_to(cap: Cap) -> tuple[object, ...]:
        return cap.kind, cap.costs, cap.facilities, cap.with_insured_won

    earlier = {applies_to(cap): cap for cap in old.caps}
    for key, after in {applies_to(cap): cap for cap in new.caps}.items():
        if (before := earlier.get(key)) and before.size != after.size:
            # This one cap limits what the customer bears, not what the insurer pays.
            better = (after.size > before.size) != (after.kind is CapKind.OUT_OF_POCKET)
            effect = Effect.BETTER if better else Effect.WORSE
            values, clauses = (before.text, after.text), (before.clause, after.clause)
            yield RuleChange(Change.CHANGED, new.name, "한도", *values, _CAP_MEANS[effect], effect, *clauses)
