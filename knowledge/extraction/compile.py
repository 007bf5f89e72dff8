"""From an edition's clause tree to its rulebook."""

import re
from dataclasses import replace

from knowledge.extraction.accidents import causes_left_out
from knowledge.extraction.coverages import SectionRules, section_coverages
from knowledge.extraction.edition import Edition
from knowledge.extraction.exclusions import NEGATIVE, carve_outs, listed_exclusions
from knowledge.extraction.predicates import quantities_in
from knowledge.extraction.summaries import checked_against_summary
from knowledge.extraction.terms import Glossary
from knowledge.extraction.text import own_words, sentences
from knowledge.extraction.waits import StatedWaits, borrowed_waits, find_waits
from knowledge.indemnity.extraction import extract_indemnity
from knowledge.rules.coverage import Exclusion
from knowledge.rules.rulebook import Rulebook, Waiver
from policies.structure.tree import ClauseKind, Section, Tree


def extract_rules(tree: Tree) -> Rulebook:
    compiler = _Compiler(Edition(tree))
    indemnity = extract_indemnity(tree)
    by_expense = {cover.section for cover in indemnity}
    sections = [
        section
        for section in compiler.edition.sections.values()
        if section.id not in by_expense and any(clause.kind is ClauseKind.ARTICLE for clause in section.clauses)
    ]
    coverages = [each for section in sections for each in section_coverages(compiler.edition, compiler.rules(section))]
    return Rulebook(
        coverages=tuple(checked_against_summary(coverages, tree)),
        terms=tuple(term for section in sections for term in compiler.glossary(section).own_terms()),
        waivers=tuple(waiver for section in sections for waiver in _waivers(section, compiler.glossary(section))),
        indemnity=indemnity,
    )


class _Compiler:
    """Works each section out once, however many riders borrow from it."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self._glossaries: dict[str, Glossary] = {}
        self._waits: dict[str, StatedWaits] = {}
        self._exclusions: dict[str, list[tuple[str, Exclusion]]] = {}

    def glossary(self, section: Section) -> Glossary:
        if section.id not in self._glossaries:
            borrowed: list[Glossary] = []
            self._glossaries[section.id] = Glossary(self.edition, section, borrowed)
            borrowed += map(self.glossary, self.edition.lends_words_to(section))
        return self._glossaries[section.id]

    def rules(self, section: Section) -> SectionRules:
        chain = self.edition.borrowed(section)
        exclusions = [
            replace(exclusion, priority=steps) if steps else exclusion
            for steps, source, excepted in chain
            for article, exclusion in self._listed(source)
            if article not in excepted
        ]
        waits = self._stated_waits(section)
        if not waits.waits:
            lent = [
                each for source in self.edition.lends_words_to(section) for each in self._stated_waits(source).waits
            ]
            waits = replace(waits, waits=borrowed_waits(self.edition, section, lent))
        narrowing = list(carve_outs(self.edition, section))
        return SectionRules(
            section,
            self.glossary(section),
            waits,
            (*exclusions, *narrowing, *causes_left_out(self.edition, section)),
            self._primary_site_clause(section),
            frozenset(each.clause for each in narrowing),
        )

    def _listed(self, section: Section) -> list[tuple[str, Exclusion]]:
        if section.id not in self._exclusions:
            self._exclusions[section.id] = list(listed_exclusions(section))
        return self._exclusions[section.id]

    def _stated_waits(self, section: Section) -> StatedWaits:
        if section.id not in self._waits:
            self._waits[section.id] = find_waits(self.edition, section, self.glossary(section))
        return self._waits[section.id]

    def _primary_site_clause(self, section: Section) -> str:
        cited = [self.edition.clauses[clause] for term in self.glossary(section).own_terms() for clause in term.clauses]
        for article in (*section.clauses, *cited):
            for clause in article.walk():
                if "원" in clause.text and re.search(
                    "원발부위(?:.{0,20}기준으로|인.{0,30}로봅니다)", own_words(clause)
                ):
                    return clause.id
        return ""


def _waivers(section: Section, glossary: Glossary) -> list[Waiver]:
    waivers = []
    for article in section.clauses:
        for paragraph in article.children if article.kind is ClauseKind.ARTICLE else ():
            sentence = next(iter(sentences(own_words(paragraph))), "") if "면" in paragraph.text else ""
            if not re.search("납입을면제(?:합니다|하여드립니다|해드립니다)", sentence) or NEGATIVE.search(
                sentence[-12:]
            ):
                continue
            items = [child for child in paragraph.children if child.kind is ClauseKind.ITEM]
            for clause, text in [(item, own_words(item)) for item in items] or [(paragraph, sentence)]:
                terms = tuple(mention.term for mention in glossary.find(re.sub("[가-힣]*개시일", ",", text)))
                conditions = tuple(quantities_in(text))
                if terms or conditions:
                    waivers.append(Waiver(section.id, clause.id, terms, conditions))
    return waivers
