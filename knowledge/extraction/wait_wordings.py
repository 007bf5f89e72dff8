"""The ways that a sentence says how long after the contract cover begins."""

import re
from dataclasses import dataclass

from knowledge.extraction.text import BRACKETED
from knowledge.extraction.windows import period_of
from policies.figures.periods import Period

_LENGTH = (
    r"(?:(?:부터|이후|(?<=일)후),?(?:\(?그날을?포함(?:하여)?\)?|기산하여)?|[을를]포함하여)"
    r"만?\(?(?P<count>\d*)\)?(?P<unit>일|년|개월)(?:\([^()]*\))?"
)
_PASSED = r"[이가]?(?:지난|경과(?:한|된|하는|되는)?)"
_DAY_AFTER = re.compile(rf"{_LENGTH}(?:{_PASSED}|[이가]?되는|[이가]?끝나는)(?:날|때|시점|후)?의?(?:그?다음날|익일)")
_NTH_DAY = re.compile(rf"{_LENGTH}(?<=1일)(?:째|이?되는날)(?!.{{0,5}}다음날)")  # 91일째
_ONCE_PASSED = re.compile(rf"{_LENGTH}{_PASSED}(?:이?후|(?:보험)?계약해당일|날|때|시점)(?!의?전|이전)")
_REFUSED_WITHIN = re.compile(
    rf"{_LENGTH}(?:이내|미만|이전|[이가]?(?:지나|경과하)기전).{{0,60}}(?:진단|발생|발병).{{0,50}}(?:(?:지급|보장|보상)(?:하|되)지(?:않|아니)|무효로)"
)
_FROM_CONTRACT = re.compile(
    rf"(?:계약일|첫날|청약일|가입일|보장개시일|책임개시일|보험료(?:를받은[날때]|납입일))\"?(?:{BRACKETED})*(?:또는부활(?:\(효력회복\))?일)?(?:로|으로)?$"
)
_SETS_THE_START = re.compile(r'개시일"?(?:은|:|이라함은|이란)|보장은|책임은')
LOOKS_LIKE_A_WAIT = re.compile(
    r"개시일[은는].{0,60}?(?:계약일|첫날).{0,20}?(?:\d{2,3}일|\d년|\d개월)|(?:면책|대기)기간.{0,60}?(?:\d0일|\d년|\d개월)"
)


@dataclass(frozen=True, slots=True)
class Wording:
    start: int
    end: int
    period: Period | None  # None when it is left blank
    from_contract: bool  # and not from an earlier diagnosis or a reinstatement


def stated_wait(sentence: str) -> Wording | None:
    """ "…90일이 지난 날의 다음 날", "…91일째 되는 날"; and "…1년이 지난 날" where that is said to be the start."""
    match = _DAY_AFTER.search(sentence) or _NTH_DAY.search(sentence)
    if not match and (start := _SETS_THE_START.search(sentence)):
        match = _ONCE_PASSED.search(sentence, start.end())
    return _wording(match)


def wait_in_trigger(trigger: str) -> Wording | None:
    """ "계약일부터 90일이 지난 후에 진단…". Years there are a term of the benefit, as with maturity."""
    match = _DAY_AFTER.search(trigger) or _NTH_DAY.search(trigger) or _ONCE_PASSED.search(trigger)
    found = _wording(match)
    return found if found and found.from_contract and match and (match["unit"] == "일" or "진단" in trigger) else None


def refusal_within(sentence: str) -> Wording | None:
    """ "계약일부터 90일 이내에 진단되면 지급하지 않습니다"."""
    match = _REFUSED_WITHIN.search(sentence)
    found = _wording(match) if match and not re.search("자살|고의|사기|알릴|청약|%", sentence) else None
    return found if found and found.from_contract else None


def _wording(match: re.Match[str] | None) -> Wording | None:
    if match is None:
        return None
    period = period_of(int(match["count"]) - (match.re is _NTH_DAY), match["unit"]) if match["count"] else None
    return Wording(match.start(), match.end(), period, bool(_FROM_CONTRACT.search(match.string[: match.start()])))
