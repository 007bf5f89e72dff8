"""Which diseases a term or a benefit stands for, from the graph's rules and not from search."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from answers.lookup.asking import asks_for
from answers.lookup.excerpts import Excerpt
from answers.lookup.inquiry import Inquiry
from answers.lookup.prose import joined
from answers.lookup.selection import Selection
from knowledge.ontology.ontology import Ontology
from knowledge.rules.diseases import DiseaseSet, Term
from knowledge.search.letters import letters
from policies.structure.tree import ClauseKind

_MOST_NAMED = 8  # ranges; a longer list is given as codes alone
_NOT_DISEASES = re.compile("(?:치료|수술|검사|입원|제)$")
_ABOUT_THE_LIST = re.compile("^(?:암|질병|질환|병명|보장|진단.*|포함|분류.*|지급|보상)$")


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
    """For "유사암에 뭐뭐 들어가요?": the term of that name, or else the terms that the benefit of that name pays for."""
    query, reader = inquiry.query, inquiry.reader
    if query.topics or query.figures and not asks_for("codes", query.subject) or not asks_for("members", query.subject):
        return None
    sections = list(
        dict.fromkeys(
            [
                *inquiry.scope.named[:1],
                *(each.excerpt.passage.section.id for each in inquiry.ranking.candidates[:6]),
                *inquiry.scope.chain,
            ]
        )
    )

    def explains(name: str) -> bool:
        asked = [word.forms[0] for word in query.words if not _ABOUT_THE_LIST.match(word.forms[0])]
        phrases = [hint.forms[0] for hint in query.hints if hint.whole and hint.forms[0].startswith(tuple(asked))]
        counts = [variant for variant in query.variants if variant.endswith("대")]
        return all(each in name for each in (*asked, *counts)) and (
            not phrases or any(each in name for each in phrases) or len(asked) == 1 and query.names(name)
        )

    for section in sections:
        named = [
            term for term in reader.terms(section) if query.names(letters(term.name)) and explains(letters(term.name))
        ]
        if named:
            term = max(named, key=lambda each: len(each.name))
            return _membership(inquiry, term.name, [term], term.clauses[:2])
    if selection.term:
        return None
    for section in sections[:1] if inquiry.scope.named else sections:
        title = (
            next(letters(each.title) for each in reader.sections() if each.id == section) if inquiry.scope.named else ""
        )
        benefits = [each for each in reader.coverages([section]) if each.terms and explains(letters(each.name) + title)]
        if benefits and (query.words or inquiry.scope.named) and len({each.clauses[0] for each in benefits}) == 1:
            terms = list({term.name: term for each in benefits for term in each.terms}.values())
            own = [clause for term in terms for clause in term.clauses[:2]] if len(terms) <= 2 else []
            return _membership(inquiry, f"{benefits[0].name}의 대상", terms, [benefits[0].clauses[0], *own])
    return None


def _membership(inquiry: Inquiry, name: str, terms: Sequence[Term], clauses: Sequence[str]) -> Membership | None:
    if not all(term.complete and not term.criteria and not _NOT_DISEASES.search(term.name) for term in terms):
        return None
    if not any(term.diseases.codes for term in terms):
        return None
    excerpts: list[Excerpt] = []
    for passage in filter(None, map(inquiry.reader.passage, dict.fromkeys(clauses))):
        whole_article = passage.clause.kind is ClauseKind.ARTICLE
        if not whole_article and not any(Excerpt(passage).overlaps(earlier) for earlier in excerpts):
            excerpts.append(Excerpt(passage))
    return Membership(name, tuple(terms), tuple(excerpts[:3])) if excerpts else None


def describe_membership(membership: Membership, ontology: Ontology, room: int) -> str:
    terms = membership.terms if len(membership.terms) > 1 else membership.terms[0].parts or membership.terms
    if len(terms) > 1:
        members = [term.name if str(term.diseases) == term.name else f"{term.name}({term.diseases})" for term in terms]
        return f"{membership.name}: {joined(members, room)}"
    diseases = membership.diseases
    names = [ontology.name_of(codes) for codes in diseases.codes]
    members = [f"{name}({codes})" for name, codes in zip(names, diseases.codes, strict=True)]
    if not all(names) or len(names) > _MOST_NAMED or len(", ".join(members)) > room:
        members = list(map(str, diseases.codes))
    without = f" ({', '.join(diseases.without_kinds)} 제외)" if diseases.without_kinds else ""
    via = f"{terms[0].name}, 곧 " if terms[0].name not in membership.name else ""
    return f"{membership.name}: {via}{joined([*members, *diseases.with_kinds], room)}{without}"
