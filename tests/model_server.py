"""A local server that follows the chat completions contract of Solar and OpenAI, and replies as it is told to."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

import pytest

from tests.local_server import LocalServer, QuietHandler

UNSUPPORTED = {"allOf", "anyOf", "oneOf", "not", "if", "patternProperties"}


@dataclass
class Raw:
    """A reply that is not a finished message of JSON."""

    content: str | None = None
    status: int = 200
    finish_reason: str = "stop"
    refusal: str | None = None
    body: bytes | None = None
    hang: bool = False
    trickle: bool = False


class ModelServer(LocalServer):
    """`reply` and `second_reply` are a dict, a `Raw`, or a function from the request's data to either."""

    def __init__(self):
        super().__init__(Handler)
        self.reply = self.second_reply = Raw(status=500)
        self.requests = []
        self.closing = threading.Event()

    def endpoint(self, name):
        url = f"{self.url}/v1"
        return {"base_url": url, "api_key": "key", "model": name, "input_price": Decimal(1), "output_price": Decimal(4)}

    @property
    def sent(self):
        """The data of each request."""
        return [json.loads(request["messages"][1]["content"]) for request in self.requests]


class Handler(QuietHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        reply = self.server.reply if request["model"] == "first" else self.server.second_reply
        if callable(reply):
            reply = reply(json.loads(request["messages"][1]["content"]))
        if self.path != "/v1/chat/completions":
            reply = Raw(status=404)
        elif self.headers["Authorization"] != "Bearer key":
            reply = Raw(status=401)
        elif not is_strict(request["response_format"]["json_schema"]["schema"]):
            reply = Raw(status=400)
        with suppress(ConnectionError):
            self.answer(reply if isinstance(reply, Raw) else Raw(json.dumps(reply, ensure_ascii=False)))

    def answer(self, reply):
        if reply.hang:
            self.server.closing.wait(30)
            return
        message = {"role": "assistant", "content": reply.content, "refusal": reply.refusal}
        completion = {
            "object": "chat.completion",
            "choices": [{"index": 0, "message": message, "finish_reason": reply.finish_reason}],
            "usage": {"prompt_tokens": 1000, "completion_tokens": 250},
        }
        error = {"error": {"message": "no", "type": "error", "code": str(reply.status)}}
        body = json.dumps(completion if reply.status == 200 else error).encode() if reply.body is None else reply.body
        self.send_response(reply.status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        while reply.trickle and not self.server.closing.wait(0.01):
            self.wfile.write(b" ")
        self.wfile.write(body)


def is_strict(schema):
    properties = schema.get("properties", {})
    closed = schema.get("additionalProperties") is False and set(schema.get("required", ())) == set(properties)
    parts = [*properties.values(), *schema.get("$defs", {}).values(), *filter(None, [schema.get("items")])]
    return not UNSUPPORTED & set(schema) and (schema.get("type") != "object" or closed) and all(map(is_strict, parts))


@pytest.fixture
def model(db, settings):
    """One configured model. Append `model.endpoint("second")` to `settings.LLM_ENDPOINTS` for the cascade."""
    with ModelServer() as server:
        settings.LLM_ENDPOINTS = [server.endpoint("first")]
        yield server
        server.closing.set()
