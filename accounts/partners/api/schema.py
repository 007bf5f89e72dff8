"""Adds to each operation what `ApiView` does for all of them."""

from typing import Any

from drf_spectacular import openapi
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse

from accounts.partners.api.errors import ErrorSerializer
from accounts.partners.api.idempotency import HEADER, KEY_PATTERN

_ERRORS = {
    "4XX": "The request was refused; `error.code` says why. 409 and 429 carry `Retry-After`.",
    "503": "The graph, the database or the file store is not ready; try again after `Retry-After` seconds.",
}


class KeyScheme(OpenApiAuthenticationExtension):
    target_class = "accounts.partners.api.views.KeyAuthentication"
    name = "key"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "An API key, made at /partners/."}


class AutoSchema(openapi.AutoSchema):
    view: Any  # an ApiView

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            scope = f"Scope: `{self.view.scope_for(self.method)}`."
            operation["description"] = f"{operation.get('description', '')}\n\n{scope}".strip()
            for status, meaning in _ERRORS.items():
                response = OpenApiResponse(ErrorSerializer, meaning)
                operation["responses"][status] = self._get_response_for_code(response, status, ["application/json"])
        return operation

    def get_description(self) -> str:  # type: ignore[override]
        """The method's own words: a view's would otherwise be inherited from `ApiView`."""
        return " ".join((getattr(self.view, self.method.lower()).__doc__ or "").split())

    def get_summary(self) -> str:
        """The first sentence, which the reference shows beside the path."""
        return self.get_description().partition(". ")[0].removesuffix(".")

    def get_override_parameters(self) -> list[Any]:
        meaning = "Send the same value again within 24 hours to get the first response instead of a second effect."
        key = OpenApiParameter(HEADER, str, OpenApiParameter.HEADER, description=meaning, pattern=KEY_PATTERN)
        return [key] if self.method == "POST" else []
