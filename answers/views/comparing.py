from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.views.access import SignedInRequest
from answers.comparison.table import Comparison, Group
from answers.comparison.workbook import write_workbook
from answers.views.inputs import chosen_editions, picker_options
from answers.wording import DISCLAIMER
from common.downloads import attachment
from knowledge.documents import document_ids
from knowledge.graph.reader import open_readers
from knowledge.rules.coverage import Coverage
from knowledge.views.access import needs_graph
from policies.models import Edition

FEWEST, MOST = 2, 4
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def comparable(editions: Sequence[Edition]) -> bool:
    return FEWEST <= len(editions) <= MOST


def choosing(request: SignedInRequest, editions: Sequence[Edition]) -> dict[str, Any]:
    """The context of the product picker that comparison and overlap share."""
    return {
        "editions": editions,
        "options": picker_options(request, [edition.pk for edition in editions]),
        "selection": urlencode({"edition": [edition.pk for edition in editions]}, doseq=True),
        "ready": comparable(editions),
        "fewest": FEWEST,
        "most": MOST,
        "disclaimer": DISCLAIMER,
    }


@require_safe
@needs_graph
def compare_page(request: SignedInRequest) -> HttpResponse:
    editions = chosen_editions(request)
    context = choosing(request, editions)
    readers = open_readers(editions, agency=request.user.agency_id) if comparable(editions) else []
    comparison = Comparison(readers, one_group=True)
    if groups := comparison.groups:
        group = next((each for each in groups if each.code == request.GET.get("standard")), groups[0])
        picked = _picked(request, editions, group)
        context |= {
            "groups": groups,
            "group": group,
            "columns": list(zip(editions, group.coverages, picked, strict=True)),
            "rows": comparison.rows(picked),
            "documents": document_ids(edition.pk for edition in editions),
        }
    return render(request, "answers/compare.html", context)


@require_safe
@needs_graph
def compare_workbook(request: SignedInRequest) -> HttpResponse:
    editions = chosen_editions(request)
    if not comparable(editions):
        raise Http404
    content = write_workbook(Comparison(open_readers(editions, agency=request.user.agency_id)))
    return attachment(content, _("상품비교.xlsx"), XLSX)


def _picked(request: SignedInRequest, editions: Sequence[Edition], group: Group) -> list[Coverage | None]:
    return [
        next((each for each in own if each.id == request.GET.get(f"coverage-{edition.pk}")), next(iter(own), None))
        for edition, own in zip(editions, group.coverages, strict=True)
    ]
