from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from knowledge.indemnity.rules import IndemnityCover
from knowledge.offers import Offer, offers_in
from knowledge.reader import ArticleText, CoverageName, EditionInfo, Passage
from knowledge.rules.coverage import Coverage
from knowledge.rules.diseases import PATHOLOGY_KINDS, Term
from knowledge.rules.rulebook import Rulebook, Waiver
from policies.figures.codes import CodeRange
from policies.structure.tree import Clause, Incorporation, Reference, Section, Tree


class MemoryReader:
    """A `PolicyReader` over a tree and its rules, with no graph server."""

    def __init__(self, edition: EditionInfo, tree: Tree, rulebook: Rulebook) -> None:
        self.edition = edition
        self._tree = tree
        self._rulebook = rulebook
        self._articles = {section.id: section.clauses for section in tree.sections if section.binding}
        self._sections = [replace(section, clauses=()) for section in tree.sections if section.binding]
        self._passages = {
            path[-1].id: Passage(section, path)
            for section in self._sections
            for path in _paths(self._articles[section.id], ())
        }
        self._references: dict[str, list[Reference]] = {}
        for reference in tree.references:
            if len(reference.targets) == 1 and reference.clause in self._passages:
                self._references.setdefault(self._passages[reference.clause].article.id, []).append(reference)

    def sections(self) -> Sequence[Section]:
        return self._sections

    def articles(self, section: str) -> Sequence[Clause]:
        return self._articles.get(section, ())

    def article_texts(self) -> Sequence[ArticleText]:
        return self._article_texts

    @cached_property
    def _article_texts(self) -> list[ArticleText]:
        return [
            ArticleText(article.id, section, article.title, article.full_text)
            for section, articles in self._articles.items()
            for article in articles
        ]

    def similarities(self, text: str, articles: Sequence[ArticleText]) -> Mapping[str, float]:
        return {}

    def passage(self, clause: str) -> Passage | None:
        return self._passages.get(clause)

    def references(self, article: str) -> Sequence[Reference]:
        return self._references.get(article, ())

    def incorporations(self, section: str) -> Sequence[Incorporation]:
        return [borrowing for borrowing in self._tree.incorporations if borrowing.section == section]

    def coverage_names(self) -> Sequence[CoverageName]:
        return [CoverageName(each.id, each.section, each.name, each.standard_code) for each in self._rulebook.coverages]

    def coverages(self, sections: Sequence[str]) -> Sequence[Coverage]:
        return [coverage for coverage in self._rulebook.coverages if coverage.section in sections]

    def coverages_for(self, codes: Sequence[CodeRange]) -> Sequence[Coverage]:
        return [coverage for coverage in self._rulebook.coverages if reaches(coverage.terms, codes)]

    def offers(self, codes: Sequence[CodeRange]) -> Sequence[Offer]:
        return offers_in(self.coverages_for(codes))

    def terms(self, section: str) -> Sequence[Term]:
        return [term for term in self._rulebook.terms if term.section == section]

    def waivers(self) -> Sequence[Waiver]:
        return self._rulebook.waivers

    def indemnity(self) -> Sequence[IndemnityCover]:
        return self._rulebook.indemnity


def reaches(terms: Sequence[Term], codes: Sequence[CodeRange]) -> bool:
    sets = [term.diseases for term in terms]
    own = [code for each in sets for code in (*each.codes, *(PATHOLOGY_KINDS[kind] for kind in each.with_kinds))]
    return any(code.overlaps(other) for code in codes for other in own)


def _paths(clauses: tuple[Clause, ...], above: tuple[Clause, ...]) -> Iterator[tuple[Clause, ...]]:
    for clause in clauses:
        yield (*above, clause)
        yield from _paths(clause.children, (*above, clause))
