"""Types for views, which need a login unless they say otherwise."""

from collections.abc import Callable
from typing import cast

from django.http import HttpRequest, HttpResponse

from accounts.models import User

View = Callable[..., HttpResponse]


class SignedInRequest(HttpRequest):
    user: User


def user_of(request: HttpRequest) -> User:
    """Where Django fixes the request's type, as in the admin."""
    return cast(User, request.user)
