"""What every page about a customer begins with."""

from collections.abc import Callable

from django import forms
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.views.access import SignedInRequest, View
from common.refusal import Refusal
from customers.models import Contract, Customer


def form_page(view: View) -> View:
    """It may show health data, which a shared phone's browser must not keep."""
    return never_cache(require_http_methods(["GET", "HEAD", "POST"])(view))


def customer_or_404(request: SignedInRequest, pk: int) -> Customer:
    return get_object_or_404(Customer.objects.visible_to(request.user).select_related("owner"), pk=pk)


def contract_or_404(request: SignedInRequest, pk: int) -> Contract:
    return get_object_or_404(Contract.objects.visible_to(request.user).select_related("customer__owner"), pk=pk)


def carried_out(form: forms.BaseForm, action: Callable[[], object]) -> bool:
    """Whether the form was valid and its action went through. A refusal is shown on the form."""
    if not form.is_valid():
        return False
    try:
        action()
    except Refusal as refusal:
        form.add_error(None, refusal.message)
    return not form.errors


def status_of(*shown: forms.BaseForm) -> int:
    return 400 if any(form.errors for form in shown) else 200
