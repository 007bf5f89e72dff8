"""The conditions that a trigger sentence or a table heading sets, other than diseases and time."""

import re
from decimal import Decimal

from knowledge.extraction.text import BRACKETED
from knowledge.rules.conditions import Condition, Fact
from knowledge.vocabulary import hospitals, procedures, rooms

FIRST_CONTRACT = Condition(Fact.RENEWED, "최초계약", values=("최초",))
RENEWED_CONTRACT = Condition(Fact.RENEWED, "갱신계약", values=("갱신",))
_JUST_OVER = Decimal("0.0001")  # turns "이하" into an exclusive bound
_BOUND = r"\d+(?:\.\d+)?{unit}(?:이상|미만|이하|초과)(?:[~,]|이고)?"
# The words that introduce a quantity, its unit, how it is shown, and what one unit is worth.
_QUANTITIES = {
    Fact.DISABILITY_RATE: (
        "(?:장해)?지급률[^%]{0,24}?|(?=\\d+%이상(?:\\d+%(?:이하|미만))?[가-힣]{0,4}장해)",
        "%",
        "장해지급률",
        1,
    ),
    Fact.BIRTH_WEIGHT: ("체중[이가]?", "[kK]g", "출생 체중", 1),
    Fact.CARER_HOURS: ("사용시간이?(?:1일당)?", "시간", "하루 간병 시간", 1),
    Fact.CARER_DAILY_COST: ("사용금액이?(?:1일당)?", "만원", "하루 간병비", 10_000),
    Fact.CDR: ("CDR[^점]{0,70}?", "점", "CDR", 1),
}
_HOSPITALS_LEFT_OUT = re.compile(
    '요양(?:[,/·"]|및|또는|과|병원|정신|한방|한의원)*(?<=[원"])(?:에의?|에서의)?(?:입원)?[을은]?(?:제외|이외)'
)
_EXCEPTION = re.compile(r"\([^()]*(?:제외|않|아니)[^()]*\)")
LATER_TIMES = re.compile(r"(?:2회|두번째)(?:째|차)?(?:수술)?(?:이후|부터)")
_AGE = re.compile(
    r"(?<![\d.])(?P<years>\d{1,3})세(?!대|만기|부)(?P<day>(?:[가이]?되는(?:해의)?)?(?:보험|연)?계약해당일|[가이]?되[는기]날?)?의?"
    r"(?:(?P<under>미만|전일|전날|이전|전에|전까지)|(?P<up_to>이하|까지)|(?P<from>이상|이후|부터)|(?P<over>[을를]?초과))?"
)


def quantities_in(text: str) -> list[Condition]:
    found = []
    for fact, (lead, unit, name, scale) in _QUANTITIES.items():
        if match := re.search(rf"(?:{lead})(?<![\d.])((?:{_BOUND.format(unit=unit)})+)", text):
            low = high = None
            for number, side in re.findall(rf"([\d.]+){unit}(..)", match[1]):
                value = Decimal(number) * scale + (_JUST_OVER if side in ("이하", "초과") else 0)
                low, high = (value, high) if side in ("이상", "초과") else (low, value)
            shown = re.sub("(이상|미만|이하|초과)[~,]?", r" \1 ", match[1]).strip()
            found.append(Condition(fact, f"{name} {shown}", low=low, high=high))
    found += ages_in(text)
    if stay := re.search(r"(\d+)일이상(?:을)?(?:계속(?:하여)?)?(?:입원|사용)", text):
        found.append(Condition(Fact.STAY_DAYS, f"입원 {stay[1]}일 이상", low=Decimal(stay[1])))
    if re.search("부상|장해", text):
        found += grades_in(text) or grades_in("1~14급" if "부상등급을받" in text else "")
    if "장기요양" in text and (grades := care_grades(text)):
        found.append(Condition(Fact.CARE_GRADE, f"장기요양 {'·'.join(grades)}등급", values=grades))
    return found


def ages_in(text: str, *, loosely: bool = False) -> list[Condition]:
    """`loosely`: also an age whose side is not understood, as a condition that holds at any age."""
    low = high = None
    for age in _AGE.finditer(text):
        years = Decimal(age["years"])
        if age["under"] or age["up_to"]:
            high = years + bool(age["up_to"] and not age["day"])
        elif age["from"] or age["over"]:
            low = years + bool(age["over"])
        elif loosely:
            return [Condition(Fact.AGE, "나이")]
    bounds = [f"{low}세 이상" if low else "", f"{high}세 미만" if high else ""]
    return [Condition(Fact.AGE, " ".join(["나이", *filter(None, bounds)]), low=low, high=high)] if low or high else []


def grades_in(text: str) -> list[Condition]:
    """1급, 8-14급, 제2급 내지 제6급: from the gravest that is named to the lightest."""
    grades = [
        int(each)
        for pair in re.findall(r"(?<![\d.])(?:(\d{1,2})[~\-])?(\d{1,2})급(?!여)", text)
        for each in pair
        if each
    ]
    if not grades or re.search("급(?:외|이외|을제외)", text):
        return []
    low, high = (1 if "급이상" in text else min(grades)), max(grades)
    shown = f"{low}급" if low == high else f"{low}~{high}급"
    return [Condition(Fact.GRADE, shown, low=Decimal(low), high=Decimal(high + 1))]


def stay_in(heading: str) -> list[Condition]:
    """A column of a table that pays by the length of a stay: "4일~9일", "20일 이상"."""
    days = re.fullmatch(r"(?:입원(?:기간|일수)?)?(\d{1,3})(?:일?[~\-](\d{1,3})일|일이상)", heading)
    if days is None:
        return []
    shown, high = (f"{days[1]}~{days[2]}일", Decimal(days[2]) + 1) if days[2] else (f"{days[1]}일 이상", None)
    return [Condition(Fact.STAY_DAYS, f"입원 {shown}", low=Decimal(days[1]), high=high)]


def care_grades(text: str) -> tuple[str, ...]:
    grades = set(re.findall(r"(\d|인지지원)등급", text)) | set(re.findall(r"(\d)[,·](?=[\d,·]+등급)", text))
    for first, last in re.findall(r"(\d)(?:등급)?(?:[~\-]|내지)(\d|인지지원)등급", text):
        grades |= {str(grade) for grade in range(int(first), int(last) + 1 if last.isdigit() else 6)}
    return tuple(sorted(grades))


def contract_kind_in(text: str) -> list[Condition]:
    first, renewed = re.search("최초의?계약", text), re.search("갱신(?:된|후)?계약", text)
    return [] if bool(first) == bool(renewed) else [FIRST_CONTRACT if first else RENEWED_CONTRACT]


def cause_in(text: str) -> list[Condition]:
    text = re.sub(r"\([^()]*제외[^()]*\)", "", text)
    injury = re.search(r"상해|재해(?!이외|외의)|교통사고|사고로", text)
    illness = re.search(r"질병|(?<!교통)재해(?:이외|외의)", text)
    if bool(injury) == bool(illness):
        return []
    if re.search('교통(?:재해|상해)"?(?:이외|외의|를제외)', text):
        return [
            Condition(Fact.CAUSE, "상해(재해)", values=("상해",)),
            Condition(Fact.CAUSE, "교통사고 이외", values=("교통",), negated=True),
        ]
    if injury and re.search("교통(?:상해|재해|사고)|자동차사고", text):
        return [Condition(Fact.CAUSE, "교통사고", values=("교통",))]
    return [Condition(Fact.CAUSE, "상해(재해)" if injury else "질병", values=("상해" if injury else "질병",))]


def hospital_in(text: str) -> list[Condition]:
    if left_out := _HOSPITALS_LEFT_OUT.search(text):
        kinds = tuple(f"{each}병원" for each in ("요양", "정신", "한방") if each in left_out[0])
        return [Condition(Fact.HOSPITAL, f"{'·'.join(kinds)}이 아닌 병원", values=kinds, negated=True)]
    names = tuple(dict.fromkeys(mention.name for mention in hospitals().find(_EXCEPTION.sub("", text))))
    if not names or {"의원", "한방병원"}.intersection(names):
        return []
    if re.search(r'병원"?(?:이외|외의?$|[이가]아닌)', text):
        return [Condition(Fact.HOSPITAL, f"{'·'.join(names)}이 아닌 병원", values=names, negated=True)]
    return [Condition(Fact.HOSPITAL, " 또는 ".join(names), values=names)]


def room_in(text: str, details: str) -> list[Condition]:
    """A suite counts as a single room only where a sentence of `details` speaks of it."""
    names = tuple(dict.fromkeys(each.name for each in rooms().find(text)))
    values = (
        (*names, "특실") if "1인실" in names and re.search("특실.{0,24}(?:동일한기준|포함|봅니다)", details) else names
    )
    return [Condition(Fact.ROOM, " 또는 ".join(values), values=values)] if names and "제외" not in text else []


def procedure_in(text: str) -> list[Condition]:
    """The narrowest procedures named: 다빈치로봇수술 and not also 수술."""
    text = re.sub(rf"(?={BRACKETED})\([^()]*제외\)|수술1회당|\d+대수술", "", text)
    names = dict.fromkeys(mention.name for mention in procedures().find(text))
    wider = {kind for name in names for kind in procedures().with_wider(name) - {name}}
    narrowest = tuple(name for name in names if name not in wider)
    return [Condition(Fact.PROCEDURE, " 또는 ".join(narrowest), values=narrowest)] if narrowest else []


def heading_conditions(heading: str, *, surgical: bool) -> list[Condition]:
    """What a row or column heading says about when its amount is paid."""
    found = [*contract_kind_in(heading), *quantities_in(heading), *hospital_in(heading)]
    if re.fullmatch(r"[\d제급~\-,]+", heading):
        found += grades_in(heading)
    if numbered := re.match(r"\(?제?(\d)([종형])", heading):
        fact = Fact.SURGERY_CLASS if surgical and numbered[2] == "종" else Fact.VARIANT
        found.append(Condition(fact, numbered[1] + numbered[2], values=(numbered[1] + numbered[2],)))
    if sex := re.fullmatch(r"(남|여)[자성](?:의경우)?", heading):
        found.append(Condition(Fact.SEX, f"{sex[1]}성", values=(f"{sex[1]}성",)))
    if earlier := re.search(r"([가-힣]+금)의?지급사유가?발생(한|하지않은)경우", heading):
        happened = earlier[2] == "한"
        text = f"{earlier[1]} 지급사유가 {'있었던' if happened else '없었던'} 경우"
        found.append(Condition(Fact.EARLIER_BENEFIT, text, values=(earlier[1],), negated=not happened))
    if LATER_TIMES.match(heading):
        found.append(Condition(Fact.EARLIER_BENEFIT, "2회부터", values=("보험금",)))
    if re.fullmatch(
        r"(?:일반)?(?:상해|재해|질병)(?:[을를]원인)?(?:으?로)?(?:인한|인하여|한|하는)?(?:경우|시)?", heading
    ):
        found += cause_in(heading)
    return found
