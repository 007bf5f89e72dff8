"""The rows that an installation starts with, and those that it no longer needs."""

from datetime import timedelta

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils import timezone
from django_q.models import Schedule

from accounts.legal import seed_texts
from accounts.models import Analysis, AuditEntry, Invitation, Notification, Plan, RateWindow
from accounts.plans import seed_plans
from accounts.schedules import store_schedules

NOTIFICATION_LIFE = timedelta(days=180)
USAGE_LIFE = timedelta(days=400)


def prepare_database(**signal: object) -> None:
    call_command("createcachetable", verbosity=0)
    if {Plan._meta.db_table, Schedule._meta.db_table} <= set(connection.introspection.table_names()):
        seed_plans()
        seed_texts()
        store_schedules()


def drop_expired() -> None:
    now = timezone.now()
    RateWindow.objects.filter(ends_at__lt=now).delete()
    Invitation.objects.filter(expires_at__lt=now).delete()
    Notification.objects.filter(created_at__lt=now - NOTIFICATION_LIFE).delete()
    Analysis.objects.filter(started_at__lt=now - USAGE_LIFE).delete()
    AuditEntry.objects.filter(at__lt=now - timedelta(days=settings.AUDIT_DAYS)).delete()
    call_command("clearsessions")
