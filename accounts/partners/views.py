from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import audit, plans
from accounts.partners import keys, webhooks
from accounts.partners.forms import KeyForm, WebhookForm
from accounts.partners.models import ApiKey, Webhook
from accounts.views.access import user_of
from common.refusal import Refusal

PER_PAGE = 20


def _webhook(request: HttpRequest, pk: int) -> Webhook:
    return get_object_or_404(Webhook.objects.visible_to(user_of(request)), pk=pk)


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    """Open without the plan too, so that a key can be revoked after a contract has ended."""
    user = user_of(request)
    own = ApiKey.objects.visible_to(user).order_by(F("revoked_at").desc(nulls_first=True), "-pk")
    context: dict[str, Any] = {
        "page": Paginator(own, PER_PAGE).get_page(request.GET.get("page")),
        "webhooks": Webhook.objects.visible_to(user),
    }
    try:
        plans.require(user, "api")
    except Refusal as refusal:
        context["refusal"] = refusal
    return render(request, "partners/overview.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_key(request: HttpRequest) -> HttpResponse:
    form = KeyForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            key, secret = keys.create_key(user_of(request), **form.cleaned_data)
            return render(request, "partners/key.html", {"key": key, "secret": secret})
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return render(request, "partners/new.html", {"form": form, "title": _("API 키 만들기")})


@require_POST
def revoke_key(request: HttpRequest, pk: int) -> HttpResponse:
    own = ApiKey.objects.visible_to(user_of(request))
    key = get_object_or_404(own, pk=pk)
    keys.revoke_keys(user_of(request), own.filter(pk=pk))
    messages.success(request, _("‘%s’ 키를 폐기했습니다.") % key.name)
    return redirect("partners:overview")


@require_http_methods(["GET", "HEAD", "POST"])
def new_webhook(request: HttpRequest) -> HttpResponse:
    form = WebhookForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(webhooks.create_webhook(user_of(request), **form.cleaned_data))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return render(request, "partners/new.html", {"form": form, "title": _("웹훅 등록하기")})


@require_safe
@never_cache
def webhook_page(request: HttpRequest, pk: int) -> HttpResponse:
    webhook = _webhook(request, pk)
    audit.record(user_of(request), "view", webhook)
    page = Paginator(webhook.deliveries.all(), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "partners/webhook.html", {"webhook": webhook, "page": page})


@require_POST
def send(request: HttpRequest, pk: int, delivery: int | None = None) -> HttpResponse:
    webhook = _webhook(request, pk)
    sent = webhooks.send_now(webhook, None if delivery is None else get_object_or_404(webhook.deliveries, pk=delivery))
    if sent.delivered:
        messages.success(request, _("전달했습니다."))
    else:
        messages.error(request, _("전달하지 못했습니다. %s") % sent.outcome)
    return redirect(webhook)


@require_POST
def delete_webhook(request: HttpRequest, pk: int) -> HttpResponse:
    webhooks.delete_webhook(_webhook(request, pk))
    messages.success(request, _("웹훅을 삭제했습니다."))
    return redirect("partners:overview")
