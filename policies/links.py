"""Addresses of quoted words. They name a file and a place in it, never a row of the clause tree."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django.urls import reverse

from policies.structure.tree import Span

_ANCHOR_LETTERS = 16


def source_url(document_id: int, spans: Sequence[Span], quote: str = "") -> str:
    """The page on which the spans begin, with them highlighted.

    The quote's first and last letters travel along, so that the words are found again if a later reading moves them.
    """
    address = reverse("policies:source", args=[document_id, spans[0].page if spans else 1])
    if not spans:
        return address
    query = {"at": ",".join(f"{span.page}:{span.start}-{span.end}" for span in _merged(spans))}
    if letters := "".join(filter(str.isalnum, quote)):
        query |= {"from": letters[:_ANCHOR_LETTERS], "to": letters[-_ANCHOR_LETTERS:]}
    return f"{address}?{urlencode(query, safe=':,')}"


def _merged(spans: Sequence[Span]) -> list[Span]:
    merged = [spans[0]]
    for span in spans[1:]:
        last = merged[-1]
        if span.page == last.page and 0 <= span.start - last.end <= 1:
            merged[-1] = Span(last.page, last.start, span.end)
        else:
            merged.append(span)
    return merged


def clause_url(edition_id: int, clause: str) -> str:
    """The article that holds a clause, scrolled to it."""
    return f"{reverse('policies:clause', args=[edition_id])}?{urlencode({'id': clause})}"
