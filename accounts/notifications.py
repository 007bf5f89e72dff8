"""Tells users what happened: in the product, and by mail with only the title and a link."""

from collections.abc import Iterable
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django_q.tasks import async_task

from accounts import mail
from accounts.links import absolute_url
from accounts.models import Notification, User

MAIL_PATIENCE = timedelta(days=1)


def notify(users: Iterable[User], title: str, url: str, body: str = "", *, email: bool = True) -> None:
    """`url` is a path in the product. The title is mailed, so it must hold no customer's name or health."""
    notifications = Notification.objects.bulk_create(
        Notification(
            user=user,
            title=Truncator(title).chars(200),
            body=str(body),
            url=str(url),
            mail_due=email and user.wants_mail and bool(user.email),
        )
        for user in dict.fromkeys(users)
        if user.is_active
    )
    if any(notification.mail_due for notification in notifications):
        transaction.on_commit(partial(async_task, "accounts.notifications.send_due_mail"))


def send_due_mail() -> None:
    """Also runs on a schedule, which retries for a day what the mail server did not take."""
    due = Notification.objects.filter(mail_due=True)
    due.filter(created_at__lt=timezone.now() - MAIL_PATIENCE).update(mail_due=False)
    for notification in due.select_related("user").order_by("pk"):
        if due.filter(pk=notification.pk).update(mail_due=False) and not _mail(notification):
            Notification.objects.filter(pk=notification.pk).update(mail_due=True)


def _mail(notification: Notification) -> bool:
    context = {
        "title": notification.title,
        "link": absolute_url(notification.url or reverse("accounts:notifications")),
        "settings_link": absolute_url(reverse("accounts:profile")),
    }
    body = render_to_string("accounts/mail/notification.txt", context)
    return mail.send(notification.user.email, notification.title, body)
