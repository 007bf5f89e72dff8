"""Signs that a benefit's amount was read only in part."""

import re

from knowledge.extraction.amounts import CHANGES_AMOUNT, Reduction, find_reductions
from knowledge.extraction.details import Details
from knowledge.extraction.figures import are_ruled
from knowledge.extraction.grants import Grant
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage, Effect, Event, LimitKind

_ADDED_TO = re.compile(
    r"\+|[의×][\d.]+[배%]|(?:[과와에]|또는)[^,|]{0,30}(?:더한|더하여|합한|합산한|합계|뺀|차감한|중(?:큰|많은|적은|작은))"
)
_RESTATED = re.compile(r"\((?:특약|주계약)?(?:보험)?가입금액의[\d.]+%(?:해당액)?\)")
COUNTED = (LimitKind.ONCE, LimitKind.PER_YEAR)


def amount_is_unsure(coverage: Coverage, grant: Grant, details: Details) -> bool:
    return (
        any(each.effect is Effect.AMOUNT for each in coverage.provisos)
        or _lacks_a_part(coverage, grant)
        or _has_unread_arithmetic(coverage, grant, details)
    )


def _has_unread_arithmetic(coverage: Coverage, grant: Grant, details: Details) -> bool:
    """Another figure in the brackets after an amount, or something that is added to it or multiplies it."""
    if re.search(
        r"(?:보험료|적립액|적립금|준비금|환급금)(?:전액|총액|합계액?)?의[\d.]+%",
        "".join(each.cell for each in grant.entries),
    ):
        return True  # a share of something other than the insured amount
    if coverage.event is not Event.DISABILITY and any(each.times_disability_rate for each in coverage.payments):
        return True
    return any(
        (
            CHANGES_AMOUNT.search(_RESTATED.sub("", entry.priced.tail))
            and not _is_applied(find_reductions(entry.priced.tail, ""), coverage)
            and not _repeats_a_reduction(entry.priced.tail, details)
        )
        or (_ADDED_TO.match(entry.priced.following) and not entry.priced.payment.extra)
        for entry in grant.entries
    )


def _is_applied(steps: list[Reduction], coverage: Coverage) -> bool:
    return bool(steps) and are_ruled((step.window for step in steps), coverage)


def _repeats_a_reduction(proviso: str, details: Details) -> bool:
    """Its wording was not read, but its one period and one ratio are those of a reduction in the articles."""
    figures = re.findall(r"\d+(?:년|개월|일|%|만원)", proviso)
    return any(
        figures == [str(step.window.until), f"{step.factor:.0%}"]
        for steps in details.reductions.values()
        for step in steps
        if step.factor and len(steps) == 1
    )


def _lacks_a_part(coverage: Coverage, grant: Grant) -> bool:
    """Each kind of benefit has parts that its amount always comes with. When one is missing, it was misread."""
    kinds = {limit.kind for limit in coverage.limits}
    if coverage.event is Event.OTHER:
        by_days = re.search(r"일당|일수|공제|\d일", grant.wording)
        return bool(by_days) and not any(each.expense for each in coverage.payments)
    if coverage.event is Event.STAY and coverage.per_day:
        least_days = max((each.low or 0 for each in coverage.conditions if each.fact is Fact.STAY_DAYS), default=0)
        return least_days > 1 and LimitKind.UNPAID_DAYS not in kinds
    if coverage.event is Event.STAY:
        return not (kinds.intersection(COUNTED) or "1회당" in grant.wording)
    if not coverage.per_day and "1일당" in grant.wording and not coverage.counted_in:
        return True
    rated = Fact.DISABILITY_RATE in coverage.facts
    return coverage.event is Event.DISABILITY and not (
        rated or any(each.times_disability_rate for each in coverage.payments)
    )


def twin_conflicts(coverage: Coverage, siblings: list[Coverage]) -> list[str]:
    """One benefit granted twice for the same facts: what tells the two apart was not read, and they must not add up."""
    twins = [
        each
        for each in siblings
        if (each.name, each.event) == (coverage.name, coverage.event)
        and [condition.text for condition in each.conditions] == [condition.text for condition in coverage.conditions]
        and each.payments
        and (each.diseases == coverage.diseases)
    ]
    if len(twins) > 1 and any(not payment.when for each in twins for payment in each.payments):
        return ["같은 급부의 지급금액이 여럿인데 어느 것이 적용되는지 읽지 못했습니다."]
    return []
