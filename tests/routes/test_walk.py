"""Every route, as everyone. `kinds.py` says how to classify a new one."""

import re
from urllib.parse import urlencode

import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from accounts import personal_data
from accounts.models import User
from tests.routes.kinds import MAY_READ, USERS, Public
from tests.routes.walking import CLASSIFIED, all_routes, visit

ROUTES = {name: route for module in CLASSIFIED for name, route in module.ROUTES.items()}
ADMIN = {name: address for name, address, _ in all_routes() if name.startswith("admin:") and name not in ROUTES}
PATTERNS = {name: pattern for name, _, pattern in all_routes()}
TURNED_AWAY = (403, 404, 405)
KEPT_BY_LAW = {"billing.Invoice", "billing.Payment"}


def test_every_route_is_classified():
    assert set(PATTERNS) - set(ROUTES) - set(ADMIN) == set(), "add these to a file in tests/routes/classified/"
    assert set(ROUTES) - set(PATTERNS) == set(), "these routes no longer exist"


def test_no_two_routes_share_a_name():
    names = [name for name, *_ in all_routes()]
    assert {name for name in names if names.count(name) > 1} == set()


@pytest.mark.parametrize("name", sorted(set(ROUTES) & set(PATTERNS)))
def test_route(world, db, name):
    route = ROUTES[name]
    url = f"{reverse(name, args=route.args(world))}?{urlencode(route.query(world), doseq=True)}"
    visits = [
        visit(world, who, method, url, route.data(world))
        for who in ("anonymous", *USERS)
        for method in methods_of(PATTERNS[name])
    ]
    assert [each for each in visits if each.status >= 500] == []
    assert [each for each in visits if each.leaks() - set(getattr(route, "reveals", ()))] == []
    for each in visits:
        if each.who not in route.allowed:
            no_credentials = each.who == "anonymous" or (url.startswith("/api/") and each.who not in world.api_keys)
            assert each.sent_to_sign_in if no_credentials else each.status in (route.missing, 404, 405), each
            assert not each.tables_written, each
    # Or the refusals above could be those of a sample that does not fit the route.
    rightful = [each for each in visits if each.who in route.allowed and each.status not in TURNED_AWAY]
    admitted = {each.who for each in rightful if not each.sent_to_sign_in or isinstance(route, Public)}
    if route.off:
        assert not admitted
    elif isinstance(route, Public):
        assert "anonymous" in admitted
        assert not getattr(PATTERNS[name].callback, "login_required", True)
    else:
        assert admitted if route.allowed == USERS else admitted == set(route.allowed), visits


def methods_of(pattern):
    api_view = getattr(pattern.callback, "cls", None)
    if api_view is None:
        return ["get", "post"]
    return [method for method in ("get", "post", "put", "patch", "delete") if hasattr(api_view, method)] or ["get"]


@pytest.mark.parametrize("name", sorted(ADMIN))
def test_admin_route(world, db, name):
    """A manager with a review queue gets in, so the outsider is the one to watch."""
    url, pk = admin_url(ADMIN[name])
    data = {"post": "yes", "action": "delete_selected", "_selected_action": pk}
    strangers = [
        visit(world, who, method, url, data)
        for who in ("anonymous", "colleague", "outsider")
        for method in ("get", "post")
    ]
    readers = () if name.endswith(("_add", "_delete", "_history", "/")) else ("owner", "administrator")
    rightful = [visit(world, who, "get", url) for who in readers]
    assert [each for each in strangers + rightful if each.status >= 500] == []
    assert [each for each in strangers if each.leaks() or each.tables_written] == []
    assert [each for each in strangers if each.who != "outsider" and each.status == 200] == []


def admin_url(address):
    """The address, filled in with the first row of the model that it is about."""
    models = {f"admin/{model._meta.app_label}/{model._meta.model_name}/": model for model in admin.site._registry}
    model = next((model for prefix, model in models.items() if address.startswith(prefix)), None)
    pk = (model and model._base_manager.order_by("pk").values_list("pk", flat=True).first()) or 1
    filled = re.sub(r"\(\?P<app_label>[^)]*\)", "reviews", address).replace("(?P<url>.*)", "unknown")
    return "/" + re.sub(r"<[^>]+>", str(pk), filled).replace("^", "").replace("$", ""), pk


@pytest.mark.parametrize("who", USERS)
def test_an_export_holds_nothing_of_anyone_elses(world, db, who):
    exported = str(personal_data.export(getattr(world, who)))
    assert [mark for mark, readers in MAY_READ.items() if mark in exported and who not in readers] == []


def test_erasing_everyone_leaves_no_mark_outside_the_ledger(world, db):
    for user in User.objects.exclude(pk=world.administrator.pk):
        personal_data.erase(user, by=world.administrator)
    rows = {model._meta.label: str(list(model._base_manager.values())) for model in apps.get_models()}
    marked = {table for table, text in rows.items() if any(mark in text for mark in MAY_READ)}
    assert marked - KEPT_BY_LAW == set()
