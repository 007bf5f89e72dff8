"""Locks between threads, processes and hosts. One is freed when its holder dies, so no timeout has to be guessed."""

import hashlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections
from filelock import FileLock, Timeout

_LOCK_NOT_AVAILABLE = "55P03"
# The server drops the session of a host that has been silent for a minute, and its lock with it.
_SESSION = """
    SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3;
    SET statement_timeout = 0; SET idle_session_timeout = 0
"""


def lock(name: str, seconds: float | None = None) -> AbstractContextManager[bool]:
    """Waits for it, and gives False if `seconds` pass first. It cannot be nested under the same name."""
    return (_advisory_lock if connection.vendor == "postgresql" else _file_lock)(name, seconds)


def forget_lock(name: str) -> None:
    """For a name that has nothing left to guard."""
    _path(name).unlink(missing_ok=True)


def _path(name: str) -> Path:
    return settings.HOME / "locks" / name


@contextmanager
def _file_lock(name: str, seconds: float | None) -> Iterator[bool]:
    """SQLite means one host."""
    try:
        held = FileLock(_path(name)).acquire(timeout=-1 if seconds is None else seconds)
    except Timeout:
        yield False
        return
    with held:
        yield True


@contextmanager
def _advisory_lock(name: str, seconds: float | None) -> Iterator[bool]:
    """In a session of its own, because Django and django-q2 close theirs whenever they see fit."""
    key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
    milliseconds = 0 if seconds is None else max(round(seconds * 1000), 1)
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as session, session.cursor() as cursor:
        cursor.execute(f"{_SESSION}; SET lock_timeout = {milliseconds}")
        try:
            cursor.execute("SELECT pg_advisory_lock(%s)", [key])
            held = True
        except OperationalError as error:
            if getattr(error.__cause__, "sqlstate", "") != _LOCK_NOT_AVAILABLE:
                raise
            held = False
        try:
            yield held
        finally:
            if held:  # closing alone would free it a moment after we have returned
                with suppress(OperationalError):
                    cursor.execute("SELECT pg_advisory_unlock(%s)", [key])
