"""The `PolicyReader` that answers are found with."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from knowledge.graph.projection import current_generation
from knowledge.graph.traversals import open_generation
from knowledge.indemnity.rules import IndemnityCover
from knowledge.reader import ArticleText, CoverageName, EditionInfo, Passage
from knowledge.rules.coverage import Coverage
from knowledge.rules.diseases import Term
from knowledge.rules.rulebook import Waiver
from knowledge.search import graph_vectors
from policies.figures.codes import CodeRange
from policies.models import Edition
from policies.structure.tree import Clause, Incorporation, Reference, Section


def edition_info(edition: Edition) -> EditionInfo:
    return EditionInfo(
        edition.pk, edition.insurer.name, edition.name, edition.version, edition.product.key, edition.complete
    )


def open_readers(editions: Iterable[Edition], files: Collection[str] | None = None) -> list["GraphReader"]:
    """The caller has checked who may see `editions`. With `files`, readers show only the documents of those names."""
    return [GraphReader(edition_info(edition), current_generation(edition), files) for edition in editions]


class GraphReader:
    def __init__(self, edition: EditionInfo, generation: str, files: Collection[str] | None = None) -> None:
        self.edition = edition
        self.generation = generation
        self._graph = open_generation(generation)
        self._files = files

    @cached_property
    def _shown(self) -> dict[str, Section]:
        sections = self._graph.sections
        return {key: each for key, each in sections.items() if self._files is None or each.file in self._files}

    def sections(self) -> Sequence[Section]:
        return list(self._shown.values())

    def articles(self, section: str) -> Sequence[Clause]:
        return self._graph.articles(section) if section in self._shown else ()

    def article_texts(self) -> Sequence[ArticleText]:
        return [article for article in self._graph.article_texts if article.section in self._shown]

    def similarities(self, text: str, articles: Sequence[ArticleText]) -> Mapping[str, float]:
        return graph_vectors.similarities(self.edition.id, text, articles)

    def passage(self, clause: str) -> Passage | None:
        return Passage(self._graph.section_of[clause], self._graph.path(clause)) if self._shows(clause) else None

    def references(self, article: str) -> Sequence[Reference]:
        found = self._graph.references(article) if self._shows(article) else ()
        return [reference for reference in found if self._shows(reference.targets[0])]

    def incorporations(self, section: str) -> Sequence[Incorporation]:
        return [
            each if each.source in self._shown else replace(each, source=None)
            for each in self._graph.incorporations
            if each.section == section and section in self._shown
        ]

    def coverage_names(self) -> Sequence[CoverageName]:
        return [name for name in self._graph.coverage_names.values() if name.section in self._shown]

    def coverages(self, sections: Sequence[str]) -> Sequence[Coverage]:
        wanted = self._shown.keys() & sections
        names = self._graph.coverage_names
        return self._graph.coverages([number for number, name in names.items() if name.section in wanted])

    def coverages_for(self, codes: Sequence[CodeRange]) -> Sequence[Coverage]:
        names = self._graph.coverage_names
        reaching = self._graph.coverages_reaching(codes)
        return self._graph.coverages([number for number in reaching if names[number].section in self._shown])

    def indemnity(self) -> Sequence[IndemnityCover]:
        return [cover for cover in self._graph.indemnity if cover.section in self._shown]

    def terms(self, section: str) -> Sequence[Term]:
        return self._graph.terms(section) if section in self._shown else ()

    def waivers(self) -> Sequence[Waiver]:
        return [waiver for waiver in self._graph.waivers if waiver.section in self._shown]

    def _shows(self, clause: str) -> bool:
        section = self._graph.section_of.get(clause)
        return section is not None and section.id in self._shown
