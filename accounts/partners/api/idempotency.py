"""A POST that is sent again with the same Idempotency-Key is answered from memory instead of being done again."""

import hashlib
import json
import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.partners.models import KeptResponse
from common.encryption import fingerprint
from common.refusal import Refusal

HEADER = "Idempotency-Key"
KEY_PATTERN = "^[!-~]{1,255}$"
KEPT_FOR = timedelta(hours=24)
_RUNS_AT_MOST = timedelta(minutes=15)  # after which the process that held the key is taken to have died


def once(user: User, request: Request, handle: Callable[[], Any]) -> Any:
    """A failure is not kept: it changed nothing, so the same key may try again."""
    key = request.headers.get(HEADER)
    if key is None:
        return handle()
    if not re.fullmatch(KEY_PATTERN, key):
        raise Refusal("invalid_idempotency_key", _("Idempotency-Key는 공백 없는 영문, 숫자, 기호 1~255자입니다."))
    asked, now = _fingerprint(request), timezone.now()
    KeptResponse.objects.filter(user=user, key=key, expires_at__lt=now).delete()
    kept, first = KeptResponse.objects.get_or_create(
        user=user, key=key, defaults={"request": asked, "expires_at": now + _RUNS_AT_MOST}
    )
    if not first:
        return _replay(kept, asked)
    held = KeptResponse.objects.filter(pk=kept.pk)
    try:
        response = handle()
    except Exception:
        held.delete()
        raise
    held.update(status=response.status_code, body=response.data, expires_at=now + KEPT_FOR)
    return response


def forget_expired() -> None:
    KeptResponse.objects.filter(expires_at__lt=timezone.now()).delete()


def _replay(kept: KeptResponse, asked: str) -> Response:
    if kept.request != asked:
        raise Refusal("idempotency_key_reused", _("이 Idempotency-Key는 내용이 다른 요청에 이미 쓰였습니다."))
    if kept.status is None:
        raise Refusal("request_in_progress", _("같은 Idempotency-Key의 요청을 아직 처리하고 있습니다."))
    return Response(kept.body, kept.status, headers={"Idempotent-Replayed": "true"})


def _fingerprint(request: Request) -> str:
    """Of the parsed body, since a client picks a new multipart boundary for every attempt."""
    body = dict(request.data.lists()) if isinstance(request.data, QueryDict) else request.data
    return fingerprint(json.dumps([request.get_full_path(), body], sort_keys=True, default=_file_digest))


def _file_digest(file: UploadedFile) -> list[str | None]:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return [file.name, digest.hexdigest()]
