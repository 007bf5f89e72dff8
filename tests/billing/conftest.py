from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.billing import actions
from accounts.billing.models import Payment, State
from accounts.billing.tasks import run_billing
from accounts.models import Plan
from tests.toss_server import TossServer


@pytest.fixture
def toss(settings, db):
    with TossServer() as server:
        for name, value in server.settings.items():
            setattr(settings, name, value)
        yield server


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on, and runs the periodic job."""
    moment = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: moment[0])

    def later(to=None, **span):
        moment[0] = to or moment[0] + timedelta(**span)
        run_billing()

    return later


@pytest.fixture
def subscribe(toss):
    def register(user):
        key = actions.begin_checkout(user, Plan.objects.get(code="pro")).customer_key
        return actions.register_card(user, str(key), toss.authorize(key))

    return register


def ledger():
    """In the shape of `TossServer.charges`."""
    return {str(each.key): (each.won, each.refunded_won) for each in Payment.objects.filter(state=State.DONE)}
