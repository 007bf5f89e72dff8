"""The clause tree of an edition. Ids are unique within the edition and the same on every reading of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum


class SectionKind(StrEnum):
    MAIN = "main"  # 주계약, 보통약관
    RIDER = "rider"  # 특약, 특별약관
    COMMON = "common"  # articles that riders share: 특별약관 일반사항, 공통조항
    SCHEDULES = "schedules"  # 별표 printed once for the whole file
    GUIDE = "guide"  # cover, guide, summary, index
    CONTENTS = "contents"
    STATUTE = "statute"


BINDING = frozenset({SectionKind.MAIN, SectionKind.RIDER, SectionKind.COMMON, SectionKind.SCHEDULES})


class ClauseKind(StrEnum):
    ARTICLE = "article"  # its text is the heading alone; an unnumbered body is one paragraph with no label
    SCHEDULE = "schedule"  # 별표, 부표; its text is the heading alone
    PARAGRAPH = "paragraph"
    ITEM = "item"
    SUBITEM = "subitem"
    TABLE = "table"  # no text of its own; its children are rows
    ROW = "row"
    ASIDE = "aside"  # a box or diagram, placed after the sentence that it interrupted


@dataclass(frozen=True, slots=True)
class Span:
    page: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Clause:
    id: str
    kind: ClauseKind
    text: str  # its own words with their label: the spans' text with wrapped lines joined
    spans: tuple[Span, ...]
    label: str = ""  # 제3조의2, 별표4, ②, 1., 가.
    title: str = ""  # of an article or schedule
    chapter: str = ""  # of an article: the 관 or 절 heading above it
    proviso_at: int | None = None  # where 다만 begins in `text`
    cells: tuple[str, ...] = ()  # of a row: one per column, a merged cell repeated wherever it reaches
    children: tuple["Clause", ...] = ()
    ocr: bool = False
    # A displaced figure has no certain place in it; or, of a schedule, a row is lost or the table may be a neighbour's.
    uncertain: bool = False
    verbatim: str = ""  # the spans' text, when `text` differs from it by having displaced digits put back

    @property
    def quote(self) -> str:
        """Its own words as the file holds them."""
        return self.verbatim or self.text

    def walk(self, *, asides: bool = True) -> Iterator["Clause"]:
        yield self
        for child in self.children:
            if asides or child.kind is not ClauseKind.ASIDE:
                yield from child.walk(asides=asides)

    @property
    def full_text(self) -> str:
        """The clause with its items and tables, without asides."""
        return "\n".join(clause.text for clause in self.walk(asides=False) if clause.text)

    @property
    def page(self) -> int:
        return next((span.page for clause in self.walk() for span in clause.spans), 0)


@dataclass(frozen=True, slots=True)
class Section:
    """A run of articles numbered from 제1조, with the schedules printed behind it; or matter that does not bind."""

    id: str
    kind: SectionKind
    title: str
    file: str  # `Reading.name`
    first_page: int
    last_page: int
    clauses: tuple[Clause, ...]
    group: str = ""  # the heading that tells apart sets of terms in one file, such as 1종 and 2종

    @property
    def binding(self) -> bool:
        return self.kind in BINDING


class ReferenceKind(StrEnum):
    ARTICLE = "article"
    SCHEDULE = "schedule"
    STATUTE = "statute"  # outside the policy, so never resolved


class Resolution(StrEnum):
    RESOLVED = "resolved"
    BY_TITLE = "by_title"  # the printed number is wrong
    AMBIGUOUS = "ambiguous"
    MISSING = "missing"
    OUTSIDE = "outside"


@dataclass(frozen=True, slots=True)
class Reference:
    clause: str
    start: int  # into the clause's own text
    end: int
    kind: ReferenceKind
    resolution: Resolution
    targets: tuple[str, ...] = ()  # clause ids: one when resolved, the candidates when ambiguous


@dataclass(frozen=True, slots=True)
class Incorporation:
    """준용: `section` borrows the articles of `source`, except those listed."""

    section: str
    source: str | None  # None when the edition lacks the borrowed terms
    clause: str
    excepted: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Tree:
    sections: tuple[Section, ...]
    references: tuple[Reference, ...] = ()
    incorporations: tuple[Incorporation, ...] = ()
