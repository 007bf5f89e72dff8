from datetime import timedelta
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.billing import toss as toss_client
from accounts.billing.models import Invoice, Refund, State
from accounts.models import Notification, Plan, Role
from accounts.plans import plan_of
from tests.billing.conftest import ledger


def refund(client, payment, won, **more):
    form = {"key": uuid4(), "won": won, "reason": "고객 요청"} | more
    return client.post(reverse("admin:billing_payment_refund", args=[payment.pk]), form, follow=True)


@pytest.mark.parametrize(
    ("won", "more", "plan"), [(30_000, {}, "free"), (9_000, {}, "pro"), (9_000, {"ends_plan": "on"}, "free")]
)
def test_a_refund_form_sent_twice_refunds_once(admin_client, owner, toss, subscribe, won, more, plan):
    payment, key = subscribe(owner), uuid4()
    for _ in range(2):
        assert f"환불 {won:,}원: 완료" in refund(admin_client, payment, won, key=key, **more).text
    assert ledger() == toss.charges() == {str(payment.key): (30_000, won)}
    assert plan_of(owner).code == plan


def test_refunding_an_earlier_month_leaves_the_present_one(admin_client, admin_user, owner, subscribe, wait):
    first = subscribe(owner)
    wait(days=32)
    admin_client.force_login(admin_user)
    refund(admin_client, first, 30_000)
    assert (Refund.objects.get().state, plan_of(owner).code) == (State.DONE, "pro")


def test_a_refund_made_at_toss_is_taken_in_and_bounds_the_next(admin_client, owner, toss, subscribe):
    payment = subscribe(owner)
    toss_client.cancel(payment.payment_key, 20_000, "상점 관리자", "one")
    assert "10,000원까지입니다" in refund(admin_client, payment, 10_001).text
    toss_client.cancel(payment.payment_key, 10_000, "상점 관리자", "two")
    admin_client.post(
        reverse("admin:billing_payment_changelist"), {"action": "compare", "_selected_action": payment.pk}
    )
    assert ledger() == toss.charges() == {str(payment.key): (30_000, 30_000)}
    assert plan_of(owner).code == "free"


def test_a_refund_that_toss_declines_changes_nothing(admin_client, owner, toss, subscribe):
    payment = subscribe(owner)
    toss.inject("cancel", "NOT_CANCELABLE_PAYMENT")
    assert "환불 30,000원: 실패" in refund(admin_client, payment, 30_000).text
    assert (ledger(), plan_of(owner).code) == ({str(payment.key): (30_000, 0)}, "pro")


def test_an_expert_cannot_refund(client, expert, owner, subscribe):
    client.force_login(expert)
    assert refund(client, subscribe(owner), 30_000).status_code == 403


def test_without_toss_keys_the_pages_point_to_invoices(owner_client):
    page = owner_client.get(reverse("billing:checkout", args=["pro"]), follow=True).text
    assert "청구서를 보내 드리고" in page
    assert "tosspayments" not in page


def invoice_form(**more):
    today = timezone.localdate()
    plan = Plan.objects.get(code="enterprise").pk
    return {"plan": plan, "won": 550_000, "first_day": today, "last_day": today + timedelta(days=2)} | more


def test_an_invoice_grants_its_plan_while_it_is_paid_and_not_void(admin_client, client, owner, colleague):
    owner.role = Role.MANAGER
    owner.save()
    form = invoice_form(agency=owner.agency_id, seats=1)
    admin_client.post(reverse("admin:billing_invoice_add"), form)
    invoice = Invoice.objects.get()
    change = reverse("admin:billing_invoice_change", args=[invoice.pk])
    assert plan_of(owner).code == "free"
    admin_client.post(change, form | {"paid_on": timezone.localdate()})
    assert [plan_of(each).code for each in (owner, colleague)] == ["enterprise", "free"]
    admin_client.post(change, form | {"paid_on": timezone.localdate(), "void": "on"})
    assert plan_of(owner).code == "free"
    assert Notification.objects.filter(user=owner).count() == 3
    for user, status in [(owner, 200), (colleague, 404)]:
        client.force_login(user)
        assert client.get(invoice.get_absolute_url()).status_code == status


def test_an_invoice_paid_ahead_covers_its_own_days(admin_client, owner, wait):
    today = timezone.localdate()
    form = invoice_form(agency=owner.agency_id, first_day=today + timedelta(days=1), paid_on=today)
    admin_client.post(reverse("admin:billing_invoice_add"), form)
    plans = []
    for _ in range(4):
        plans.append(plan_of(owner).code)
        wait(days=1)
    assert plans == ["free", "enterprise", "enterprise", "free"]


@pytest.mark.parametrize(
    ("more", "cause"),
    [({"agency": ""}, "하나만 골라"), ({"last_day": "9999-12-31"}, "연도를 확인"), ({"won": 10**30}, "errorlist")],
)
def test_a_wrong_invoice_is_refused_with_its_cause(admin_client, owner, more, cause):
    response = admin_client.post(reverse("admin:billing_invoice_add"), invoice_form(agency=owner.agency_id) | more)
    assert cause in response.text
    assert not Invoice.objects.exists()
