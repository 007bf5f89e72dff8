"""Stretches of time from the contract date: 1년 미만, 90일 이상 1년 미만, 2년이 지난 계약해당일 전일 이전."""

import re
from dataclasses import replace

from knowledge.rules.conditions import Condition, Fact
from policies.figures.periods import Period

_SHORTEST_DAYS = 30  # fewer days are a length of stay, not time since the contract
BOUND = re.compile(
    r"(?<![\d.])(?P<count>\d{1,3})(?P<unit>년|개월|일)(?:(?<=년)(?P<months>\d{1,2})개월)?(?:"
    r"(?P<before>(?:[이가]?(?:(?:지난|되는|경과한|경과하는|경과)(?:시점의?)?)?(?:보험)?(?:계약해당일|날|시점)?의?)(?:(?:전일|전날)(?:이전|까지)?|이전|전에)|미만"
    r"|[이가]?(?:(?:지나|경과[하되]|되)기이?전|(?:지나|경과[하되])지(?:않|아니)|미경과))(?P<left_out>제외)?"
    r"|(?P<within>이내|이하)"
    r"|(?P<over>초과)"
    r"|(?:이상|이후|[이가]?경과(?:시점이후|후)?|[이가]지난|(?<=년)후$)"
    r")(?!계속|지속|입원일수|[의을]?입원을|\d+일한도|생존)"
)


def windows_in(text: str) -> list[Condition]:
    """One window for each column heading in `text`, left to right."""
    windows: list[Condition] = []
    for bound in BOUND.finditer(text):
        count = int(bound["count"])
        if bound["unit"] == "일" and count < _SHORTEST_DAYS:
            continue
        period = period_of(count, bound["unit"])
        period = replace(period, months=period.months + int(bound["months"] or 0))
        if (bound["within"] or bound["over"]) and "포함하여" not in text:
            period = replace(period, days=period.days + 1)  # 이내 takes in the anniversary; 미만 does not
        last = windows[-1] if windows else None
        if bound["left_out"] and last:
            windows[-1] = replace(last, since=period)
        elif not (bound["before"] or bound["within"]):
            windows.append(Condition(Fact.ELAPSED, "", since=period))
        elif last and last.since and not last.until and last.since.nominal_days < period.nominal_days:
            windows[-1] = replace(last, until=period)
        else:
            follows = last and last.until and last.until.nominal_days < period.nominal_days
            windows.append(Condition(Fact.ELAPSED, "", since=last.until if last and follows else None, until=period))
    return [window(each.since, each.until) for each in windows]


def period_of(count: int, unit: str) -> Period:
    return Period(days=count) if unit == "일" else Period(count * (12 if unit == "년" else 1))


def window(since: Period | None, until: Period | None) -> Condition:
    bounds = [_write(since, "이상", "초과") if since else "", _write(until, "미만", "이내") if until else ""]
    return Condition(Fact.ELAPSED, " ".join(["가입 후", *filter(None, bounds)]), since=since, until=until)


def _write(period: Period, at: str, day_after: str) -> str:
    if period.days == 1 and period.months:
        return f"{Period(period.months)} {day_after}"
    return f"{period} {at}"
