"""The one way that reasoning reads an edition. The graph implements it; tests may use `MemoryReader`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from knowledge.indemnity.rules import IndemnityCover
from knowledge.offers import Offer
from knowledge.rules.coverage import Coverage
from knowledge.rules.diseases import Term
from knowledge.rules.rulebook import Waiver
from policies.figures.codes import CodeRange
from policies.structure.tree import Clause, ClauseKind, Incorporation, Reference, Section

_NUMBERED = (ClauseKind.PARAGRAPH, ClauseKind.ITEM, ClauseKind.SUBITEM)


@dataclass(frozen=True, slots=True)
class EditionInfo:
    id: int
    insurer: str
    product: str
    edition: str = ""  # YYYY-MM, or empty when unknown
    product_key: str = ""  # the same for every edition of a product
    complete: bool = True  # False while some pages are unread


@dataclass(frozen=True, slots=True)
class Passage:
    """A clause in its place."""

    section: Section  # without its clauses
    path: tuple[Clause, ...]  # from the article or schedule down to the clause

    @property
    def clause(self) -> Clause:
        return self.path[-1]

    @property
    def article(self) -> Clause:
        return self.path[0]

    @property
    def place(self) -> str:
        """제4조(보험금의 지급사유) ② 1."""
        label, title = self.article.label, self.article.title
        numbers = (part.label for part in self.path[1:] if part.kind in _NUMBERED and part.label)
        return " ".join([f"{label}({title})" if label and title else label or title, *numbers])


@dataclass(frozen=True, slots=True)
class ArticleText:
    id: str
    section: str
    title: str
    text: str


@dataclass(frozen=True, slots=True)
class CoverageName:
    id: str
    section: str
    name: str
    standard_code: str


class PolicyReader(Protocol):
    """When a question is confined to some files of an edition, the reader shows nothing of the others."""

    def __hash__(self) -> int: ...

    @property
    def edition(self) -> EditionInfo: ...

    def sections(self) -> Sequence[Section]:
        """The binding sections in printed order, without their clauses."""

    def articles(self, section: str) -> Sequence[Clause]:
        """A section's articles and schedules, each with its whole subtree."""

    def article_texts(self) -> Sequence[ArticleText]:
        """Every binding article and schedule, in printed order."""

    def similarities(self, text: str, articles: Sequence[ArticleText]) -> Mapping[str, float]:
        """How close in meaning each article is to `text`, by article id; empty when there are no vectors."""

    def passage(self, clause: str) -> Passage | None: ...

    def references(self, article: str) -> Sequence[Reference]:
        """The resolved references that start anywhere in an article or schedule."""

    def incorporations(self, section: str) -> Sequence[Incorporation]: ...

    def coverage_names(self) -> Sequence[CoverageName]: ...

    def coverages(self, sections: Sequence[str]) -> Sequence[Coverage]: ...

    def coverages_for(self, codes: Sequence[CodeRange]) -> Sequence[Coverage]:
        """Disease to term to coverage: those with a term that reaches any of the codes, by code or by kind."""

    def offers(self, codes: Sequence[CodeRange]) -> Sequence[Offer]:
        """Those coverages in outline, and maybe others. It is quick enough to ask of every edition."""

    def terms(self, section: str) -> Sequence[Term]: ...

    def waivers(self) -> Sequence[Waiver]: ...

    def indemnity(self) -> Sequence[IndemnityCover]: ...
