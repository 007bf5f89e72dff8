"""One section's coverages, put together from its grants, terms, waits, limits and exclusions."""

import re
from dataclasses import dataclass, replace

from knowledge.extraction.amounts import Reduction, find_reductions
from knowledge.extraction.edition import Edition, articles_titled, prose, schedules
from knowledge.extraction.exclusions import NEGATIVE
from knowledge.extraction.grants import GRANTING_TITLE, Grant, find_grants
from knowledge.extraction.limits import limits_in
from knowledge.extraction.payments import payments_of, with_injury_override
from knowledge.extraction.predicates import cause_in, hospital_in, procedure_in, quantities_in
from knowledge.extraction.standard_codes import standard_code
from knowledge.extraction.terms import Glossary
from knowledge.extraction.text import bare, own_words, sentences, without_brackets
from knowledge.extraction.waits import StatedWaits, names_start, waits_for
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Coverage, Event, Exclusion, Limit, LimitKind, Payment
from knowledge.rules.diseases import Term
from knowledge.vocabulary import hospitals, is_routine, procedures
from policies.structure.tree import Section, SectionKind

_DETAIL_TITLE = re.compile(rf"세부규정|{GRANTING_TITLE.pattern}")
_EVENTS = {
    Event.SURVIVAL: r"살아있|생존",
    Event.CARE: r"장기요양",
    Event.DEATH: r"사망(?:하였|한|시)",
    Event.DISABILITY: r"(?<!생활)장해(?:상태|지급률|분류표)|후유장해",
    Event.SURGERY: r"(?<!대)수술\"?(?:\([^()]*\))?(?:을|를|시)|(?:이식|우회|절제|치환|성형)술?\"?[을를]받",
    Event.STAY: r"입원",
    Event.VISIT: r"통원|내원",
    Event.TREATMENT: r"(?:치료|검사|요법|처치|투석|촬영|시술|병리진단)[IVX]*\"?(?:\([^()]*\))?\"?[을를]?(?:받|시행)",
    Event.DIAGNOSIS: r"진단|판정|상태가되",
}
_BENEFIT_WORDS = re.compile(r"(?:진단|수술|치료|입원|통원)(?:비|일당|보험금|급여금|자금)")
_INJURY_OVERRIDE = re.compile(
    r"불구하고.{0,30}(?:상해|재해)(?:로인하여|를직접적인원인).{0,60}(?:\d%를?지급|감액(?:없이|하지))"
)
_ORDINARY_WORDS = re.compile(
    "무배당|특별약관|보통약관|특약|담보|보장|보험금|급여금|자금|일당|위로금|비용|환급금|지급금|축하금|일반|질병|상해|재해|교통|사고|입원|통원|사망|후유|장해|고도|"
    "진단|치료|사용|이상|미만|시간|만기|생존|연금|장기|간병|요양|정기|종신|추가|기본|계약|갱신형|최초|매회|지급형?|수입|보육|저체중아|보호자|배우자|자녀|어린이|만의|[및종비금형]"
)
_RECURRING = re.compile(r"매월|매년.{0,20}확정|(?<!최대\d)(?<!최대)(?<!\d)\d+년간|(?<!최대)(?<!\d)\d\d+회(?:확정)?지급")
_CHANGES_AMOUNT = re.compile(r"\d%(?!이상|미만)|감액|삭감|\d만원")


@dataclass(frozen=True, slots=True)
class SectionRules:
    """What holds for every benefit of a section."""

    section: Section
    glossary: Glossary
    waits: StatedWaits
    exclusions: tuple[Exclusion, ...]
    primary_site_clause: str


def section_coverages(edition: Edition, rules: SectionRules) -> list[Coverage]:
    grants = find_grants(edition, rules.section)
    granting = {clause for grant in grants for clause in grant.clauses}
    details = [
        (clause.id, sentence)
        for article in (
            *articles_titled(rules.section, _DETAIL_TITLE),
            *(each for each in schedules(rules.section) if each.id in granting),
        )
        for clause in prose(article)
        for sentence in sentences(own_words(clause))[clause.id in granting :]
        if "니다" in sentence
    ]
    any_start = any(names_start(grant.wording) for grant in grants)
    coverages = [_coverage(edition, rules, grant, grants, details, any_start) for grant in grants]
    split = [each for coverage in coverages for named in _by_name(coverage) for each in _by_sex(edition, named)]
    if rules.waits.waits and not any(each.waits for each in split):
        split = [
            replace(each, gaps=(*each.gaps, "면책기간이 어느 급부에 적용되는지 읽지 못했습니다."))
            if names_start(each.trigger) and not any(wait.subject for wait in rules.waits.waits)
            else each
            for each in split
        ]
    return [replace(coverage, id=f"{rules.section.id}.c{number}") for number, coverage in enumerate(split, 1)]


def _coverage(
    edition: Edition,
    rules: SectionRules,
    grant: Grant,
    siblings: list[Grant],
    details: list[tuple[str, str]],
    any_start: bool,
) -> Coverage:
    glossary = rules.glossary
    title = bare(rules.section.title) if rules.section.kind is SectionKind.RIDER else ""
    name = grant.name or re.sub(
        r"(?:무배당)|(?:담보|보장)?(?:특별약관|특약|보통약관|약관)", "", bare(rules.section.title)
    )
    trigger = re.sub(r"\((?:다만|단|이하|병원)[^()]*(?:\([^()]*\)[^()]*)*\)(?<!제외\))", "", grant.trigger)
    own_terms = _terms(_BENEFIT_WORDS.sub("", name), glossary) if grant.part_of_table else []
    terms = own_terms or _terms(
        re.sub(r'\("[^()]*개시일"\)|[가-힣]*(?:의|에대한)?(?:보장|책임)+개시일', ",", trigger), glossary
    )
    event = _event(name, trigger, own_row=grant.part_of_table)
    mine = [(clause, sentence) for clause, sentence in details if _concerns(sentence, grant, siblings)]
    reductions = _reductions(mine)
    renewal_exempt = any(
        re.search("갱신.{0,30}(?:감액(?:없이|하지|을적용하지)|적용하지)", sentence) for _, sentence in mine
    )
    payments, conflicts, confirmed = payments_of(
        grant, glossary, reductions, surgical=event is Event.SURGERY, renewal_exempt=renewal_exempt
    )
    override = next((each for each in mine if _INJURY_OVERRIDE.search(each[1])), None)
    if override and payments:
        payments = with_injury_override(payments, override[1], override[0])
        mine.remove(override)
    waits = waits_for(grant.trigger, list(rules.waits.waits), glossary, section_names_start=any_start)
    conditions = _conditions(grant, title, trigger, terms, glossary, event)
    limits = _limits(grant, mine, event)
    accounted = (
        {each.clause for each in reductions}
        | {each.clause for each in limits}
        | {each.wait.clause for each in rules.waits.waits}
    )
    unaccounted = [
        (clause, sentence)
        for clause, sentence in mine
        if clause not in accounted
        and (
            NEGATIVE.search(without_brackets(sentence))
            or _CHANGES_AMOUNT.search(sentence)
            or re.search("한도|한하여|한합", sentence)
        )
        and not is_routine(sentence)
        and not limits_in(sentence, clause)
    ]
    if not terms and event is not Event.TREATMENT and (setting := _unread_setting(title, name)):
        conditions.append(Condition(Fact.SETTING, f"'{setting}'에 관한 약관의 조건", values=(setting,)))
    per_day = event in (Event.STAY, Event.VISIT) and bool(re.search("일당|통원1회당|1일에대", grant.wording + name))
    cause = "".join(value for each in conditions if each.fact is Fact.CAUSE for value in each.values)
    return Coverage(
        id="",
        section=rules.section.id,
        name=name,
        event=event,
        clauses=grant.clauses,
        trigger=grant.trigger,
        standard_code=standard_code(name, event, cause),
        variant=rules.section.group,
        terms=tuple(terms),
        conditions=tuple(replace(each, clause=each.clause or grant.clauses[0]) for each in conditions),
        waits=tuple(waits),
        payments=tuple(payments),
        per_day=per_day,
        recurs=bool(_RECURRING.search(name + grant.wording)) and not any(each.extra for each in payments),
        limits=tuple(limits),
        timed_by_diagnosis=bool(re.search("(?:미만|이상|이내)에?(?:최초)?진단", grant.wording)),
        exclusions=rules.exclusions,
        primary_site_clause=rules.primary_site_clause,
        gaps=tuple(_gaps(grant, trigger, terms, event, rules.waits, bool(waits))),
        unaccounted=tuple(dict.fromkeys(clause for clause, _ in unaccounted)),
        amount_unsure=any(_CHANGES_AMOUNT.search(sentence) for _, sentence in unaccounted)
        or _amount_is_suspect(grant, event, per_day, conditions, limits, payments),
        conflicts=tuple(conflicts),
        confirmed=confirmed,
        ocr=any(edition.clauses[clause].ocr for clause in grant.clauses if clause in edition.clauses),
    )


def _terms(text: str, glossary: Glossary) -> list[Term]:
    """In "암(갑상선암 제외)으로 진단되고 그 암의 치료", the second 암 is the first one again."""
    terms: dict[str, Term] = {}
    for mention in glossary.find(text):
        if not any(name.startswith(f"{mention.term.name}(") for name in terms):
            for term in mention.term.parts or (mention.term,):
                diseases = term.diseases & mention.term.diseases
                terms.setdefault(
                    term.name,
                    replace(
                        term, diseases=diseases, clauses=tuple(dict.fromkeys(mention.term.clauses[:1] + term.clauses))
                    ),
                )
    return list(terms.values())


def _event(name: str, trigger: str, *, own_row: bool) -> Event:
    """A benefit that shares its trigger with other rows of a table is told apart by its name."""
    for word, event in (
        ("수술", Event.SURGERY),
        ("입원", Event.STAY),
        ("통원", Event.VISIT),
        ("진단", Event.DIAGNOSIS),
    ):
        if word in without_brackets(name) and (own_row or (word == "수술" and word in trigger)):
            return event
    if re.search("진단.{0,12}(?:거나|때또는|경우또는)", trigger) and not re.search("목적으로|사망|입원", trigger):
        return Event.DIAGNOSIS
    found = next((event for event, pattern in _EVENTS.items() if re.search(pattern, trigger)), Event.OTHER)
    return Event.DIAGNOSIS if found is Event.OTHER and quantities_in(trigger) else found


def _conditions(
    grant: Grant, title: str, trigger: str, terms: list[Term], glossary: Glossary, event: Event
) -> list[Condition]:
    conditions = [*quantities_in(trigger), *hospital_in(trigger)]
    if not terms:
        by_name = cause_in(without_brackets(grant.name)) if grant.name.startswith("질병") else []
        conditions += by_name or cause_in(trigger + "교통상해" * ("교통" in title and "이외" not in trigger))
    if event is not Event.DIAGNOSIS:
        conditions += (
            (procedure_in(grant.name) if grant.part_of_table else [])
            or procedure_in(trigger)
            or _defined_treatment(trigger, glossary)
        )
    if len(terms) == 1 and terms[0].criteria:
        conditions += _score_in_definition(terms[0].name, glossary)
    if grant.part_of_table and not _terms(_BENEFIT_WORDS.sub("", grant.name), glossary):
        conditions.append(Condition(Fact.LABEL, grant.name, values=(grant.name,)))
    return conditions


def _score_in_definition(name: str, glossary: Glossary, depth: int = 2) -> list[Condition]:
    """A state such as 중증치매 is defined by a CDR score, often through a second defined word."""
    clause = glossary.definition(name)
    if clause is None or not depth:
        return []
    scores = [replace(each, clause=clause.id) for each in quantities_in(own_words(clause)) if each.fact is Fact.CDR]
    inner = (word for word in re.findall(r'"([^"]+)"', own_words(clause)) if word != name)
    return scores or next((found for word in inner if (found := _score_in_definition(word, glossary, depth - 1))), [])


def _concerns(sentence: str, grant: Grant, siblings: list[Grant]) -> bool:
    """A sentence that names some benefits of the section is not about the others."""
    named = {each.name for each in siblings if each.name and each.name in sentence.replace('"', "")}
    return not named or grant.name in named


def _reductions(details: list[tuple[str, str]]) -> list[Reduction]:
    return next(
        (
            found
            for clause, sentence in details
            if not re.search("납입|선지급", sentence) and (found := find_reductions(sentence, clause))
        ),
        [],
    )


def _limits(grant: Grant, details: list[tuple[str, str]], event: Event) -> list[Limit]:
    limits = limits_in(grant.wording, grant.clauses[0])
    limits += [
        limit
        for clause, sentence in details
        for limit in limits_in(sentence, clause)
        if limit.kind in (LimitKind.DAYS, LimitKind.UNPAID_DAYS)
    ]
    by_kind = {
        limit.kind: limit
        for limit in reversed(limits)
        if event is Event.STAY or limit.kind in (LimitKind.ONCE, LimitKind.PER_YEAR)
    }
    return list(reversed(by_kind.values()))


def _gaps(
    grant: Grant, trigger: str, terms: list[Term], event: Event, stated: StatedWaits, has_wait: bool
) -> list[str]:
    gaps = []
    if event is Event.OTHER:
        gaps.append("지급사유를 규칙으로 읽지 못했습니다.")
    if (
        not terms
        and (
            re.search(
                r"(?<!질병)(?<!상해)(?<!재해)(?<!질병으)(?<!원인으)(?<!원인)(?:으로|로)(?:최초)?(?:진단|인하여)",
                trigger.replace('"', ""),
            )
            or event is Event.DIAGNOSIS
        )
        and not quantities_in(trigger)
    ):
        gaps.append("보장하는 질병의 범위를 읽지 못했습니다.")
    if re.search(r"재진단|[두세]번째|[2-9]차|재발|전이암", grant.name) and stated.from_other_events:
        gaps.append("앞선 진단일부터 세는 대기기간은 계산하지 않습니다.")
    elif (
        not has_wait
        and re.search(r'(?:암|치매|장해)"?(?:의|에대한)?(?:보장|책임)+개시일"?(?:\([^()]*\))*이후', grant.trigger)
        and not stated.waits
    ):
        gaps.append("보장개시일을 정한 조항을 찾지 못했습니다.")
    return gaps


def _by_sex(edition: Edition, coverage: Coverage) -> list[Coverage]:
    """A table with a list for men and a list for women makes two coverages."""
    for term in coverage.terms if len(coverage.terms) == 1 else ():
        for clause in term.clauses[1:2]:
            if lists := edition.code_table(edition.clauses[clause]).by_sex:
                return [
                    replace(
                        coverage,
                        terms=(replace(term, diseases=term.diseases & diseases),),
                        conditions=(*coverage.conditions, Condition(Fact.SEX, sex, clause, values=(sex,))),
                    )
                    for sex, diseases in lists
                ]
    return [coverage]


def _amount_is_suspect(
    grant: Grant, event: Event, per_day: bool, conditions: list[Condition], limits: list[Limit], payments: list[Payment]
) -> bool:
    """Each kind of benefit has parts that its amount always comes with. When one is missing, it was misread."""
    facts = {each.fact for each in (*conditions, *(condition for payment in payments for condition in payment.when))}
    kinds = {limit.kind for limit in limits}
    if event is Event.STAY:
        first_days_unclear = (
            per_day
            and LimitKind.UNPAID_DAYS not in kinds
            and any(each.fact is Fact.STAY_DAYS and (each.low or 0) > 1 for each in conditions)
        )
        return first_days_unclear or not (
            per_day or kinds & {LimitKind.ONCE, LimitKind.PER_YEAR} or "1회당" in grant.wording
        )
    rated = Fact.DISABILITY_RATE in facts or any(each.times_disability_rate for each in payments)
    return event is Event.DISABILITY and not rated


def _by_name(coverage: Coverage) -> list[Coverage]:
    """One row may stand for several benefits, one for each disease: "갑상선암 치료보험금·기타피부암 치료보험금"."""
    names = re.split("(?<=[금비])[·,/]", coverage.name)
    terms = [[term for term in coverage.terms if name.startswith(term.name)] for name in names]
    if len(names) < 2 or not all(terms) or len(names) != len(coverage.terms):
        return [coverage]
    return [replace(coverage, name=name, terms=tuple(own)) for name, own in zip(names, terms, strict=True)]


def _defined_treatment(trigger: str, glossary: Glossary) -> list[Condition]:
    """A treatment that the vocabulary lacks. 주요치료 and its like are defined as a list of ones that it has."""
    named = re.search(r'"([^"]{2,40})"[을를]받', trigger)
    if named is None:
        return []
    clause = glossary.definition(named[1])
    listed = (
        procedure_in(
            without_brackets(own_words(clause).partition("말합니다")[0] + "".join(map(own_words, clause.children)))
        )
        if clause and "주요" in named[1]
        else []
    )
    return [replace(each, text=f"{named[1]}({each.text})") for each in listed] or [
        Condition(Fact.PROCEDURE, named[1], values=(named[1],))
    ]


def _unread_setting(title: str, name: str) -> str:
    """With no disease term to narrow it, whatever else a benefit is named for does: 휴일, 대중교통, 업무중."""
    words = [re.sub(r"[^가-힣]", "", without_brackets(each)) for each in (title, name)]
    left = (_ORDINARY_WORDS.split(procedures().without(hospitals().without(each))) for each in words)
    return next((word for pieces in left for word in pieces if len(word) > 1), "")
