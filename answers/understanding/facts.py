"""What a question says happened, apart from the disease and the dates."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from answers.understanding.utterance import Utterance
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Event
from knowledge.vocabulary import Kinds, hospitals, procedures, spoken_circumstances
from policies.figures.money import find_amounts

_NUMBERS = {
    Fact.CDR: r"(?i:cdr)(?:척도|점수)?[이가는:]?(\d(?:\.5)?)점?",
    Fact.DISABILITY_RATE: r"(?:장해|장애|지급)(?:지급)?[률율]?[이가은는]?(?:합산|합계)?(\d{1,3})(?:%|프로|퍼센트)|(\d{1,3})(?:%|프로)(?:후유)?장[해애]",
    Fact.BIRTH_WEIGHT: r"(\d(?:\.\d+)?)(?i:kg|킬로)",
}
_STAY = r"(?<!\d)(?<!\d\.)(\d{1,3})(일|주)(?:일?간|동안)?(?:을|를)?(?=(?:계속|연속|내내)?(?:[가-힣_]{0,6}병원에?서?|중환자실에?)?(?:입원|사용|쓰|썼|통원|간병))|(?:입원|간병인)(?:일수|기간)?[은는이을]?총?(\d{1,3})(일|주)|\d+박(\d+)(일)"
_DAY_WORDS = {"하루": 1, "이틀": 2, "사흘": 3, "나흘": 4, "닷새": 5, "엿새": 6, "일주일": 7, "열흘": 10, "보름": 15}
_EVENTS = {
    Event.DEATH: r"사망|돌아가|숨졌|숨진|숨지|자살|익사|별세|죽",
    Event.DISABILITY: r"장해|후유장애",
    Event.CARE: r"장기요양|요양등급",
    Event.SURVIVAL: r"살아있|생존|만기(?:지급|환급|축하)",
    Event.STAY: r"입원",
    Event.VISIT: r"통원|외래",
    Event.DIAGNOSIS: r"진단|확진|판정",
}
_INJURY = r"교통사고|사고|다쳐|다쳤|다친|다침|넘어[져졌진]|떨어[져졌진]|추락|낙상|미끄러|삐[어었끗]|부딪|베[여였]|데[여였]|익사|상해|재해"


@dataclass(slots=True)
class Facts:
    numbers: dict[Fact, Decimal] = field(default_factory=dict)
    words: dict[Fact, set[str]] = field(default_factory=dict)
    denied: dict[Fact, set[str]] = field(default_factory=dict)
    events: set[Event] = field(default_factory=set)
    circumstances: set[str] = field(default_factory=set)
    carer_hours: list[tuple[int, Decimal]] = field(default_factory=list)  # days, and hours on each
    ages: list[int] = field(default_factory=list)  # in the order said
    units: int | None = None  # 구좌
    wait_passed: bool = False


def take_counts(said: Utterance, facts: Facts) -> None:
    """Figures with a unit of their own. They go first, so that 15일 입원 is not taken for time since the contract."""
    for fact, pattern in _NUMBERS.items():
        for found in said.take(pattern):
            facts.numbers[fact] = Decimal(found.match[found.match.lastindex or 1])
            facts.events |= {Event.DISABILITY} if fact is Fact.DISABILITY_RATE else set()
    for found in said.take(r"(?:(첫날|마지막날|하루|둘째날)|(\d{1,3})일(?:간|동안)?)[은는]?(?:하루)?(\d{1,2})시간"):
        facts.carer_hours.append((int(found.match[2] or 1), Decimal(found.match[3])))
    for found in said.take(_STAY):
        count, unit = [part for part in found.match.groups() if part]
        facts.numbers[Fact.STAY_DAYS] = Decimal(int(count) * (7 if unit == "주" else 1))
        facts.events |= {Event.STAY} if "입원" in found.match[0] else set()
    if Fact.STAY_DAYS not in facts.numbers and re.search("입원|중환자실|간병", said.text):
        for found in said.take(
            rf"({'|'.join(_DAY_WORDS)})(?!에|당)|(?<!\d)(\d{{1,3}})일(?:간|동안)?(?=(?:연속|계속|내내)?(?:있|이[고면에었요]|입니|요|째입원|[,.?)]|$))"
        )[:1]:
            facts.numbers[Fact.STAY_DAYS] = Decimal(found.match[2] or _DAY_WORDS[found.match[1]])
    said.take(r"\d+일(?:넘게|이상)(?=계속|지속)")
    days = facts.numbers.get(Fact.STAY_DAYS)
    if days and len(facts.carer_hours) == 1 and facts.carer_hours[0][0] == 1:
        facts.carer_hours = [(int(days), facts.carer_hours[0][1])]
    if facts.carer_hours:
        facts.numbers[Fact.STAY_DAYS] = days = Decimal(sum(count for count, _ in facts.carer_hours))
    _take_carer_cost(said, facts, days)
    for found in said.take(r"(?<![\d\-~])(\d|인지지원)등급"):
        facts.words[Fact.CARE_GRADE] = {found.match[1]}
        facts.events.add(Event.CARE)
    for found in said.take(r"(?<![\d\-~])(\d종)(?=수술)|(?<=수술)[은이가]?\(?(\d종)"):
        facts.words[Fact.SURGERY_CLASS] = {found.match[1] or found.match[2]}
    for found in said.take(r"(?<![\d\-~])(\d[종형])(?!합)"):
        kept = {each for each in facts.words.get(Fact.VARIANT, ()) if each[-1] != found.match[1][-1]}
        facts.words[Fact.VARIANT] = kept | {found.match[1]}
        if bracket := re.compile(r" ?\([^()]*형\)").match(said.text, found.end):
            said.use(*bracket.span())
    facts.ages = [int(found.match[1]) for found in said.take(r"(?<!\d)(?<!\d\.)(\d{1,3})(?:세(?!만기|대|부)|살)")]
    facts.units = next((int(found.match[1]) for found in said.take(r"(\d{1,3})구좌")), None)
    facts.wait_passed = bool(
        said.take(
            r"(?:(?:보장|책임)개시일?|면책(?:기간)?)[은는이가도]?(?:이미|다)?(?:지나|지났|지난|끝나|끝났|끝난|이후|후)"
        )
    )
    said.take(r"일반(?:고지|심사|가입)형?|간편(?:고지|심사|가입)형?")
    said.take(
        r"\d{1,3}(?:년|세)(?:만기|납|갱신)|(?<!\d)1(?:회|번|건)|\d(?:\.\d+)?(?i:cm|센티)|\d기(?![가-힣]*[간준])|임신\d+주|\d+대(?=[가-힣])|\d\.?\d\.?\d간편"
    )


def note_circumstances(said: Utterance, facts: Facts) -> None:
    """Before diseases are taken, since some are both: 알코올 중독, 치아파절."""
    for mention in spoken_circumstances(said.compact()):
        if not said.denied(said.span(mention.start, mention.end)[1]):
            facts.circumstances.add(mention.name)


def take_words(said: Utterance, facts: Facts) -> None:
    for event, pattern in _EVENTS.items():
        if any(not said.denied(found.end) for found in said.find(pattern)):
            facts.events.add(event)
    spans = [said.span(mention.start, mention.end) for mention in spoken_circumstances(said.compact())]
    _take_kinds(said, facts, Fact.HOSPITAL, hospitals())
    _take_kinds(said, facts, Fact.PROCEDURE, procedures())
    done = facts.words.get(Fact.PROCEDURE, set())
    facts.events |= {Event.SURGERY} if "수술" in done else set()
    facts.events |= (
        {Event.TREATMENT}
        if any("수술" not in procedures().with_wider(name) and name != "간병인사용" for name in done)
        else set()
    )
    for found in said.take(_INJURY):
        if not said.denied(found.end):
            traffic = re.search("교통|차에|자동차|차량", said.text)
            facts.words[Fact.CAUSE] = {"상해", "교통"} if traffic else {"상해"}
        else:
            facts.words.setdefault(Fact.CAUSE, {"질병"})
    if said.take("질병|병으로"):
        facts.words.setdefault(Fact.CAUSE, {"질병"})
    for found in said.take(r"남자|남성|아버[님지]|남편|할아버지|남직원|여직원|여자|여성|어머[님니]|아내|할머니"):
        facts.words[Fact.SEX] = {"남성" if re.match("남|아버|할아", found.match[0]) else "여성"}
    for found in said.take(r"(?<!비)갱신(?:계약|되고|하고|된|됐|후|한|했|돼)"):
        facts.words[Fact.RENEWED] = {"최초" if said.denied(found.end) else "갱신"}
    for span in spans:
        said.use(*span)


def _take_kinds(said: Utterance, facts: Facts, fact: Fact, kinds: Kinds) -> None:
    for mention in kinds.find(said.compact()):
        start, end = said.span(mention.start, mention.end)
        said.use(start, end)
        if said.denied(end) or said.after(end).startswith("제외"):
            facts.denied.setdefault(fact, set()).add(mention.name)
        else:
            facts.words.setdefault(fact, set()).update(kinds.with_wider(mention.name))


def _take_carer_cost(said: Utterance, facts: Facts, days: Decimal | None) -> None:
    if "간병" not in said.text:
        return
    for amount in find_amounts(said.unused, spoken=True):
        daily = (
            re.search("(?:하루|1일|일)(?:에|당)?$", said.before(amount.start))
            and not said.before(amount.start).endswith("입원일당")
            and not said.is_used(amount.start - 2, amount.start)
            or said.after(amount.end).startswith("씩")
        )
        if daily or (days and re.match("[을를]?(?:냈|결제|지불|썼|들었|지출|내고|줬)", said.after(amount.end))):
            facts.numbers[Fact.CARER_DAILY_COST] = Decimal(amount.won) / (1 if daily or not days else days)
            said.use(amount.start, amount.end)
