"""Whether the servers that this process depends on answer."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait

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

_threads = {name: ThreadPoolExecutor(1) for name in PROBES}  # kept, as each new thread builds its own S3 client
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
            _probing[name] = _threads[name].submit(_answers, PROBES[name])
        return _probing[name]


def _answers(probe: Callable[[], object]) -> bool:
    try:
        probe()
    except Exception:
        return False
    finally:
        connection.close()
    return True
