from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url

from accounts import csp

Handler = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: Handler) -> Handler:
    """Pages load only our own files, and run no inline script or style."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault(csp.HEADER, csp.policy())
        return response

    return respond


def whole_page_login(get_response: Handler) -> Handler:
    """When a session has expired, htmx would otherwise swap the login page into a corner of the old page."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "HX-Request" in request.headers and urlsplit(response.get("Location", "")).path == resolve_url(
            settings.LOGIN_URL
        ):
            return HttpResponse(status=401, headers={"HX-Refresh": "true"})
        return response

    return respond
