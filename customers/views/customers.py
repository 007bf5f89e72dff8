from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import audit
from accounts.permissions import open_to_consumers
from accounts.views.access import SignedInRequest
from answers.views.inputs import status_of_refusal
from common.refusal import Refusal
from common.search_box import searched_for
from customers import actions
from customers.asking import ask_about
from customers.demo import add_demo_customer
from customers.forms import CustomerForm
from customers.matching import match_contracts
from customers.models import SETTLED, Customer, Status
from customers.views.access import carried_out, customer_or_404, form_page, status_of

PER_PAGE = 30
QUESTIONS_SHOWN = 5


@require_safe
def customer_list(request: SignedInRequest) -> HttpResponse:
    words = searched_for(request)
    customers = (
        Customer.objects.visible_to(request.user)
        .filter(name__icontains=words)
        .annotate(held=Count("contracts", filter=Q(contracts__status=Status.ACTIVE)))
        .order_by("name", "pk")
    )
    page = Paginator(customers, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "customers/list.html", {"page": page, "words": words})


@form_page
def new_customer(request: SignedInRequest) -> HttpResponse:
    return _customer_form(request, Customer(owner=request.user))


@open_to_consumers
@form_page
def edit_customer(request: SignedInRequest, pk: int) -> HttpResponse:
    return _customer_form(request, customer_or_404(request, pk))


def _customer_form(request: SignedInRequest, customer: Customer) -> HttpResponse:
    form = CustomerForm(request.POST if request.method == "POST" else None, instance=customer)

    def save() -> None:
        consents = {name: form.cleaned_data[name] for name in ("consent", "health_consent")}
        actions.save_customer(customer, **consents)

    if carried_out(form, save):
        return redirect(customer)
    return render(request, "customers/customer_form.html", {"form": form, "customer": customer}, status=status_of(form))


@open_to_consumers
@form_page
def customer_page(request: SignedInRequest, pk: int) -> HttpResponse:
    """Posting asks a question over the customer's contracts."""
    customer = customer_or_404(request, pk)
    text, refusal = request.POST.get("question", ""), None
    if request.method == "POST":
        if request.user.is_consumer:
            raise PermissionDenied
        try:
            return redirect(ask_about(request.user, customer, text))
        except Refusal as refused:
            refusal = refused
    match_contracts(customer)
    customer.refresh_from_db(fields=["changed_at"])
    audit.record(request.user, "view", customer)
    contracts = customer.contracts.select_related("edition").annotate(
        rider_count=Count("riders"), open_riders=Count("riders", filter=~Q(riders__match__in=SETTLED))
    )
    context = {
        "customer": customer,
        "contracts": contracts.order_by("pk"),
        "questions": customer.questions.all()[:QUESTIONS_SHOWN],
        "examples": [_("갑상선암"), _("위암"), _("뇌경색"), _("급성심근경색")],
        "text": text,
        "refusal": refusal,
    }
    return render(request, "customers/customer.html", context, status=status_of_refusal(refusal))


@open_to_consumers
@require_POST
def delete_customer(request: SignedInRequest, pk: int) -> HttpResponse:
    actions.delete_customer(customer_or_404(request, pk))
    messages.success(request, _("고객과 그 계약, 질문, 보고서를 모두 지웠습니다."))
    return redirect("/" if request.user.is_consumer else "customers:list")


@require_POST
def demo_customer(request: SignedInRequest) -> HttpResponse:
    return redirect(add_demo_customer(request.user))
