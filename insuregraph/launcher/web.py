"""A web server, on the socket that the launcher listens on. Connections wait there while it is restarted."""

import signal
import socket

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from waitress.server import create_server

from insuregraph.launcher.children import begin_child

LARGEST_REQUEST = 1024**3
THREADS = 8


def main() -> None:
    listener = socket.socket(fileno=begin_child())
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # waitress then gives running requests a few seconds
    get_resolver().url_patterns  # noqa: B018  imports the views now, and not during the first request
    create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=THREADS,
        max_request_body_size=LARGEST_REQUEST,
        clear_untrusted_proxy_headers=not settings.PROXIES,
    ).run()


if __name__ == "__main__":
    main()
