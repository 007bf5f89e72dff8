"""What a question says happened, apart from the disease and the dates."""

import re
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from answers.understanding.disabilities import Disability, take_disabilities, take_years_lasting
from answers.understanding.utterance import Utterance
from answers.understanding.words import words
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Event
from knowledge.vocabulary import Kinds, hospitals, is_by_a_driver, procedures, rooms, spoken_circumstances
from policies.figures.money import find_amounts

_NUMBERS = {
    Fact.CDR: r"(?i:cdr)(?:척도|점수)?[이가는:]?(\d(?:\.5)?)점?",
    Fact.GRADE: r"(?<![\d\-~])(\d{1,2})급(?!여)",
    Fact.BIRTH_WEIGHT: r"(\d(?:\.\d+)?)(?i:kg|킬로)",
}
_STAY = (
    r"(?<!\d)(?<!\d\.)(\d{1,3})(일|주)(?:일?간|동안)?[을를]?(?=(?:계속|연속|내내)?"
    r"(?:[가-힣_]{0,6}병원에?서?|중환자실에?)?(?:입원|사용|이용|쓰|썼|통원|간병))"
    r"|(?:입원|간병인|통원)(?:일수|기간)?[은는이을]?총?(\d{1,3})(일|주)|\d+박(\d+)(일)"
    r"|(?<![\d일])(\d{1,3})(회|번)(?=통원|외래|내원)|(?<=통원|외래)[을를]?총?(\d{1,3})(회|번)"
)
_STAYED = r"(?:있|이[고면에었요]|입니|요|째입원|입원|[,.?)]|$)"
_DAY_WORDS: dict[str, int] = words()["numbers_of_days"]
_COUNT_WORDS = {"두": 2, "세": 3, "네": 4, "다섯": 5, "여섯": 6}
_REPEATS = (
    rf"(?<![\dA-Z])(?<!\d[.,])([2-9]|[1-9]\d|1(?=개)|{'|'.join(_COUNT_WORDS)})(번|회(?!사)|차례|개(?![두복흉심]술|[두복흉심]수술)|(?<=\d)차(?=까지|항암|치료))"
    r"(?![월째차분]|이상|한도)(?:니까|라서)?"
)
_EVENTS = {
    Event.DEATH: (
        r"사망|돌아가|숨졌|숨진|숨지|자살|익사|별세|죽|"
        r"(?:실족|추락|돌연|과로|객|동|압)사(?![고용람])|급사|즉사|운명하|세상을떠"
    ),
    Event.DISABILITY: r"장해|후유장애",
    Event.CARE: r"장기요양|요양등급",
    Event.SURVIVAL: r"살아있|생존|만기(?:지급|환급|축하)",
    Event.STAY: r"입원",
    Event.VISIT: r"통원|외래|응급실(?!에?서?(?:진단|확진))(?=.{0,12}(?:진료|다녀|갔|내원))",
    Event.DIAGNOSIS: r"진단|확진|판정",
}
_INJURY = (
    "교통사고|사고|추돌|치[여였]|부상(?!발생|치료|금)|다쳐|다쳤|다친|다침|넘어[져졌진]|떨어[져졌진]|추락|낙상|실족|미끄러|삐[어었끗]|부딪|베[여였]|"
    "데[어여였]|익사|상해|재해|굴러|굴렀|넘어지[면다]|떨어지[면다]|부러[져졌진]|받[혀혔]|끼[여였]|물[려렸]|찔[려렸]|접질"
)
# In "면역력 주사도 항암치료로 인정되나요?" nobody has had 항암치료.
_ASKS_IF_IT_COUNTS = re.compile("으?로(?:인정|치|쳐|[보봐])|에(?:해당|포함|[가-힣]{0,8}도(?:들어|포함))")
_TRAFFIC = "교통|차에|자동차|차량|운전|추돌|자부상|벌금"
# A figure that the planner expects as the answer is no fact of the claim.
_EXPECTED = (
    r"(?<!\d)(?<!\d\.)\d+(?:%|프로)(?=[이가]?(?:죠|맞|인가|나오|나와|다|주|지급|받|만|예요))"
    r"|(?:\d[\d,]*[천백만억]+원?|(?<![\d,])0원)(?=[이가]?(?:맞[죠나지]|죠|인가요|나오[죠나는]|다?받[죠는]거))"
    r"|\d+일(?=면책(?:기간)?에?(?:걸[려리]|적용[되돼]))|\d일[은을]?(?:빼고|공제하고|제외하고)(?=주나|주는|줘요\?|나오나|나오는|나와요\?|지급[되하]나)"
)
# Figures that decide nothing: a premium term, a single event, a size, a stage, the name of a plan.
_INCIDENTAL = (
    r"\d{1,3}(?:년|세)(?:만기|납|갱신)|(?<!\d)(?:1일)?1(?:회|번|건)|\d(?:\.\d+)?(?i:cm|mm|센티)|[1-4]기(?![가-힣]*[간준])"
    r"|\d+[-~]\d+[급종]|\d+조(?:의\d+)?(?:\d+항)?|[vV]\d{3}|p?T[1-4][a-c]?N0M0|(?i:cin|her|hba)\dc?"
    r"|임신\d+주|\d+대(?=[가-힣])|\d\.?\d\.?\d간편|[12]도(?=화상)|0기(?=\(?(?:제자리|상피내|[dD]0))|일반(?:고지|심사|가입)형?|간편(?:고지|심사|가입)형?"
)

_ANOTHERS_BEFORE = re.compile("(?:상대방?|가해자?|뒤?차|상대차량?|가해차량)(?:운전자)?[이가은는의]$")
_ANOTHERS_AFTER = re.compile(
    "(?:사고[를]?)?당[했한해하]|피해(?!자[가를에])|(?:차량?|트럭|오토바이|운전자|자)(?:에(?!서)|한테|[이가](?:들이|덮|쳐))"
)
_DENIAL_NEARBY = re.compile(
    r"[^.?(\n고데서며한했해로중인라]{0,14}?(?:아니(?![죠에예면었])|아님(?!\?)|없(?!나)|않(?!나)|안[했하함])"
)
# "자살인지", "출산 후": it is wondered about, or only sets the scene.
_NOT_ASSERTED = re.compile(
    "인지|였는지|여부|일수도|일지도|인것같|같[다대]|(?:으?로)?(?:추정|의심)|시도(?:한적|했던)|이력|경력|전력|예정|하려던"
)
_AFTERWARDS = re.compile("(?:한|하고)?(?:이?후(?!유)|뒤|나서)|한지")
_SERVICES = {"간병인": "간병인", "통합": "(?:간호·?간병)?통합(?:서비스|병동)+", "중환자실": "중환자실"}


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
    counts: dict[str, int] = field(default_factory=dict)  # of operations or visits (회), and of teeth (개)
    spent_won: int | None = None  # a fine, a fee or a bill
    wait_passed: bool = False
    never_claimed: bool = False
    stated_condition: bool | None = None  # whether the coverage's `Fact.SETTING` is said to be met
    criteria_met: bool = False  # the planner says that the clinical criteria of the definition are met
    denied_events: set[Event] = field(default_factory=set)
    suffered: set[str] = field(default_factory=set)  # circumstances of someone else's making
    unsure: set[str] = field(default_factory=set)  # circumstances that a denial nearby may belong to
    disabilities: list[Disability] = field(default_factory=list)
    years_lasting: int | None = None  # of a 한시장해; 0 when not given
    service_days: dict[str, int] = field(default_factory=dict)  # of the stay, those with a carer or in intensive care
    treated_on: list[date] = field(default_factory=list)  # a series of treatments; the year may be nominal
    unborn: bool = False  # insured before birth
    conflicts: list[str] = field(default_factory=list)  # in Korean: where the question disagrees with itself


def take_counts(said: Utterance, facts: Facts) -> None:
    """Figures with a unit of their own. They go first, so that 15일 입원 is not taken for time since the contract."""
    for fact, pattern in _NUMBERS.items():
        for found in said.take(pattern):
            facts.numbers[fact] = Decimal(found.match[found.match.lastindex or 1])
    facts.disabilities, facts.years_lasting = take_disabilities(said), take_years_lasting(said)
    if facts.disabilities:
        facts.numbers[Fact.DISABILITY_RATE] = max(each.rate for each in facts.disabilities)
        facts.events.add(Event.DISABILITY)
    _take_kinds(said, facts, Fact.ROOM, rooms())
    _take_part_of_stay(said, facts)
    _take_stay(said, facts)
    _take_carer_cost(said, facts)
    _take_classes(said, facts)
    _take_assurances(said, facts)
    _take_ages(said, facts)
    facts.units = next((int(found.match[1]) for found in said.take(r"(\d{1,3})구좌")), None)
    for found in list(said.find(_REPEATS)):
        count = int(found.match[1]) if found.match[1].isdigit() else _COUNT_WORDS[found.match[1]]
        # A second, different count is left as not understood.
        if facts.counts.setdefault("개" if found.match[2] == "개" else "회", count) == count:
            said.use(found.start, found.end)
    said.take(_EXPECTED)
    said.take(_INCIDENTAL)


def _take_ages(said: Utterance, facts: Facts) -> None:
    ages = said.take(r"(?<!\d)(?<!\d\.)(\d{1,3})(?:세(?!만기|대|부)|살)(미만)?")
    facts.ages = [int(found.match[1]) - bool(found.match[2]) for found in ages]
    if not facts.ages and (born := next(said.find(r"생후(\d{1,3})(개월|일|주)"), None)):
        facts.ages = [int(born.match[1]) // {"개월": 12, "주": 52, "일": 365}[born.match[2]]]
    unborn = said.take(
        "태아(?=(?:때|일때|로|시기에?|부터|보험)*(?:으?로|에|을)?[\\d,천만억원]*(?:가입|계약|들었|든)|보험)"
    )
    facts.unborn = any(not said.denied(found.end) for found in unborn)


def _take_part_of_stay(said: Utterance, facts: Facts) -> None:
    """ "14일 입원, 그중 간병인 9일": a benefit for the service counts its days, and any other the whole stay."""
    lengths = list(said.find(r"(?<![\d.])(\d{1,3})일(?!한도|이상|당|째)"))
    if len(lengths) != 2 or said.turn(lengths[0].start) != said.turn(lengths[1].start):
        return
    part, whole = sorted(lengths, key=lambda each: int(each.match[1]))
    of_stay = "입원" in said.before(whole.start, 5) + said.after(whole.end, 5)
    for service, pattern in _SERVICES.items() if of_stay and part.match[1] != whole.match[1] else ():
        beside = re.search(f"{pattern}[은는을를에서만]*(?:사용|이용)?[은는]?$", said.before(part.start)) or re.match(
            f"(?:간|동안)?[은는만]?(?:연속)?(?:업체)?{pattern}", said.after(part.end)
        )
        # Days in intensive care may also come before the days on a ward.
        if beside and (service != "중환자실" or re.search("중에?(?!환)|포함", said.text[whole.end :])):
            said.use(part.start, part.end)
            said.take(pattern if service == "통합" and not re.search("만 ?(?:썼|이용|사용)", said.text) else "(?!)")
            facts.service_days[service] = int(part.match[1])


def _take_stay(said: Utterance, facts: Facts) -> None:
    for found in said.take(r"(?:하루)?(\d{1,2})시간씩(\d{1,3})일"):
        facts.carer_hours.append((int(found.match[2]), Decimal(found.match[1])))
    for found in said.take(r"(?:첫날|마지막날|하루|둘째날|(\d{1,3})일(?:간|동안)?)[은는]?(?:하루)?(\d{1,2})시간"):
        facts.carer_hours.append((int(found.match[1] or 1), Decimal(found.match[2])))
    lengths = []
    for found in list(said.find(_STAY)):
        count, unit = [part for part in found.match.groups() if part]
        lengths.append((found, int(count) * (7 if unit == "주" else 1)))
    if not lengths and re.search("입원|중환자실|간병", said.text):
        loosely = (
            rf"({'|'.join(_DAY_WORDS)})(?![에당\d뒤후전]|얼마|만에|지나)"
            rf"|(?<!\d)(\d{{1,3}})일(?:간|동안)?(?=(?:연속|계속|내내)?{_STAYED})"
        )
        lengths = [(each, int(each.match[2] or _DAY_WORDS[each.match[1]])) for each in said.find(loosely)][:1]
    # Two different lengths in one question are two stays, so the second is left as not understood.
    for found, days in lengths:
        first = next(each for each in lengths if said.turn(each[0].start) == said.turn(found.start))
        if days == first[1]:
            said.use(found.start, found.end)
            facts.numbers[Fact.STAY_DAYS] = Decimal(days)
            facts.events |= {event for event in (Event.STAY, Event.VISIT) if re.search(_EVENTS[event], found.match[0])}
    said.take(r"\d+일(?:넘게|이상)(?=계속|지속)")
    if stayed := facts.numbers.get(Fact.STAY_DAYS):
        said.take(rf"(?<!\d){stayed}일(?=내내|모두|전부|다)")
    if stayed and len(facts.carer_hours) == 1 and facts.carer_hours[0][0] == 1:
        facts.carer_hours = [(int(stayed), facts.carer_hours[0][1])]
    if facts.carer_hours:
        facts.numbers[Fact.STAY_DAYS] = Decimal(sum(count for count, _ in facts.carer_hours))


def _take_classes(said: Utterance, facts: Facts) -> None:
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


def _take_assurances(said: Utterance, facts: Facts) -> None:
    """What the planner vouches for, in place of the facts behind it."""
    met = (
        r"(?:기준|요건|조건)[을를은는도에]?(?:모두|다)?(?:충족|만족|부합)(?!하지|못|안)|심재성[23]도|(?<!\w)3도(?=화상)"
    )
    passed = r"(?:(?:보장|책임)개시일?|면책(?:기간)?)[은는이가도]?(?:이미|다)?(?:지나|지났|지난|끝나|끝났|끝난|이후|후)"
    never = "(?:받은|탄|청구한|수령한)적[이은]?없|지급사유[가는]?없|(?:보험금|선지급)[은는을]?(?:없이|안받)"
    facts.criteria_met = bool(said.take(met))
    facts.wait_passed = bool(said.take(passed))
    facts.never_claimed = any(said.find(never, whole=True))


def note_circumstances(said: Utterance, facts: Facts) -> None:
    """Before diseases are taken, since some are both: 알코올 중독, 치아파절."""
    spoken = [(said.span(each.start, each.end), each.name) for each in spoken_circumstances(said.compact())]
    denied = said.denied_among([span for span, _ in spoken], loosely=True)
    for (start, end), name in spoken:
        after = said.after(end)
        if (start, end) in denied:
            facts.denied.setdefault(Fact.CIRCUMSTANCE, set()).add(name)
        elif is_by_a_driver(name) and (_ANOTHERS_BEFORE.search(said.before(start)) or _ANOTHERS_AFTER.match(after)):
            facts.suffered.add(name)
        elif not said.straddles(start, end):
            facts.circumstances.add(name)
            of_another = is_by_a_driver(name) and re.search("상대|가해|피해자(?:예요|입니|인데)", said.text[:start])
            long_over = name == "임신·출산" and _AFTERWARDS.match(after)
            if of_another or long_over or _DENIAL_NEARBY.match(after) or _NOT_ASSERTED.match(after):
                facts.unsure.add(name)


def take_words(said: Utterance, facts: Facts) -> None:
    for event, pattern in _EVENTS.items():
        denials = [said.denied(found.end) for found in said.find(pattern)]
        if not all(denials):
            facts.events.add(event)
        elif denials:
            facts.denied_events.add(event)
    if any(said.find("(?:통원|외래)(?:치료|진료)?만(?![원\\d])")):
        facts.denied_events.add(Event.STAY)
    spans = [said.span(mention.start, mention.end) for mention in spoken_circumstances(said.compact())]
    _take_kinds(said, facts, Fact.HOSPITAL, hospitals())
    _take_kinds(said, facts, Fact.PROCEDURE, procedures())
    if any(said.find("아직.{0,20}(?:하면|받으면|하게되면|예정|앞두|잡[혀혔])", whole=True)):
        facts.denied_events.clear()  # it is asked what will be paid once it has happened
        facts.denied.pop(Fact.PROCEDURE, None)
    done = facts.words.get(Fact.PROCEDURE, set())
    facts.events |= {Event.SURGERY} if "수술" in done else set()
    facts.events |= (
        {Event.TREATMENT}
        if any("수술" not in procedures().with_wider(name) and name != "간병인사용" for name in done)
        else set()
    )
    for found in said.find("(?:교통|자동차|차)(?:사고|재해|상해)"):
        if said.denied(found.end):
            said.use(found.start, found.end)  # it may still have been an accident of another kind
            facts.denied[Fact.CAUSE] = {"교통"}
    for found in said.take(_INJURY):
        if not said.denied(found.end):
            traffic = "교통" not in facts.denied.get(Fact.CAUSE, ()) and re.search(_TRAFFIC, said.text)
            facts.words[Fact.CAUSE] = {"상해", "교통"} if traffic else {"상해"}
        elif re.match("사고|상해|재해|다[쳐쳤친침]", found.match[0]) and not said.text[: found.start][-1:].isalpha():
            facts.words.setdefault(Fact.CAUSE, {"질병"})
    if Fact.GRADE in facts.numbers and re.search("자부[상치]|자동차 ?사고 ?부상", said.text):
        facts.words.setdefault(Fact.CAUSE, {"상해", "교통"})  # only motor accidents give a grade of injury
    if said.take("질병|병으로"):
        facts.words.setdefault(Fact.CAUSE, {"질병"})
    for found in said.take(r"남자|남성|아버[님지]|남편|할아버지|남직원|여직원|여자|여성|어머[님니]|아내|할머니"):
        facts.words[Fact.SEX] = {"남성" if re.match("남|아버|할아", found.match[0]) else "여성"}
    for found in said.take(r"(?<!비)갱신(?:계약|되고|하고|된|됐|후|한|했|돼)"):
        facts.words[Fact.RENEWED] = {"최초" if said.denied(found.end) else "갱신"}
    for span in spans:
        said.use(*span)


def _take_kinds(said: Utterance, facts: Facts, fact: Fact, kinds: Kinds) -> None:
    mentions = kinds.find(said.compact())
    denied = said.denied_among([said.span(each.start, each.end) for each in mentions], loosely=False)
    for mention in mentions:
        start, end = said.span(mention.start, mention.end)
        said.use(start, end)
        if (start, end) in denied or said.after(end).startswith("제외"):
            facts.denied.setdefault(fact, set()).add(mention.name)
        elif not (_ASKS_IF_IT_COUNTS.match(said.after(end)) and facts.circumstances):
            facts.words.setdefault(fact, set()).update(kinds.with_wider(mention.name))


def _take_carer_cost(said: Utterance, facts: Facts) -> None:
    days = facts.service_days.get("간병인") or facts.numbers.get(Fact.STAY_DAYS)
    for amount in find_amounts(said.unused, spoken=True) if "간병" in said.text else ():
        before, after = said.unused[: amount.start].rstrip(), said.after(amount.end)
        daily = re.search("(?:하루|1일) ?(?:에|당|간병비)?$", before) or after.startswith("씩")
        if daily or (days and re.match("[을를]?(?:냈|결제|지불|썼|들었|지출|내고|줬)", after)):
            facts.numbers[Fact.CARER_DAILY_COST] = Decimal(amount.won) / (1 if daily or not days else days)
            said.use(amount.start, amount.end)
