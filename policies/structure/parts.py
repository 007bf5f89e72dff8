"""The paragraphs and items that a citation names inside an article."""

from functools import lru_cache

from policies.structure.citations import Citation
from policies.structure.markers import GLYPHS, read_marker
from policies.structure.tree import Clause, ClauseKind

_MAX_CANDIDATES = 20


class PartFinder:
    """Remembers its answers, since a long schedule cites the same few numbers again and again."""

    def __init__(self) -> None:
        self._known: dict[tuple[object, ...], list[Clause]] = {}

    def find(self, holder: Clause, citation: Citation, *, deep: bool = True) -> list[Clause]:
        key = (holder.id, citation.division, citation.paragraph, citation.glyph, citation.item, deep)
        if key not in self._known:
            self._known[key] = _parts(holder, citation, deep=deep)[:_MAX_CANDIDATES]
        return self._known[key]


def _parts(holder: Clause, citation: Citation, *, deep: bool) -> list[Clause]:
    if citation.division:
        holder = next((part for part in holder.walk() if part.text.startswith(f"({citation.division})")), holder)
    found = [holder]
    if citation.paragraph:
        within = list(holder.walk(asides=False)) if deep else holder.children
        if citation.glyph:
            found = [part for part in within if GLYPHS.get(part.label) == GLYPHS[citation.glyph]]
        else:
            found = [
                part
                for part in within
                if part.kind is ClauseKind.PARAGRAPH and _number(part.label) == citation.paragraph
            ]
        if not found and deep:
            # Some terms call their numbered items 항, and some cite the only paragraph of an article as 제1항.
            paragraphs = [part for part in holder.children if part.kind is ClauseKind.PARAGRAPH]
            if not any(part.label for part in paragraphs):
                found = (
                    _items(holder, citation.paragraph) if citation.paragraph > 1 or not paragraphs else paragraphs[:1]
                )
    if citation.item:
        items = [item for part in found for item in _items(part, citation.item, deep=deep)]
        return items or (found if citation.paragraph else [])
    return found


def _items(holder: Clause, number: int, *, deep: bool = True) -> list[Clause]:
    listed = [
        part for part in holder.children if part.kind is not ClauseKind.PARAGRAPH and _number(part.label) == number
    ]
    if listed or not deep:
        return listed[:1]
    return [item for part in holder.children if part.kind is not ClauseKind.ASIDE for item in _items(part, number)]


@lru_cache(maxsize=512)
def _number(label: str) -> int:
    marker = read_marker(label + " 가") if label else None
    return marker.number if marker else 0
