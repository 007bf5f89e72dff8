"""Lists the routes, and visits one without leaving a trace."""

import pkgutil
import re
from dataclasses import dataclass
from http.cookies import SimpleCookie
from importlib import import_module
from pathlib import Path

from django.db import connection, transaction
from django.urls import URLResolver, get_resolver, reverse

from tests.routes.kinds import MAY_READ

_WRITE = re.compile(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "(\w+)"')
# Any visit may write these.
_BOOKKEEPING = re.compile(r"django_session|shared_cache|accounts_(ratewindow|auditentry)|partners_(apikey|idempot\w+)")

CLASSIFIED = [
    import_module(f"tests.routes.classified.{module.name}")
    for module in pkgutil.iter_modules([str(Path(__file__).parent / "classified")])
]


def all_routes(patterns=None, namespace="", prefix=""):
    """Each route's name with its pattern. One without a name goes by its address."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        address = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from all_routes(pattern.url_patterns, inner, address)
        else:
            yield namespace + (pattern.name or address), address, pattern


@dataclass(frozen=True)
class Visit:
    who: str
    method: str
    status: int
    location: str
    marks: frozenset
    tables_written: frozenset

    @property
    def sent_to_sign_in(self):
        return self.status == 401 or self.location.startswith((reverse("account_login"), reverse("admin:login")))

    def leaks(self):
        return {mark for mark in self.marks if self.who not in MAY_READ[mark]}


def visit(world, who, method, url, data=None):
    client = world.client
    client.cookies = SimpleCookie()
    request = {"data": data or {}} if method != "get" else {}
    if url.startswith("/api/"):
        request |= {"content_type": "application/json"} if request else {}
        request["headers"] = {"Authorization": f"Bearer {world.api_keys[who]}"} if who in world.api_keys else {}
    else:
        client.cookies.load(world.cookies.get(who, {}))
    written = set()

    def note_writes(execute, sql, *arguments):
        result = execute(sql, *arguments)
        table = _WRITE.match(sql)
        if (
            table
            and not _BOOKKEEPING.fullmatch(table[1])
            and (sql.startswith("INSERT") or arguments[2]["cursor"].rowcount)
        ):
            written.add(table[1])
        return result

    with transaction.atomic(), connection.execute_wrapper(note_writes):
        response = getattr(client, method)(url, **request)
        told = " ".join(map(str, getattr(response.wsgi_request, "_messages", [])))
        shown = response.getvalue().decode(errors="ignore") + told
        transaction.set_rollback(True)
    marks = frozenset(mark for mark in MAY_READ if mark in shown)
    return Visit(who, method, response.status_code, response.get("Location", ""), marks, frozenset(written))
