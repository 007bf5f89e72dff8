"""The one way to ask a language model: masked, cached, within the budget, and with a second model behind it."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.conf import settings
from pydantic import BaseModel, ValidationError

from common.encryption import fingerprint
from common.masking import mask
from knowledge.llm import ledger
from knowledge.llm.endpoint import Endpoint, Outcome, Request, send
from knowledge.llm.prompts import Prompt, strict_schema

T = TypeVar("T", bound=BaseModel)

LONGEST_REQUEST = 40_000  # characters
_PATIENCE = 6  # times the usual time-out, where no one is waiting


@dataclass(frozen=True, slots=True)
class Reply(Generic[T]):
    value: T
    model: str
    confidence: float


def configured() -> bool:
    return bool(settings.LLM_ENDPOINTS)


def available() -> bool:
    """Whether some model is neither resting after failures nor out of budget."""
    endpoints = (Endpoint(**each) for each in settings.LLM_ENDPOINTS)
    return any(not ledger.is_resting(each) and ledger.can_afford(each, LONGEST_REQUEST) for each in endpoints)


def complete(
    prompt: Prompt,
    data: Mapping[str, Any],
    schema: type[T],
    *,
    names: Collection[str] = (),
    about: Collection[str] = (),
    confidence: Callable[[T], float] = lambda value: 1.0,
    background: bool = False,
) -> Reply[T] | None:
    """The best reply, or None when there is no usable one, whatever the reason. Call it outside transactions.

    Every string in `data` is masked, `names` included. `about` names whom or what it concerns, for
    `ledger.forget_replies`. `confidence` weighs a reply by evidence: 0 rejects it, and a low one asks the next model.
    """
    if not configured():
        return None
    user = json.dumps(_masked(data, names), ensure_ascii=False, default=str)
    if len(user) > LONGEST_REQUEST:
        return None
    request = Request(prompt.name, prompt.system_message, user, strict_schema(schema))
    seconds = settings.LLM_TIMEOUT_SECONDS * (_PATIENCE if background else 1)
    replies = []
    for endpoint in (Endpoint(**each) for each in settings.LLM_ENDPOINTS):
        reply = _ask(endpoint, request, schema, confidence, about, seconds)
        if reply and reply.confidence > 0:
            replies.append(reply)
            if reply.confidence >= settings.LLM_CASCADE_BELOW:
                break
    return max(replies, key=lambda each: each.confidence, default=None)


def _ask(
    endpoint: Endpoint,
    request: Request,
    schema: type[T],
    confidence: Callable[[T], float],
    about: Collection[str],
    seconds: float,
) -> Reply[T] | None:
    def parsed(content: str) -> Reply[T] | None:
        try:
            value = schema.model_validate_json(content, strict=True)
        except ValidationError:
            return None
        # PostgreSQL cannot store a NUL.
        return None if "\\u0000" in content else Reply(value, endpoint.model, confidence(value))

    key = fingerprint(repr((endpoint.base_url, endpoint.model, endpoint.reasoning_effort, request)))
    content = ledger.cached_reply(key)
    if content is not None:
        reply = parsed(content)
    else:
        call = None if ledger.is_resting(endpoint) else ledger.reserve(endpoint, request)
        if call is None:
            return None
        response = send(endpoint, request, seconds)
        outcome, content, reply = response.outcome, response.content, None
        if outcome is Outcome.OK:
            reply = parsed(content)
            outcome = Outcome.INVALID if reply is None else Outcome.OK if reply.confidence > 0 else Outcome.REJECTED
        ledger.settle(call, endpoint, response, outcome)
    if reply and reply.confidence > 0:
        ledger.keep_reply(key, content, about)
    return reply


def _masked(value: Any, names: Collection[str]) -> Any:
    if isinstance(value, str):
        return mask(value, names)
    if isinstance(value, Mapping):
        return {key: _masked(each, names) for key, each in value.items()}
    return [_masked(each, names) for each in value] if isinstance(value, list | tuple) else value
