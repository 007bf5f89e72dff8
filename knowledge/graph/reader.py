"""The `PolicyReader` that answers are found with."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from django.db.models import F, Q, QuerySet

from common.queries import listed
from knowledge.corrections.anchors import Anchors
from knowledge.corrections.patches import Bound, Patch, bind, corrected
from knowledge.graph.offers import offers_of
from knowledge.graph.projection import current_generations
from knowledge.graph.traversals import KEPT_GENERATIONS, Generation, open_generation
from knowledge.indemnity.rules import IndemnityCover
from knowledge.memory_reader import reaches
from knowledge.models import Correction
from knowledge.offers import Offer, near, offers_in
from knowledge.reader import ArticleText, CoverageName, EditionInfo, Passage
from knowledge.rules.coverage import Coverage
from knowledge.rules.diseases import Term
from knowledge.rules.rulebook import Waiver
from knowledge.search import graph_vectors
from policies.figures.codes import CodeRange
from policies.models import Edition
from policies.structure.tree import Clause, Incorporation, Reference, Section

PENDING = "방금 고친 규칙을 반영하는 중입니다."


def edition_info(edition: Edition) -> EditionInfo:
    return EditionInfo(
        edition.pk, edition.insurer.name, edition.name, edition.version, edition.product.key, edition.complete
    )


def edition_infos(editions: QuerySet[Edition]) -> list[EditionInfo]:
    """Without building a model for each row, which is slow for a whole catalogue."""
    rows = editions.values_list("pk", "product__insurer__name", "name", "version", "product__key", "complete")
    return [EditionInfo(*row) for row in rows]


def open_readers(
    editions: Iterable[Edition | EditionInfo], files: Collection[str] | None = None, *, agency: int | None = None
) -> list["GraphReader"]:
    """The caller has checked who may see `editions`. With `files`, readers show only the documents of those names.

    With the id of the asker's `agency`, they show its corrections too.
    """
    infos = [each if isinstance(each, EditionInfo) else edition_info(each) for each in editions]
    ids = [each.id for each in infos]
    audience = Q(agency=None) | Q(agency=agency) | Q(edition__shared=False, agency=F("edition__agency"))
    rows = Correction.objects.filter(audience, Q(active=True) | Q(pending=True), edition__in=listed(ids))
    corrections = defaultdict(list)
    # Read before the generations: one that is no longer pending is then surely in the generation that we open.
    for row in rows.defer("patch", "note", "name").order_by(F("agency").asc(nulls_first=True)):
        corrections[row.edition_id].append(row)
    generations = current_generations(ids)
    return [
        GraphReader(each, generation, files, corrections.get(each.id, ()), generations)
        for each, generation in zip(infos, generations, strict=True)
    ]


@lru_cache(maxsize=KEPT_GENERATIONS)
def anchors_of(edition: EditionInfo, generation: str) -> Anchors:
    return Anchors(GraphReader(edition, generation))


@lru_cache(maxsize=2048)
def _bound(edition: EditionInfo, generation: str, correction: Correction, _version: object) -> Bound | None:
    bound = bind(Patch.from_json(correction.patch), anchors_of(edition, generation))
    if bound is None or not correction.pending:
        return bound
    return replace(bound, changes=replace(bound.changes, settled=(), doubts=(PENDING,)))


class GraphReader:
    def __init__(
        self,
        edition: EditionInfo,
        generation: str,
        files: Collection[str] | None = None,
        corrections: Sequence[Correction] = (),
        catalogue: Sequence[str] = (),
    ) -> None:
        self.edition = edition
        self.generation = generation
        self._catalogue = catalogue  # the generations that are searched together with this one
        self._files = files
        self._corrections = corrections
        self.met_pending = False  # it has shown a coverage whose correction is not projected yet

    @cached_property
    def _graph(self) -> Generation:
        return open_generation(self.generation)

    def key_of(self, coverage: str) -> str | None:
        return anchors_of(self.edition, self.generation).keys.get(coverage)

    def origins_of(self, coverage: str) -> set[str]:
        """Who has had a hand in its rules, besides the extractor."""
        return {each.origin for each in self._corrections if each.active and each.key == self.key_of(coverage)}

    @cached_property
    def _overlay(self) -> list[Bound]:
        """What the generation does not hold: the agency's corrections, and the warning on those that are pending."""
        outside = (each for each in self._corrections if each.agency_id or each.pending)
        return list(filter(None, (_bound(self.edition, self.generation, each, each.updated_at) for each in outside)))

    def _corrected(self, benefits: list[Any]) -> list[Any]:
        if self._overlay:
            benefits = [corrected(each, self._overlay) for each in benefits]
            self.met_pending |= any(PENDING in each.gaps for each in benefits)
        return benefits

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
        numbers = [number for number, name in names.items() if name.section in wanted]
        return self._corrected(self._graph.coverages(numbers))

    def coverages_for(self, codes: Sequence[CodeRange]) -> Sequence[Coverage]:
        names = self._graph.coverage_names
        redefined = {each.coverage for each in self._overlay if each.changes.terms is not None}
        numbers = {*self._graph.coverages_reaching(codes), *(n for n, name in names.items() if name.id in redefined)}
        shown = [number for number in sorted(numbers) if names[number].section in self._shown]
        found = self._corrected(self._graph.coverages(shown))
        return [each for each in found if each.id not in redefined or reaches(each.terms, codes)]

    def offers(self, codes: Sequence[CodeRange]) -> Sequence[Offer]:
        if self._files is not None or self._overlay:
            return offers_in(self.coverages_for(codes))
        return near(offers_of(self.generation, self._catalogue), codes)

    def indemnity(self) -> Sequence[IndemnityCover]:
        return self._corrected([cover for cover in self._graph.indemnity if cover.section in self._shown])

    def terms(self, section: str) -> Sequence[Term]:
        return self._graph.terms(section) if section in self._shown else ()

    def waivers(self) -> Sequence[Waiver]:
        return [waiver for waiver in self._graph.waivers if waiver.section in self._shown]

    def _shows(self, clause: str) -> bool:
        section = self._graph.section_of.get(clause)
        return section is not None and section.id in self._shown
