"""First of all middleware: a probe comes over plain HTTP to an address that is no allowed host, and has no session."""

import logging
import secrets
import time
from http import HTTPMethod

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST

from insuregraph.middleware import Handler
from insuregraph.operations import metrics
from insuregraph.operations.health import PROBES, readiness
from insuregraph.operations.logs import request_id, route_of

logger = logging.getLogger("insuregraph.requests")

_READINESS = {"/readyz": list(PROBES)} | {f"/readyz/{name}": [name] for name in PROBES}


def observe(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        if probed := _probe(request):
            probed["Cache-Control"] = "no-store"
            return probed
        started = time.perf_counter()
        token = request_id.set(secrets.token_urlsafe(9))
        try:
            response = get_response(request)
            response["X-Request-ID"] = request_id.get()
            _record(request, response.status_code, time.perf_counter() - started)
        finally:
            request_id.reset(token)
        return response

    return respond


def _probe(request: HttpRequest) -> HttpResponse | None:
    path = request.path.rstrip("/")
    if path == "/healthz":
        return JsonResponse({"alive": True})
    if path in _READINESS:
        up = readiness(_READINESS[path])
        return JsonResponse(up, status=200 if all(up.values()) else 503)
    if path != "/metrics" or not settings.METRICS_TOKEN:
        return None
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(metrics.exposition(), content_type=CONTENT_TYPE_LATEST)


def _record(request: HttpRequest, status: int, seconds: float) -> None:
    route, method = route_of(request), request.method if request.method in HTTPMethod.__members__ else "other"
    metrics.REQUESTS.labels(route, method, status).inc()
    metrics.SECONDS.labels(route).observe(seconds)
    fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000)}
    logger.info("request", extra={"fields": fields})
