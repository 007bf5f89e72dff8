from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import audit
from accounts.throttle import limit
from accounts.views.access import SignedInRequest
from common.downloads import attachment
from customers.scripts import actions
from customers.scripts.checking import check_script, check_text
from customers.scripts.compliance import Mark, pieces_of
from customers.scripts.forms import ScriptForm, TextForm
from customers.scripts.models import Purpose, Script
from customers.views.access import carried_out, customer_or_404, status_of
from knowledge.views.access import needs_graph
from policies.links import clause_url

PER_PAGE = 20
CHECKS_A_MINUTE = 30


@never_cache
@needs_graph
@require_http_methods(["GET", "HEAD", "POST"])
def scripts_page(request: SignedInRequest, pk: int) -> HttpResponse:
    customer = customer_or_404(request, pk)
    purpose = next((each for each in Purpose if each == request.GET.get("purpose")), Purpose.REVIEW)
    form = ScriptForm(customer, purpose, request.POST if request.method == "POST" else None)
    written: list[Script] = []
    if carried_out(form, lambda: written.append(actions.write_script(customer, purpose, **form.cleaned_data))):
        if form.cleaned_data.get("by_model") and not written[0].model:
            messages.info(request, _("AI가 답하지 않았거나 그 문안이 검사를 통과하지 못해 기본 문안으로 만들었습니다."))
        return redirect(written[0])
    context = {
        "customer": customer,
        "purposes": list(Purpose),
        "purpose": purpose,
        "form": form,
        "lacks_question": "question" in form.fields and not actions.settled_questions(customer).exists(),
        "page": Paginator(customer.scripts.defer("text", "cited"), PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "scripts/list.html", context, status=status_of(form))


@never_cache
@needs_graph
@require_http_methods(["GET", "HEAD", "POST"])
def script_page(request: SignedInRequest, pk: int) -> HttpResponse:
    script = _script(request, pk)
    form = TextForm(request.POST if request.method == "POST" else None, initial={"text": script.text})
    if carried_out(form, lambda: actions.edit_script(script, form.cleaned_data["text"])):
        return redirect(script)
    audit.record(request.user, "view", script)
    context = {
        "script": script,
        "customer": script.customer,
        "form": form,
        "citations": [(each, clause_url(each.edition, each.clause)) for each in script.citations],
        **_marked(script.text, check_script(script, script.text)),
    }
    return render(request, "scripts/script.html", context, status=status_of(form))


@never_cache
@require_safe
def download_script(request: SignedInRequest, pk: int) -> HttpResponse:
    script = _script(request, pk)
    audit.record(request.user, "export", script)
    return attachment(script.exported.encode("utf-8-sig"), f"{script}.txt", "text/plain; charset=utf-8")


@require_POST
def delete_script(request: SignedInRequest, pk: int) -> HttpResponse:
    script = _script(request, pk)
    audit.record(request.user, "delete", script)
    script.delete()
    return redirect("scripts:list", script.customer_id)


@never_cache
@needs_graph
@require_http_methods(["GET", "HEAD", "POST"])
def check_page(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    """The planner's own text, which is not kept."""
    customer = None if pk is None else customer_or_404(request, pk)
    form = TextForm(request.POST if request.method == "POST" else None)
    context = {"customer": customer, "form": form}

    def check() -> None:
        limit(f"check:{request.user.pk}", CHECKS_A_MINUTE, 60)
        context.update(_marked(form.cleaned_data["text"], check_text(form.cleaned_data["text"], customer)))

    carried_out(form, check)
    return render(request, "scripts/check.html", context, status=status_of(form))


def _script(request: SignedInRequest, pk: int) -> Script:
    return get_object_or_404(Script.objects.visible_to(request.user).select_related("customer__owner"), pk=pk)


def _marked(text: str, marks: list[Mark]) -> dict[str, Any]:
    return {"marks": marks, "pieces": pieces_of(text, marks)}
