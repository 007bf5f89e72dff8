"""One request to one OpenAI-compatible endpoint."""

import json
import time
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

MOST_OUTPUT_TOKENS = 2000
_LARGEST_BODY = 256 * 1024  # bytes
_MOST_TOKENS_BELIEVED = 2_000_000


class Outcome(StrEnum):
    PENDING = "pending"
    OK = "ok"
    REJECTED = "rejected"  # well formed, and it failed the caller's checks
    INVALID = "invalid"
    CUT_OFF = "cut_off"
    REFUSED = "refused"
    TIMEOUT = "timeout"
    RATE_LIMITED = "rate_limited"
    DENIED = "denied"  # the key or the credit
    ERROR = "error"


UNREACHABLE = (Outcome.TIMEOUT, Outcome.RATE_LIMITED, Outcome.DENIED, Outcome.ERROR)
_BY_STATUS = {401: Outcome.DENIED, 403: Outcome.DENIED, 408: Outcome.TIMEOUT, 429: Outcome.RATE_LIMITED}


@dataclass(frozen=True, slots=True)
class Endpoint:
    base_url: str
    model: str
    api_key: str = field(default="", repr=False)
    reasoning_effort: str = "none"  # "omit" for a server that does not know the parameter
    input_price: Decimal = Decimal(0)  # US dollars for a million tokens
    output_price: Decimal = Decimal(0)

    def cost(self, input_tokens: int, output_tokens: int) -> Decimal:
        return (input_tokens * self.input_price + output_tokens * self.output_price) / 10**6


@dataclass(frozen=True, slots=True)
class Request:
    name: str
    system: str
    user: str
    schema: dict[str, Any]

    @property
    def estimated_tokens(self) -> int:
        """On the high side: a Korean letter is seldom more than one token."""
        return len(self.system) + len(self.user) + len(json.dumps(self.schema))


@dataclass(frozen=True, slots=True)
class Response:
    outcome: Outcome
    content: str = ""
    input_tokens: int = 0
    output_tokens: int = 0


def send(endpoint: Endpoint, request: Request, seconds: float) -> Response:
    """Never raises and never retries: the caller has a rule-based answer to fall back on."""
    import httpx2
    import openai

    # OpenAI has deprecated the only name that Solar documents.
    cap = "max_completion_tokens" if urlsplit(endpoint.base_url).hostname == "api.openai.com" else "max_tokens"
    options: dict[str, Any] = {cap: MOST_OUTPUT_TOKENS}
    if endpoint.reasoning_effort != "omit":
        options["reasoning_effort"] = endpoint.reasoning_effort
    # The service may bill a request that we gave up on.
    abandoned = Response(Outcome.TIMEOUT, input_tokens=request.estimated_tokens)
    deadline, body = time.monotonic() + seconds, b""
    try:
        with _client(endpoint).chat.completions.with_streaming_response.create(
            model=endpoint.model,
            messages=[{"role": "system", "content": request.system}, {"role": "user", "content": request.user}],
            response_format={
                "type": "json_schema",
                "json_schema": {"name": request.name, "strict": True, "schema": request.schema},
            },
            frequency_penalty=0,  # Solar's default discourages quoting
            timeout=seconds,
            **options,
        ) as streamed:
            # The SDK's time-out is for each read, so a reply that trickles in would never reach it.
            for chunk in streamed.iter_bytes():
                body += chunk
                if time.monotonic() > deadline:
                    return abandoned
                if len(body) > _LARGEST_BODY:
                    return Response(Outcome.INVALID, "", request.estimated_tokens, MOST_OUTPUT_TOKENS)
    except (openai.APITimeoutError, httpx2.TimeoutException):
        return abandoned
    except openai.APIStatusError as error:
        return Response(_BY_STATUS.get(error.status_code, Outcome.ERROR))
    except (openai.OpenAIError, httpx2.HTTPError, httpx2.InvalidURL, UnicodeError):
        return Response(Outcome.ERROR)
    return _read(body, request)


def _read(body: bytes, request: Request) -> Response:
    try:
        completion = json.loads(body)
        choice = completion["choices"][0]
        content, refusal = choice["message"].get("content"), choice["message"].get("refusal")
        usage = completion.get("usage") or {}
        tokens = (
            _count(usage.get("prompt_tokens"), request.estimated_tokens),
            _count(usage.get("completion_tokens"), len(str(content or ""))),
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Response(Outcome.INVALID, input_tokens=request.estimated_tokens)
    if refusal or choice.get("finish_reason") == "content_filter":
        return Response(Outcome.REFUSED, "", *tokens)
    if choice.get("finish_reason") == "length":
        return Response(Outcome.CUT_OFF, "", *tokens)
    return (
        Response(Outcome.OK, content, *tokens) if isinstance(content, str) else Response(Outcome.INVALID, "", *tokens)
    )


def _count(reported: object, estimate: int) -> int:
    return reported if isinstance(reported, int) and 0 <= reported <= _MOST_TOKENS_BELIEVED else estimate


@lru_cache(maxsize=4)
def _client(endpoint: Endpoint) -> Any:
    return open_client(endpoint.base_url, endpoint.api_key, max_retries=0)


def open_client(base_url: str, api_key: str, **options: Any) -> Any:
    import openai  # slow to import, and an installation without models never needs it

    # The SDK would otherwise send the environment's OpenAI key and ids to whichever service this is.
    unsent: dict[str, Any] = {"OpenAI-Organization": openai.omit, "OpenAI-Project": openai.omit}
    return openai.OpenAI(base_url=base_url, api_key=api_key or "none", default_headers=unsent, **options)
