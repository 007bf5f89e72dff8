import pytest
from django.core.cache import cache

from accounts import legal
from accounts.models import Role
from tests.accounts.signing_in import PASSWORD


@pytest.fixture(autouse=True)
def _no_earlier_attempts(db):
    cache.clear()  # its table is no model, so it outlives tests that commit


@pytest.fixture
def member(owner):
    """`owner`, able to sign in."""
    owner.email = "owner@example.com"
    owner.set_password(PASSWORD)
    owner.save()
    legal.accept(owner, legal.current_texts())
    return owner


@pytest.fixture
def manager(member):
    member.role = Role.MANAGER
    member.save()
    return member


@pytest.fixture
def mail_server(settings):
    settings.MAIL_SERVER, settings.ACCOUNT_EMAIL_VERIFICATION = True, "mandatory"
