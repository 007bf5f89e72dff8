"""The page for a request that failed."""

import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from common.outages import outage_behind

RETRY_SECONDS = 30


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, because its user may be in the database that is down."""
    outage = outage_behind(sys.exception())
    if outage is None:
        return defaults.server_error(request)
    page = render_to_string("503.html", {"cause": outage.message})
    return HttpResponse(page, status=503, headers={"Retry-After": str(RETRY_SECONDS)})
