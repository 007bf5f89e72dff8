"""The log of who saw or changed what."""

from django.contrib.contenttypes.models import ContentType
from django.db.models import Model

from accounts.models import AuditEntry, User


def record(user: User | None, action: str, obj: Model) -> None:
    """`action` is a verb such as view, create, change, delete, export or share. A visitor has no user."""
    record_by_id(user, action, type(obj), "" if obj.pk is None else str(obj.pk))


def record_by_id(user: User | None, action: str, model: type[Model], *object_ids: str) -> None:
    kind = ContentType.objects.get_for_model(model)
    AuditEntry.objects.bulk_create(
        AuditEntry(user_id=user.pk if user else None, action=action[:100], kind=kind, object_id=object_id[:64])
        for object_id in object_ids
    )
