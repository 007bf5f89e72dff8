"""Running Cypher. A process connects at its first query, starting the local server if nobody else has."""

import atexit
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.conf import settings
from neo4j import Driver
from neo4j.exceptions import AuthError, DriverError, TransientError
from neomodel import db

from common.locks import lock
from knowledge.graph.engines import ArcadeDB, Engine, Neo4j
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.schema import index_statements

_LOST = (DriverError, TransientError, AuthError)

_connecting = threading.RLock()
_drivers: dict[int, Driver] = {}  # by process, because a forked child must not use or close its parent's sockets
_writer = threading.local()


@cache
def engine() -> Engine:
    chosen = (
        Neo4j(settings.NEO4J_URL) if settings.NEO4J_URL else ArcadeDB(settings.HOME / "graph", settings.GRAPH_MEMORY)
    )
    atexit.register(_disconnect, chosen)
    return chosen


@contextmanager
def graph_server() -> Iterator[None]:
    """Find the graph server or start one for this block. It starts in the background while other work goes on."""
    engine().start()
    try:
        yield
    finally:
        _disconnect(engine())


def cypher(query: str, /, **parameters: Any) -> list[list[Any]]:
    """Users' text goes in parameters only. Writes go inside `writing()`."""
    driver = _drivers.get(os.getpid())
    try:
        return _run(query, parameters)
    except _LOST:
        if getattr(_writer, "in_transaction", False):
            raise
    with _reporting_loss():  # once more, for the server may have been restarted
        _drop_driver(driver)
        return _run(query, parameters)


@contextmanager
def exclusively() -> Iterator[None]:
    """Keep other writers out: ArcadeDB fails half the transactions of two at once. May be nested."""
    cypher("RETURN 1")  # connects first, so that nobody waits on this lock for a server to start
    with _writer_lock(), _reporting_loss():
        yield


@contextmanager
def writing() -> Iterator[None]:
    """One transaction, as the only writer."""
    engine().check_writable()
    with exclusively(), db.transaction, _marked("in_transaction"):
        yield


@contextmanager
def _writer_lock() -> Iterator[None]:
    if getattr(_writer, "locked", False):
        yield
        return
    with lock("graph"), _marked("locked"):
        yield


@contextmanager
def _marked(flag: str) -> Iterator[None]:
    setattr(_writer, flag, True)
    try:
        yield
    finally:
        setattr(_writer, flag, False)


def _run(query: str, parameters: dict[str, Any]) -> list[list[Any]]:
    if os.getpid() not in _drivers:
        _connect()
    return db.cypher_query(query, parameters)[0]


def _connect() -> None:
    with _connecting:
        if os.getpid() in _drivers:
            return
        driver = engine().open_driver()
        try:
            db.set_connection(driver=driver)
            _install_indexes()
        except BaseException:
            driver.close()
            raise
        _drivers[os.getpid()] = driver


def _install_indexes() -> None:
    """A constraint's index has the constraint's name on Neo4j; ArcadeDB gives that name in `owningConstraint`."""
    rows, columns = db.cypher_query("SHOW INDEXES")
    present = {row[columns.index(column)] for row in rows for column in ("name", "owningConstraint")}
    for name, statement in index_statements().items():
        if name not in present:
            with _writer_lock():
                db.cypher_query(statement)


def _drop_driver(driver: Driver | None) -> None:
    """Unless another thread has replaced it already."""
    with _connecting:
        if driver and _drivers.get(os.getpid()) is driver:
            del _drivers[os.getpid()]
            driver.close()


def _disconnect(current: Engine) -> None:
    _drop_driver(_drivers.get(os.getpid()))
    current.stop()


@contextmanager
def _reporting_loss() -> Iterator[None]:
    try:
        yield
    except AuthError as error:
        raise GraphUnavailable("그래프 서버가 사용자 이름 또는 비밀번호를 받지 않습니다.") from error
    except _LOST as error:
        raise GraphUnavailable("그래프 서버에 연결할 수 없습니다. 잠시 뒤에 다시 시도해 주세요.") from error
