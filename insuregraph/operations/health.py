"""Whether the servers that this process depends on answer."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django_q.brokers import get_broker

from common.outages import check_room
from insuregraph.models import Installation
from knowledge.graph.connection import cypher

PROBE_SECONDS = 3


def _storage() -> None:
    if settings.S3_URL:
        default_storage.listdir("probe")  # asking for one file would not tell a missing bucket from a missing file
    check_room(settings.HOME)


PROBES: dict[str, Callable[[], object]] = {
    "database": lambda: Installation.objects.exists(),
    "graph": lambda: cypher("RETURN 1"),
    "storage": _storage,
    "queue": lambda: get_broker().ping(),
}

_starting = threading.Lock()
_probing: dict[str, Future[bool]] = {}


def readiness(names: Iterable[str] = PROBES) -> dict[str, bool]:
    """Never waits long. A server that hangs ties up one thread, however often it is asked about."""
    futures = {name: _probe(name) for name in names}
    wait(futures.values(), PROBE_SECONDS)
    return {name: future.done() and future.result() for name, future in futures.items()}


def _probe(name: str) -> Future[bool]:
    with _starting:
        if name not in _probing or _probing[name].done():
            _probing[name] = Future()
            threading.Thread(target=_run, args=[PROBES[name], _probing[name]], daemon=True).start()
        return _probing[name]


def _run(probe: Callable[[], object], result: Future[bool]) -> None:
    try:
        probe()
    except Exception:
        result.set_result(False)
    else:
        result.set_result(True)
    finally:
        connection.close()
