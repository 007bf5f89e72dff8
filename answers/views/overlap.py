from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.views.access import SignedInRequest
from answers.actions import ask
from answers.comparison.overlap import find_meetings
from answers.forms import ClaimForm, ContractForm
from answers.views.comparing import choosing, comparable
from answers.views.inputs import chosen_editions, status_of_refusal
from common.refusal import Refusal
from common.search_box import searched_for
from knowledge.diseases import load_ontology
from knowledge.display.catalogue import all_coverages, matches
from knowledge.graph.reader import open_readers
from knowledge.views.access import needs_graph

PER_PAGE = 10


@require_http_methods(["GET", "HEAD", "POST"])
@needs_graph
def overlap_page(request: SignedInRequest) -> HttpResponse:
    editions = chosen_editions(request)
    context = choosing(request, editions)
    if not comparable(editions):
        return render(request, "answers/overlap.html", context)
    coverages = [all_coverages(reader) for reader in open_readers(editions, agency=request.user.agency_id)]
    data, refusal = request.POST if request.method == "POST" else None, None
    claim = ClaimForm(data)
    contracts = [ContractForm(data, edition, own) for edition, own in zip(editions, coverages, strict=True)]
    if all(form.is_valid() for form in (claim, *contracts)):
        try:
            return redirect(ask(request.user, claim.question(contracts), [edition.pk for edition in editions]))
        except Refusal as refused:
            refusal = refused
    query = searched_for(request)
    found = [[each for each in own if matches(each, query)] for own in coverages]
    page = Paginator(find_meetings(found), PER_PAGE).get_page(request.GET.get("page"))
    ontology = load_ontology(edition.pk for edition in editions)
    context |= {
        "claim": claim,
        "contracts": contracts,
        "refusal": refusal,
        "query": query,
        "page": page,
        "meetings": [
            (each, each.describe_diseases(ontology), list(zip(editions, each.coverages, strict=True))) for each in page
        ],
    }
    return render(request, "answers/overlap.html", context, status=status_of_refusal(refusal))
