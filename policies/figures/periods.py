"""Calendar periods and dates. A month or a year is never a number of days."""

import re
from dataclasses import dataclass
from datetime import date

from dateutil.relativedelta import relativedelta

_PERIOD = re.compile(r"(?<![\d.])(?:(\d{1,2}) ?년(?: ?(\d{1,2}) ?개월)?|(\d{1,3}) ?개월|(\d{1,4}) ?일)")
_FROM_TODAY = {"재작년": -2, "작년": -1, "지난해": -1, "지난 해": -1, "올해": 0, "금년": 0, "내년": 1}
_FROM_PREVIOUS = {"같은 해": 0, "같은해": 0, "그해": 0, "그 해": 0, "동년": 0}
_FROM_PREVIOUS |= dict.fromkeys(("이듬해", "다음 해", "다음해", "익년"), 1)
_DATE = re.compile(
    r"(?<![\dA-Za-z.])(?:"
    r"(?P<year>(?:19|20)?\d\d) ?(?:년도?|[./-]) ?(?P<month>\d{1,2}) ?(?:월|[./-]) ?(?P<day>\d{1,2})"
    r"(?![\d만천억%개살세]|,\d{3})\.?(?: ?일)?"
    r"|(?P<packed>(?:19|20)\d{6}(?![\d원])|[012]\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?![\d원,-]))"
    rf"|(?:(?P<named_year>{'|'.join((*_FROM_TODAY, *_FROM_PREVIOUS))}) ?)"
    r"(?P<named_month>\d{1,2}) ?"
    r"(?:(?:월|[./]) ?(?P<named_day>\d{1,2})(?: ?일|(?![\d,]*[만천억%개살세회년차]|\d|,\d))|월)"
    r"|(?P<lone_month>\d{1,2}) ?(?:월 ?(?=\d{1,2} ?일)|/)(?P<lone_day>\d{1,2})(?![\d/만천억%]|,\d{3})(?: ?일)?"
    r"|(?P<month_year>(?:19|20)\d\d|\d\d(?= ?년|\.\d{1,2} ?월)) ?(?:년도?|[./-]) ?(?P<whole_month>\d{1,2})"
    r"(?: ?월|(?![\d개만천억%살세]|,\d{3}| ?개월))"
    r"|(?P<short_year>[012]\d)\.(?P<short_month>1[0-2]|0?[1-9])"
    r"(?=에? ?(?:가입|계약)(?!금)|에? [가-힣]{0,8} ?(?:진단|확진))"
    r"|(?P<bare_month>1[0-2]|[1-9])월(?=에 ?[가-힣]{0,8} ?(?:진단|확진|수술|입원))"
    r"|(?P<whole_year>(?:19|20)\d\d) ?년도?"
    r")"
)
_LAST_SHORT_YEAR = 69  # 26 is 2026 and 98 is 1998


@dataclass(frozen=True, slots=True)
class Period:
    months: int = 0
    days: int = 0

    def after(self, day: date) -> date:
        """The first day on which the period, counting `day` itself, has passed. Feb 29 falls back to Feb 28."""
        return day + relativedelta(months=self.months, days=self.days)

    @property
    def nominal_days(self) -> float:
        """For ordering periods; never for deciding a claim."""
        return self.months * 365.25 / 12 + self.days

    def __str__(self) -> str:
        years, months = divmod(self.months, 12)
        parts = [f"{count}{unit}" for count, unit in ((years, "년"), (months, "개월"), (self.days, "일")) if count]
        return " ".join(parts) or "0일"


@dataclass(frozen=True, slots=True)
class PeriodMention:
    start: int
    end: int
    period: Period


@dataclass(frozen=True, slots=True)
class Days:
    """A date as exactly as it was given: one day, or every day of a month or year."""

    first: date
    last: date

    @classmethod
    def on(cls, day: date) -> "Days":
        return cls(day, day)

    @property
    def exact(self) -> bool:
        return self.first == self.last

    def __str__(self) -> str:
        if self.exact:
            return write_date(self.first)
        return f"{self.first.year}년" + (f" {self.first.month}월" if self.first.month == self.last.month else "")


@dataclass(frozen=True, slots=True)
class DateMention:
    start: int
    end: int
    days: Days | None  # None when no such day exists, or its year cannot be told


def find_periods(text: str) -> list[PeriodMention]:
    return [
        PeriodMention(
            match.start(),
            match.end(),
            Period(int(match[1] or 0) * 12 + int(match[2] or match[3] or 0), int(match[4] or 0)),
        )
        for match in _PERIOD.finditer(text)
    ]


def find_dates(text: str) -> list[DateMention]:
    """A date without a year is the first such day from the date before it."""
    found: list[DateMention] = []
    for match in _DATE.finditer(text):
        previous = found[-1].days if found else None
        try:
            days = _days(match, previous)
        except ValueError:
            days = None
        found.append(DateMention(match.start(), match.end(), days))
    return found


def write_date(day: date) -> str:
    return f"{day.year}년 {day.month}월 {day.day}일"


def insurance_age(born: date, on: date) -> int:
    """보험나이: full years, with six months or more rounded up."""
    lived = relativedelta(on, born)
    return lived.years + (lived.months >= 6)


def _days(match: re.Match[str], previous: Days | None) -> Days | None:
    if match["year"]:
        return Days.on(date(_year(match["year"]), int(match["month"]), int(match["day"])))
    if match["packed"]:
        packed = match["packed"]
        return Days.on(date(_year(packed[:-4]), int(packed[-4:-2]), int(packed[-2:])))
    if match["named_year"]:
        year = _named_year(match["named_year"], previous)
        if year and match["named_day"]:
            return Days.on(date(year, int(match["named_month"]), int(match["named_day"])))
        return _month(year, match["named_month"]) if year else None
    if match["lone_month"]:
        if previous is None:
            return None
        month, day = int(match["lone_month"]), int(match["lone_day"])
        next_year = (month, day) < (previous.first.month, previous.first.day)
        return Days.on(date(previous.first.year + next_year, month, day))
    if match["bare_month"]:
        if previous is None:
            return None
        return _month(previous.first.year + (int(match["bare_month"]) < previous.first.month), match["bare_month"])
    if match["month_year"] or match["short_year"]:
        return _month(_year(match["month_year"] or match["short_year"]), match["whole_month"] or match["short_month"])
    return Days(date(int(match["whole_year"]), 1, 1), date(int(match["whole_year"]), 12, 31))


def _month(year: int, month: str) -> Days:
    first = date(year, int(month), 1)
    return Days(first, first + relativedelta(months=1, days=-1))


def _named_year(name: str, previous: Days | None) -> int | None:
    if name in _FROM_TODAY:
        return date.today().year + _FROM_TODAY[name]
    return previous.first.year + _FROM_PREVIOUS[name] if previous else None


def _year(written: str) -> int:
    year = int(written)
    return year if year > 99 else year + (2000 if year <= _LAST_SHORT_YEAR else 1900)
