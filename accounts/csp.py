"""The Content Security Policy: our own files only and nothing inline, unless a view allows more for its page."""

from collections.abc import Iterable
from typing import TypeVar

from django.http.response import HttpResponseBase

Response = TypeVar("Response", bound=HttpResponseBase)

HEADER = "Content-Security-Policy"
_STRICT = {
    "default-src": ["'self'"],
    "img-src": ["'self'", "data:"],
    "object-src": ["'none'"],
    "base-uri": ["'none'"],
    "form-action": ["'self'"],
    "frame-ancestors": ["'none'"],
}


def policy(**sources: Iterable[str]) -> str:
    directives = dict(_STRICT)
    for keyword, added in sources.items():
        name = keyword.replace("_", "-")
        directives[name] = [*directives.get(name, ["'self'"]), *added]
    return "; ".join(" ".join([name, *allowed]) for name, allowed in directives.items())


def allow(response: Response, *, popups: bool = False, **sources: Iterable[str]) -> Response:
    """For instance `allow(response, script_src=["https://js.example"])`. `popups` lets the page talk to its popups."""
    response[HEADER] = policy(**sources)
    if popups:
        response["Cross-Origin-Opener-Policy"] = "same-origin-allow-popups"
    return response
