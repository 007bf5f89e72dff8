from collections import Counter

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.views.access import SignedInRequest
from answers.revisions.diff import diff_editions
from answers.wording import DISCLAIMER
from common.search_box import searched_for
from knowledge.graph.projection import current_generations, replaced_edition
from knowledge.graph.reader import open_readers
from knowledge.views.access import needs_graph
from policies.views.access import visible_edition, visible_editions

PER_PAGE = 10


@require_safe
@needs_graph
def timeline_page(request: SignedInRequest, pk: int) -> HttpResponse:
    edition = visible_edition(request, pk)
    editions = visible_editions(request).filter(product=edition.product_id).order_by("-version", "-pk")
    current_generations([each.pk for each in editions])  # a lost graph links two editions only once both are back
    replaced = ((each, replaced_edition(each)) for each in editions)
    entries = [(each, older if older in editions else None) for each, older in replaced]
    return render(request, "answers/timeline.html", {"edition": edition, "entries": entries})


@require_safe
@needs_graph
def changes_page(request: SignedInRequest, pk: int, old_pk: int) -> HttpResponse:
    new = visible_edition(request, pk)
    old = get_object_or_404(visible_editions(request), pk=old_pk, product=new.product_id)
    diff = diff_editions(*open_readers([old, new], agency=request.user.agency_id))
    query = searched_for(request)
    wanted = "".join(query.split())
    sections = [each for each in diff.sections if wanted in (each.title + each.old_title).replace(" ", "")]
    context = {
        "old": old,
        "new": new,
        "diff": diff,
        "counts": Counter(section.change.value for section in diff.sections),
        "query": query,
        "page": Paginator(sorted(sections, key=lambda each: not each.rules), PER_PAGE).get_page(
            request.GET.get("page")
        ),
        "disclaimer": DISCLAIMER,
    }
    return render(request, "answers/changes.html", context)
