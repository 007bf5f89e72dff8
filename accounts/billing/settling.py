"""Brings a pending payment or refund to its end. Any process may do so, at any time, any number of times.

The row's key is the Idempotency-Key of every request for it, so Toss acts at most once. The row fails only when Toss
shows that it has not acted and nothing can still be on its way.
"""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.billing import ledger, toss
from accounts.billing.models import Payment, Refund, State

logger = logging.getLogger(__name__)

QUIET_AFTER = timedelta(minutes=30)  # by when a request that Toss received has left its trace
UNCONFIRMED = "UNCONFIRMED"

Cause = tuple[str, str]  # a code and a message


def settle_payment(payment: Payment) -> None:
    def send() -> toss.Charge:
        customer = str(payment.subscription.customer_key)
        return toss.charge(payment.card.billing_key, customer, str(payment.key), payment.name, payment.won)

    if cause := _settle(Payment.objects.filter(pk=payment.pk), payment, send):
        ledger.record_failure(payment, *cause)
    payment.refresh_from_db()


def settle_refund(refund: Refund) -> None:
    def send() -> toss.Charge:
        return toss.cancel(refund.payment.payment_key, refund.won, refund.reason, str(refund.key))

    row = Refund.objects.filter(pk=refund.pk)
    if cause := _settle(row, refund.payment, send):
        row.filter(state=State.PENDING).update(state=State.FAILED, code=cause[0], message=cause[1])
    refund.refresh_from_db()


def reread(payment: Payment) -> toss.Charge | None:
    """Takes into the ledger whatever Toss shows of the order."""
    return _noted(payment, toss.find_order(str(payment.key)))


def _noted(payment: Payment, charge: toss.Charge | None) -> toss.Charge | None:
    if charge and charge.taken:
        ledger.record_charge(payment, charge)
    return charge


def _settle(
    row: QuerySet[Payment] | QuerySet[Refund], payment: Payment, send: Callable[[], toss.Charge]
) -> Cause | None:
    """Why it failed for certain; None when it is done, or has to be looked at again."""
    pending, rejection = row.filter(state=State.PENDING), None
    try:
        if pending.filter(may_send=True).update(sent_at=timezone.now()):
            _noted(payment, send())
    except toss.TossError as error:
        logger.warning("Toss answered %s about order %s", error.code, payment.key)
        pending.update(code=error.code, message=error.message)
        if isinstance(error, toss.Broken):
            pending.update(may_send=False)
        elif isinstance(error, toss.Rejected):
            rejection = error.code, error.message
    if (transfer := pending.first()) is None:
        return None
    try:
        charge = reread(payment)
    except toss.TossError as error:
        logger.warning("Order %s could not be looked up at Toss: %s", payment.key, error.code)
        return None
    if charge and not (charge.taken or charge.failed):
        return None
    if charge and charge.failed:
        return rejection or (charge.code[:100] or charge.status, charge.message[:300])
    quiet = transfer.sent_at is None or timezone.now() - transfer.sent_at > QUIET_AFTER
    if quiet and not transfer.may_send:
        return UNCONFIRMED, _("결제사에서 처리되지 않았습니다.")
    return rejection
