"""When the contract began and when things happened, and the dates that say so."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import zip_longest

from answers.understanding.utterance import Utterance
from policies.figures.periods import Days, Period, find_dates


class Role(StrEnum):
    CONTRACT = "contract"
    REINSTATED = "reinstated"
    RENEWED = "renewed"
    BORN = "born"
    EARLIER = "earlier"  # a diagnosis before the one that is claimed for
    DIAGNOSED = "diagnosed"
    TREATED = "treated"  # also an accident or a death


@dataclass(frozen=True, slots=True)
class Elapsed:
    """Time since the contract, as exactly as it was given: at least `least` and less than `under`."""

    least: Period
    under: Period | None
    text: str
    since: Role = Role.CONTRACT


@dataclass(frozen=True, slots=True)
class Moment:
    position: int
    role: Role
    when: Days | Elapsed
    turn: int = 0  # which question of a follow-up chain gave it
    weight: int = 0  # of several dates for one role, the heaviest counts
    act: str = ""  # the word for what happened then


ROLE_WORDS = {
    Role.REINSTATED: "부활|살렸|살린",
    Role.RENEWED: "갱신(?!형)",
    Role.BORN: "^생(?!식|검|긴|겼)|출생|생년월일",
    Role.CONTRACT: "가입(?!금|자|일당)|계약(?!자)|청약|초회|보험료|보험기간|첫날|시작|들었|넣었|^에 ?든",
    Role.DIAGNOSED: "진단(?!비|금|자금|특약|급여)|확진|확정|결과|판정|나왔|발견|발병|재발",
    Role.TREATED: (
        "수술(?!비|특약)|입원(?!비|일당|특약)|치료(?!비)|사망(?!보험)|자살|사고|시술|통원|항암|방사선|돌아가|발치|뽑"
        "|발거|임플란트|크라운|레진|브릿지|틀니"
    ),
}
# Cover starts with the first premium, and a diagnosis dates from its pathology report.
DECIDING = {Role.CONTRACT: "보험료|초회", Role.DIAGNOSED: "결과|보고일|확정|확진"}


def take_dates(said: Utterance) -> tuple[list[Moment], list[str]]:
    """The dates in the order said, and those that could not be read."""
    moments: list[Moment] = []
    unreadable: list[str] = []
    dates = find_dates(said.unused)
    claimed = 0
    for mention, following in zip_longest(dates, dates[1:]):
        said.use(mention.start, mention.end)
        if mention.days is None:
            unreadable.append(said.text[mention.start : mention.end])
            continue
        before, after = (
            said.unused[claimed : mention.start],
            said.unused[mention.end : following.start if following else None],
        )
        if following and re.search(r", ?[가-힣]+ ?$", after):
            after = after.rpartition(",")[0]  # the word after the comma labels the next date
        role, claimed = _role(before, after, mention.end)
        own_words = re.split("[,/]", before)[-1] + re.split("[,/]", after)[0]
        weight = 0 if role is None else 2 if re.search(DECIDING.get(role, "(?!)"), own_words) else 1
        opens = following and not any(moment.role is Role.CONTRACT for moment in moments)
        role = role or (Role.CONTRACT if opens else Role.DIAGNOSED)
        act = re.search(ROLE_WORDS[role], own_words)
        moments.append(
            Moment(mention.start, role, mention.days, said.turn(mention.start), weight, act[0] if act else "")
        )
    return moments, unreadable


def is_contradictory(moments: Sequence[Moment]) -> bool:
    """Two dates of equal standing for the contract or the diagnosis, or something that precedes the contract."""
    latest: dict[Role, Days] = {}
    for role in (Role.CONTRACT, Role.DIAGNOSED, Role.TREATED):
        dated = [
            (each.turn, each.weight, each.when) for each in moments if each.role is role and isinstance(each.when, Days)
        ]
        top = {when for turn, weight, when in dated if (turn, weight) == max(each[:2] for each in dated)}
        if len(top) > 1 and role is not Role.TREATED:
            return True
        latest |= dict.fromkeys([role], min(top, key=lambda days: days.first)) if top else {}
    contract = latest.get(Role.CONTRACT)
    return contract is not None and any(days.last < contract.first for days in latest.values())


def _role(before: str, following: str, end: int) -> tuple[Role | None, int]:
    """A label just before the date wins, unless an earlier date has claimed it; then the first word after it."""
    label = before.replace(" ", "")
    for role, words in ROLE_WORDS.items():
        if re.search(rf"(?:{words})(?:\(효력회복\))?(?:보고|확정)?(?:일자?|날짜?)?[은는이가:]?$", label):
            return role, end
    clause = re.split(r"[.?/\n]\s", following)[0]
    found = [
        (match.start(), match.end(), role) for role, words in ROLE_WORDS.items() if (match := re.search(words, clause))
    ]
    if found:
        _, word_end, role = min(found)
        return role, end + word_end
    earlier = [
        (match.start(), role)
        for role, words in ROLE_WORDS.items()
        for match in re.finditer(words, re.split(r"[,./]", label)[-1])
    ]
    return (max(earlier)[1] if earlier else None), end
