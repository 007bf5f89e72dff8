"""Time since the contract, in the ways that people say it: "8개월째", "두세 달 만에", "4년 전에 가입"."""

import re
from dataclasses import replace

from answers.understanding.timing import DECIDING, ROLE_WORDS, Elapsed, Moment, Role
from answers.understanding.utterance import Found, Utterance
from answers.understanding.words import words
from policies.figures.periods import Period, find_dates

_NATIVE: dict[str, int] = words()["native_numbers"]
_DAYS: dict[str, int] = words()["numbers_of_days"]
_SINO = dict(zip("일이삼사오육칠팔구십", range(1, 11), strict=True))
_LENGTH = (
    r"(?<![\d~])(?<!\d\.)(?:(?P<low>\d{1,2})~(?=\d)|(?P<low_word>한(?=두달)|두(?=세달)|서(?=너달)))?"
    r"(?:(?P<years>\d{1,2}|[일삼사오육칠팔구십])(?P<point_five>\.5)?년(?P<half>반)?(?:하고)?)?"
    rf"(?:(?P<months>\d{{1,3}}|[삼사오육칠팔구십](?=개월)|(?:{'|'.join(_NATIVE)})(?=달))(?:개월|달)(?P<half_month>반)?)?"
    rf"(?:(?P<weeks>\d{{1,2}})주일?|(?P<days>\d{{1,4}})일|(?P<half_year>반년)|(?P<day_word>{'|'.join(_DAYS)}))?"
)
_RELATION = (
    r"(?:[이가도은는을를]|쯤|정도|가량)?"
    r"(?:(?P<nearly>(?:되|채우|지나)기(?:하루|이틀|며칠|\d일|일주일|직|바로)전|(?:하루|며칠)앞두고|직전|다[돼되]어?가)"
    r"|(?P<under>안(?:에|이|돼|되|된|됐|지났|지나|지난)|이내|미만|내에|못[돼되된채]|(?:되|지나|채우)기전)"
    r"|(?P<ordinal>째|차)|(?P<past>넘|지나|지난|지남|지났|경과|이상|이후|된|됐|됨|되었|유지)|(?P<exact>만에|뒤|후|되는날))"
)
# "가입 14개월에", "가입 3년 위암": with no word for how it relates, that much time has passed.
_AFTER_JOINING = (
    rf"(?:(?<=가입)|(?<=가입후)|(?<=가입한지)|(?<=계약후)){_LENGTH}(?<=[년월달일반])"
    r"(?P<past>에|요|이요|이에요|입니다|인데|이고|쯤|(?=[,.]|$|[가-힣]{1,5}(?:암|종양)))"
    r"(?P<under>)(?P<ordinal>)(?P<nearly>)"
)
_AGO = rf"{_LENGTH}(?<=[가-힣])(?:쯤|정도)?전(?![이부까])(?:쯤|에)*"
_JOINED = r"(?:가입|계약)(?!금|자)|들[었은어]|든(?=고객|분|[가-힣]{0,6}보험)"
_LONG_AGO = r"작년|지난해|예전|옛날|과거|그때|당시"
_INSTALMENT = r"(?:납입|보험료)(\d{1,3})회차|(\d{1,3})회차?(?:까지)?(?:납입|납부)"
_OTHER_ORIGIN = re.compile("(?:퇴원|완치|수술|진단|부담보|보험료[를가]?)(?:후|하고|받고|받은지)?$")
_HALF_MONTH = 15  # days


def take_elapsed(said: Utterance) -> list[Moment]:
    return _take_lengths(said) or _take_time_ago(said) or _take_instalments(said) or _take_named_times(said)


def _take_lengths(said: Utterance) -> list[Moment]:
    moments: list[Moment] = []
    related = [found for found in said.find(_LENGTH + _RELATION) if _period(found.match)]
    plain = [each for each in said.find(_AFTER_JOINING) if not any(each.start == other.start for other in related)]
    lengths = sorted((*related, *plain), key=lambda each: each.start)
    for found in lengths:
        period = _period(found.match)
        after, before = said.after(found.end, 30), said.before(found.start, 40)
        goes_on = moments and found.match["ordinal"] and before.endswith("받고")  # 6개월째 진단받고 7개월째 수술
        if period is None or (_OTHER_ORIGIN.search(before) and not goes_on):
            continue  # counted from something other than the contract
        if not period.months and re.match("게?(?:계속|지속|연속|입원(?!비|일당|특약))", after):
            continue  # how long something lasted
        if re.match("(?:약을?)?(?:복용|드시|드셔|먹|앓|투병|피[우워])", after):
            continue  # how long a habit or an illness has lasted
        if found.match["day_word"] and not (
            period.months or re.search(f"(?:{_JOINED}|들고|부활)[가-힣]{{0,3}}$", before)
        ):
            continue  # "이틀 뒤 수술" counts from whatever was told last
        said.use(found.start, found.end)
        origin = re.findall(r"부활|갱신(?!형)|가입(?!금)|계약", before)
        since = {"부활": Role.REINSTATED, "갱신": Role.RENEWED}.get(origin[-1] if origin else "", Role.CONTRACT)
        following = next((each.start for each in lengths if each.start >= found.end), None)
        role, act = _what_happened(said.text[found.end : following].replace(" ", "")[:30], before, bool(moments))
        weight = 1 if re.match(DECIDING[Role.DIAGNOSED], act) else -1 if act == "발견" else 0
        elapsed = Elapsed(*_bounds(found.match), said.text[found.start : found.end], since)
        moments.append(Moment(found.start, role, elapsed, said.turn(found.start), weight, act))
    return moments


def _what_happened(after: str, before: str, is_later: bool) -> tuple[Role, str]:
    """The first event told after a time, unless it was named just before: "임플란트는 1년 지나서"."""
    roles = (Role.DIAGNOSED, Role.TREATED)
    for role in roles if is_later else ():
        if topic := re.search(f"({ROLE_WORDS[role]})[은는](?:가입|계약)?(?:후|하고)?$", before):
            return role, topic[1]
    hits = [(hit.start(), role, hit[0]) for role in roles if (hit := re.search(ROLE_WORDS[role], after))]
    return min(hits)[1:] if hits else (Role.DIAGNOSED, "")


def _take_time_ago(said: Utterance) -> list[Moment]:
    """A contract "4년 전에" is that much older than a recent diagnosis, give or take how loosely people count."""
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
    if days <= 0 or found.match["low"]:
        return []
    for each, _ in times:
        said.use(each.start, each.end)
    return [_diagnosed(said, found, Period(days=max(int(days - slack), 1)), Period(days=int(days + slack)))]


def _looseness(period: Period) -> int:
    """In days."""
    return 7 if not period.months else 183 if period.months % 12 == 0 else 20


def _take_instalments(said: Utterance) -> list[Moment]:
    """Premiums fall due at least a month apart, so their count gives the least time that has passed."""
    return [
        _diagnosed(said, found, Period(count - 1), None)
        for found in said.take(_INSTALMENT)
        if (count := int(found.match[1] or found.match[2]))
    ]


def _take_named_times(said: Utterance) -> list[Moment]:
    return [
        _diagnosed(said, found, Period(), Period(days=entry["within_days"]))
        for entry in words()["soon_after_joining"]
        for found in said.take(entry["said"])
        if not said.denied(found.end)
    ]


def _diagnosed(said: Utterance, found: Found, least: Period, under: Period | None) -> Moment:
    elapsed = Elapsed(least, under, said.text[found.start : found.end])
    return Moment(found.start, Role.DIAGNOSED, elapsed, said.turn(found.start))


def with_earlier_diagnosis(said: Utterance, moments: list[Moment], named_at: int) -> list[Moment]:
    """Sorts the times of a question that tells of two diagnoses, the first of which is named at `named_at`."""
    moments = list(moments)
    said.take(rf"{_LENGTH}(?<=[년월달])전에?")  # how long ago, which no rule here counts from
    for found in list(said.find(_LENGTH + _RELATION)):
        if _period(found.match):
            said.use(found.start, found.end)
            elapsed = Elapsed(*_bounds(found.match), said.text[found.start : found.end])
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


def _count(written: str | None) -> int:
    return 0 if not written else int(written) if written.isdigit() else (_NATIVE | _SINO | _DAYS)[written]


def _period(match: re.Match[str]) -> Period | None:
    months = _count(match["years"]) * 12 + _count(match["months"])
    months += 6 * any(match.group("half", "half_year", "point_five"))
    days = _count(match["days"]) + _count(match["day_word"]) + _count(match["weeks"]) * 7
    days += _HALF_MONTH * bool(match["half_month"])
    return Period(months, days) if months or days else None


def _bounds(match: re.Match[str]) -> tuple[Period, Period | None]:
    """From the lower figure of a range such as 2~3년 to its upper one."""
    period = _period(match) or Period()
    unit = Period(days=1) if period.days else Period(12 if period.months % 12 == 0 and not match["months"] else 1)
    least, under = _bounds_of(period, unit, match)
    if low := _count(match["low"] or match["low_word"]):
        step = 7 if match["weeks"] else unit.days
        least = _bounds_of(Period(low * unit.months, low * step), unit, match)[0]
    return least, under


def _bounds_of(period: Period, unit: Period, match: re.Match[str]) -> tuple[Period, Period]:
    """2년차 is the second year, and "2년 지나" the third."""
    if match["nearly"]:
        return Period(period.months, period.days - _HALF_MONTH), period
    if match["under"]:
        return Period(), period
    if match["ordinal"]:
        before = Period(period.months - unit.months, period.days - unit.days)
        # Some say 12개월째 for the twelfth month and some for after it, so that day is left open.
        return before, period if unit.months == 12 else Period(period.months, period.days + 1)
    if match["past"]:
        return period, Period(period.months + unit.months, period.days + unit.days * 30)
    return period, Period(period.months, period.days + 1)
