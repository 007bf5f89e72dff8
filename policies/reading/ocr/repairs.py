"""Mending what OCR gets wrong in the same way every time. No digit of an amount or a period is changed."""

import re
from functools import cache
from pathlib import Path

import yaml

from policies.reading import patterns

_CODE = re.compile(r"(?<![A-Za-z\d])([A-Z€¢©])[cC]?([\dOo]{2})(\.\d)?(?![\dA-Za-z])")
_ONE_AS_LETTER = re.compile(r"(?<=\b[A-Z])l(?=\d\b)|(?<=\b[A-Z]\d)l\b")
_UNIT = r"[\d%]|,\d|\s?[일년월세회개만천억원조항호종급]"
# The Korean model has no Latin capitals: it prints a code's letter as a digit, a bracket or a jamo.
_MISREAD_CODE = re.compile(rf"(?<![\d제,.A-Z])([06<ㅇㄷ][02]?|[1|!]|\((?!\d\d\d)|\[2)(\d\d)(?!{_UNIT})")
_MAYBE_CODE = re.compile(rf"(?<![\d제,.])(?:[0-268<ㅇㄷ(\[|!][02]?)\d\d(?!{_UNIT})|[(]\.")
_HEADING = r"^(제\s?\d+\s?조(?:의\s?\d+)? ?)"
_SLIPS = [
    (re.compile(misread), meant)
    for misread, meant in (
        (r"(?<=\d)\.(?=\d{3}(?:[.,]\d{3})*\s?[만천]?원)", ","),  # won have no decimals
        (r"제[\]|!ㅣ]1?(?=\s?[조항호관])", "제1"),
        (r"(?<=[할될을]) [ㅜ주스^] (?=있|없)", " 수 "),
        (r"(?<=\S) 미 (?=\S)", " 및 "),
        (r"^66 (.+) 99 ?", r"“\1”"),
        (r"(?<=\() (?=“)|(?<=”) (?=(?:[의은는이가을를에로와과]|으로|이라)\b|\))", ""),
        (r"(?<= )_(?=[가-힣])", ""),
        (rf"{_HEADING}(?:\[(.*)】|【(.*)\])$", r"\1【\2\3】"),
    )
]
_HALF_READ_RANGE = re.compile(r"^[(<06ㅇ.]{1,2}(\d\d)(\s?[~\-]\s?([A-Z])\d\d)$")


@cache
def _misreadings() -> tuple[re.Pattern[str], dict[str, str]]:
    words = yaml.safe_load(Path(__file__).with_name("misreadings.yaml").read_text("utf-8"))
    right = {wrong: word for word, wrongs in words.items() for wrong in wrongs}
    return re.compile("|".join(right)), right


def repair_words(text: str) -> str:
    pattern, right = _misreadings()
    text = pattern.sub(lambda match: right[match[0]], text)
    for misread, meant in _SLIPS:
        text = misread.sub(meant, text)
    return text


def may_hold_codes(text: str) -> bool:
    return bool(_MAYBE_CODE.search(text)) or (bool(re.search(r"\d\d", text)) and not re.search("[가-힣%]", text))


def repair_codes(korean: str, latin: str) -> str:
    """The Korean model's line, with the letter of each KCD code taken from the Latin model's reading."""
    latin = _ONE_AS_LETTER.sub("1", latin)
    whole = _CODE.sub(_tidy_code, latin).strip(" |_.")
    if not re.search("[가-힣]{2}", korean) and patterns.CODES.fullmatch(whole):
        return whole

    def lettered(match: re.Match[str]) -> str:
        misread, digits = match.groups()
        letters = {letter.upper() for letter in re.findall(rf"([A-Zc]){digits}", latin)}
        if (
            not letters
            and misread[0] in "06<ㅇㄷ"
            and re.match(r"(?:\.\d)?\s?(?:\([가-힣]|[~\-])", korean[match.end() :])
        ):
            # Next to Hangul the Latin model often loses a code's last digit, but keeps its letter.
            letters = (
                {"C"} if misread == "<" else {letter.upper() for letter in re.findall(rf"([CcD]){digits[0]}", latin)}
            )
        if len(letters) != 1:
            return match[0]
        opened = misread == "(" and korean.count("(") <= korean.count(")")
        return "(" * opened + letters.pop() + digits

    return _HALF_READ_RANGE.sub(r"\3\1\2", _MISREAD_CODE.sub(lettered, korean))


def _tidy_code(match: re.Match[str]) -> str:
    letter = "C" if match[1] in "€¢©" else match[1]
    return letter + match[2].upper().replace("O", "0") + (match[3] or "")
