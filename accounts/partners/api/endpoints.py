"""The endpoints that belong to no subject."""

from typing import Any

from django.http import Http404
from drf_spectacular.renderers import OpenApiJsonRenderer2
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request

from accounts.partners.api import ApiView


class SchemaView(SpectacularAPIView):
    renderer_classes = [OpenApiJsonRenderer2]


class UnknownView(ApiView):
    """A wrong address is answered in the API's error shape, not with a page."""

    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        raise Http404
