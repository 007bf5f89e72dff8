"""The rules that differ between two printings of a section, and what each difference means for the customer."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from answers.revisions.changes import Change, Effect, RuleChange
from answers.revisions.pairing import name_of, pair_up, wording
from knowledge.reader import PolicyReader
from knowledge.rules.coverage import Coverage, Exclusion, Limit, LimitKind, Payment, Wait
from knowledge.rules.describe import describe_payment, describe_wait
from knowledge.rules.rulebook import Waiver

_SAME_NAME, _SAME_EXCLUSION = 80, 70  # the least likeness
_NONE = "없음"
_LONGEST_EXCLUSION = 120  # characters shown


def diff_coverages(
    old: Sequence[Coverage], new: Sequence[Coverage], readers: tuple[PolicyReader, PolicyReader]
) -> Iterator[RuleChange]:
    def name(coverage: Coverage) -> str:
        return name_of(coverage.name + coverage.variant)

    for before, after in pair_up(old, new, [name, lambda coverage: wording(coverage.trigger)], name, _SAME_NAME):
        if before and after:
            # Rules that were read with different gaps may differ only in how they were read.
            if before.gaps == after.gaps:
                yield from _diseases(before, after)
                yield from _waits(before, after)
                yield from _payments(before, after)
                yield from _limits(before, after)
                yield from _exclusions(before, after, readers)
        elif after:
            meaning = "새 약관으로 가입하면 이 보장을 넣을 수 있습니다."
            yield _rule(after.name, "보장", ("", after.name), meaning, Effect.BETTER, ("", after.clauses[0]))
        elif before:
            meaning = "새 약관에는 이 보장이 없습니다. 이미 가입한 계약에는 그대로 남습니다."
            yield _rule(before.name, "보장", (before.name, ""), meaning, Effect.WORSE, (before.clauses[0], ""))


def diff_waivers(old: Sequence[Waiver], new: Sequence[Waiver], title: str) -> Iterator[RuleChange]:
    before, after = _waiver_events(old), _waiver_events(new)
    for key, (event, clause) in after.items():
        if key not in before:
            meaning = f"보험료 납입이 면제되는 사유가 늘었습니다: {event}."
            yield _rule(title, "납입면제", ("", event), meaning, Effect.BETTER, ("", clause))
    for key, (event, clause) in before.items():
        if key not in after:
            meaning = f"이 사유로는 더 이상 보험료 납입이 면제되지 않습니다: {event}."
            yield _rule(title, "납입면제", (event, ""), meaning, Effect.WORSE, (clause, ""))


def _waiver_events(waivers: Sequence[Waiver]) -> dict[str, tuple[str, str]]:
    events = {}
    for waiver in waivers:
        parts = [*(term.name for term in waiver.terms), *(condition.text for condition in waiver.conditions)]
        if event := ", ".join(parts):
            events[wording(event)] = event, waiver.clause
    return events


def _rule(
    coverage: str, aspect: str, values: tuple[str, str], meaning: str, effect: Effect, clauses: tuple[str, str]
) -> RuleChange:
    before, after = values
    change = Change.CHANGED if before and after else Change.ADDED if after else Change.REMOVED
    return RuleChange(change, coverage, aspect, before or _NONE, after or _NONE, meaning, effect, *clauses)


def _diseases(old: Coverage, new: Coverage) -> Iterator[RuleChange]:
    if not (old.terms and new.terms and all(term.complete for term in (*old.terms, *new.terms))):
        return
    gained, lost = new.diseases - old.diseases, old.diseases - new.diseases
    if gained or lost:
        sentences = [f"새로 보장되는 질병: {gained}." if gained else "", f"보장에서 빠진 질병: {lost}." if lost else ""]
        effect = Effect.UNCLEAR if gained and lost else Effect.BETTER if gained else Effect.WORSE
        values, clauses = (str(old.diseases), str(new.diseases)), (old.terms[0].clauses[0], new.terms[0].clauses[0])
        yield _rule(new.name, "대상 질병", values, " ".join(filter(None, sentences)), effect, clauses)


def _waits(old: Coverage, new: Coverage) -> Iterator[RuleChange]:
    def describe(waits: Sequence[Wait]) -> str:
        return ", ".join(sorted({describe_wait(wait) for wait in waits}))

    def days(waits: Sequence[Wait]) -> float:
        return max((wait.period.nominal_days for wait in waits if wait.period), default=0)

    before, after = describe(old.waits), describe(new.waits)
    if before == after:
        return
    if days(new.waits) == days(old.waits) or any(wait.period is None for wait in (*old.waits, *new.waits)):
        meaning, effect = "면책기간이 적용되는 조건이 달라졌습니다.", Effect.UNCLEAR
    elif days(new.waits) > days(old.waits):
        meaning, effect = "가입 후 보장이 시작되기까지 더 오래 기다려야 합니다.", Effect.WORSE
    else:
        meaning, effect = "가입 후 보장이 더 일찍 시작됩니다.", Effect.BETTER
    clauses = old.waits[0].clause if old.waits else "", new.waits[0].clause if new.waits else ""
    yield _rule(new.name, "면책기간", (before, after), meaning, effect, clauses)


def _payments(old: Coverage, new: Coverage) -> Iterator[RuleChange]:
    def describe(payments: Sequence[Payment]) -> str:
        return "; ".join(dict.fromkeys(map(describe_payment, payments)))

    def terms(payments: Sequence[Payment]) -> set[tuple[str, Decimal | int | None]]:
        return {(wording(_when(payment)), _size(payment)) for payment in payments}

    if old.payments and new.payments and terms(old.payments) != terms(new.payments):
        meaning, effect = _payment_meaning(old.payments, new.payments)
        values = describe(old.payments), describe(new.payments)
        clauses = old.payments[0].clauses[0], new.payments[0].clauses[0]
        yield _rule(new.name, "지급액", values, meaning, effect, clauses)


def _payment_meaning(old: Sequence[Payment], new: Sequence[Payment]) -> tuple[str, Effect]:
    sizes = [{wording(_when(payment)): _size(payment) or 0 for payment in payments} for payments in (old, new)]
    comparable = len({payment.share is None for payment in (*old, *new)}) == 1
    if comparable and sizes[0].keys() == sizes[1].keys():
        rises = {sizes[1][when] > size for when, size in sizes[0].items() if sizes[1][when] != size}
        if rises == {True}:
            return "같은 경우에 받는 보험금이 늘었습니다.", Effect.BETTER
        if rises == {False}:
            return "같은 경우에 받는 보험금이 줄었습니다.", Effect.WORSE
    elif comparable and max(sizes[0].values()) == max(sizes[1].values()):
        before, after = _reduced_days(old), _reduced_days(new)
        if after > before:
            return f"가입 초기에 일부만 받는 감액기간이 {'길어졌' if before else '생겼'}습니다.", Effect.WORSE
        if after < before:
            return f"가입 초기에 일부만 받는 감액기간이 {'짧아졌' if after else '없어졌'}습니다.", Effect.BETTER
    return "지급 조건이나 금액이 달라져, 경우에 따라 받는 보험금이 달라집니다.", Effect.UNCLEAR


def _reduced_days(payments: Sequence[Payment]) -> float:
    ends = (condition.until for payment in payments if payment.reduced for condition in payment.when)
    return max((end.nominal_days for end in ends if end), default=0)


def _size(payment: Payment) -> Decimal | int | None:
    return payment.won if payment.share is None else payment.share


def _when(payment: Payment) -> str:
    return ", ".join(condition.text for condition in payment.when)


def _limits(old: Coverage, new: Coverage) -> Iterator[RuleChange]:
    def first(limits: Sequence[Limit], kind: LimitKind) -> Limit | None:
        return next((limit for limit in limits if limit.kind is kind), None)

    once = [first(coverage.limits, LimitKind.ONCE) for coverage in (old, new)]
    for kind in LimitKind:
        before, after = first(old.limits, kind), first(new.limits, kind)
        if (before and before.count) == (after and after.count):
            continue
        if before and after:
            better = (after.count > before.count) != (kind is LimitKind.UNPAID_DAYS)
        elif kind is LimitKind.PER_YEAR and bool(once[0]) != bool(once[1]):
            better = bool(once[0])  # once in a lifetime became once a year, or the reverse
        else:
            better = after is None
        meaning = f"보험금을 받을 수 있는 횟수나 일수가 {'늘었' if better else '줄었'}습니다."
        values = before.text if before else "", after.text if after else ""
        clauses = before.clause if before else "", after.clause if after else ""
        yield _rule(new.name, "한도", values, meaning, Effect.BETTER if better else Effect.WORSE, clauses)


def _exclusions(old: Coverage, new: Coverage, readers: tuple[PolicyReader, PolicyReader]) -> Iterator[RuleChange]:
    def words(exclusion: Exclusion) -> str:
        return wording(exclusion.text + exclusion.exception)

    def quote(exclusion: Exclusion | None, reader: PolicyReader) -> str:
        if exclusion is None:
            return ""
        passage = reader.passage(exclusion.clause)
        text = passage.clause.text.removeprefix(passage.clause.label).strip() if passage else exclusion.text
        return text if len(text) <= _LONGEST_EXCLUSION else text[:_LONGEST_EXCLUSION] + "…"

    # A borrowed exclusion is reported once, in the section that prints it.
    own = [[exclusion for exclusion in coverage.exclusions if not exclusion.priority] for coverage in (old, new)]
    for before, after in pair_up(own[0], own[1], [words], words, _SAME_EXCLUSION):
        if before and after:
            if (before.diseases, before.lapses_after) == (after.diseases, after.lapses_after) and (
                bool(before.exception) == bool(after.exception)
            ):
                continue  # reworded; the changed words are shown with the clauses
            meaning, effect = "보험금을 주지 않는 경우의 범위나 예외가 달라졌습니다.", Effect.UNCLEAR
        elif after:
            meaning, effect = "보험금을 주지 않는 경우가 늘었습니다.", Effect.WORSE
        else:
            meaning, effect = "보험금을 주지 않는 경우가 줄었습니다.", Effect.BETTER
        values = quote(before, readers[0]), quote(after, readers[1])
        clauses = before.clause if before else "", after.clause if after else ""
        yield _rule(new.name, "보상 제외", values, meaning, effect, clauses)
