"""What the import pages share."""

from collections.abc import Callable
from typing import Any

from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.throttle import limit
from accounts.views.access import SignedInRequest
from common.refusal import Refusal
from customers.importing.actions import Rejected, draft_import
from customers.importing.models import Source
from customers.importing.parsing.found import Found
from customers.models import Customer

IMPORTS_AN_HOUR = 60
SHOWN_PROBLEMS = 100


def count_import(request: SignedInRequest) -> None:
    limit(f"import:{request.user.pk}", IMPORTS_AN_HOUR, 3600)


def refused(refusal: Refusal) -> dict[str, Any]:
    problems = refusal.problems if isinstance(refusal, Rejected) else ()
    return {"refusal": refusal, "problems": problems[:SHOWN_PROBLEMS], "more": len(problems[SHOWN_PROBLEMS:])}


def source_page(
    request: SignedInRequest, customer: Customer | None, source: Source, form: Form, read: Callable[[], Found]
) -> HttpResponse:
    """Shows the source's form, and goes on to the preview once `read` has found contracts."""
    context = {"customer": customer, "source": source, "form": form}
    if form.is_valid():
        try:
            count_import(request)
            return redirect(draft_import(request.user, customer, source, read()))
        except Refusal as refusal:
            context |= refused(refusal)
    return render(request, f"importing/{source}.html", context, status=400 if form.is_bound else 200)
