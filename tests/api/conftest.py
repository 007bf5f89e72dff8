import pytest
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections

from tests.api.clients import api  # noqa: F401
from tests.demo_editions import demo, graph_down, ingested, private  # noqa: F401


@pytest.fixture(scope="module")
def application():
    """The site, for other clients than Django's. It would close the test's connection around each request."""
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)
