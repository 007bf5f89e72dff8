"""Sums of won and percentages. Money is whole won and rates are `Decimal`."""

import re
from dataclasses import dataclass
from decimal import ROUND_DOWN, Decimal

_UNITS = {"억": 10**8, "만": 10**4, "천": 1000, "백": 100, "십": 10}
_SPELLED = dict(zip("일이삼사오육칠팔구", "123456789", strict=True))
_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,15})(?:\.\d{1,4})?"
_IN_DIGITS = rf"(?:{_NUMBER} ?(?:[천백십](?: ?만(?!기)| ?억)?|[만억]) ?){{1,6}}(?:{_NUMBER} ?원|원)?|{_NUMBER} ?원"
_DIGIT = "[일이삼사오육칠팔구]"
_IN_WORDS = rf"(?<![가-힣])(?:(?:{_DIGIT}?[천백십]){{1,3}}{_DIGIT}?[억만] ?원|{_DIGIT}[억만] ?원|{_DIGIT}?[천백]만)"
_AMOUNT = re.compile(
    rf"(?<![\d.])(?<!\d,)(?:{_IN_DIGITS})|{_IN_WORDS}|(?<![\d.,])\d{{1,3}}(?:,\d{{3}}){{2,4}}(?![\d,])"
)
_AFTER_EOK = re.compile(r"(?:\d,\d{3}|\d{4})(?![\d.\-/년])")
_RATIO = re.compile(r"(?<![\d.])(\d{1,4}(?:\.\d{1,4})?) ?(?:%|％|퍼센트|프로|퍼)")


@dataclass(frozen=True, slots=True)
class AmountMention:
    start: int
    end: int
    won: int


@dataclass(frozen=True, slots=True)
class RatioMention:
    start: int
    end: int
    ratio: Decimal  # 50% is 0.5


def find_amounts(text: str, *, spoken: bool = False) -> list[AmountMention]:
    """Sums in print end in 원. Planners (`spoken`) drop it, and drop 만 too: 3천 is 3천만원."""
    found = []
    for match in _AMOUNT.finditer(text):
        written, end = match[0].rstrip(), match.start() + len(match[0].rstrip())
        if not written.endswith("원"):
            if not spoken:
                continue
            if written.endswith("억") and (rest := _AFTER_EOK.match(text, match.end())):
                written, end = f"{written}{rest[0]}만", rest.end()
            elif written[-1] in "천백":
                written += "만"
        elif re.search(r"억 ?\d[천백] ?원$", written):
            written = written[:-1] + "만"
        found.append(AmountMention(match.start(), end, _value(written)))
    return found


def find_ratios(text: str) -> list[RatioMention]:
    return [RatioMention(match.start(), match.end(), Decimal(match[1]) / 100) for match in _RATIO.finditer(text)]


def whole_won(amount: Decimal) -> int:
    return int(amount.to_integral_value(ROUND_DOWN))


def write_won(won: int) -> str:
    """150000000 is 1억 5,000만원. A sum that is not a round number of 만 keeps its digits."""
    if won % 10**4 or not won:
        return f"{won:,}원"
    eok, man = divmod(won // 10**4, 10**4)
    return " ".join(part for part in (f"{eok:,}억" if eok else "", f"{man:,}만" if man else "") if part) + "원"


def write_ratio(ratio: Decimal) -> str:
    return f"{round(ratio * 100, 4).normalize():f}%"


def _value(written: str) -> int:
    digits = "".join(_SPELLED.get(letter, letter) for letter in written if letter not in ", 원")
    total = group = Decimal(0)
    for number, unit in re.findall(r"([\d.]*)([억만천백십]?)", digits):
        scale = _UNITS.get(unit, 1)
        if scale >= _UNITS["만"]:
            total, group = total + ((group + Decimal(number or 0)) or 1) * scale, Decimal(0)
        elif number or unit:
            group += Decimal(number or 1) * scale
    return whole_won(total + group)
