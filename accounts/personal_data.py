"""A user's right to take their data with them, and to have it erased."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import ProtectedError, Q
from django.utils.translation import gettext as _

from accounts import audit, hooks, teams, throttle
from accounts.models import Agency, AuditEntry, Invitation, User
from common.refusal import Refusal

EXPORTS_AN_HOUR = 5
_PROFILE = ("username", "name", "email", "role", "registration_number", "wants_mail", "date_joined", "last_login")


def export(user: User) -> dict[str, Any]:
    throttle.limit(f"export {user.pk}", EXPORTS_AN_HOUR, 60 * 60)
    audit.record(user, "export", user)
    data = {
        "account": {name: getattr(user, name) for name in _PROFILE} | {"agency": user.agency.name},
        "accepted": _rows(user.acceptances, kind="text__kind", version="text", at="accepted_at"),
        "plans": _rows(user.grants, plan="plan__name", since="since", until="until"),
        "analyses": list(user.analyses.filter(finished=True).values_list("started_at", flat=True)),
        "notifications": _rows(user.notifications, title="title", body="body", at="created_at"),
        "activity": _rows(AuditEntry.objects.filter(user=user), at="at", action="action", kind="kind__model"),
    }
    for part in hooks.user_data(user):
        data.update(part)
    return data


@transaction.atomic
def erase(user: User, *, by: User) -> None:
    """An agency goes with its last member, and its private uploads with it."""
    if user.is_superuser and not User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk).exists():
        raise Refusal(
            "last_administrator", _("하나뿐인 관리자 계정은 지울 수 없습니다. 먼저 다른 관리자를 정해 주세요.")
        )
    if user == by:
        teams.check_not_last_manager(user)
    audit.record(by, "delete", user)
    hooks.user_erased(user)
    Invitation.objects.filter(email__iexact=user.email).delete()
    LogEntry.objects.filter(
        content_type__app_label="accounts", content_type__model="user", object_id=str(user.pk)
    ).delete()
    agencies = list(Agency.objects.filter(pk__in=user.agency_ids))
    try:
        User.objects.filter(pk=user.pk).delete()
        for agency in agencies:
            if not User.objects.filter(Q(agency=agency) | Q(own_agency=agency)).exists():
                hooks.agency_erased(agency)
                agency.delete()
    except ProtectedError as error:
        kind = next(iter(error.protected_objects))._meta.verbose_name
        raise Refusal(
            "kept_records", _("보관 중인 %s 때문에 지울 수 없습니다. 관리자에게 문의하세요.") % kind
        ) from error


def _rows(rows: Any, **columns: str) -> list[dict[str, Any]]:
    return [dict(zip(columns, values, strict=True)) for values in rows.values_list(*columns.values())]
