"""The endpoints that belong to no subject."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.renderers import OpenApiJsonRenderer2
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import quota
from accounts.partners.api import ApiView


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


class SchemaView(SpectacularAPIView):
    renderer_classes = [OpenApiJsonRenderer2]


@login_not_required
@require_safe
def docs_page(request: HttpRequest) -> HttpResponse:
    return render(request, "partners/docs.html")


class UnknownView(ApiView):
    """A wrong address is answered in the API's error shape, not with a page."""

    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        raise Http404
