from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import audit
from accounts.permissions import open_to_consumers
from accounts.views.access import SignedInRequest
from answers.contracts.analysis import GUIDELINE_NOTICE
from answers.views.inputs import chosen_editions
from customers import coverage
from customers.matching import editions_of
from customers.models import Status
from customers.views.access import contract_or_404, customer_or_404
from knowledge.views.access import needs_graph


@open_to_consumers
@never_cache
@needs_graph
@require_safe
def analysis_page(request: SignedInRequest, pk: int) -> HttpResponse:
    customer = customer_or_404(request, pk)
    audit.record(request.user, "view", customer)
    return render(request, "customers/analysis.html", {"customer": customer, "analysis": coverage.analyse(customer)})


@open_to_consumers
@needs_graph
@require_safe
def recommendation_page(request: SignedInRequest, pk: int) -> HttpResponse:
    customer = customer_or_404(request, pk)
    context = {
        "customer": customer,
        "recommendations": coverage.recommend(customer),
        "contracts": customer.contracts.filter(status=Status.ACTIVE),
        "notice": GUIDELINE_NOTICE,
    }
    return render(request, "customers/recommendation.html", context)


@never_cache
@needs_graph
@require_safe
def replacement_page(request: SignedInRequest, pk: int) -> HttpResponse:
    contract = contract_or_404(request, pk)
    new = chosen_editions(request)[0] if request.GET.get("edition") else None
    context = {
        "contract": contract,
        "customer": contract.customer,
        "new": new,
        "editions": editions_of(request.user).order_by("product__insurer__name", "name", "-version"),
        "replacement": coverage.replacement(contract, new),
    }
    return render(request, "customers/replacement.html", context)
