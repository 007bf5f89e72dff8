"""Where the clauses of one edition are printed."""

from dataclasses import dataclass

from knowledge.reader import PolicyReader
from policies.structure.tree import Span


@dataclass(frozen=True, slots=True)
class Source:
    edition: int
    clause: str
    file: str
    section: str
    place: str
    page: int
    quote: str
    spans: tuple[Span, ...]

    def __str__(self) -> str:
        return f"{self.section} {self.place}, {self.page}쪽"


class Sources:
    """Looks each clause up once: hundreds of coverages share the same few."""

    def __init__(self, reader: PolicyReader) -> None:
        self._reader = reader
        self._known: dict[str, Source | None] = {"": None}

    def get(self, clause: str) -> Source | None:
        if clause not in self._known:
            self._known[clause] = self._find(clause)
        return self._known[clause]

    def words(self, clause: str) -> str:
        source = self.get(clause)
        return source.quote if source else ""

    def _find(self, clause: str) -> Source | None:
        passage = self._reader.passage(clause)
        if passage is None:
            return None
        own = passage.clause
        spans = tuple(span for part in own.walk(asides=False) for span in part.spans)
        return Source(
            self._reader.edition.id,
            clause,
            passage.section.file,
            passage.section.title,
            passage.place,
            own.page,
            own.full_text,
            spans,
        )
