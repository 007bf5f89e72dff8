"""One section's coverages, put together from its grants, triggers, details, waits and exclusions."""

import re
from dataclasses import dataclass, replace

from knowledge.extraction.details import Details, detail_sentences, read_details
from knowledge.extraction.edition import Edition
from knowledge.extraction.grants import Grant, find_grants
from knowledge.extraction.payments import payments_of
from knowledge.extraction.standard_codes import standard_code
from knowledge.extraction.terms import Glossary
from knowledge.extraction.text import bare
from knowledge.extraction.triggers import read_trigger
from knowledge.extraction.waits import StatedWaits, names_start, wait_gaps, waits_for
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Coverage, Event, Exclusion, LimitKind
from policies.structure.tree import Section, SectionKind

_RIDER_WORDS = re.compile(r"무배당|(?:담보|보장)?(?:특별약관|특약|보통약관|약관)")
_RECURRING = re.compile(r"매월|매년.{0,20}확정|(?<!최대)(?<!\d)(?:\d+년간|\d\d+회(?:확정)?지급)")
_COUNTED = (LimitKind.ONCE, LimitKind.PER_YEAR)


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
    sentences = detail_sentences(rules.section, grants)
    wait_clauses = {each.wait.clause for each in rules.waits.waits}
    any_start = any(names_start(grant.wording) for grant in grants)
    whole = [
        _coverage(rules, grant, read_details(grant, grants, sentences, wait_clauses), any_start) for grant in grants
    ]
    coverages = [each for coverage in whole for named in _by_name(coverage) for each in _by_sex(edition, named)]
    return [
        replace(
            coverage,
            id=f"{rules.section.id}.c{number}",
            gaps=(*coverage.gaps, *wait_gaps(coverage, coverages, rules.waits)),
            ocr=any(edition.clauses[clause].ocr for clause in coverage.clauses),
        )
        for number, coverage in enumerate(coverages, 1)
    ]


def _coverage(rules: SectionRules, grant: Grant, details: Details, any_start: bool) -> Coverage:
    title = bare(rules.section.title)
    name = grant.name or _RIDER_WORDS.sub("", title)
    trigger = read_trigger(grant, title if rules.section.kind is SectionKind.RIDER else "", rules.glossary)
    event = trigger.event
    paid = payments_of(grant, trigger, details, rules.glossary)
    cause = "".join(value for each in trigger.conditions if each.fact is Fact.CAUSE for value in each.values)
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
        conditions=trigger.conditions,
        waits=tuple(waits_for(grant.trigger, list(rules.waits.waits), rules.glossary, section_names_start=any_start)),
        payments=paid.payments,
        per_day=event in (Event.STAY, Event.VISIT) and bool(re.search("일당|통원1회당|1일에대", grant.wording + name)),
        recurs=bool(_RECURRING.search(name + grant.wording)) and not any(each.extra for each in paid.payments),
        timed_by_diagnosis=bool(re.search("(?:미만|이상|이내)에?(?:최초)?진단", grant.wording)),
        limits=tuple(limit for limit in details.limits if event is Event.STAY or limit.kind in _COUNTED),
        exclusions=rules.exclusions,
        primary_site_clause=rules.primary_site_clause,
        gaps=trigger.gaps,
        unaccounted=tuple(dict.fromkeys(sentence.clause for sentence in details.unaccounted)),
        conflicts=paid.conflicts,
        confirmed=paid.confirmed,
    )
    return replace(coverage, amount_unsure=details.may_change_amount or _lacks_a_part(coverage, grant))


def _lacks_a_part(coverage: Coverage, grant: Grant) -> bool:
    """Each kind of benefit has parts that its amount always comes with. When one is missing, it was misread."""
    kinds = {limit.kind for limit in coverage.limits}
    if coverage.event is Event.STAY and coverage.per_day:
        least_days = max((each.low or 0 for each in coverage.conditions if each.fact is Fact.STAY_DAYS), default=0)
        return least_days > 1 and LimitKind.UNPAID_DAYS not in kinds
    if coverage.event is Event.STAY:
        return not (kinds.intersection(_COUNTED) or "1회당" in grant.wording)
    conditions = (*coverage.conditions, *(condition for payment in coverage.payments for condition in payment.when))
    rated = any(each.fact is Fact.DISABILITY_RATE for each in conditions)
    return coverage.event is Event.DISABILITY and not (
        rated or any(each.times_disability_rate for each in coverage.payments)
    )


def _by_name(coverage: Coverage) -> list[Coverage]:
    """One row may stand for several benefits, one for each disease: "갑상선암 치료보험금·기타피부암 치료보험금"."""
    names = re.split("(?<=[금비])[·,/]", coverage.name)
    terms = [[term for term in coverage.terms if name.startswith(term.name)] for name in names]
    if len(names) < 2 or not all(terms) or len(names) != len(coverage.terms):
        return [coverage]
    return [replace(coverage, name=name, terms=tuple(own)) for name, own in zip(names, terms, strict=True)]


def _by_sex(edition: Edition, coverage: Coverage) -> list[Coverage]:
    """A table with a list for men and a list for women makes two coverages."""
    if len(coverage.terms) != 1 or len(coverage.terms[0].clauses) < 2:
        return [coverage]
    term, table = coverage.terms[0], coverage.terms[0].clauses[1]
    return [
        replace(
            coverage,
            terms=(replace(term, diseases=term.diseases & diseases),),
            conditions=(*coverage.conditions, Condition(Fact.SEX, sex, table, values=(sex,))),
        )
        for sex, diseases in edition.code_table(edition.clauses[table]).by_sex
    ] or [coverage]
