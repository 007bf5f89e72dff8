"""The periodic job. Several may run at once, and any may be killed at any point."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.billing import actions, ledger, settling, toss
from accounts.billing.models import Card, Payment, Refund, State, Subscription

logger = logging.getLogger(__name__)

EVERY_MINUTES = 5
WATCHED_FOR = timedelta(days=3)  # a payment or refund that was given up, in case Toss shows it after all


def run_billing() -> None:
    now = timezone.now()
    if toss.configured():
        given_up = Q(state=State.FAILED, code=settling.UNCONFIRMED, sent_at__gt=now - WATCHED_FOR)
        _each(
            Payment.objects.filter(given_up | Q(pk__in=Refund.objects.filter(given_up).values("payment"))),
            settling.reread,
        )
        _each(Refund.objects.filter(state=State.PENDING), settling.settle_refund)
        _each(Subscription.objects.filter(renews=True, charge_at__lte=now, user__is_active=True), _renew)
        _each(Payment.objects.filter(state=State.PENDING), settling.settle_payment)
        retired = Card.objects.filter(in_use=False).exclude(billing_key="").exclude(payments__state=State.PENDING)
        _each(retired, _delete_key)
    _each(Subscription.objects.filter(paid_until__lte=now, cards__in_use=True), _end_if_over)


def _each(rows: QuerySet[Any], act: Callable[[Any], object]) -> None:
    """One row's trouble does not hold up the others."""
    for row in rows:
        try:
            act(row)
        except toss.TossError as error:
            logger.warning("Toss answered %s about %s %s", error.code, row._meta.model_name, row.pk)
        except Exception:
            logger.exception("Billing failed on %s %s", row._meta.model_name, row.pk)


@transaction.atomic
def _renew(due: Subscription) -> None:
    subscription = ledger.locked(due.pk)
    if subscription.renews and subscription.charge_at and subscription.charge_at <= timezone.now():
        actions.open_payment(subscription)


@transaction.atomic
def _end_if_over(lapsed: Subscription) -> None:
    subscription = ledger.locked(lapsed.pk)
    still_trying = subscription.charge_at or subscription.payments.filter(state=State.PENDING).exists()
    if subscription.card and not subscription.running and not still_trying:
        ledger.stop_renewing(subscription)
        ledger.tell(subscription, _("%s 구독이 끝났습니다") % subscription.plan)


def _delete_key(card: Card) -> None:
    try:
        toss.delete_key(card.billing_key)
    except toss.Rejected as error:
        if error.code not in toss.NEEDS_NEW_CARD and not error.code.startswith("NOT_FOUND"):
            raise
    Card.objects.filter(pk=card.pk).update(billing_key="")
