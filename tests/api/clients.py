"""Clients of the partner API."""

import pytest
from rest_framework.test import APIClient

from accounts.models import Plan
from accounts.partners.keys import create_key
from accounts.partners.models import Scope
from accounts.plans import grant


def secret_for(user, scopes=Scope.values):
    """Puts the user's agency on the Enterprise plan."""
    grant(Plan.objects.get(code="enterprise"), user.agency, until=None, reference=f"test:{user.agency_id}")
    return create_key(user, "시험", scopes)[1]


def client_for(user, scopes=Scope.values):
    client = APIClient(headers={"Authorization": f"Bearer {secret_for(user, scopes)}"})
    client.default_format = "json"
    return client


@pytest.fixture
def api(owner):
    return client_for(owner)


def error_of(response):
    return response.status_code, response.json()["error"]["code"]
