"""Which diseases a term or a benefit stands for, from the graph's rules and not from search."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from answers.lookup.excerpts import Excerpt
from answers.lookup.inquiry import Inquiry
from answers.lookup.prose import joined
from answers.lookup.query import Query
from answers.lookup.selection import Selection
from answers.lookup.tables import groups_of
from knowledge.ontology.ontology import Ontology
from knowledge.rules.diseases import DiseaseSet, Term
from knowledge.search.letters import letters
from policies.structure.tree import ClauseKind

_SECTIONS_TRIED = 6
_MADE_OF_TERMS = re.compile("^(?!.*(?:분류표|분류번호|별표|부표)).*(?:말합니다|총칭)")
_NOT_DISEASES = re.compile("(?:치료|수술|검사|입원|제)$")
_ABOUT_THE_LIST = re.compile("암|질병|질환|병명|보장|진단.*|포함|분류.*|지급|보상")


@dataclass(frozen=True, slots=True)
class Membership:
    name: str
    terms: tuple[Term, ...]
    excerpts: tuple[Excerpt, ...]

    @property
    def diseases(self) -> DiseaseSet:
        union = DiseaseSet()
        for term in self.terms:
            union |= term.diseases
        return union


def membership_asked(inquiry: Inquiry, selection: Selection) -> Membership | None:
    """For "유사암에 뭐뭐 들어가요?": the term of that name, or else what the benefit of that name pays for."""
    query, reader, scope = inquiry.query, inquiry.reader, inquiry.scope
    if query.topics or not query.asking.wants("members") or (query.figures and not query.asking.wants("codes")):
        return None
    found = (each.excerpt.passage.section.id for each in inquiry.ranking.candidates[:_SECTIONS_TRIED])
    sections = list(dict.fromkeys([*scope.named[:1], *found, *scope.chain]))
    for section in sections:
        named = [
            term for term in reader.terms(section) if query.names(letters(term.name)) and _is_all(term.name, query)
        ]
        if named and (len(named[0].name) > 1 or not selection.term[1:]):
            term = max(named, key=lambda each: len(each.name))
            return _membership(inquiry, term.name, [term], term.clauses[:2])
    asks_meaning = query.asking.wants("meaning") and not (scope.named or query.diseases)
    if selection.term or asks_meaning or not (query.words or scope.named):
        return None
    titles = {section.id: section.title for section in reader.sections() if section.id in scope.named}
    for section in sections[:1] if scope.named else sections:
        paying = [each for each in reader.coverages([section]) if each.terms]
        benefits = [each for each in paying if _is_all(each.name + titles.get(section, ""), query)]
        if len({each.clauses[0] for each in benefits}) == 1:
            terms = list({term.name: term for each in benefits for term in each.terms}.values())
            own = [clause for term in terms for clause in term.clauses[:2]] if len(terms) <= 2 else []
            return _membership(inquiry, f"{benefits[0].name}의 대상", terms, [benefits[0].clauses[0], *own])
    return None


def _is_all(name: str, query: Query) -> bool:
    """Whether the name holds everything that the question is about, in one piece."""
    asked = [word.forms[0] for word in query.words if not _ABOUT_THE_LIST.fullmatch(word.forms[0])]
    counts = [variant for variant in query.variants if variant.endswith("대")]
    if not all(each in letters(name) for each in (*asked, *counts)):
        return False
    phrases = [hint.forms[0] for hint in query.hints if hint.whole and hint.forms[0].startswith(tuple(asked))]
    return not phrases or query.names(letters(name)) or any(each in letters(name) for each in phrases)


def _membership(inquiry: Inquiry, name: str, terms: Sequence[Term], clauses: Sequence[str]) -> Membership | None:
    if not all(term.complete and not term.criteria and not _NOT_DISEASES.search(term.name) for term in terms):
        return None
    excerpts: list[Excerpt] = []
    for passage in filter(None, map(inquiry.reader.passage, dict.fromkeys(clauses))):
        whole_article = passage.clause.kind is ClauseKind.ARTICLE
        if not whole_article and not any(Excerpt(passage).overlaps(earlier) for earlier in excerpts):
            excerpts.append(Excerpt(passage))
    # A term made of other terms (3대질병) is better told by its own sentence than by all of their codes.
    if (
        len(terms) == 1
        and excerpts
        and _MADE_OF_TERMS.search(excerpts[0].text)
        and not inquiry.query.asking.wants("codes")
    ):
        return None
    by_code = any(term.diseases.codes and term.name not in term.diseases.with_kinds for term in terms)
    return Membership(name, tuple(terms), tuple(excerpts[:3])) if excerpts and by_code else None


def describe_membership(membership: Membership, ontology: Ontology, room: int) -> str:
    terms, diseases = membership.terms, membership.diseases
    if len(terms) > 1:
        members = [term.name if str(term.diseases) == term.name else f"{term.name}({term.diseases})" for term in terms]
        return f"{membership.name}: {joined(members, room)}"
    via = f"{terms[0].name}, 곧 " if terms[0].name not in membership.name else ""
    without = f" ({', '.join(diseases.without_kinds)} 제외)" if diseases.without_kinds else ""
    members = [*_members(membership, ontology, room), *diseases.with_kinds]
    return f"{membership.name}: {via}{joined(members, room)}{without}"


def _members(membership: Membership, ontology: Ontology, room: int) -> list[str]:
    """By name where the names fit, the policy's own before the ontology's; otherwise the codes."""
    ranges = membership.diseases.codes
    for excerpt in membership.excerpts:
        groups = groups_of(excerpt.clause)
        listed = DiseaseSet.of(codes for own in groups.values() for codes in own)
        if listed.codes == ranges:
            full = [f"{name}({DiseaseSet.of(own)})" for name, own in groups.items()]
            for members in (full, list(groups)):
                if len(", ".join(members)) <= room:
                    return members
    named = [f"{name}({codes})" if (name := ontology.name_of(codes)) else str(codes) for codes in ranges]
    return named if len(", ".join(named)) <= room else list(map(str, ranges))
