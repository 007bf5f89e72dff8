"""Columns that are encrypted at rest. They cannot be searched or sorted in SQL."""

import base64
import hashlib
import hmac
import json
from functools import lru_cache
from typing import Any

from cryptography.fernet import Fernet, MultiFernet
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models


def encrypt(text: str) -> str:
    return _cipher().encrypt(text.encode()).decode()


def decrypt(token: str) -> str:
    return _cipher().decrypt(token).decode()


def fingerprint(text: str) -> str:
    """Equal for equal texts and useless without the key: lets SQL find a value that it cannot read."""
    return hmac.new(_derived("fingerprint", settings.SECRET_KEY), text.encode(), hashlib.sha256).hexdigest()


def _cipher() -> MultiFernet:
    return _cipher_for(settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)


@lru_cache(maxsize=2)
def _cipher_for(*secrets: str) -> MultiFernet:
    return MultiFernet(Fernet(base64.urlsafe_b64encode(_derived("columns", secret))) for secret in secrets)


def _derived(purpose: str, secret: str) -> bytes:
    return hmac.digest(secret.encode(), f"insuregraph {purpose}".encode(), "sha256")


class EncryptedTextField(models.TextField):
    """An empty text is stored as it is, so `field=""` still filters."""

    def get_prep_value(self, value: Any) -> str | None:
        text = super().get_prep_value(value)
        return encrypt(text) if text else text

    def from_db_value(self, value: str | None, *_: object) -> str | None:
        return decrypt(value) if value else value


class EncryptedJSONField(models.JSONField):
    """Stored as one JSON string that holds the token."""

    def get_prep_value(self, value: Any) -> Any:
        return None if value is None else encrypt(json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False))

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        token = super().from_db_value(value, expression, connection)
        return None if token is None else json.loads(decrypt(token))
