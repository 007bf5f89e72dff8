from typing import Any

from accounts.models import Agency, User
from accounts.partners.keys import revoke_keys
from accounts.partners.models import ApiKey, Webhook


def export_integrations(user: User) -> dict[str, Any]:
    """Without their secrets."""
    return {
        "api_keys": list(
            ApiKey.objects.visible_to(user).values("name", "prefix", "scopes", "created_at", "revoked_at")
        ),
        "webhooks": list(Webhook.objects.visible_to(user).values("url", "events")),
    }


def disconnect(user: User, left: Agency) -> None:
    """The agency's systems may still hold the keys of a member who has left."""
    revoke_keys(user, ApiKey.objects.visible_to(user))
    Webhook.objects.visible_to(user).delete()
