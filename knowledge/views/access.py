"""What every page over the graph begins with."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.views.access import View
from knowledge.graph.errors import GraphUnavailable


def needs_graph(view: View) -> View:
    """When the graph cannot be read, say why instead of failing."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, **kwargs)
        except GraphUnavailable as error:
            return render(request, "knowledge/unavailable.html", {"cause": str(error)}, status=503)

    return guarded
