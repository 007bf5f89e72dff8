"""Events for partners, signed as the Standard Webhooks specification has it, and delivered at least once."""

import base64
import hmac
import json
import secrets
from collections.abc import Iterable, Mapping
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django_q.tasks import async_task

from accounts import audit, plans, throttle
from accounts.models import User
from accounts.notifications import notify
from accounts.partners import outbound
from accounts.partners.models import Delivery, Webhook
from common.refusal import Refusal

MOST_WEBHOOKS = 5  # of one user
TRIES_A_MINUTE = 10  # of one user, at adding a webhook or sending by hand
WAITS = [timedelta(minutes=minutes) for minutes in (1, 5, 30, 2 * 60, 6 * 60, 24 * 60)]  # after each failed attempt
KEPT_FOR = timedelta(days=30)
_SECRET_PREFIX = "whsec_"
_A_RUN = 30  # deliveries, so that slow receivers cannot keep a worker for long


def create_webhook(user: User, url: str, events: Iterable[str]) -> Webhook:
    _check_allowed(user)
    if Webhook.objects.visible_to(user).count() >= MOST_WEBHOOKS:
        raise Refusal("webhook_limit", _("웹훅은 %d개까지 등록할 수 있습니다.") % MOST_WEBHOOKS)
    outbound.check_url(url)
    secret = _SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()
    webhook = Webhook.objects.create(user=user, url=url, secret=secret, events=sorted(map(str, events)))
    audit.record(user, "create", webhook)
    return webhook


def delete_webhook(webhook: Webhook) -> None:
    audit.record(webhook.user, "delete", webhook)
    webhook.delete()


def announce(user: User, event: str, data: Mapping[str, Any]) -> None:
    webhooks = [each for each in Webhook.objects.visible_to(user) if event in each.events]
    if webhooks and user.is_active and plans.plan_of(user).api:
        for webhook in webhooks:
            webhook.deliveries.create(event=event, data=data, due_at=timezone.now())
        transaction.on_commit(partial(async_task, f"{__name__}.send_due"), robust=True)


def send_now(webhook: Webhook, delivery: Delivery | None = None) -> Delivery:
    """One attempt by hand, at an earlier delivery or else with a test event."""
    _check_allowed(webhook.user)
    delivery = delivery or webhook.deliveries.create(event="ping", data={})
    _attempt(delivery)
    delivery.refresh_from_db()
    return delivery


def send_due() -> None:
    """The next attempt is booked before this one is made: workers take turns, and a killed one loses nothing."""
    due = Delivery.objects.filter(due_at__lte=timezone.now()).select_related("webhook__user").order_by("due_at")
    for delivery in due[:_A_RUN]:
        last = delivery.attempts >= len(WAITS)
        unchanged = Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at)
        next_at = timezone.now() + WAITS[0 if last else delivery.attempts]
        if unchanged.update(due_at=next_at, attempts=delivery.attempts + 1) and not _attempt(delivery) and last:
            Delivery.objects.filter(pk=delivery.pk).update(due_at=None)
            webhook = delivery.webhook
            notify([webhook.user], _("웹훅을 전달하지 못했습니다"), webhook.get_absolute_url(), email=False)


def forget_old() -> None:
    Delivery.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _attempt(delivery: Delivery) -> bool:
    message = {"type": delivery.event, "timestamp": delivery.created_at.isoformat(), "data": delivery.data}
    body, sent_at = json.dumps(message).encode(), str(int(timezone.now().timestamp()))
    key = base64.b64decode(delivery.webhook.secret.removeprefix(_SECRET_PREFIX))
    signature = hmac.digest(key, f"{delivery.message_id}.{sent_at}.".encode() + body, "sha256")
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "InsureGraph",
        "webhook-id": str(delivery.message_id),
        "webhook-timestamp": sent_at,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    try:
        status = outbound.post(delivery.webhook.url, body, headers)
        delivered, outcome = 200 <= status < 300, f"HTTP {status}"
    except Refusal as refusal:
        delivered, outcome = False, refusal.message
    Delivery.objects.filter(pk=delivery.pk).update(
        outcome=outcome, **({"delivered": True, "due_at": None} if delivered else {})
    )
    return delivered


def _check_allowed(user: User) -> None:
    plans.require(user, "api")
    throttle.limit(f"webhooks:{user.pk}", TRIES_A_MINUTE, 60)
