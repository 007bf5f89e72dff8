"""Every failure leaves the API in one shape."""

import logging
from collections.abc import Iterator
from typing import Any

from django.core import exceptions as django_exceptions
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers
from rest_framework.response import Response

from common.outages import outage_behind
from common.refusal import Refusal

logger = logging.getLogger(__name__)

_STATUSES = {
    "invalid_cursor": 400,
    "invalid_idempotency_key": 400,
    "invalid_key": 401,
    "plan_required": 402,
    "quota_exceeded": 402,
    "scope_missing": 403,
    "not_found": 404,
    "request_in_progress": 409,
    "too_many_jobs": 429,
    "too_many_questions": 429,
    "graph_unavailable": 503,
    "rules_changing": 503,
}
_REFUSED = 422
_SECONDS_TO_WAIT = {409: 1, 429: 60, 503: 30}  # unless the refusal knows better
_TOO_LARGE = (
    django_exceptions.RequestDataTooBig,
    django_exceptions.TooManyFieldsSent,
    django_exceptions.TooManyFilesSent,
)


class ErrorDetailSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Stable; for programs.")
    message = serializers.CharField(help_text="Korean; for people.")
    details = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="What is wrong with each field, by its dotted path. Empty unless the code is `invalid`.",
    )


class ErrorSerializer(serializers.Serializer[Any]):
    error = ErrorDetailSerializer()


def error_response(error: Exception) -> Response:
    status, refusal = explained(error)
    details = dict(_by_path(error.detail)) if isinstance(error, exceptions.ValidationError) else {}
    response = Response({"error": {"code": refusal.code, "message": refusal.message, "details": details}}, status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if status in _SECONDS_TO_WAIT:
        response["Retry-After"] = str(getattr(error, "retry_after", _SECONDS_TO_WAIT[status]))
    return response


def explained(error: Exception) -> tuple[int, Refusal]:
    """Its HTTP status and what to say. An error that nobody expected is logged."""
    if isinstance(error, Refusal):
        return 429 if hasattr(error, "retry_after") else _STATUSES.get(error.code, _REFUSED), error
    if isinstance(error, exceptions.ValidationError):
        path, messages = next(_by_path(error.detail))
        return 400, Refusal("invalid", f"{path}: {messages[0]}" if path else messages[0])
    if isinstance(error, Http404 | exceptions.NotFound):
        return 404, Refusal("not_found", _("찾을 수 없습니다. 없거나 이 키로 볼 수 없는 항목입니다."))
    if isinstance(error, django_exceptions.PermissionDenied | exceptions.PermissionDenied):
        return 403, Refusal("forbidden", _("이 계정으로는 할 수 없는 일입니다."))
    if isinstance(error, _TOO_LARGE):
        return 413, Refusal("request_too_large", _("요청이 너무 큽니다. 나누어 보내 주세요."))
    if isinstance(error, exceptions.ParseError | django_exceptions.BadRequest):
        return 400, Refusal("bad_body", _("요청 본문을 읽을 수 없습니다. UTF-8과 Content-Type에 맞는지 확인해 주세요."))
    if isinstance(error, exceptions.APIException):
        return error.status_code, Refusal(error.default_code, str(error.detail))
    logger.error("An API request failed", exc_info=error)
    if outage := outage_behind(error):
        return 503, Refusal(outage.code, outage.message)
    return 500, Refusal("internal_error", _("처리 중 오류가 났습니다. 잠시 뒤에 다시 시도해 주세요."))


def _by_path(detail: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, list[str]]]:
    if isinstance(detail, str):
        detail = [detail]
    if isinstance(detail, list) and detail and all(isinstance(each, str) for each in detail):
        yield ".".join(path), [str(each) for each in detail]
        return
    for name, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        yield from _by_path(inner, path if name == "non_field_errors" else (*path, str(name)))
