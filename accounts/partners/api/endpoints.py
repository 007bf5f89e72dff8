"""The endpoints that belong to no subject."""

from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import quota
from accounts.partners.api import ApiView
from common.refusal import Refusal


class UsageSerializer(serializers.Serializer[quota.Usage]):
    plan = serializers.CharField(source="plan.code")
    used = serializers.IntegerField(help_text="Analyses this calendar month, in Korean time.")
    limit = serializers.IntegerField(allow_null=True, help_text="Null when unlimited.")
    resets_on = serializers.DateField()
    requests_per_minute = serializers.IntegerField(source="plan.requests_per_minute")


class UsageView(ApiView):
    scope = "usage"

    @extend_schema(operation_id="get_usage", responses=UsageSerializer)
    def get(self, request: Request) -> Response:
        """Your plan, and how much of it you have used."""
        return Response(UsageSerializer(quota.usage(self.user)).data)


@cache
def openapi_document() -> dict[str, Any]:
    """Made once a process: it is slow to make, and anyone may ask for it."""
    return dict(SchemaGenerator().get_schema(public=True))


@login_not_required
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(openapi_document(), json_dumps_params={"ensure_ascii": False})


@login_not_required
@require_safe
def docs_page(request: HttpRequest) -> HttpResponse:
    return render(request, "partners/docs.html")


class UnknownView(ApiView):
    """A wrong address is answered in the API's error shape, not with a page."""

    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        self.perform_authentication(request)
        raise Refusal("not_found", _("없는 주소입니다. 주소가 /로 끝나는지 확인해 주세요."))
