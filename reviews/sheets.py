"""The printed pages behind some quotes, with the quotes highlighted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from policies.links import locate, source_url
from policies.models import Document
from policies.packing import PackedPage, unpack_page
from policies.reading.viewing import highlight_boxes
from policies.structure.tree import Span

MOST_SHEETS = 12


@dataclass(frozen=True, slots=True)
class Quoted:
    document: int | None
    place: str
    quote: str
    spans: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Sheet:
    document: Document | None  # None when the file has been removed
    number: int
    quotes: Sequence[Quoted]
    url: str = ""
    boxes: Sequence[Sequence[str]] = ()  # x, y, width and height in percent


def sheets_for(quotes: Iterable[Quoted]) -> list[Sheet]:
    by_page: dict[tuple[int | None, int], list[Quoted]] = defaultdict(list)
    for each in dict.fromkeys(quotes):
        for number in dict.fromkeys(span.page for span in each.spans):
            by_page[each.document, number].append(each)
    pages = list(by_page.items())[:MOST_SHEETS]
    documents = Document.objects.in_bulk([document for (document, _number), _quotes in pages if document])
    return [_sheet(documents.get(document or 0), number, own) for (document, number), own in pages]


def _sheet(document: Document | None, number: int, quotes: Sequence[Quoted]) -> Sheet:
    wanted = {span.page for each in quotes for span in each.spans}
    rows = {row.number: row for row in document.pages.filter(number__in=wanted)} if document else {}
    if document is None or (row := rows.get(number)) is None:
        return Sheet(None, number, quotes)
    page = unpack_page(PackedPage(row.number, row.printed_number, row.origin, row.text, row.layout))
    urls = [source_url(document.pk, each.spans, each.quote) for each in quotes]
    texts = {each.number: each.text for each in rows.values()}
    # As the source page does it, so that words which a later reading has moved are still found.
    spans = {span for url in urls for span in locate(dict(parse_qsl(urlsplit(url).query)), lambda _numbers: texts)}
    boxes = {box for span in spans if span.page == number for box in highlight_boxes(page, span.start, span.end)}
    shares = [[f"{side:.2%}" for side in (x, y, right - x, bottom - y)] for x, y, right, bottom in sorted(boxes)]
    return Sheet(document, number, quotes, urls[0], shares)
