from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST, require_safe

from accounts import csp, plans
from accounts.billing import actions, toss
from accounts.billing.models import GRACE, Invoice, Payment, State
from accounts.models import Plan
from accounts.views.access import user_of
from common.refusal import Refusal

PER_PAGE = 12
_TOSS_HOSTS = "https://*.tosspayments.com"

View = Callable[..., HttpResponse]


def _back_to_overview(view: Callable[..., HttpResponse | None]) -> View:
    """Where the view ends unless it says otherwise, with the message of its refusal."""

    @wraps(view)
    def ending(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, **kwargs) or redirect("billing:overview")
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect("billing:overview")

    return ending


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    subscription, plan = actions.subscription_of(user), plans.plan_of(user)
    payments = Payment.objects.visible_to(user)
    context = {
        "plan": plan,
        "subscription": subscription if subscription and subscription.running else None,
        "pending": payments.filter(state=State.PENDING).exists(),
        "offers": actions.plans_on_sale().filter(rank__gt=plan.rank),
        "cards_taken": toss.configured(),
        "payments": Paginator(payments, PER_PAGE).get_page(request.GET.get("page")),
        "invoices": Paginator(Invoice.objects.visible_to(user).select_related("plan"), PER_PAGE).get_page(
            request.GET.get("invoices")
        ),
    }
    return render(request, "billing/overview.html", context)


@require_safe
@never_cache
@_back_to_overview
def checkout(request: HttpRequest, code: str) -> HttpResponse:
    """Also where a subscriber changes the card, even of a plan that is no longer sold."""
    user = user_of(request)
    own = actions.subscription_of(user)
    offered = Q(pk__in=actions.plans_on_sale()) | Q(pk=own.plan_id if own and own.running else None)
    subscription = actions.begin_checkout(user, get_object_or_404(Plan.objects.filter(offered), code=code))
    context = {
        "subscription": subscription,
        "grace_days": GRACE.days,
        "client_key": settings.TOSS_CLIENT_KEY,
        "sdk_url": settings.TOSS_SDK_URL,
        "return_url": request.build_absolute_uri(reverse("billing:card")),
    }
    sdk = urlsplit(settings.TOSS_SDK_URL)
    hosts = [f"{sdk.scheme}://{sdk.netloc}", _TOSS_HOSTS]
    return csp.allow(
        render(request, "billing/checkout.html", context),
        popups=True,
        style_src=["'unsafe-inline'"],  # Toss's script styles the frame of its card window
        **dict.fromkeys(["script_src", "frame_src", "connect_src", "img_src", "form_action"], hosts),
    )


@require_GET
@never_cache
@_back_to_overview
def card_return(request: HttpRequest) -> None:
    """Toss sends the browser here. The customerKey, which no other site can know, stands in for a CSRF token."""
    if "authKey" not in request.GET:
        causes = {
            "PAY_PROCESS_CANCELED": _("카드 등록을 취소했습니다."),
            "REJECT_CARD_COMPANY": _("카드사가 등록을 거절했습니다. 카드 정보를 확인하거나 다른 카드를 써 주세요."),
        }
        # The address also carries a message, but anyone can write one there.
        raise Refusal("card_not_registered", causes.get(request.GET.get("code", ""), _("카드를 등록하지 못했습니다.")))
    payment = actions.register_card(user_of(request), request.GET.get("customerKey", ""), request.GET["authKey"])
    if payment is None:
        messages.success(request, _("카드를 등록했습니다."))
    _report(request, payment)


@require_POST
@_back_to_overview
def pay(request: HttpRequest) -> None:
    _report(request, actions.pay_now(user_of(request)))


@require_POST
@_back_to_overview
def cancel(request: HttpRequest) -> None:
    actions.cancel(user_of(request))
    messages.success(request, _("구독을 해지했습니다. 다음 달 요금은 결제되지 않습니다."))


@require_POST
@_back_to_overview
def resume(request: HttpRequest) -> None:
    actions.resume(user_of(request))
    messages.success(request, _("구독을 이어 갑니다."))


@require_safe
def receipt(request: HttpRequest, pk: int) -> HttpResponse:
    payment = get_object_or_404(Payment.objects.visible_to(user_of(request)), pk=pk, state=State.DONE)
    return render(request, "billing/receipt.html", {"payment": payment, "seller": settings.SELLER})


@require_safe
def invoice(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Invoice.objects.visible_to(user_of(request)), pk=pk)
    return render(request, "billing/invoice.html", {"invoice": found, "seller": settings.SELLER})


def _report(request: HttpRequest, payment: Payment | None) -> None:
    """The overview itself says when a payment is pending."""
    if payment and payment.state == State.DONE:
        messages.success(request, _("{won:,}원을 결제했습니다.").format(won=payment.won))
    elif payment and payment.state == State.FAILED:
        messages.error(request, _("결제하지 못했습니다. %s") % payment.message)
