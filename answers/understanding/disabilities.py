"""The disabilities that a question lists, each with its rate and its part of the body."""

import re
from dataclasses import dataclass
from decimal import Decimal

from answers.understanding.utterance import Utterance
from answers.understanding.words import words

_PERCENT = r"(?<![\d.~\-])(\d{1,3}(?:\.\d)?)(?:%|프로|퍼센트)(?!이상|미만)"
_LABEL = re.compile(r"(?:장해|장애|지급)(?:지급)?[률율]?[이가은는]?(?:합산|합계|총|합쳐서?|합해서?)?\(?$")
_TOTAL = re.compile("(?:합산|합계|총|합쳐|합해|합하면)[가-힣]{0,7}$")
_LASTING = (
    r"(\d{1,2})년(?:짜리|간)?한시적?(?:장[해애])?|한시적?(?:장[해애])?[은는로가]?\(?(\d{1,2})년|한시(?:적|장[해애])"
)
# The 50 of "운동범위 50% 제한" is a finding, from which the table gives quite another rate.
_OF_SOMETHING_ELSE = re.compile(
    "범위|압박[률율]|기여|관여|각도|제한|손실|감소|저하|과실|기능|근력|막[혀혔힌]|밖에|정도만|눌"
)
_SIDES = {"왼": "왼쪽", "좌": "왼쪽", "오른": "오른쪽", "우측": "오른쪽"}
_PAIRED = ("팔", "다리")  # the table counts left and right as two parts


@dataclass(frozen=True, slots=True)
class Disability:
    rate: Decimal
    part: str = ""  # one of the thirteen of the table of disabilities
    side: str = ""

    def is_apart_from(self, other: "Disability") -> bool:
        sided = self.part in _PAIRED and len({self.side, other.side} - {""}) == 2
        return bool(self.part and other.part) and (self.part != other.part or sided)


def take_disabilities(said: Utterance) -> list[Disability]:
    """A follow-up replaces the rates before it, and a stated total replaces its parts."""
    in_question = re.search("장해|장애|[질상]후장", said.text)
    taken: list[tuple[int, bool, Disability]] = []
    floor = 0
    for found in list(said.find(_PERCENT)):
        before = re.split(r"[_\n]|\. ", said.unused[floor : found.start])[-1][-20:]
        floor = found.end
        label = said.before(found.start)
        measured = _OF_SOMETHING_ELSE.search(before) or _OF_SOMETHING_ELSE.match(said.after(found.end))
        part = _part_in(before) if in_question and not measured else ""
        if part or _LABEL.search(label) or re.match("(?:후유|영구|한시)*장[해애]", said.after(found.end)):
            said.use(found.start, found.end)
            side = next((name for word, name in _SIDES.items() if word in before), "")
            disability = Disability(Decimal(found.match[1]), part, side)
            taken.append((said.turn(found.start), bool(_TOTAL.search(label)), disability))
    if taken:
        said.take("(?:영구|약간의?|뚜렷한|심한)|실명|기형")
    latest = [(total, each) for turn, total, each in taken if turn == taken[-1][0]]
    told = [each for total, each in latest if total] or [each for _, each in latest]
    # A rate that is said again without its part is the same disability.
    return [each for at, each in enumerate(told) if each.part or all(each.rate != seen.rate for seen in told[:at])]


def take_years_lasting(said: Utterance) -> int | None:
    """Of a disability that is not permanent (한시장해); 0 when the years are not given."""
    found = [each for each in said.take(_LASTING) if not said.denied(each.end)] if "장해" in said.text else []
    return max((int(each.match[1] or each.match[2] or 0) for each in found), default=None)


def _part_in(text: str) -> str:
    named = [
        (match.end(), len(match[0]), part)
        for part, pattern in words()["disabled_parts"].items()
        for match in re.finditer(pattern, text)
    ]
    return max(named)[2] if named else ""
