"""Making, finding and revoking API keys."""

import hashlib
import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit, plans
from accounts.models import User
from accounts.partners.models import ApiKey, ApiKeyQuerySet
from common.refusal import Refusal

MOST_KEYS = 20  # of one user, not counting the revoked
_PREFIX_LENGTH = 11
_USE_NOTED_EVERY = timedelta(minutes=1)  # so that a read is not also a write


def create_key(user: User, name: str, scopes: Iterable[str]) -> tuple[ApiKey, str]:
    """The key, and its secret, which nothing can show again."""
    plans.require(user, "api")
    if ApiKey.objects.visible_to(user).live().count() >= MOST_KEYS:
        message = _("API 키는 {limit}개까지 만들 수 있습니다. 쓰지 않는 키를 먼저 폐기해 주세요.")
        raise Refusal("key_limit", message.format(limit=MOST_KEYS))
    secret = f"ig_{secrets.token_hex(24)}"
    key = ApiKey.objects.create(
        user=user, name=name, prefix=secret[:_PREFIX_LENGTH], digest=_digest(secret), scopes=sorted(map(str, scopes))
    )
    audit.record(user, "create", key)
    return key, secret


def revoke_keys(user: User, keys: ApiKeyQuerySet) -> None:
    for key in keys.live():
        ApiKey.objects.filter(pk=key.pk).update(revoked_at=timezone.now())
        audit.record(user, "change", key)


def use_key(secret: str) -> ApiKey | None:
    key = ApiKey.objects.live().filter(digest=_digest(secret), user__is_active=True).select_related("user").first()
    now = timezone.now()
    if key and (key.used_at is None or now - key.used_at > _USE_NOTED_EVERY):
        ApiKey.objects.filter(pk=key.pk).update(used_at=now)
    return key


def _digest(secret: str) -> str:
    """A fast hash will do: the secret is 192 random bits, not a password."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
