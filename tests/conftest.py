import os
import shutil

import hypothesis
import pytest
from django.conf import settings as django_settings

from accounts.models import Agency, Role, User
from knowledge.graph.connection import graph_server

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE = {"width": 390, "height": 844}


def pytest_addoption(parser):
    parser.addoption("--installed", metavar="COMMAND", help="test this installed `insuregraph` command's launcher")
    parser.addoption("--neo4j", metavar="URL", help="test on this Neo4j server, and ERASE it")


def pytest_configure(config):
    django_settings.NEO4J_URL = config.getoption("neo4j") or ""


@pytest.fixture
def owner(db):
    return User.objects.create_user("owner", agency=Agency.objects.create(name="가람대리점"))


@pytest.fixture
def colleague(owner):
    return User.objects.create_user("colleague", agency=owner.agency)


@pytest.fixture
def outsider(db):
    return User.objects.create_user("outsider", agency=Agency.objects.create(name="나루대리점"))


@pytest.fixture
def expert(db):
    return User.objects.create_user("expert", role=Role.EXPERT)


@pytest.fixture
def owner_client(client, owner):
    client.force_login(owner)
    return client


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    executable = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if executable is None:
        pytest.skip("Chromium is not on PATH")
    # Playwright keeps an event loop running in this thread, which Django mistakes for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS)


@pytest.fixture
def page(browser, live_server, owner_client, settings):
    """A phone-sized page signed in as `owner`. A script error or a blocked inline script or style fails the test."""
    context = browser.new_context(base_url=live_server.url, viewport=PHONE, locale="ko-KR")
    session = owner_client.cookies[settings.SESSION_COOKIE_NAME]
    context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
    page = context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
    yield page
    context.close()
    assert errors == []


@pytest.fixture(scope="session")
def graph():
    """The tests' own graph server. Each projection sweeps out what earlier tests left in it."""
    with graph_server():
        yield
