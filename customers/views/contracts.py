from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import audit
from accounts.permissions import open_to_consumers
from accounts.views.access import SignedInRequest
from answers.contracts.matching import rank
from answers.views.inputs import chosen_ids
from common.refusal import Refusal
from customers import actions, matching
from customers.forms import ClaimForm, ContractForm, RiderForm, RidersForm
from customers.holdings import excluded_parts
from customers.models import Contract, Customer, EarlierClaim, Rider
from customers.views.access import carried_out, contract_or_404, customer_or_404, form_page, status_of
from knowledge.views.access import needs_graph


@open_to_consumers
@form_page
def new_contract(request: SignedInRequest, pk: int) -> HttpResponse:
    customer = customer_or_404(request, pk)
    form, saved = ContractForm(request.POST if request.method == "POST" else None), []
    if not carried_out(form, lambda: saved.append(actions.save_contracts(customer, [form.entry()], source="form"))):
        return _contract_form(request, form, customer)
    if saved[0].updated:
        messages.info(request, _("이미 있는 계약이라 새로 만들지 않고 고쳤습니다."))
    return redirect(f"{(saved[0].created or saved[0].updated)[0].get_absolute_url()}?saved")


@open_to_consumers
@form_page
def edit_contract(request: SignedInRequest, pk: int) -> HttpResponse:
    contract = contract_or_404(request, pk)
    # The form changes its own copy as it validates, and the action must see what the contract was.
    form = ContractForm(request.POST if request.method == "POST" else None, instance=contract_or_404(request, pk))
    if carried_out(form, lambda: actions.update_contract(contract, form.entry(), clear=True)):
        return redirect(contract)
    return _contract_form(request, form, contract.customer)


def _contract_form(request: SignedInRequest, form: ContractForm, customer: Customer) -> HttpResponse:
    names = list(matching.editions_of(request.user).values_list("product__insurer__name", "name").distinct())
    context = {
        "form": form,
        "customer": customer,
        "insurers": sorted({insurer for insurer, _name in names}),
        "products": sorted(names),
    }
    return render(request, "customers/contract_form.html", context, status=status_of(form))


@open_to_consumers
@form_page
def contract_page(request: SignedInRequest, pk: int) -> HttpResponse:
    """Posting adds riders or an earlier claim."""
    contract = contract_or_404(request, pk)
    riders = RidersForm(request.POST if "riders" in request.POST else None)
    claim = ClaimForm(contract, request.POST if "disease" in request.POST else None)
    if carried_out(riders, lambda: actions.add_riders(contract, riders.cleaned_data["riders"])) or carried_out(
        claim, lambda: actions.add_claim(claim.instance)
    ):
        return redirect(contract)
    matching.match_contracts(contract.customer, [contract])
    audit.record(request.user, "view", contract)
    editions = list(matching.editions_of(request.user).order_by("product__insurer__name", "name", "-version"))
    context = {
        "contract": contract,
        "customer": contract.customer,
        "edition": next((each for each in editions if each.pk == contract.edition_id), None),
        "editions": editions,
        "parts": excluded_parts(contract),
        "claims": contract.claims.select_related("rider"),
        "riders_form": riders,
        "claim_form": claim,
    }
    return render(request, "customers/contract.html", context, status=status_of(riders, claim))


@open_to_consumers
@require_POST
def confirm_edition(request: SignedInRequest, pk: int) -> HttpResponse:
    contract = contract_or_404(request, pk)
    chosen = chosen_ids(request.POST) if request.POST.get("edition") else []
    try:
        matching.confirm_edition(contract, next(iter(chosen), None))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(contract)


@open_to_consumers
@require_POST
def delete_contract(request: SignedInRequest, pk: int) -> HttpResponse:
    contract = contract_or_404(request, pk)
    actions.delete_part(contract)
    return redirect(contract.customer)


def _rider(request: SignedInRequest, pk: int) -> Rider:
    return get_object_or_404(Rider, contract__in=Contract.objects.visible_to(request.user), pk=pk)


@open_to_consumers
@form_page
@needs_graph
def rider_page(request: SignedInRequest, pk: int) -> HttpResponse:
    """Posting a `target` confirms what the rider stands for; any other post edits it."""
    rider = _rider(request, pk)
    if "target" in request.POST:
        try:
            matching.confirm_rider(rider, request.POST["target"])
            return redirect(rider.contract)
        except Refusal as refusal:
            messages.error(request, refusal.message)
    editing = request.method == "POST" and "target" not in request.POST
    form = RiderForm(request.POST if editing else None, instance=_rider(request, pk))
    if carried_out(form, lambda: actions.save_rider(form.instance, renamed="name" in form.changed_data)):
        return redirect(rider.contract)
    targets = rank(rider.name, list(matching.targets_for(rider).values()))
    return render(
        request, "customers/rider.html", {"rider": rider, "form": form, "targets": targets}, status=status_of(form)
    )


@open_to_consumers
@require_POST
def delete_rider(request: SignedInRequest, pk: int) -> HttpResponse:
    rider = _rider(request, pk)
    actions.delete_part(rider)
    return redirect(rider.contract)


@open_to_consumers
@require_POST
def delete_claim(request: SignedInRequest, pk: int) -> HttpResponse:
    claim = get_object_or_404(EarlierClaim, contract__in=Contract.objects.visible_to(request.user), pk=pk)
    actions.delete_part(claim)
    return redirect(claim.contract)
