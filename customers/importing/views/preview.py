from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.permissions import open_to_consumers
from accounts.views.access import SignedInRequest
from common.refusal import Refusal
from customers.importing.actions import confirm_import, preview_of
from customers.importing.models import Draft
from customers.importing.views.access import refused


@open_to_consumers
@require_http_methods(["GET", "HEAD", "POST"])
def preview_page(request: SignedInRequest, pk: UUID) -> HttpResponse:
    draft = Draft.objects.visible_to(request.user).filter(pk=pk).first()
    if draft is None:
        return render(request, "importing/gone.html", status=404)
    if "discard" in request.POST:
        draft.delete()
        return redirect(draft.customer or "importing:file")
    preview = preview_of(draft)
    context = {
        "draft": draft,
        "customer": draft.customer,
        "preview": preview,
        "contract_count": sum(len(each.contracts) for each in preview.people),
        "needs_consent": any(each.is_new for each in preview.people),
        "needs_health_consent": any(each.lacks_health_consent for each in preview.people),
    }
    if request.method != "POST":
        return render(request, "importing/preview.html", context)
    try:
        done = confirm_import(draft, consent="consent" in request.POST, health_consent="health_consent" in request.POST)
    except Refusal as refusal:
        return render(request, "importing/preview.html", context | refused(refusal), status=400)
    message = _("계약을 가져왔습니다. 새 계약 {created}건, 고친 계약 {updated}건.")
    messages.success(request, message.format(created=done.created, updated=done.updated))
    return redirect(done.customers[0] if len(set(done.customers)) == 1 else "customers:list")
