"""The periods, counts and shares that a benefit's rules hold, against which its sentences are checked."""

import re
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from knowledge.rules.conditions import Condition
from knowledge.rules.coverage import Coverage
from policies.figures.periods import Period

_FIGURE = re.compile(r"(?<![\d.제표])(\d+(?:\.\d+)?)(일|개월|년|주(?!요)|시간|회|cm|㎝|도(?=이상|화상)|기(?=이상|암))")
_ALWAYS_SAID = re.compile(r"(?<!\d)(?:1[일회]|매?1년단위|\d{4}년(?:\d+월\d+일)?)")


def are_ruled(times: Iterable[Condition], coverage: Coverage) -> bool:
    return {bound for each in times for bound in (each.since, each.until)} <= {None, *ruled_periods(coverage)}


def unruled_figures(text: str, coverage: Coverage) -> list[str]:
    """The periods and counts of `text` that no rule holds, each with the words round it."""
    ruled = " ".join(
        [coverage.name, *(each.text for each in coverage.all_conditions), *(each.text for each in coverage.limits)]
    )
    ruled += "".join(f" {each.period}" for each in coverage.waits)
    known = set(_FIGURE.findall(ruled))
    known |= {(str(int(count) + 1), unit) for count, unit in known if unit == "일" and count.isdigit()}
    known |= {(str(each.months), "개월") for each in ruled_periods(coverage)}
    known |= {(str(each.most_a_year), "회") for each in coverage.payments}
    words = _ALWAYS_SAID.sub("", text)
    return [
        words[max(0, each.start() - 10) : each.end() + 8]
        for each in _FIGURE.finditer(words)
        if each.groups() not in known
    ]


def ruled_periods(coverage: Coverage) -> set[Period]:
    """With the day after each, since 이내 takes in the anniversary and 미만 does not."""
    bounds = {bound for payment in coverage.payments for each in payment.when for bound in (each.since, each.until)}
    periods = {each for each in (*bounds, *(wait.period for wait in coverage.waits)) if each}
    return {replace(each, days=max(0, each.days + shift)) for each in periods for shift in (-1, 0, 1)}


def ruled_shares(coverage: Coverage) -> set[Decimal]:
    """Each payment as a share of the insured amount, and of each other payment."""
    sizes = {Decimal(size) for each in coverage.payments if (size := each.share or each.won)}
    return sizes | {part / whole for part in sizes for whole in sizes}
