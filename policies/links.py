"""Addresses of quoted words. They name a file and a place in it, never a row of the clause tree."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from urllib.parse import urlencode

from django.urls import reverse

from policies.structure.tree import Span

_ANCHOR_LETTERS = 16
_SPAN = re.compile(r"([0-9]{1,5}):([0-9]{1,8})-([0-9]{1,8})")


def source_url(document_id: int, spans: Sequence[Span], quote: str = "") -> str:
    """The page on which the spans begin, with them highlighted.

    The quote's first and last letters travel along, so that the words are found again if a later reading moves them.
    """
    address = reverse("policies:source", args=[document_id, spans[0].page if spans else 1])
    if not spans:
        return address
    query = {"at": ",".join(f"{span.page}:{span.start}-{span.end}" for span in _merged(spans))}
    if letters := _letters(quote):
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


def locate(query: Mapping[str, str], text_of: Callable[[Sequence[int]], Mapping[int, str]]) -> list[Span]:
    """The spans that a `source_url` names, in today's text of the pages. None, rather than the wrong words."""
    spans = [Span(*map(int, found)) for found in _SPAN.findall(query.get("at", ""))]
    texts = text_of(sorted({span.page for span in spans}))
    spans = [span for span in spans if span.page in texts and span.start < span.end]
    opening, closing = query.get("from", ""), query.get("to", "")
    if not (spans and opening and closing):
        return spans
    quoted = _letters("".join(texts[span.page][span.start : span.end] for span in spans))
    if quoted.startswith(opening) and quoted.endswith(closing):
        return spans
    places = [(page, at) for page in sorted(texts) for at, letter in enumerate(texts[page]) if letter.isalnum()]
    letters = "".join(texts[page][at] for page, at in places)
    starts = [found.start() for found in re.finditer(re.escape(opening), letters)]
    starts = [start for start in starts if places[start][0] == spans[0].page and closing in letters[start:]]
    if not starts:
        return []
    start = min(starts, key=lambda start: abs(places[start][1] - spans[0].start))
    ends = [start + found.end() for found in re.finditer(re.escape(closing), letters[start:])]
    end = min(ends, key=lambda end: abs(end - start - len(quoted)))
    by_page = [list(run) for _page, run in groupby(places[start:end], key=lambda place: place[0])]
    return [Span(run[0][0], run[0][1], run[-1][1] + 1) for run in by_page]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def clause_url(edition_id: int, clause: str) -> str:
    """The article that holds a clause, scrolled to it."""
    return f"{reverse('policies:clause', args=[edition_id])}?{urlencode({'id': clause})}#here"
