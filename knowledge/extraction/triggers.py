"""What has to happen for a benefit to be paid: the event, the diseases and the other conditions."""

import re
from dataclasses import dataclass, replace

from knowledge.extraction.code_tables import codes_in
from knowledge.extraction.grants import Grant
from knowledge.extraction.mentions import is_left_out, narrowest
from knowledge.extraction.predicates import cause_in, hospital_in, procedure_in, quantities_in
from knowledge.extraction.terms import Glossary
from knowledge.extraction.text import own_words, without_brackets
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Event
from knowledge.rules.diseases import INJURIES, INJURY, PATHOLOGY_KINDS, Term
from knowledge.vocabulary import unusual_words

# In order: a trigger that speaks of diagnosis and then of surgery is for surgery.
_EVENTS = {
    Event.SURVIVAL: r"살아있|생존",
    Event.CARE: r"장기요양",
    Event.DEATH: r"사망(?:하였|한|시)",
    Event.DISABILITY: r"(?<!생활)장해(?:상태|지급률|분류표)|후유장해",
    Event.SURGERY: r"(?<!대)수술\"?(?:\([^()]*\))?(?:을|를|시)|(?:이식|우회|절제|치환|성형)술?\"?[을를]받",
    Event.STAY: r"입원|인큐베이터",
    Event.VISIT: r"통원|내원",
    Event.TREATMENT: (
        r"(?:치료|검사|요법|처치|투석|촬영|시술|병리진단)[IVX]*\"?(?:\([^()]*\))?\"?[을를]?(?:받|시행|한경우)"
        r"|(?:임플란트|틀니).{0,20}를한|발거|(?:투약|투여)[을를]?받"
    ),
    Event.DIAGNOSIS: r"진단|판정|상태가되",
}
_EVENT_IN_NAME = {"수술": Event.SURGERY, "입원": Event.STAY, "통원": Event.VISIT, "진단": Event.DIAGNOSIS}
_BENEFIT_WORDS = re.compile(r"(?:진단|수술|치료|입원|통원)(?:비|일당|보험금|급여금|자금)")
_REMARK = re.compile(r"\((?:다만|단|이하|병원)[^()]*(?:\([^()]*\)[^()]*)*\)(?<!제외\))")
_START_OF_COVER = re.compile(r'\("[^()]*개시일"\)|(?:(?!이후|거나|또는|으로|확정)[가-힣])*(?:보장|책임)+개시일')
_LISTED_DISEASE = re.compile(
    r'(?:"[^"]+(?:질환|질병)"|"[^"]*암"|정한[가-힣\d]{1,12}(?:질환|질병|암))(?:의(?:직접적인|직접)?치료|으로)'
)
_ALTERNATIVE = re.compile(
    r'(?:또는|[,"]|기간중에?(?=기타|갑상))"?([가-힣]{2,9}?(?:암|종양))"?(?=,|또는|및|으로(?:최초)?진단)'
)
_ANY_CANCER = re.compile(r'(?:최초의|이후에?)"?암"?(?:,|또는|으로)')
_LEAVES_THE_DISEASE_UNSAID = re.compile("진단|치료")
_NAMES_A_DISEASE = re.compile(r"(?<!질병|상해|재해|원인)(?<!질병으|원인으)(?:으로|로)(?:최초)?(?:진단|인하여)")


@dataclass(frozen=True, slots=True)
class Trigger:
    event: Event
    terms: tuple[Term, ...]
    conditions: tuple[Condition, ...]
    gaps: tuple[str, ...]
    named_in_rows: bool  # its diseases, which the sentence leaves unsaid


def read_trigger(grant: Grant, rider_title: str, glossary: Glossary) -> Trigger:
    text = _REMARK.sub("", grant.trigger)
    in_name = _terms(_BENEFIT_WORDS.sub("", grant.name), glossary) if grant.part_of_table else ()
    terms = in_name or _terms(_START_OF_COVER.sub(",", text), glossary)
    if not terms and _LEAVES_THE_DISEASE_UNSAID.search(text):
        terms = _terms(_START_OF_COVER.sub(",", _REMARK.sub("", grant.fuller_trigger)), glossary)
    if terms and not in_name:
        terms += _undefined_alternatives(_START_OF_COVER.sub(",", text), grant.clauses[0], glossary)
        terms += _or_injury(terms, text, grant.clauses[0])
    terms = terms or glossary.coded_in_passing(text)
    in_rows = () if terms else _terms_in_rows(grant, glossary)
    terms = terms or in_rows
    event = _event(grant, text)
    conditions = [*quantities_in(text), *(hospital_in(text) or _hospital_left_out(grant, rider_title))]
    if event is not Event.DIAGNOSIS:
        own_row = procedure_in(grant.name) if grant.part_of_table else []
        conditions += own_row or _procedure(text, grant.name) or _defined_treatment(text, glossary)
    if not terms:
        conditions += _cause(grant.name, rider_title, text)
    if expenses := [each.priced.payment.expense for each in grant.entries if each.priced.payment.expense]:
        cost = expenses[0].removesuffix("액")
        conditions += [Condition(Fact.SETTING, f"{cost} 발생", values=(cost,))] if event is Event.OTHER else []
    elif event is Event.OTHER or not (terms or (event is Event.TREATMENT and _names_procedure(conditions))):
        conditions += _setting(rider_title, grant.name, text, glossary.product)
    if len(terms) == 1 and terms[0].criteria:
        conditions += _score_in_definition(terms[0].name, glossary)
    if grant.part_of_table and not (in_name or in_rows):
        conditions.append(Condition(Fact.LABEL, grant.name, values=(grant.name,)))
    sourced = tuple(replace(each, clause=each.clause or grant.clauses[0]) for each in conditions)
    return Trigger(event, terms, sourced, _gaps(grant.name, text, terms, event, sourced), bool(in_rows))


def _terms_in_rows(grant: Grant, glossary: Glossary) -> tuple[Term, ...]:
    """ "아래의 질병으로 진단확정되고" leaves the diseases to the table, when each of its rows names some."""
    if "진단" not in grant.trigger + grant.fuller_trigger:
        return ()
    rows = [
        _terms(",".join(_BENEFIT_WORDS.sub("_", each) for each in entry.headings), glossary) for entry in grant.entries
    ]
    return tuple({term.name: term for row in rows for term in row}.values()) if all(rows) else ()


def _terms(text: str, glossary: Glossary) -> tuple[Term, ...]:
    """In "암(갑상선암 제외)으로 진단되고 그 암의 치료", the second 암 is the first one again."""
    terms: dict[str, Term] = {}
    for mention in narrowest(text, glossary.find(text)):
        whole = replace(mention.term, complete=False, parts=()) if is_left_out(text, mention) else mention.term
        if not any(name.startswith(f"{whole.name}(") for name in terms):
            for part in whole.parts or (whole,):
                clauses = tuple(dict.fromkeys(whole.clauses[:1] + part.clauses))
                terms.setdefault(part.name, replace(part, diseases=part.diseases & whole.diseases, clauses=clauses))
    return tuple(terms.values())


def _undefined_alternatives(text: str, clause: str, glossary: Glossary) -> tuple[Term, ...]:
    """In "암 또는 경계성종양으로 진단", a word whose definition was not found still forbids a refusal."""
    defined = [mention.term.name for mention in glossary.find(text)]
    words = [
        word
        for word in _ALTERNATIVE.findall(without_brackets(text))
        if not glossary.term(word) and not any(name.startswith(word) for name in defined)
    ]
    terms = [glossary.as_commonly_meant(word, clause) for word in dict.fromkeys(words)]
    if _ANY_CANCER.search(text) and not any("암" in name for name in defined):
        terms.append(replace(glossary.as_commonly_meant("암", clause), diseases=codes_in("C00~C97")))
    return tuple(replace(term, complete=term.name in PATHOLOGY_KINDS) for term in terms if term.diseases)


def _event(grant: Grant, text: str) -> Event:
    """A benefit that shares its trigger with other rows of a table is told apart by its name."""
    for word, event in _EVENT_IN_NAME.items():
        if word in without_brackets(grant.name) and (grant.part_of_table or (word == "수술" and word in text)):
            return event
    if re.search("진단.{0,12}(?:거나|때또는|경우또는)", text) and not re.search("목적으로|사망|입원", text):
        return Event.DIAGNOSIS
    found = next((event for event, pattern in _EVENTS.items() if re.search(pattern, text)), Event.OTHER)
    return Event.DIAGNOSIS if found is Event.OTHER and quantities_in(text) else found


def _names_procedure(conditions: list[Condition]) -> bool:
    return any(each.fact is Fact.PROCEDURE for each in conditions)


def _or_injury(terms: tuple[Term, ...], text: str, clause: str) -> tuple[Term, ...]:
    """In "상해 또는 치아관련 질병으로", any injury will do."""
    name = re.escape(terms[0].name)
    either = re.search(rf'(?:상해|재해)"?또는"?{name}|{name}"?또는"?(?:상해|재해)', text)
    return (Term(INJURY, terms[0].section, INJURIES, (clause,)),) if either else ()


def _procedure(text: str, name: str) -> list[Condition]:
    """A tooth is pulled before its implant, but only a benefit that is named for the loss pays for that."""
    return procedure_in(re.sub("발거|발치", "", text)) if re.search("보철|임플란트|이식", name) else procedure_in(text)


def _hospital_left_out(grant: Grant, rider_title: str) -> list[Condition]:
    """Sometimes only the article, the benefit's name or its rider's title says 요양병원 제외."""
    named = hospital_in(grant.fuller_trigger) or hospital_in(grant.name) or hospital_in(rider_title)
    return [each for each in named if each.negated]


def _cause(name: str, rider_title: str, text: str) -> list[Condition]:
    by_name = cause_in(without_brackets(name)) if name.startswith("질병") else []
    traffic = "교통" in rider_title and "이외" not in text
    return by_name or cause_in(f"{text}교통상해" if traffic else text)


def _setting(rider_title: str, name: str, trigger: str, product: str) -> list[Condition]:
    """With no disease term to narrow it, whatever else a benefit is named for does: 휴일, 대중교통, 업무중."""
    words = [word for each in (rider_title, name) for word in unusual_words(without_brackets(each))]
    # A rider's title may open with a brand, which its trigger does not repeat.
    opening = [each.removeprefix("무배당").removeprefix("(무)") for each in (rider_title, product)]
    words = [each for each in words if each in trigger + name or not all(title.startswith(each) for title in opening)]
    words.sort(key=lambda word: word not in trigger)
    return [Condition(Fact.SETTING, f"'{word}'에 관한 약관의 조건", values=(word,)) for word in words[:1]]


def _defined_treatment(text: str, glossary: Glossary) -> list[Condition]:
    """A treatment that the vocabulary lacks. 주요치료 and its like are defined as a list of ones that it has."""
    named = re.search(r'"([^"]{2,40})"[을를]받', text)
    if named is None:
        return []
    name, clause = named[1], glossary.definition(named[1])
    if clause and "주요" in name:
        members = own_words(clause).partition("말합니다")[0] + "".join(map(own_words, clause.children))
        if listed := procedure_in(without_brackets(members)):
            return [replace(each, text=f"{name}({each.text})") for each in listed]
    return [Condition(Fact.PROCEDURE, name, values=(name,))]


def _score_in_definition(name: str, glossary: Glossary, depth: int = 2) -> list[Condition]:
    """A state such as 중증치매 is defined by a CDR score, often through a second defined word."""
    clause = glossary.definition(name)
    if clause is None or not depth:
        return []
    scores = [replace(each, clause=clause.id) for each in quantities_in(own_words(clause)) if each.fact is Fact.CDR]
    inner = (word for word in re.findall(r'"([^"]+)"', own_words(clause)) if word != name)
    return scores or next((found for word in inner if (found := _score_in_definition(word, glossary, depth - 1))), [])


def _gaps(
    name: str, text: str, terms: tuple[Term, ...], event: Event, conditions: tuple[Condition, ...]
) -> tuple[str, ...]:
    # A trigger of no known kind is kept as a condition in the policy's own words, which the planner has to affirm.
    if event is Event.OTHER and all(each.fact is not Fact.SETTING for each in conditions):
        return ("지급사유를 규칙으로 읽지 못했습니다.",)
    needs_a_term = (
        event is Event.DIAGNOSIS
        or _NAMES_A_DISEASE.search(text.replace('"', ""))
        or _LISTED_DISEASE.search(text)
        or name.startswith("암")
    )
    if needs_a_term and not terms and all(each.fact is Fact.AGE for each in quantities_in(text)):
        return ("보장하는 질병의 범위를 읽지 못했습니다.",)
    return ()
