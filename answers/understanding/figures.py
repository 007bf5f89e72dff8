"""Figures of a question that no fact has taken, with what the words round them say they measure."""

import re
from dataclasses import dataclass
from decimal import Decimal

from answers.understanding.utterance import Utterance
from answers.understanding.words import words

FIGURE = re.compile(
    r"\d[\d,.]*[가-힣%A-Za-z]{0,2}"
    r"|(?<![가-힣])(?:[한두세석네넉몇] ?달|[일이삼사오몇반] ?년|며칠) ?(?:[전뒤후]|만에)"
)
_NUMBER = re.compile(r"(\d+(?:\.\d+)?) ?(층|바늘|점|%|프로|도|명|미터|(?i:k[gm]|m[gl]|ng|cc|m(?![a-z]))|시(?!간)|분)?")
_LENGTH = re.compile(r"(\d+)(주|일|개월|년)")
_LABEL = re.compile(r"([가-힣A-Za-z]{2,}?)(?: ?수치)?[이가은는]? ?$")
_NEEDS_A_LABEL = ("%", "프로", "점", None)
_OF_A_CONTRACT = re.compile(
    "가입|보험|특약|담보|금|비$|감액|지급|과실|장[해애]|일당|계약|나이|삭감|할증|부담|코드|등급|받"
)


@dataclass(frozen=True, slots=True)
class Measure:
    """A figure that is neither money, a count, an age nor the time since the contract."""

    written: str
    number: Decimal
    unit: str
    label: str  # 당화혈색소, 전치; empty when the unit says enough


def measures_in(said: Utterance) -> list[Measure]:
    unused = said.unused
    return [measure for figure in FIGURE.finditer(unused) if (measure := _measure(said, figure))]


def _measure(said: Utterance, figure: re.Match[str]) -> Measure | None:
    if length := _LENGTH.match(said.text, figure.start()):
        before, after = said.before(figure.start()), said.after(length.end())
        for word in words()["durations"].split():
            if word == "생후" and before.endswith(word):
                return Measure(figure[0], Decimal(length[1]), length[2], word)
            beside = re.search(f"{word}[은는을를만]?$", before) or re.match(
                f"(?:간|동안|만)?(?:일시적(?:으로)?)?[통반]?{word}", after
            )
            if beside and not re.match("[전후뒤째차]|만에|지[나난]", after):
                return Measure(figure[0], Decimal(length[1]), length[2], word)
        return None
    number = _NUMBER.match(said.text, figure.start())
    if number is None or (said.text[: figure.start()][-1:].isascii() and said.text[: figure.start()][-1:].isalpha()):
        return None
    if number[2] not in _NEEDS_A_LABEL:
        return Measure(figure[0], Decimal(number[1]), number[2], "")
    label = _LABEL.search(figure.string[: figure.start()])
    if not label or _OF_A_CONTRACT.search(label[1]) or not (number[2] or "수치" in label[0] or label[1].isupper()):
        return None
    if not number[2] and re.match("[,천백만억년개일주회번세살급종]", said.text[number.end() :]):
        return None
    return Measure(figure[0], Decimal(number[1]), (number[2] or "").replace("프로", "%"), label[1])
