"""Whatever goes wrong, the ledger ends equal to what Toss charged, and no month is paid twice."""

import logging
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from itertools import pairwise
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from accounts.billing import actions
from accounts.billing import toss as client
from accounts.billing.models import Card, Payment, Refund, State, Subscription
from accounts.billing.tasks import run_billing
from accounts.models import Plan, User
from accounts.plans import plan_of
from common.refusal import Refusal
from tests.billing.conftest import ledger
from tests.toss_server import FAULTS

NEVER_DONE = ["error_before"]  # Toss repeats its error, so the request cannot be made again


class Killed(BaseException):
    """Nothing catches it, so what was not committed is lost, as when a process dies."""


@pytest.fixture
def kill(monkeypatch):
    """Arms a death just before or just after the next request that moves money."""
    call, armed = client._call, []

    def dying(method, *arguments):
        moment = armed.pop() if armed and method == "POST" and "issue" not in arguments[0] else None
        if moment == "kill_before":
            raise Killed
        content = call(method, *arguments)
        if moment:
            raise Killed
        return content

    monkeypatch.setattr(client, "_call", dying)
    return armed.append


@pytest.fixture
def meet(toss, kill, settings):
    def inject(step, fault):
        if fault.startswith("hang"):
            settings.TOSS_SECONDS = 0.15
        kill(fault) if fault.startswith("kill") else toss.inject(step, fault)

    return inject


def recover(toss, wait, settings):
    wait(minutes=5)
    settings.TOSS_SECONDS = 10
    toss.heal()
    for _ in range(2):
        wait(minutes=31)
    assert ledger() == toss.charges()
    assert not Payment.objects.filter(state=State.PENDING).exists()
    assert not Refund.objects.filter(state=State.PENDING).exists()


@pytest.mark.parametrize("fault", [*FAULTS, "kill_before", "kill_after"])
def test_a_fault_at_each_step_that_moves_money(owner, toss, subscribe, wait, meet, settings, fault):
    toss.inject("find", "drop_before")
    meet("charge", fault)
    with suppress(Killed):
        subscribe(owner)
    recover(toss, wait, settings)
    if fault in NEVER_DONE:
        assert (toss.charges(), plan_of(owner).code) == ({}, "free")
        subscribe(owner)
    assert (len(toss.charges()), plan_of(owner).code) == (1, "pro")

    meet("charge", fault)
    with suppress(Killed):
        wait(to=Subscription.objects.get().paid_until)
    recover(toss, wait, settings)
    wait(days=1)
    assert (len(toss.charges()), plan_of(owner).code) == (2, "pro")

    meet("cancel", fault)
    payment = Payment.objects.filter(state=State.DONE).first()
    with suppress(Killed):
        actions.refund(payment, 12_000, "시험", uuid4())
    recover(toss, wait, settings)
    assert toss.charges()[str(payment.key)] == (30_000, 0 if fault in NEVER_DONE else 12_000)
    assert Refund.objects.get().state == (State.FAILED if fault in NEVER_DONE else State.DONE)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_while_a_card_is_registered_or_deleted(owner, toss, subscribe, wait, meet, settings, fault):
    meet("issue", fault)
    with pytest.raises(Refusal, match="결제된 금액은 없으니"):
        subscribe(owner)
    recover(toss, wait, settings)
    assert toss.charges() == {}
    subscribe(owner)
    old = Card.objects.get().billing_key
    subscribe(owner)
    meet("delete", fault)
    recover(toss, wait, settings)
    assert len(toss.charges()) == 1
    assert old not in toss.billing_keys
    assert Card.objects.get(in_use=False).billing_key == ""


def test_a_charge_is_not_given_up_while_toss_cannot_be_asked(owner, toss, subscribe, wait):
    toss.inject("charge", "error_after")
    toss.inject("find", *["gateway_before", "error_before", "FORBIDDEN_REQUEST"])
    subscribe(owner)
    wait(hours=1)
    wait(hours=1)
    assert Payment.objects.get().state == State.PENDING
    wait(hours=1)
    assert ledger() == toss.charges() != {}


def test_a_charge_that_shows_after_it_was_given_up_still_buys_its_month(owner, toss, subscribe, wait):
    due = subscribe(owner).until
    toss.inject("charge", "error_late")
    wait(to=due)
    wait(hours=1)
    assert Payment.objects.first().state == State.FAILED
    toss.catch_up()
    wait(days=2)
    assert ledger() == toss.charges()
    assert (len(toss.charges()), Payment.objects.first().since) == (2, due)


def test_a_charge_that_never_reached_toss_is_not_sent_after_cancelling(owner, toss, subscribe, wait):
    toss.inject("charge", "drop_before")
    subscribe(owner)
    actions.cancel(owner)
    wait(hours=1)
    assert (toss.charges(), Payment.objects.get().state) == ({}, State.FAILED)


def test_a_wrong_secret_key_is_not_held_against_the_card(owner, toss, subscribe, wait, settings):
    subscribe(owner)
    settings.TOSS_SECRET_KEY = "test_sk_wrong"
    wait(days=32)
    assert (Payment.objects.first().state, Payment.objects.first().code) == (State.PENDING, "UNAUTHORIZED_KEY")
    settings.TOSS_SECRET_KEY = toss.secret_key
    wait(minutes=5)
    assert len(ledger()) == len(toss.charges()) == 2


def test_months_of_random_faults_and_clicks(db, toss, subscribe, wait, kill, settings):
    dice = random.Random(6)
    users = [User.objects.create_user(f"planner{number}") for number in range(4)]
    faults = [fault for fault in FAULTS if not fault.startswith("hang")]

    def refund(user):
        if payment := Payment.objects.visible_to(user).first():
            actions.refund(payment, dice.choice([5_000, payment.balance]), "시험", uuid4())

    for _ in range(120):
        step = dice.choice(["issue", "charge", "charge", "find", "cancel", "delete"])
        toss.inject(step, dice.choice([*faults, "REJECT_CARD_PAYMENT"] if step == "charge" else faults))
        if dice.random() < 0.1:
            kill(dice.choice(["kill_before", "kill_after"]))
        with suppress(Refusal, Killed):
            dice.choice([subscribe, subscribe, actions.pay_now, actions.cancel, actions.resume, refund])(
                dice.choice(users)
            )
        toss.catch_up()
        with suppress(Killed):
            wait(minutes=dice.choice([1, 40, 60 * 24, 60 * 24 * 9]))
        toss.catch_up()
    for _ in range(5):
        with suppress(Killed):
            wait(minutes=1)
    recover(toss, wait, settings)
    assert len(toss.charges()) > 15
    for user in users:
        kept = Payment.objects.visible_to(user).filter(state=State.DONE).order_by("since")
        assert all(one.until <= two.since or not one.balance for one, two in pairwise(kept))


@pytest.mark.django_db(transaction=True)
def test_parallel_requests_and_workers_charge_once(owner, toss):
    def together(act):
        def closing(_):
            with suppress(Refusal):
                act()
            connection.close()

        with ThreadPoolExecutor(6) as pool:
            list(pool.map(closing, range(6)))

    key = str(actions.begin_checkout(owner, Plan.objects.get(code="pro")).customer_key)
    auth_key = toss.authorize(key)
    together(lambda: actions.register_card(owner, key, auth_key))
    assert len(toss.charges()) == 1
    due = timezone.now() - timedelta(minutes=1)
    Subscription.objects.update(paid_until=due, charge_at=due, billing_day=timezone.localtime(due).day)
    together(lambda: (run_billing(), actions.pay_now(owner)))
    assert len(toss.charges()) == 2
    payment, form = Payment.objects.first().pk, uuid4()
    together(lambda: actions.refund(Payment.objects.get(pk=payment), 1_000, "시험", form))
    assert sorted(toss.charges().values()) == [(30_000, 0), (30_000, 1_000)]
    assert ledger() == toss.charges()


def test_billing_keys_reach_neither_the_database_nor_the_log_in_the_clear(owner, toss, subscribe, wait, caplog):
    caplog.set_level(logging.DEBUG)
    toss.inject("charge", "drop_after")
    subscribe(owner)
    wait(days=32)
    [key] = toss.billing_keys
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM billing_card")
        stored = str(cursor.fetchall())
    assert "/v1/billing/…" in caplog.text
    assert key[:20] not in caplog.text + stored
