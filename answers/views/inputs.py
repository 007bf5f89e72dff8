"""Reading the chosen products from a request, and listing them for the picker."""

from collections.abc import Collection
from dataclasses import dataclass

from django.http import Http404, QueryDict

from accounts.views.access import SignedInRequest
from answers.demo.catalogue import is_fictional
from common.refusal import Refusal
from policies.models import Edition
from policies.views.access import visible_editions

_STATUSES = {
    "quota_exceeded": 402,
    "throttled": 429,
    "too_many_questions": 429,
    "graph_unavailable": 503,
    "rules_changing": 503,
}


@dataclass(frozen=True, slots=True)
class Option:
    id: int
    insurer: str
    name: str
    version: str
    chosen: bool


def chosen_ids(data: QueryDict) -> list[int]:
    written = data.getlist("edition")
    if not all(each.isascii() and each.isdigit() and len(each) < 10 for each in written):
        raise Http404
    return list(dict.fromkeys(map(int, written)))


def chosen_editions(request: SignedInRequest) -> list[Edition]:
    """In the order given. One that the user may not see is one that does not exist."""
    ids = chosen_ids(request.GET)
    found = visible_editions(request).in_bulk(ids)
    if len(found) < len(ids):
        raise Http404
    return [found[pk] for pk in ids]


def picker_options(request: SignedInRequest, chosen: Collection[int]) -> list[Option]:
    """What is chosen, then the agency's uploads, the shared catalogue, and last the demo."""
    fields = "product__insurer__name", "name"
    rows = visible_editions(request).order_by("shared", *fields, "-version").values_list("pk", *fields, "version")
    options = [Option(pk, insurer, name, version, pk in chosen) for pk, insurer, name, version in rows]
    return sorted(options, key=lambda option: (not option.chosen, is_fictional(option.insurer)))


def status_of_refusal(refusal: Refusal | None) -> int:
    return 200 if refusal is None else _STATUSES.get(refusal.code, 400)
