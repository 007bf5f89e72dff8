"""One section's coverages, put together from its grants, triggers, details, waits and exclusions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from knowledge.extraction.amount_checks import COUNTED, amount_is_unsure, twin_conflicts
from knowledge.extraction.code_tables import codes_in, union
from knowledge.extraction.details import Details, a_limit_each, read_details
from knowledge.extraction.echoes import without_echoes
from knowledge.extraction.edition import Edition
from knowledge.extraction.grants import Grant, find_grants
from knowledge.extraction.payments import payments_of
from knowledge.extraction.predicates import room_in
from knowledge.extraction.provisos import only_if_reimbursed, provisos_of
from knowledge.extraction.standard_codes import standard_code
from knowledge.extraction.statements import detail_sentences
from knowledge.extraction.terms import Glossary
from knowledge.extraction.text import bare
from knowledge.extraction.triggers import read_trigger
from knowledge.extraction.waits import StatedWaits, names_start, recurrence_waits, wait_gaps, waits_for
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Coverage, Effect, Event, Exclusion, ExclusionKind
from knowledge.rules.diseases import Term
from policies.structure.tree import ClauseKind, Section, SectionKind

_RIDER_WORDS = re.compile(r"\(무(?:배당)?\)|무배당|(?:담보|보장)?(?:특별약관|특약|보통약관|약관)")
_RECURRING = re.compile(
    r"매월|회에걸쳐|씩\d+회|매년.{0,20}확정|(?<!최대)(?<!\d)(?:\d+년(?:간|동안매)|\d\d+회(?:확정)?지급)"
)
_REFUSAL = re.compile(
    r"(?:.{0,8}불구하고,?|다만,)?(?:[가-힣]{2,12}[금비][은는])?(?:피보험자가)?(.+?)"
    r"(?:으?로진단(?:이?확정)?된|으?로(?:인하여)?(?:입원한|수술한|수술을받은)|의)경우에?는?"
    r"(?:[가-힣]{1,12}[금비][을를])?지급하지(?:않습|아니합)니다\.?"
)
_NOT_FOR = re.compile(r"(.+?)으?로인한(입원|수술)(?:은|에대하여는)(?:보장|보상)하지(?:않습|아니합)니다\.?")
_WITH_CODES = re.compile(r"(?:(?!중|인한|외)[가-힣]){2,14}\([A-Z][A-Z\d.,~\-]+\)")
_REFUSES_A_LIST = re.compile(
    r"(?:입원|수술)(?:에대(?:하여|해서)는|에는|은|한경우에는)(?:[가-힣]{1,12}[금비당][을를])?지급하지(?:않습|아니합)니다\.?$"
)
_CODED_MEMBER = re.compile(rf"(?:^|(?<=,)){_WITH_CODES.pattern}(?=(?:으?로인한(?:입원|수술))?,)")
_FOR_EACH = re.compile(r"(?<![\d연])(?<!입원)1[회개]당|수술(?:시|할때|을받을때)마다|(?:치아|보철물)당")
_SCRAMBLED = "본문의 숫자나 표를 제대로 읽지 못해 규칙을 믿을 수 없습니다."


@dataclass(frozen=True, slots=True)
class SectionRules:
    """What holds for every benefit of a section."""

    section: Section
    glossary: Glossary
    waits: StatedWaits
    exclusions: tuple[Exclusion, ...]
    primary_site_clause: str
    carved_out: frozenset[str]  # the clauses of those exclusions that stand outside an exclusions article


def section_coverages(edition: Edition, rules: SectionRules) -> list[Coverage]:
    found = without_echoes(find_grants(edition, rules.section), lambda each: (each.name, each.trigger, each.wording))
    grants = [each for grant in found for each in _by_event(grant)]
    sentences = without_echoes(
        detail_sentences(rules.section, grants),
        lambda each: (each.text, *(target.id for target in edition.targets(edition.clauses[each.clause]))),
    )
    sentences = [part for each in sentences for part in a_limit_each(each, grants)]
    wait_clauses = {each.wait.clause for each in rules.waits.waits} | {
        each.clause for each in rules.waits.from_other_events
    }
    any_start = any(names_start(grant.wording) for grant in grants)
    whole = [
        _coverage(rules, grant, read_details(edition, grant, grants, sentences, wait_clauses), any_start)
        for grant in grants
    ]
    coverages = [
        each for coverage in whole for named in _by_name(coverage, rules.section) for each in _by_sex(edition, named)
    ]
    return [
        replace(
            coverage,
            id=f"{rules.section.id}.c{number}",
            gaps=(
                *[_SCRAMBLED] * any(edition.clauses[each].uncertain for each in _own_sources(coverage)),
                *coverage.gaps,
                *wait_gaps(coverage, coverages, rules.waits),
            ),
            terms=(*coverage.terms, *_rows_beyond_trigger(coverage)),
            conflicts=(*coverage.conflicts, *twin_conflicts(coverage, coverages)),
            ocr=any(edition.clauses[clause].ocr for clause in _sources(coverage)),
        )
        for number, coverage in enumerate(coverages, 1)
    ]


def _coverage(rules: SectionRules, grant: Grant, details: Details, any_start: bool) -> Coverage:
    title = bare(rules.section.title)
    name = grant.name if grant.name and "피보험자가" not in grant.name else _RIDER_WORDS.sub("", title)
    trigger = read_trigger(grant, title if rules.section.kind is SectionKind.RIDER else "", rules.glossary)
    event = trigger.event
    # A row of the schedule may shorten the article's sentence and drop "after the start of cover" from it.
    any_start = any_start and (names_start(grant.trigger) or not (grant.in_table and names_start(grant.stated)))
    any_start = any_start and (names_start(grant.trigger) or not trigger.named_in_rows)
    paid = payments_of(grant, trigger, details, rules.glossary)
    by_row = len({each.most_a_year for each in paid.payments}) > 1  # then no one limit holds for the whole benefit
    cause = "".join(value for each in trigger.conditions if each.fact is Fact.CAUSE for value in each.values)
    qualifying = "".join(each.text for each in details.sentences)
    rooms = room_in(name, qualifying) if event is Event.STAY else []
    coverage = Coverage(
        id="",
        section=rules.section.id,
        name=name,
        event=event,
        clauses=grant.clauses,
        trigger=grant.trigger,
        standard_code=standard_code(name, event, cause),
        variant=rules.section.group,
        terms=trigger.terms,
        conditions=(*trigger.conditions, *(replace(each, clause=grant.clauses[0]) for each in rooms)),
        waits=recurrence_waits(name, rules.waits)
        or tuple(waits_for(grant, list(rules.waits.waits), rules.glossary, section_names_start=any_start)),
        payments=paid.payments,
        per_day=event in (Event.STAY, Event.VISIT)
        and bool(re.search("일당|통원1회당|1일에대|임시생활비", grant.wording + name)),
        recurs=bool(_RECURRING.search(name + grant.wording)) and not any(each.extra for each in paid.payments),
        timed_by_diagnosis=bool(re.search("(?:미만|이상|이내)에?(?:최초)?진단", grant.wording)),
        limits=tuple(
            limit for limit in details.limits if event is Event.STAY or (limit.kind in COUNTED and not by_row)
        ),
        exclusions=(
            *_refused_diseases(details, rules.glossary, grant.trigger),
            *(
                each
                for each in rules.exclusions
                if (each.kind is not ExclusionKind.CAUSE or (cause and "질병" not in cause))
                and not _is_for_another_word(each, trigger.terms, rules)
            ),
        ),
        primary_site_clause=rules.primary_site_clause,
        gaps=trigger.gaps,
        conflicts=paid.conflicts,
        confirmed=paid.confirmed,
        merges_repeats=details.merges_repeats,
        once_a_cause=details.once_a_cause,
        after_a_claim=details.after_a_claim,
        counted_in=_counted_in(grant.wording + name) or "회" * bool(event is Event.SURGERY and details.once_a_cause),
    )
    refusals = {each.text for each in coverage.exclusions if each.kind is ExclusionKind.DISEASE}
    provisos = [each for each in provisos_of(coverage, grant, details, rules.glossary) if each.text not in refusals]
    provisos += only_if_reimbursed(coverage, rules.section)
    unaccounted = dict.fromkeys(each.clause for each in provisos if each.effect is not Effect.WIDENS)
    coverage = replace(coverage, provisos=tuple(provisos), unaccounted=tuple(unaccounted))
    return replace(coverage, amount_unsure=amount_is_unsure(coverage, grant, details))


def _is_for_another_word(exclusion: Exclusion, terms: tuple[Term, ...], rules: SectionRules) -> bool:
    """What the definition of 암 leaves out is no exclusion of the benefit that is granted for just that."""
    left_out = exclusion.diseases
    return (
        exclusion.clause in rules.carved_out
        and left_out is not None
        and any(term.diseases and not term.diseases - left_out for term in terms)
    )


def _counted_in(wording: str) -> str:
    counted = _FOR_EACH.search(wording)
    return "" if counted is None else "개" if re.search("개|치아|보철물", counted[0]) else "회"


def _refused_diseases(details: Details, glossary: Glossary, trigger: str) -> Iterator[Exclusion]:
    """A sentence that says no more than "유방암이면 지급하지 않습니다"."""
    for sentence in details.sentences:
        if _REFUSES_A_LIST.search(sentence.text) and (listed := _CODED_MEMBER.findall(sentence.text)):
            yield Exclusion(ExclusionKind.DISEASE, "".join(listed), sentence.clause, diseases=codes_in("".join(listed)))
        refusal = _REFUSAL.fullmatch(sentence.text)
        if (of_one_event := _NOT_FOR.fullmatch(sentence.text)) and of_one_event[2] in trigger:
            refusal = of_one_event
        if refusal is None:
            continue
        rest, named = refusal[1], glossary.find(refusal[1])
        for mention in reversed(named):
            rest = rest[: mention.start] + rest[mention.end :]
        diseases = union([*(mention.term.diseases for mention in named), codes_in(rest)])
        if diseases and re.fullmatch('(?:[",·과와]|및|또는)*', _WITH_CODES.sub("", rest)):
            yield Exclusion(ExclusionKind.DISEASE, sentence.text, sentence.clause, diseases=diseases)


def _by_event(grant: Grant) -> list[Grant]:
    """Older life policies pay one benefit for death or for grave disability."""
    either = re.search("사망(?:하거나|하였거나|또는),?(?=.*장해)", grant.trigger)
    if either is None:
        return [grant]
    before, after = grant.trigger[: either.start()], grant.trigger[either.end() :]
    return [replace(grant, trigger=f"{before}사망하였을때"), replace(grant, trigger=before + after)]


def _by_name(coverage: Coverage, section: Section) -> list[Coverage]:
    """One row may stand for several benefits, one for each disease: "갑상선암 치료보험금·기타피부암 치료보험금"."""
    names = re.split("(?<=[금비])[·,/]", coverage.name)
    terms = [[term for term in coverage.terms if name.startswith(term.name)] for name in names]
    if len(names) < 2 or not all(terms) or len(names) != len(coverage.terms):
        return [coverage]
    article = next(
        (each for each in section.clauses if any(part.id == coverage.clauses[0] for part in each.walk())), None
    )
    items = (
        [part for part in article.walk() if part.kind is ClauseKind.ITEM]
        if article and article.kind is ClauseKind.ARTICLE
        else []
    )
    return [
        replace(
            coverage,
            name=name,
            terms=tuple(own),
            clauses=(
                next((item.id for item in items if name in bare(item.text)), coverage.clauses[0]),
                *coverage.clauses[1:],
            ),
        )
        for name, own in zip(names, terms, strict=True)
    ]


def _by_sex(edition: Edition, coverage: Coverage) -> list[Coverage]:
    """A table with a list for men and a list for women makes two coverages."""
    if len(coverage.terms) != 1 or not coverage.terms[0].clauses:
        return [coverage]
    term, table = coverage.terms[0], coverage.terms[0].clauses[:2][-1]
    return [
        replace(
            coverage,
            terms=(replace(term, diseases=term.diseases & diseases),),
            conditions=(*coverage.conditions, Condition(Fact.SEX, sex, table, values=(sex,))),
        )
        for sex, diseases in edition.code_table(edition.clauses[table]).by_sex
    ] or [coverage]


def _sources(coverage: Coverage) -> list[str]:
    of_parts = [clause for term in coverage.terms for clause in term.clauses]
    return [*of_parts, *_own_sources(coverage)]


def _own_sources(coverage: Coverage) -> list[str]:
    rows = [clause for payment in coverage.payments for clause in payment.clauses]
    return [*coverage.clauses, *rows, *(wait.clause for wait in coverage.waits)]


def _rows_beyond_trigger(coverage: Coverage) -> tuple[Term, ...]:
    """Diseases that the table pays for and the trigger does not name. Part of it was lost, so they get no verdict."""
    lost = {
        each.text: Term(each.text, coverage.section, each.diseases, payment.clauses[:1], complete=False)
        for payment in coverage.payments
        for each in payment.when
        if each.diseases and each.diseases.codes and not each.negated and not each.diseases & coverage.diseases
    }
    return tuple(lost.values()) if coverage.terms else ()
