from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts import legal, permissions
from accounts.plans import UpgradeNeeded
from accounts.throttle import Throttled
from accounts.views.plans import limit_page

# Whoever declines new terms must still be able to stop paying, take their data and go.
_WITHOUT_ACCEPTING = {"accounts:accept", "accounts:export", "accounts:erase"}


class AccountRules:
    """Keeps consumers to their own pages, asks for terms not yet accepted, and shows limits that a view ran into."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, *arguments: object) -> HttpResponse | None:
        match = request.resolver_match
        if match is None or permissions.needs_no_role(view) or not request.user.is_authenticated:
            return None
        exempt = match.view_name in _WITHOUT_ACCEPTING or match.namespace == "billing"
        if request.session.get(legal.MUST_ACCEPT) and not exempt:
            return redirect_to_login(request.get_full_path(), reverse("accounts:accept"))
        if request.user.is_consumer and not permissions.consumers_may(match):
            if request.path == "/":
                return redirect(settings.CONSUMER_HOME)
            raise Http404
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, UpgradeNeeded):
            return limit_page(request, exception)
        if isinstance(exception, Throttled):
            response = render(request, "429.html", {"refusal": exception}, status=429)
            response["Retry-After"] = exception.retry_after
            return response
        return None
