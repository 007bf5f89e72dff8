"""The log of who saw or changed what."""

from allauth.account import signals as account_signals
from allauth.mfa import signals as mfa_signals
from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model
from django.dispatch import Signal
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from accounts.models import AuditEntry, User

_CREDENTIAL_CHANGES = {
    account_signals.password_changed: "change password",
    account_signals.password_reset: "change password",
    account_signals.email_changed: "change address",
    mfa_signals.authenticator_added: "add second factor",
    mfa_signals.authenticator_removed: "remove second factor",
}


def record(user: User | None, action: str, obj: Model) -> None:
    """`action` is a verb such as view, create, change, delete, export or share. A visitor has no user."""
    _record(user, action, obj._meta.model, ["" if obj.pk is None else str(obj.pk)])


def record_admin_visit(request: HttpRequest, response: HttpResponseBase) -> None:
    """The admin shows with a 200, and redirects once it has changed something."""
    match = request.resolver_match
    route = (match.url_name or "") if match else ""
    named = {f"{model._meta.app_label}_{model._meta.model_name}_": model for model in admin.site._registry}
    prefix = max((prefix for prefix in named if route.startswith(prefix)), key=len, default=None)
    if match is None or prefix is None or not isinstance(request.user, User):
        return
    page, object_ids = route.removeprefix(prefix), [str(value) for value in match.kwargs.values()][:1]
    if request.method == "POST" and response.status_code in (200, 302) and request.POST.get("action"):
        action, object_ids = request.POST["action"], object_ids or request.POST.getlist(ACTION_CHECKBOX_NAME)
    elif request.method == "POST" and response.status_code == 302:
        action = {"add": "create", "changelist": "change"}.get(page, page)
    elif response.status_code == 200:
        action = "list" if page == "changelist" else "view"
    else:
        return
    _record(request.user, action, named[prefix], object_ids or [""])


def watch_credentials() -> None:
    for signal in _CREDENTIAL_CHANGES:
        signal.connect(_record_credential_change)


def _record_credential_change(signal: Signal, user: User, **details: object) -> None:
    record(user, _CREDENTIAL_CHANGES[signal], user)


def _record(user: User | None, action: str, model: type[Model], object_ids: list[str]) -> None:
    kind = ContentType.objects.get_for_model(model)
    AuditEntry.objects.bulk_create(
        AuditEntry(
            user_id=user.pk if user else None,
            action=action.replace("\0", "")[:100],
            kind=kind,
            object_id=object_id.replace("\0", "")[:64],
        )
        for object_id in object_ids
    )
