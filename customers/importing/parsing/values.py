"""One cell to one value. A cell that can be read in two ways is refused with the way to fix it."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from dateutil.relativedelta import relativedelta

from customers.importing.parsing.words import meaning, squeeze, words
from policies.figures.money import find_amounts, write_won
from policies.figures.periods import insurance_age

UNITS = {"원": 1, "천원": 10**3, "만원": 10**4, "십만원": 10**5, "백만원": 10**6, "천만원": 10**7, "억원": 10**8}
DATE_ORDERS = ("ymd", "mdy", "dmy")
_EXCEL_EPOCH = date(1899, 12, 30)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(r"[ t]+(?:오[전후] ?)?\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m| ?\+09:?00)?$")
_WEEKDAY = re.compile(r" ?(?:\([월화수목금토일]\)|[월화수목금토일]요일)$")
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,3}(?:['’]\d{3})+|\d{1,15}(?:\.\d{1,6})?")


class Unreadable(ValueError):
    """Its message says how to write the value instead."""


class Ambiguous(Unreadable):
    """An option on the form settles it."""


@dataclass(frozen=True, slots=True)
class Term:
    """How long something lasts. With nothing set, it lasts for life."""

    starts_on: date | None = None
    ends_on: date | None = None
    years: int | None = None
    age: int | None = None
    renewing: bool = False

    def end(self, start: date | None, born: date | None) -> date | None:
        if self.ends_on or (self.years is None and self.age is None):
            return self.ends_on
        if start is None or (self.age is not None and born is None):
            raise Unreadable("계약일이나 생년월일이 없어 날짜를 계산하지 못했습니다.")
        years = self.age - insurance_age(born, start) if self.age is not None and born else self.years or 0
        return start + relativedelta(years=years)


def quoted(text: str) -> str:
    """For a message. The end of what may be a 주민등록번호 is never repeated."""
    shown = re.sub(r"(\d{6}\s?[-–]?\s?\d)\d{5,}", r"\1******", " ".join(text.split()))
    return f"‘{shown[:30]}{'…' * (len(shown) > 30)}’"


def bare_number(text: str) -> Decimal | None:
    written = squeeze(text).lstrip("'")
    # 4.1500E+04 has all its digits; 4.2E+04 may have been rounded.
    if (short := re.fullmatch(r"\d\.(\d{1,20})e\+?(\d\d?)", written)) and len(short[1]) >= int(short[2]):
        return Decimal(written)
    if re.fullmatch(r"\d{1,3}(?:\.\d{3}){2,4}", written):
        written = written.replace(".", "")
    return Decimal(re.sub(r"[,'’]", "", written)) if _GROUPED.fullmatch(written) else None


def read_won(text: str, unit: int | None, *, plain_from: int | None, most: int) -> int:
    """`unit` is what the header says. Without one, a bare number is won only from `plain_from` upwards."""
    written = re.sub(r"^(?:금|월|매월|1?일당?(?=\d))|(?:정|한도|/월|/일)$", "", squeeze(text).lstrip("'"))
    written = re.sub(r"^(?:[₩\\]|krw)(.*?)원?$|^(.*)(?:krw|₩)$", r"\1\2원", written)
    if re.fullmatch(r"\d{1,3}[.]\d{3}원?", written):
        raise Unreadable("점이 소수점인지 자릿점인지 알 수 없습니다. 자릿점은 쉼표로 적어 주세요.")
    number = bare_number(written.removesuffix("원"))
    if number is None:
        won = Decimal(_spelled(written, unit))
    elif written.endswith("원") or not number:
        won = number
    elif unit is None and (plain_from is None or number < plain_from):
        raise Ambiguous(
            "원인지 만원인지 알 수 없습니다. 칸에 ‘3,000만원’처럼 단위를 붙이거나, "
            "머리글에 ‘(만원)’처럼 적거나, 아래에서 단위를 골라 주세요."
        )
    else:
        won = number * (unit or 1)
    if won > most:
        raise Unreadable(f"{write_won(int(won))}으로 읽히는데 너무 큽니다. 머리글의 단위와 맞는지 확인해 주세요.")
    if won != int(won):
        raise Unreadable("원 단위 아래의 소수가 있습니다. 단위를 확인하고 ‘52,000원’처럼 적어 주세요.")
    return int(won)


def _spelled(written: str, unit: int | None) -> int:
    if re.fullmatch(r"[\d.,]+[천백]", written) and unit != UNITS["만원"]:
        raise Unreadable(f"{written}원인지 {written}만원인지 알 수 없습니다. 끝까지 적어 주세요.")
    for attempt in (written, f"{written}원"):
        amounts = find_amounts(attempt, spoken=True)
        # 1억5000 is said for 1억 5,000만원; 1억5 and 1억500 could be either.
        whole = len(amounts) == 1 and (amounts[0].start, amounts[0].end) == (0, len(attempt))
        if whole and not re.search(r"억\d{1,3}$|만.*[만억]|만\d[천백]$", written):
            return amounts[0].won
    raise Unreadable("금액으로 읽을 수 없습니다. ‘3,000만원’이나 ‘30,000,000’처럼 원화 금액 하나만 적어 주세요.")


def read_date(text: str, earliest: date, latest: date, order: str = "") -> date:
    """Every reading of the text is tried; exactly one must fall between the two days."""
    written = unicodedata.normalize("NFKC", text).lower().strip("' ")
    written = _WEEKDAY.sub("", _TIME.sub("", written))
    days = set()
    for year, month, day in _readings(written, order):
        for century in (0,) if len(year) == 4 else (1900, 2000):
            with suppress(ValueError):
                days.add(date(century + int(year), int(month), int(day)))
    if serial := re.fullmatch(r"(\d{5})(?:\.\d+)?", written):
        days.add(_EXCEL_EPOCH + timedelta(int(serial[1])))
    possible = sorted(day for day in days if earliest <= day <= latest)
    if len(possible) > 1:
        either = " 또는 ".join(day.isoformat() for day in possible)
        if serial:
            raise Unreadable(f"{either}로 읽힙니다. 칸의 서식을 ‘날짜’로 바꾸거나 ‘2024-03-15’처럼 적어 주세요.")
        raise Ambiguous(f"{either}로 읽힙니다. ‘2024-03-15’처럼 적거나 아래에서 날짜 순서를 골라 주세요.")
    if days and not possible:
        raise Unreadable(f"{earliest.isoformat()}부터 {latest.isoformat()} 사이의 날짜여야 합니다.")
    if not days:
        raise Unreadable("날짜로 읽을 수 없습니다. ‘2024-03-15’처럼 달력에 있는 연, 월, 일을 모두 적어 주세요.")
    return possible[0]


def _readings(written: str, order: str) -> list[tuple[str, str, str]]:
    if packed := re.fullmatch(r"(\d{4}|\d\d?)(\d\d)(\d\d)", written):  # a spreadsheet drops the 0 of 050301
        return [(packed[1], packed[2], packed[3])]
    if korean := re.fullmatch(r"(\d{4}|\d\d) ?년 ?(\d\d?) ?월 ?(\d\d?) ?일?", written):
        return [(korean[1], korean[2], korean[3])]
    parts = re.split(r"[-‐–./, ]+", written.rstrip("."))
    if len(parts) != 3:
        return []
    named = next((part for part in parts if part[:3] in _MONTHS), None)
    orders = [each for each in DATE_ORDERS if named is None or parts[each.index("m")] == named]
    readings = {}
    for each in orders:
        year, month, day = (parts[each.index(letter)] for letter in "ymd")
        month = str(_MONTHS.index(month[:3]) + 1) if month == named else month
        if re.fullmatch(r"(?:\d\d){1,2} \d\d? \d\d?", f"{year} {month} {day}"):
            readings[each] = (year, month, day)
    return [readings[order]] if order in readings else list(readings.values())


def read_past_date(text: str, today: date, order: str = "", *, days_ahead: int = 0) -> date:
    oldest = date(1900, 1, 1) if re.search(r"(?<!\d)19\d\d(?:\D|\d{4}|$)", text) else today - relativedelta(years=99)
    return read_date(text, oldest, today + timedelta(days_ahead), order)


def read_term(text: str, order: str = "", *, paying: bool = False) -> Term:
    """A last day, two days joined by ~, 20년, 100세 or 종신. From ‘20년납 100세만기’ the part that is asked for."""
    written = squeeze(text)
    lengths = re.findall(r"(?<!\d)(\d{1,3})(년|세)(?!\d+월)(납|갱신)?", written)
    lengths = [each for each in lengths if (each[2] == "납") == paying] or (lengths if paying else [])
    first, tilde, last = re.sub(r"\([^()]{2,}\)", "", text).replace("부터", "~").replace("∼", "~").rpartition("~")
    start = read_date(first.strip(), date(1950, 1, 1), date(2049, 12, 31), order) if tilde else None
    if re.search(r"종신|평생|9999", written) and not (paying and lengths):
        return Term(start)
    if paying and re.search(r"전기납|일시납", written):
        return Term(years=0) if "일시납" in written else Term()
    if lengths and not tilde:
        if len(lengths) > 1 and lengths[0][2] != "갱신":
            raise Unreadable("기간이 둘 적혀 있습니다. ‘20년납 100세만기’처럼 어느 기간인지 적어 주세요.")
        count, measure, _ = lengths[0]
        if int(count) <= 120:
            return Term(age=int(count)) if measure == "세" else Term(years=int(count), renewing="갱신" in written)
    if re.fullmatch(r"\d{1,4}", written):
        raise Unreadable("햇수인지 나이인지 알 수 없습니다. ‘20년’, ‘100세’, ‘2044-03-15’처럼 적어 주세요.")
    earliest = date(1950 if re.search(r"19\d\d", last) else 2000, 1, 1)
    return Term(start, read_date(last.removesuffix("까지").strip(), earliest, date(2200, 12, 31), order))


def read_resident_number(text: str) -> tuple[date, str]:
    """The birth date and sex are all that is taken from it."""
    found = re.fullmatch(r"'?(\d\d)(\d\d)(\d\d)[-–]?([1-8])(?:[\d*x●]{6}|[*x●]*)", squeeze(text))
    with suppress(ValueError):
        if found:
            century = 1900 if found[4] in "1256" else 2000
            return date(century + int(found[1]), int(found[2]), int(found[3])), ("female", "male")[int(found[4]) % 2]
    raise Unreadable("생년월일을 알아낼 수 없습니다. 이 열을 지우고 ‘생년월일’과 ‘성별’ 열에 적어 주세요.")


def read_word(kind: str, text: str) -> Any:
    found = meaning(kind, text)
    if found is None:
        known = ", ".join(written[0] for written in words()[kind].values())
        raise Unreadable(f"알 수 없는 값입니다. {known} 가운데 하나로 적어 주세요.")
    return found


def read_phone(text: str) -> str:
    """A spreadsheet takes 01012345678 for a number and drops its 0."""
    if re.search(r"\de\+?\d", text, re.IGNORECASE):
        raise Unreadable("엑셀이 번호를 줄여 버렸습니다. 칸의 서식을 ‘텍스트’로 바꾸고 다시 적어 주세요.")
    return f"0{text}" if re.fullmatch(r"10\d{8}", text) else text.lstrip("'")


def monthly(won: int | None, months: int | None) -> int | None:
    """A single payment has no monthly premium."""
    return round(won / months) if won is not None and months else None
