from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import IO, Any, ClassVar

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.views import APIView

from accounts import plans, throttle
from accounts.models import User
from accounts.partners.api import idempotency
from accounts.partners.api.errors import error_response
from accounts.partners.api.pagination import Pages
from accounts.partners.keys import use_key
from accounts.partners.models import ApiKey
from common.refusal import Refusal


class KeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiKey]:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        key = use_key(secret.strip()) if scheme.lower() == "bearer" else None
        if key is None:
            raise Refusal(
                "invalid_key", _("API 키가 없거나 유효하지 않습니다. Authorization: Bearer <키>로 보내 주세요.")
            )
        return key.user, key


class BodyParser(JSONParser):
    """Takes the byte order mark that Windows tools write, and refuses bottomless nesting."""

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        try:
            return super().parse(stream, media_type, {"encoding": "utf-8-sig"})
        except RecursionError as error:
            raise ParseError from error


class ApiView(APIView):
    """Checks the key, the plan, the rate and the scope, in that order. Raise a `Refusal` or `Http404` to fail."""

    scope: ClassVar[str]  # "policies" asks for policies:read to read and policies:write for anything else
    user: User

    authentication_classes = [KeyAuthentication]
    parser_classes: Sequence[type[BaseParser]] = [BodyParser]
    pagination_class = Pages

    @classmethod
    def scope_for(cls, method: str | None) -> str:
        return f"{cls.scope}:{'read' if method in SAFE_METHODS else 'write'}"

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        key = request.auth
        assert isinstance(key, ApiKey)
        self.user = key.user
        plan = plans.require(self.user, "api")
        throttle.limit(f"api:{self.user.pk}", plan.requests_per_minute, 60)
        if request.method not in self.allowed_methods:
            self.http_method_not_allowed(request)
        if (needed := self.scope_for(request.method)) not in key.scopes:
            raise Refusal("scope_missing", _("이 키에는 {scope} 권한이 없습니다.").format(scope=needed))
        if request.method == "POST":
            # `dispatch` looks the handler up after this, on a view that serves this request alone.
            handle = partial(getattr(self, "post"), request, *args, **kwargs)  # noqa: B009
            vars(self)["post"] = lambda *_args, **_kwargs: idempotency.once(self.user, request, handle)

    def handle_exception(self, exc: Exception) -> Response:
        return error_response(exc)

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Response:
        response.headers.setdefault("Cache-Control", "no-store")
        return super().finalize_response(request, response, *args, **kwargs)

    def body(self, serializer: type[BaseSerializer[Any]], *, partial: bool = False) -> Any:
        return _validated(serializer(data=self.request.data, partial=partial))

    def query(self, serializer: type[BaseSerializer[Any]]) -> Any:
        return _validated(serializer(data=self.request.query_params))

    def page(
        self,
        items: QuerySet[Any] | Sequence[Any],
        show: type[BaseSerializer[Any]] | Callable[[Any], Mapping[str, Any]],
        ordering: str = "-pk",
    ) -> Response:
        """`ordering` names a unique column that never changes. A list keeps its own order."""
        page, links = Pages().cut(items, self.request, ordering)
        if isinstance(show, type):
            return Response(links | {"results": show(page, many=True, context={"request": self.request}).data})
        return Response(links | {"results": [show(each) for each in page]})


def _validated(serializer: BaseSerializer[Any]) -> Any:
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
