"""One JSON object a line, with nothing in it that a user typed."""

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from common.masking import mask
from common.outages import Outage

request_id: ContextVar[str] = ContextVar("request_id", default="")

# The messages of these describe code or servers. Any other may quote a question, a name or a row.
_IMPERSONAL = (AttributeError, ImportError, NameError, OSError, Outage, TypeError)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": mask(_message(record)),
            **getattr(record, "fields", {}),
        }
        if request_id.get():
            line["request"] = request_id.get()
        if record.exc_info and record.exc_info[1]:
            line["errors"] = _chain(record.exc_info[1])
        return json.dumps(line, ensure_ascii=False, default=str)


def route_of(request: object) -> str:
    """The pattern and not the path, which may hold the token of a shared report or of a password reset."""
    match = getattr(request, "resolver_match", None)
    return f"/{match.route}" if match else "other"


def _message(record: logging.LogRecord) -> str:
    if hasattr(record, "request"):
        return f"{getattr(record, 'status_code', '')} at {route_of(record.request)}".strip()
    if record.name == "django-q":  # it appends a failed task's error, which the admin shows
        return record.getMessage().partition(" - ")[0]
    if record.name == "waitress":  # its arguments are paths
        return str(record.msg).partition(" /")[0]
    return record.getMessage()


def _chain(error: BaseException | None) -> list[dict[str, Any]]:
    errors: list[dict[str, Any]] = []
    while error is not None and len(errors) < 10:
        frames = [f"{each.filename}:{each.lineno} {each.name}" for each in traceback.extract_tb(error.__traceback__)]
        message = {"message": mask(str(error))} if isinstance(error, _IMPERSONAL) else {}
        errors.append({"type": f"{type(error).__module__}.{type(error).__qualname__}", **message, "frames": frames})
        error = error.__cause__ or error.__context__
    return errors
