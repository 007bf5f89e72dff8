"""Diseases that no sentence defines, and whose codes the articles give in brackets: 당뇨병(E10~E14)."""

import re

from knowledge.extraction.code_tables import codes_in
from knowledge.extraction.common_names import known_codes
from knowledge.extraction.edition import prose
from knowledge.extraction.text import own_words
from knowledge.rules.diseases import Term
from policies.structure.tree import Section

_ARTICLES_READ = 20  # definitions and benefits come first
_CODES = r"\((?:분류번호)?([A-Z][A-Z\d.,~\-]+)\)"
_DIAGNOSED = re.compile(
    rf'(?:기간중에?|이후에?|피보험자가)"?((?:(?!기간중|이후)[가-힣]){{2,10}}?)"?(?:{_CODES})?으?로(?:최초)?진단'
)
_CANCER = re.compile(rf'(기타피부암|갑상[선샘]암|유방암|전립[선샘]암)"?{_CODES}')


def diagnosed_in_passing(section: Section, trigger: str) -> tuple[Term, ...]:
    named = _DIAGNOSED.search(trigger)
    if not (named and known_codes(named[1], exactly=True)):
        return ()
    printed = {
        codes_in(codes): clause.id
        for article in section.clauses[:_ARTICLES_READ]
        for clause in prose(article)
        for codes in re.findall(rf'{named[1]}"?{_CODES}', own_words(clause))
    }
    terms = tuple(Term(named[1], section.id, codes, (clause,)) for codes, clause in printed.items())
    return terms if len(terms) == 1 else ()


def cancers_in_passing(section: Section) -> dict[str, Term]:
    """The cancers that make a tier of their own, where the printed code is the one that the word always has."""
    terms: dict[str, Term] = {}
    for article in section.clauses[:_ARTICLES_READ]:
        for clause in prose(article):
            for name, codes in _CANCER.findall(own_words(clause)) if "C" in clause.text else ():
                if (printed := codes_in(codes)) == known_codes(name, exactly=True):
                    terms.setdefault(name, Term(name, section.id, printed, (clause.id,)))
    return terms
