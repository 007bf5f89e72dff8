"""When the contract began and when things happened: dates, or time since the contract ("8개월째")."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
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


_ROLE_WORDS = {
    Role.REINSTATED: "부활|살렸|살린",
    Role.RENEWED: "갱신(?!형)",
    Role.BORN: "^생(?!식|검|긴|겼)|출생|생년월일",
    Role.CONTRACT: "가입(?!금|자|일당)|계약(?!자)|청약|초회|보험료|보험기간|첫날|시작|들었|넣었|^에 ?든",
    Role.DIAGNOSED: "진단(?!비|금|자금|특약|급여)|확진|확정|결과|판정|나왔|발견|발병|재발",
    Role.TREATED: (
        "수술(?!비|특약)|입원(?!비|일당|특약)|치료(?!비)|사망(?!보험)|자살|사고|시술|통원|항암|방사선|돌아가|발치|뽑"
    ),
}
# Cover starts with the first premium, and a diagnosis dates from its pathology report.
_DECIDING = {Role.CONTRACT: "보험료|초회", Role.DIAGNOSED: "결과|보고일|확정|확진"}
_COUNTS = {
    "열한": 11,
    "열두": 12,
    "한": 1,
    "두": 2,
    "세": 3,
    "석": 3,
    "네": 4,
    "넉": 4,
    "다섯": 5,
    "여섯": 6,
    "일곱": 7,
    "여덟": 8,
    "아홉": 9,
    "열": 10,
    "일": 1,
}
_SINO = dict(zip("일이삼사오육칠팔구십", range(1, 11), strict=True))
_LENGTH = (
    r"(?<!\d)(?<!\d\.)(?:(?P<years>\d{1,2}|[일삼사오육칠팔구십])(?P<point_five>\.5)?년(?P<half>반)?(?:하고)?)?"
    rf"(?:(?P<months>\d{{1,3}}(?=개월|달)|[삼사오육칠팔구십](?=개월)|(?:{'|'.join(_COUNTS)})(?=달))(?:개월|달))?"
    r"(?:(?P<weeks>\d{1,2})주일?|(?P<days>\d{1,4})일|(?P<half_year>반년)|(?P<fortnight>보름)|(?P<ten_days>열흘))?"
)
_RELATION = (
    r"(?:[이가도은는]|쯤|정도|가량)?(?:(?P<under>안(?:에|이|돼|되|된|됐|지났|지나|지난)|이내|미만|내에|못[돼되된]|(?:되|지나)기전)|(?P<ordinal>째|차)"
    r"|(?P<past>넘|지나|지난|지남|지났|경과|이상|이후|된|됐|되었|유지)|(?P<exact>만에|뒤|후|되는날))"
)
# "가입 14개월에", "가입한 지 2년요": with no word for how it relates, that much time has passed.
_AFTER_JOINING = (
    rf"(?:(?<=가입)|(?<=가입후)|(?<=가입한지)|(?<=계약후)){_LENGTH}(?<=[년월달일반])"
    r"(?P<past>에|요|이요|이에요|입니다|인데|이고|(?=[,.]|$)|(?<=년)(?![전만납갱안내이미\d]|하고\d)|(?<=개월)(?![전만안내이미동간]))(?P<under>)(?P<ordinal>)"
)
_AGO = rf"{_LENGTH}(?<=[년월달일반주름흘])(?:쯤|정도)?전(?![이부까])(?:쯤|에)*"
_JOINED = r"(?:가입|계약)(?!금|자)|들[었은어]|든(?=고객|분|[가-힣]{0,6}보험)"
_LONG_AGO = r"작년|지난해|예전|옛날|과거|그때|당시"
_WITHIN_WAIT = (
    r"(?:면책|대기)기간(?:안에|중에?|내에|이내에?|에(?!는|도|상관|관계))|(?:보장|책임)개시일?(?:전날|이?전)에"
)
_INSTALMENT = r"(?:납입|보험료)(\d{1,3})회차|(\d{1,3})회차?(?:까지)?(?:납입|납부)"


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
        weight = 0 if role is None else 2 if re.search(_DECIDING.get(role, "(?!)"), own_words) else 1
        opens = following and not any(moment.role is Role.CONTRACT for moment in moments)
        role = role or (Role.CONTRACT if opens else Role.DIAGNOSED)
        moments.append(Moment(mention.start, role, mention.days, said.turn(mention.start), weight))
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
    for role, words in _ROLE_WORDS.items():
        if re.search(rf"(?:{words})(?:\(효력회복\))?(?:보고|확정)?(?:일자?|날짜?)?[은는이가:]?$", label):
            return role, end
    clause = re.split(r"[.?/\n]\s", following)[0]
    found = [
        (match.start(), match.end(), role) for role, words in _ROLE_WORDS.items() if (match := re.search(words, clause))
    ]
    if found:
        _, word_end, role = min(found)
        return role, end + word_end
    earlier = [
        (match.start(), role)
        for role, words in _ROLE_WORDS.items()
        for match in re.finditer(words, re.split(r"[,./]", label)[-1])
    ]
    return (max(earlier)[1] if earlier else None), end


def take_elapsed(said: Utterance) -> list[Moment]:
    moments: list[Moment] = []
    for found in list(said.find(_LENGTH + _RELATION)) or list(said.find(_AFTER_JOINING)):
        match = found.match
        period = _period(match)
        after, before = said.after(found.end, 30), said.before(found.start, 40)
        goes_on = moments and match["ordinal"] and before.endswith("받고")  # 6개월째 진단받고 7개월째 수술
        if period is None or (
            re.search("(?:퇴원|완치|수술|진단|부담보|보험료[를가]?)(?:후|하고|받고|받은지)?$", before) and not goes_on
        ):
            continue  # counted from something other than the contract
        if not period.months and re.match("게?(?:계속|지속|연속|입원(?!비|일당|특약))", after):
            continue  # how long something lasted
        said.use(found.start, found.end)
        origin = re.findall(r"부활|갱신(?!형)|가입(?!금)|계약", before)
        since = {"부활": Role.REINSTATED, "갱신": Role.RENEWED}.get(origin[-1] if origin else "", Role.CONTRACT)
        roles = [
            (hit.start(), role)
            for role in (Role.DIAGNOSED, Role.TREATED)
            if (hit := re.search(_ROLE_WORDS[role], after))
        ]
        text = said.text[found.start : found.end]
        moments.append(
            Moment(
                found.start,
                min(roles)[1] if roles else Role.DIAGNOSED,
                Elapsed(*_bounds(match, period), text, since),
                said.turn(found.start),
            )
        )
    return moments or _take_time_ago(said) or _take_instalments(said) or _take_within_wait(said)


def _take_time_ago(said: Utterance) -> list[Moment]:
    """ "4년 전에 가입" is that long before a diagnosis that is recent, give or take how loosely people count."""
    times = [(found, period) for found in said.find(_AGO) if (period := _period(found.match))]
    joined = [
        (found, period)
        for found, period in times
        if re.match(rf"[^,.?]{{0,14}}?(?:{_JOINED})", re.split("진단|확진|수술", said.after(found.end))[0])
        or re.search("(?:가입|계약)[은는]$", said.before(found.start))
    ]
    if len(joined) != 1 or len(times) > 2 or find_dates(said.text) or re.search(_LONG_AGO, said.text):
        return []
    found, period = joined[0]
    since_event = [each for other, each in times if other is not found]
    days = period.nominal_days - sum(each.nominal_days for each in since_event)
    slack = sum(map(_looseness, (period, *since_event)))
    if days <= 0:
        return []
    for each, _ in times:
        said.use(each.start, each.end)
    least, under = Period(days=max(int(days - slack), 1)), Period(days=int(days + slack))
    elapsed = Elapsed(least, under, f"약 {period}" if not since_event else f"약 {Period(round(days / 30.4))}")
    return [Moment(found.start, Role.DIAGNOSED, elapsed, said.turn(found.start))]


def _take_within_wait(said: Utterance) -> list[Moment]:
    """Sooner than any wait can end."""
    return [
        Moment(found.start, Role.DIAGNOSED, Elapsed(Period(), Period(days=1), "면책기간 중"), said.turn(found.start))
        for found in said.take(_WITHIN_WAIT)
        if not said.denied(found.end)
    ]


def _looseness(period: Period) -> int:
    """In days."""
    return 7 if not period.months else 183 if period.months % 12 == 0 else 20


def _take_instalments(said: Utterance) -> list[Moment]:
    """Premiums fall due at least a month apart, so their count gives the least time that has passed."""
    return [
        Moment(found.start, Role.DIAGNOSED, Elapsed(Period(count - 1), None, f"{count}회차"), said.turn(found.start))
        for found in said.take(_INSTALMENT)
        if (count := int(found.match[1] or found.match[2]))
    ]


def with_earlier_diagnosis(said: Utterance, moments: list[Moment], named_at: int) -> list[Moment]:
    """Sorts the times of a question that tells of two diagnoses, the first of which is named at `named_at`."""
    moments = list(moments)
    said.take(rf"{_LENGTH}(?<=[년월달])전에?")  # how long ago, which no rule here counts from
    for found in said.take(_LENGTH + _RELATION):
        if period := _period(found.match):
            elapsed = Elapsed(*_bounds(found.match, period), said.text[found.start : found.end])
            moments.append(Moment(found.start, Role.DIAGNOSED, elapsed, said.turn(found.start)))
    events = sorted(
        (each for each in moments if each.role in (Role.DIAGNOSED, Role.TREATED)), key=lambda each: each.position
    )
    if not events:
        return moments
    *before, last = events
    others = [each for each in moments if each not in events]
    if last.position < named_at and not before:
        return [*others, replace(last, role=Role.EARLIER)]
    if isinstance(last.when, Elapsed) and not re.search(
        "가입(?!금)|계약|갱신|부활", said.text[named_at : last.position][-14:]
    ):
        last = replace(last, when=replace(last.when, since=Role.EARLIER))
    return [*others, *(replace(each, role=Role.EARLIER) for each in before[-1:]), last]


def _period(match: re.Match[str]) -> Period | None:
    def count(name: str) -> int:
        written = match[name] or "0"
        return int(written) if written.isdigit() else (_COUNTS | _SINO)[written]

    months = count("years") * 12 + count("months") + 6 * any(match.group("half", "half_year", "point_five"))
    days = count("days") + count("weeks") * 7 + (15 if match["fortnight"] else 10 if match["ten_days"] else 0)
    return Period(months, days) if months or days else None


def _bounds(match: re.Match[str], period: Period) -> tuple[Period, Period | None]:
    """2년차 is the second year, and "2년 지나" the third."""
    unit = Period(days=1) if period.days else Period(12 if period.months % 12 == 0 and not match["months"] else 1)
    if match["under"]:
        return Period(), period
    if match["ordinal"]:
        before = Period(period.months - unit.months, period.days - unit.days)
        # Some say 12개월째 for the twelfth month and some for after it, so that day is left open.
        return before, period if unit.months == 12 else Period(period.months, period.days + 1)
    if match["past"]:
        return period, Period(period.months + unit.months, period.days + unit.days * 30)
    return period, Period(period.months, period.days + 1)
