from types import SimpleNamespace

import pytest
from django.conf import settings
from django.test import Client

from accounts.models import Agency, Role, User
from answers.actions import ask
from policies.models import Edition
from tests.api.clients import secret_for
from tests.demo_editions import ingested  # noqa: F401
from tests.routes.kinds import AGENCY_ONLY, OWNER_ONLY
from tests.routes.walking import CLASSIFIED


@pytest.fixture(autouse=True)
def _checkup_on(settings):
    settings.CHECKUP = True


@pytest.fixture(scope="module")
def world(ingested):  # noqa: F811
    """Made inside the transaction of `ingested`, which takes it away again."""
    ours, theirs = Agency.objects.create(name="가람대리점"), Agency.objects.create(name="나루대리점")
    users = {
        "owner": _user("owner", Role.MANAGER, ours),
        "colleague": _user("colleague", Role.PLANNER, ours),
        "outsider": _user("outsider", Role.MANAGER, theirs),
        "consumer": _user("consumer", Role.CONSUMER),
        "administrator": _user("administrator", Role.ADMINISTRATOR),
    }
    private = Edition.objects.filter(pk=ingested["general-cancer"])
    private.update(shared=False, agency=ours, uploaded_by=users["owner"], name=f"{AGENCY_ONLY} 암보험")
    world = SimpleNamespace(
        **users,
        client=Client(raise_request_exception=False),
        cookies={who: _session_cookie(user) for who, user in users.items()},
        api_keys={who: secret_for(users[who]) for who in ("owner", "colleague", "outsider")},
        edition=private.get(),
        shared=Edition.objects.get(pk=ingested["life-cancer-2025"]),
    )
    world.question = ask(world.owner, f"{OWNER_ONLY} 갑상선암도 보장되나요?", [world.edition.pk])
    for module in CLASSIFIED:
        if hasattr(module, "samples"):
            module.samples(world)
    return world


def _user(name, role, agency=None):
    return User.objects.create_user(
        name, f"{name}@example.com", "보라색-우산", role=role, agency_id=agency and agency.pk
    )


def _session_cookie(user):
    client = Client()
    client.force_login(user)
    return {settings.SESSION_COOKIE_NAME: client.session.session_key}
