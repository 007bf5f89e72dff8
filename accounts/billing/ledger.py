"""What Toss has said, written to the ledger together with its effect on the plan. Writing it twice changes nothing."""

from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts import plans
from accounts.billing.models import Payment, State, Subscription
from accounts.billing.toss import NEEDS_NEW_CARD, Charge
from accounts.notifications import notify

RETRIES = (timedelta(days=1), timedelta(days=3), timedelta(days=6))  # after the paid period's end


def locked(subscription: int) -> Subscription:
    return Subscription.objects.select_for_update().get(pk=subscription)


def save_and_grant(subscription: Subscription) -> None:
    subscription.save()
    reference = f"subscription:{subscription.pk}"
    if subscription.user and subscription.running:
        plans.grant(subscription.plan, subscription.user, until=subscription.ends_at, reference=reference)
    else:
        plans.revoke(reference)


def stop_renewing(subscription: Subscription) -> None:
    """A charge that has already reached Toss still counts."""
    subscription.renews, subscription.charge_at = False, None
    subscription.payments.filter(state=State.PENDING).update(may_send=False)
    if not subscription.paid_up:
        subscription.cards.update(in_use=False)
    save_and_grant(subscription)


def tell(subscription: Subscription, title: str, body: str = "", url: str = "") -> None:
    if subscription.user:
        notify([subscription.user], title, url or reverse("billing:overview"), body)


@transaction.atomic
def record_charge(payment: Payment, charge: Charge) -> None:
    """The payment and its refunds, as Toss shows them."""
    subscription = locked(payment.subscription_id)
    payment.refresh_from_db()
    if payment.state != State.DONE:
        _paid(subscription, payment, charge)
    if charge.refunded > payment.refunded_won:
        _refunded(subscription, payment, charge.refunded)


def _paid(subscription: Subscription, payment: Payment, charge: Charge) -> None:
    now = timezone.now()
    if subscription.paid_until and subscription.running:
        since = timezone.localtime(subscription.paid_until)
    else:
        since = timezone.localtime(now)
        subscription.billing_day = since.day
    payment.state, payment.code, payment.message = State.DONE, "", ""
    payment.payment_key, payment.paid_at = charge.payment_key, charge.approved_at or now
    payment.since, payment.until = since, since + relativedelta(months=1, day=subscription.billing_day)
    if charge.receipt_url and charge.receipt_url.startswith(("https://", "http://")):
        payment.receipt_url = charge.receipt_url
    payment.save()
    subscription.paid_until = payment.until
    subscription.charge_at = payment.until if subscription.renews else None
    save_and_grant(subscription)
    title = _("{name} {won:,}원을 결제했습니다").format(name=payment.name, won=payment.won)
    tell(subscription, title, url=payment.get_absolute_url())


def _refunded(subscription: Subscription, payment: Payment, total: int) -> None:
    """Also reached by a refund made on Toss's own dashboard, which has no row here."""
    won, payment.refunded_won = total - payment.refunded_won, total
    payment.save()
    made = payment.refunds.filter(state=State.PENDING, won__lte=total - F("refunded_before"))
    ends_plan = not payment.balance or made.filter(ends_plan=True).exists()
    made.update(state=State.DONE, code="", message="")
    if ends_plan and payment.since and payment.until and payment.until == subscription.paid_until:
        subscription.paid_until = min(payment.until, max(payment.since, timezone.now()))
        stop_renewing(subscription)
    tell(subscription, _("{won:,}원을 환불했습니다").format(won=won), url=payment.get_absolute_url())


@transaction.atomic
def record_failure(payment: Payment, code: str, message: str) -> None:
    subscription = locked(payment.subscription_id)
    pending = Payment.objects.filter(pk=payment.pk, state=State.PENDING)
    if not pending.update(state=State.FAILED, code=code, message=message) or not subscription.renews:
        return
    if not payment.card.in_use and subscription.card:  # the user has brought another card meanwhile
        subscription.charge_at = subscription.paid_until if subscription.paid_up else timezone.now()
        subscription.save()
    elif subscription.paid_until and subscription.running:
        subscription.charge_at = None if code in NEEDS_NEW_CARD else _next_try(subscription.paid_until)
        subscription.save()
        body = _("{cause} {day}까지 결제되지 않으면 구독이 끝납니다. 카드를 확인하거나 바꿔 주세요.")
        day = date_format(timezone.localtime(subscription.ends_at))
        tell(subscription, _("구독 요금을 결제하지 못했습니다"), body.format(cause=message, day=day))
    else:
        stop_renewing(subscription)
        tell(subscription, _("구독 요금을 결제하지 못했습니다"), message)


def _next_try(due: datetime) -> datetime | None:
    return next((due + wait for wait in RETRIES if due + wait > timezone.now()), None)
