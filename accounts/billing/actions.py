"""What users and administrators do. Each commits its intent first, and only then asks Toss."""

from contextlib import suppress
from datetime import datetime, time, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit, plans, throttle
from accounts.billing import ledger, settling, toss
from accounts.billing.models import Card, Invoice, Payment, Refund, State, Subscription
from accounts.models import Plan, User
from accounts.notifications import notify
from common.encryption import fingerprint
from common.refusal import Refusal

TRIES_AN_HOUR = 10  # of one user, at registering a card or paying by hand


def plans_on_sale() -> QuerySet[Plan]:
    return Plan.objects.filter(listed=True, for_agency=False, monthly_won__gt=0)


def subscription_of(user: User) -> Subscription | None:
    return Subscription.objects.filter(user=user).select_related("plan").first()


@transaction.atomic
def begin_checkout(user: User, plan: Plan) -> Subscription:
    """Notes the plan and the price that the user is shown. A running subscription keeps its own."""
    if not toss.configured():
        raise Refusal("cards_unavailable", _("카드 결제를 받지 않고 있습니다. 관리자에게 문의해 주세요."))
    subscription = ledger.locked(Subscription.objects.get_or_create(user=user, defaults={"plan": plan})[0].pk)
    if not subscription.running and not subscription.payments.filter(state=State.PENDING).exists():
        subscription.plan, subscription.monthly_won = plan, plan.monthly_won or 0
        subscription.save()
    return subscription


def register_card(user: User, customer_key: str, auth_key: str) -> Payment | None:
    """Puts the card in use, and pays with it unless the present period is paid for."""
    subscription = subscription_of(user)
    if subscription is None or customer_key != str(subscription.customer_key) or not 0 < len(auth_key) <= 300:
        raise Refusal("card_not_yours", _("이 계정에서 시작한 카드 등록이 아닙니다. 처음부터 다시 해 주세요."))
    authorization = fingerprint(auth_key)
    if known := subscription.cards.filter(authorization=authorization).first():
        return _settled(known.payments.first())
    throttle.limit(f"billing:{user.pk}", TRIES_AN_HOUR, 3600)
    try:
        issued = toss.issue_key(auth_key, customer_key, authorization)
    except toss.Rejected as error:
        raise Refusal("card_refused", _("카드를 등록하지 못했습니다. %s") % error.message) from None
    except toss.TossError:
        message = _("결제사가 응답하지 않아 카드를 등록하지 못했습니다. 결제된 금액은 없으니 다시 시도해 주세요.")
        raise Refusal("toss_unavailable", message) from None
    with transaction.atomic():
        subscription, payment = ledger.locked(subscription.pk), None
        if not subscription.cards.filter(authorization=authorization).exists():
            subscription.cards.update(in_use=False)
            subscription.cards.create(
                authorization=authorization, billing_key=issued.billing_key, number=issued.number[:30]
            )
            audit.record(user, "change", subscription)
            if not subscription.paid_up:
                subscription.renews = True
                payment = open_payment(subscription)
    return _settled(payment)


def pay_now(user: User) -> Payment | None:
    """Tries an overdue renewal again, ahead of its next retry."""
    throttle.limit(f"billing:{user.pk}", TRIES_AN_HOUR, 3600)
    with transaction.atomic():
        subscription = _own(user)
        payment = open_payment(subscription) if subscription.renews and not subscription.paid_up else None
    return _settled(payment)


def open_payment(subscription: Subscription) -> Payment | None:
    """The locked subscription's pending payment, which is made if there is none. None without a card."""
    subscription.charge_at = None
    subscription.save()
    if (card := subscription.card) is None:
        return None
    terms = {"card": card, "won": subscription.monthly_won, "name": _("InsureGraph %s 1개월") % subscription.plan}
    return subscription.payments.get_or_create(state=State.PENDING, defaults=terms)[0]


@transaction.atomic
def cancel(user: User) -> Subscription:
    """The plan lasts until the end of the period that is paid for."""
    subscription = _own(user)
    ledger.stop_renewing(subscription)
    audit.record(user, "change", subscription)
    return subscription


@transaction.atomic
def resume(user: User) -> None:
    subscription = _own(user)
    if not (subscription.paid_up and subscription.card):
        raise Refusal("card_needed", _("구독을 이어 가려면 카드를 다시 등록해 주세요."))
    subscription.renews, subscription.charge_at = True, subscription.paid_until
    ledger.save_and_grant(subscription)
    audit.record(user, "change", subscription)


def refund(payment: Payment, won: int, reason: str, key: UUID, *, ends_plan: bool = False) -> Refund:
    """`key` comes with the form, so that a form sent twice is one refund."""
    try:
        settling.reread(payment)
    except toss.TossError:
        raise Refusal("toss_unavailable", _("결제사가 응답하지 않습니다. 잠시 뒤에 다시 시도해 주세요.")) from None
    with transaction.atomic():
        ledger.locked(payment.subscription_id)
        payment.refresh_from_db()
        if (wanted := payment.refunds.filter(key=key).first()) is None:
            _check_refund(payment, won)
            wanted = payment.refunds.create(
                key=key, won=won, reason=reason, refunded_before=payment.refunded_won, ends_plan=ends_plan
            )
    settling.settle_refund(wanted)
    return wanted


@transaction.atomic
def record_invoice(invoice: Invoice) -> None:
    """Saves it, and grants its plan for as long as it is paid and not void."""
    before = Invoice.objects.filter(pk=invoice.pk).first()
    invoice.save()
    holder, reference = invoice.user or invoice.agency, f"invoice:{invoice.pk}"
    if holder and invoice.paid_on and not invoice.void:
        start = time(tzinfo=timezone.get_default_timezone())
        until = datetime.combine(invoice.last_day + timedelta(days=1), start)
        granted = plans.grant(invoice.plan, holder, until=until, reference=reference, seats=invoice.seats)
        granted.since = datetime.combine(invoice.first_day, start)
        granted.save()
    else:
        plans.revoke(reference)
    if holder and (before is None or before.state_name != invoice.state_name):
        readers = [holder] if isinstance(holder, User) else User.objects.managers_of(holder)
        title = _("청구서 {number}: {state}").format(number=invoice, state=invoice.state_name)
        notify(readers, title, invoice.get_absolute_url())


def export_billing(user: User) -> dict[str, Any]:
    payments = Payment.objects.visible_to(user)
    return {
        "subscription": Subscription.objects.filter(user=user)
        .values("plan__code", "monthly_won", "renews", "paid_until")
        .first(),
        "payments": list(payments.values("key", "name", "won", "state", "paid_at", "refunded_won", "card__number")),
        "invoices": list(
            Invoice.objects.filter(user=user).values("plan__code", "won", "first_day", "last_day", "paid_on", "void")
        ),
    }


def erase_billing(user: User) -> None:
    with suppress(Refusal):
        subscription = _own(user)
        ledger.stop_renewing(subscription)
        Card.objects.filter(subscription=subscription).update(in_use=False, number="")


def _own(user: User) -> Subscription:
    if (subscription := subscription_of(user)) is None:
        raise Refusal("no_subscription", _("구독 중인 요금제가 없습니다."))
    return ledger.locked(subscription.pk)


def _settled(payment: Payment | None) -> Payment | None:
    if payment:
        settling.settle_payment(payment)
    return payment


def _check_refund(payment: Payment, won: int) -> None:
    if payment.state != State.DONE:
        raise Refusal("not_paid", _("완료된 결제만 환불할 수 있습니다."))
    if payment.refunds.filter(state=State.PENDING).exists():
        raise Refusal("refund_pending", _("앞선 환불의 결과를 확인하고 있습니다. 끝난 뒤에 다시 시도해 주세요."))
    if not 0 < won <= payment.balance:
        raise Refusal("refund_too_large", _("환불할 수 있는 금액은 {won:,}원까지입니다.").format(won=payment.balance))
