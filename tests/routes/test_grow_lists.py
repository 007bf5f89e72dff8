"""No page, API endpoint or admin list makes more SQL queries when there are more rows to show."""

from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from urllib.parse import urlencode

import pytest
from django.contrib import admin
from django.core.paginator import Paginator
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.partners.api.pagination import Pages
from tests.routes.crowding import add_a_row_to_every_list
from tests.routes.kinds import Public
from tests.routes.walking import CLASSIFIED, all_routes


@dataclass(frozen=True)
class Reading:
    queries: int
    rows: int | None  # in its paged lists; None when it has none


def test_queries_do_not_grow_with_rows(world, db):
    world.numbers = count(1000)
    add_a_row_to_every_list(world)
    visits = dict(everything(world))
    with crowded(world):
        many = {name: reading for name, visit in visits.items() if (reading := read(world, *visit))}
    few = {name: read(world, *visits[name]) for name in many}
    with crowded(world):  # again, as the first visit to a page may also have filled a cache
        many |= {name: read(world, *visits[name]) for name in many if many[name].queries > few[name].queries}
    assert {name: (few[name], many[name]) for name in many if many[name].queries > few[name].queries} == {}

    # What is listed from the graph got no more rows, so there a page of one row is compared with a whole page.
    unchanged = [name for name in many if many[name].rows is not None and many[name].rows <= few[name].rows]
    assert [name for name in unchanged if few[name].rows < 2] == [], "add a row for these in crowding.py"
    assert [name for name in unchanged if few[name].queries > read(world, *visits[name], page_size=1).queries] == []


def everything(world):
    for module in CLASSIFIED:
        for name, route in module.ROUTES.items():
            url = f"{reverse(name, args=route.args(world))}?{urlencode(route.query(world), doseq=True)}"
            if not isinstance(route, Public):
                yield name, ("owner", url)
            if name.startswith("checkup:"):
                yield f"{name} of a consumer", ("consumer", url)
    yield "library:list without a search", ("owner", reverse("library:list"))
    for name, *_ in all_routes():
        if name.endswith("_changelist"):
            yield name, ("administrator", reverse(name))


@contextmanager
def crowded(world):
    with transaction.atomic():
        add_a_row_to_every_list(world)
        add_a_row_to_every_list(world)
        yield
        transaction.set_rollback(True)


def read(world, who, url, page_size=None):
    """None for a route that shows nothing to a GET."""
    lists, paginate, cut = [], Paginator.__init__, Pages.cut

    def noting_page(self, items, per_page, *others, **named):
        lists.append(items)
        paginate(self, items, page_size or per_page, *others, **named)

    def noting_api(self, items, *others):
        lists.append(items)
        self.page_size = page_size or self.page_size
        return cut(self, items, *others)

    client = Client()
    client.cookies.load(world.cookies[who])
    headers = {"Authorization": f"Bearer {world.api_keys[who]}"} if url.startswith("/api/") else {}
    with pytest.MonkeyPatch.context() as patch, transaction.atomic():
        patch.setattr(Paginator, "__init__", noting_page)
        patch.setattr(Pages, "cut", noting_api)
        for model_admin in admin.site._registry.values():
            patch.setattr(model_admin, "list_per_page", page_size or model_admin.list_per_page)
        with CaptureQueriesContext(connection) as queries:
            status = client.get(url, headers=headers).status_code
        reading = Reading(len(queries), sum(map(len, lists)) if lists else None)
        transaction.set_rollback(True)
    return reading if status == 200 else None
