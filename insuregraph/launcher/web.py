"""A web server, on the socket that the launcher listens on. Connections wait there while it is restarted."""

import gc
import signal
import socket

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from waitress.server import create_server

from insuregraph.launcher.children import begin_child

LARGEST_REQUEST = 1024**3
THREADS = 8
YOUNG_OBJECTS = 20_000  # between collections; at the default of 700, opening an edition sets off dozens


def main() -> None:
    listener = socket.socket(fileno=begin_child())
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # waitress then gives running requests a few seconds
    get_resolver().url_patterns  # noqa: B018  imports the views now, and not during the first request
    _warm_up()
    create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=THREADS,
        max_request_body_size=LARGEST_REQUEST,
        clear_untrusted_proxy_headers=not settings.PROXIES,
    ).run()


def _warm_up() -> None:
    """While the graph server starts. What is loaded by now stays, so the collector need never walk it again."""
    from answers.understanding.morphemes import kiwi
    from knowledge.ontology.seed import seed_ontology

    kiwi().tokenize("준비")
    seed_ontology().find("위암")
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)


if __name__ == "__main__":
    main()
