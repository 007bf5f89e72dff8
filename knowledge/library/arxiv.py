"""The arXiv API: one request at a time and three seconds apart, across every process of the installation."""

import hashlib
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from xml.etree.ElementTree import Element, ParseError

import httpx
from defusedxml.ElementTree import fromstring
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusal import Refusal
from knowledge.library.models import ArxivGate, ArxivReply

INTERVAL = 3.0  # seconds
MOST_RESULTS = 50
_TIMEOUT = 20
_PATIENCE = 10  # seconds that a caller waits for its turn
_LEASE = timedelta(seconds=4 * _TIMEOUT)  # frees the gate if its holder dies
_FRESH = timedelta(days=1)
_NAMESPACES = {"": "http://www.w3.org/2005/Atom", "arxiv": "http://arxiv.org/schemas/atom"}
_ID = re.compile(
    r"(?:(?:https?://)?(?:\w+\.)?arxiv\.org/(?:abs|pdf)/|arxiv:)?"
    r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?:\.pdf)?",
    re.IGNORECASE | re.ASCII,
)
_FIELDED = re.compile(r"\b(?:ti|au|abs|co|jr|cat|rn|all):")


@dataclass(frozen=True, slots=True)
class Entry:
    id: str  # without its version
    title: str
    authors: str
    published_on: date
    subject: str
    abstract: str


def fetch(wanted: str, limit: int) -> list[Entry]:
    """`wanted` is ids or addresses, plain words, or a query in arXiv's own syntax."""
    parameters = _parameters(wanted, min(limit, MOST_RESULTS))
    digest = hashlib.sha256(repr((settings.ARXIV_URL, parameters)).encode()).hexdigest()
    ArxivReply.objects.filter(fetched_at__lt=timezone.now() - _FRESH).delete()
    if cached := ArxivReply.objects.filter(digest=digest).first():
        return _entries(bytes(cached.feed))
    feed = _request(parameters)
    entries = _entries(feed)
    if entries:  # arXiv sometimes gives an empty feed for a query that has results
        ArxivReply.objects.get_or_create(digest=digest, defaults={"feed": feed, "fetched_at": timezone.now()})
    return entries


def _parameters(wanted: str, limit: int) -> dict[str, str | int]:
    parts = wanted.replace(",", " ").split()
    ids = [found[1] for found in map(_ID.fullmatch, parts) if found]
    if ids and len(ids) == len(parts):
        if len(ids) > MOST_RESULTS:
            raise Refusal("too_many_ids", _("arXiv 번호는 한 번에 {limit}개까지 됩니다.").format(limit=MOST_RESULTS))
        return {"id_list": ",".join(ids), "max_results": len(ids)}
    query = wanted.strip() if _FIELDED.search(wanted) else " AND ".join(f"all:{w}" for w in re.findall(r"\w+", wanted))
    if not query:
        raise Refusal("query_empty", _("arXiv 번호나 검색어를 입력해 주세요."))
    return {"search_query": query, "max_results": limit, "sortBy": "relevance"}


def _request(parameters: dict[str, str | int]) -> bytes:
    try:
        with _our_turn():
            response = httpx.get(settings.ARXIV_URL, params=parameters, timeout=_TIMEOUT)
    except httpx.HTTPError as error:
        message = _("arXiv에 연결하지 못했거나 응답이 늦습니다. 잠시 뒤에 다시 해 주세요.")
        raise Refusal("arxiv_unavailable", message) from error
    if response.status_code not in (200, 400):  # a 400 explains itself in a feed
        message = _("arXiv가 요청을 받지 않았습니다(HTTP {status}). 잠시 뒤에 다시 해 주세요.")
        raise Refusal("arxiv_unavailable", message.format(status=response.status_code))
    return response.content


@contextmanager
def _our_turn() -> Iterator[None]:
    ArxivGate.objects.get_or_create(pk=1, defaults={"free_at": timezone.now()})
    deadline = time.monotonic() + _PATIENCE
    while not ArxivGate.objects.filter(free_at__lte=timezone.now()).update(free_at=timezone.now() + _LEASE):
        if time.monotonic() > deadline:
            raise Refusal("arxiv_busy", _("다른 arXiv 가져오기가 진행 중입니다. 잠시 뒤에 다시 해 주세요."))
        time.sleep(INTERVAL / 15)
    try:
        yield
    finally:
        ArxivGate.objects.update(free_at=timezone.now() + timedelta(seconds=INTERVAL))


def _entries(feed: bytes) -> list[Entry]:
    try:
        root = fromstring(feed)
        if root.tag != f"{{{_NAMESPACES['']}}}feed":
            raise ValueError(root.tag)
        return [entry for entry in map(_entry, root.iterfind("entry", _NAMESPACES)) if entry]
    except (ParseError, ValueError) as error:
        raise Refusal("arxiv_unavailable", _("arXiv의 응답을 읽지 못했습니다. 잠시 뒤에 다시 해 주세요.")) from error


def _entry(element: Element) -> Entry | None:
    """None for the empty entry that stands for an unknown id."""

    def text(name: str, within: Element = element) -> str:
        return " ".join(within.findtext(name, "", _NAMESPACES).split())

    if "/api/errors" in text("id"):
        raise Refusal("arxiv_refused", _("arXiv가 요청을 거절했습니다: {cause}").format(cause=text("summary")[:200]))
    if not (found := _ID.fullmatch(text("id"))) or not text("title"):
        return None
    subjects = [*element.iterfind("arxiv:primary_category", _NAMESPACES), *element.iterfind("category", _NAMESPACES)]
    return Entry(
        id=found[1],
        title=text("title"),
        authors=", ".join(text("name", author) for author in element.iterfind("author", _NAMESPACES)),
        published_on=date.fromisoformat(text("published")[:10]),
        subject=subjects[0].get("term", "") if subjects else "",
        abstract=text("summary"),
    )
