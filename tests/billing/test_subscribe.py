from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse

from accounts import hooks
from accounts.billing import actions
from accounts.billing.models import Payment, State, Subscription
from accounts.models import Notification, Plan
from accounts.plans import plan_of
from tests.billing.conftest import ledger
from tests.demo_editions import queries_for

SEOUL = ZoneInfo("Asia/Seoul")


def return_url(client, toss):
    key = client.get(reverse("billing:checkout", args=["pro"])).context["subscription"].customer_key
    return reverse("billing:card", query={"customerKey": key, "authKey": toss.authorize(key)})


def test_a_planner_subscribes_and_cancels_on_a_phone(page, owner, toss):
    page.goto(reverse("billing:overview"))
    page.get_by_role("link", name="Pro 시작하기").click()
    page.get_by_label("매달 자동 결제에 동의합니다.").check()
    page.get_by_role("button", name="카드 등록하고 30,000원 결제").click()
    page.get_by_text("30,000원을 결제했습니다.").wait_for()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="구독 해지").click()
    page.get_by_text("해지 예정").wait_for()
    page.get_by_role("link", name="영수증").click()
    page.get_by_text("2,727원 포함").wait_for()
    assert (list(toss.charges().values()), plan_of(owner).code) == ([(30_000, 0)], "pro")


def test_opening_the_return_address_again_never_charges_again(owner_client, owner, toss, wait):
    url = return_url(owner_client, toss)
    owner_client.get(url)
    owner_client.get(url)
    actions.cancel(owner)
    wait(days=32)
    owner_client.force_login(owner)
    assert owner_client.get(url).url == reverse("billing:overview")
    assert (len(toss.charges()), plan_of(owner).code) == (1, "free")


def test_another_users_return_address_registers_nothing(owner_client, outsider, toss):
    url = return_url(owner_client, toss)
    owner_client.force_login(outsider)
    return_url(owner_client, toss)
    assert "이 계정에서 시작한 카드 등록이 아닙니다" in owner_client.get(url, follow=True).text
    assert toss.requests == []


def test_a_closed_card_window_is_explained_in_our_own_words(owner_client, toss):
    query = {"code": "PAY_PROCESS_CANCELED", "message": "아무나 적은 말"}
    page = owner_client.get(reverse("billing:card", query=query), follow=True).text
    assert "카드 등록을 취소했습니다" in page
    assert "아무나" not in page


def test_a_declined_first_charge_grants_nothing_and_is_not_retried(owner_client, owner, toss, wait):
    toss.inject("charge", "REJECT_CARD_PAYMENT")
    assert "결제하지 못했습니다. 시험 서버가" in owner_client.get(return_url(owner_client, toss), follow=True).text
    wait(days=3)
    assert (toss.charges(), toss.billing_keys, plan_of(owner).code) == ({}, {}, "free")


def test_renewals_keep_the_day_of_the_month_and_the_agreed_price(owner, toss, subscribe, wait):
    wait(to=datetime(2031, 1, 31, 0, 30, tzinfo=SEOUL))
    subscribe(owner)
    Plan.objects.filter(code="pro").update(monthly_won=50_000)
    for month, day in [(2, 28), (3, 31), (4, 30)]:
        wait(to=datetime(2031, month, day, 0, 29, tzinfo=SEOUL))
        assert len(toss.charges()) == month - 1
        wait(minutes=1)
        assert list(toss.charges().values()) == [(30_000, 0)] * month


def test_a_declined_renewal_is_retried_through_the_grace_period_and_then_ends(owner, toss, subscribe, wait):
    due = subscribe(owner).until
    toss.inject("charge", *["REJECT_CARD_COMPANY"] * 9)
    wait(to=due)
    tries = []
    for _ in range(8):
        tries.append((Payment.objects.filter(state=State.FAILED).count(), plan_of(owner).code))
        wait(days=1)
    assert tries == [*((count, "pro") for count in (1, 2, 2, 3, 3, 3, 4)), (4, "free")]
    assert Notification.objects.first().title == "Pro 구독이 끝났습니다"
    assert toss.billing_keys == {}


def test_a_retry_pays_for_the_period_that_was_due(owner_client, owner, toss, subscribe, wait):
    due = subscribe(owner).until
    toss.inject("charge", "REJECT_CARD_PAYMENT")
    wait(to=due)
    owner_client.force_login(owner)
    assert "지금 결제" in owner_client.get(reverse("billing:overview")).text
    for _ in range(2):
        owner_client.post(reverse("billing:pay"))
    wait(days=2)
    assert (Payment.objects.first().since, len(toss.charges())) == (due, 2)


def test_a_stopped_card_is_not_tried_again_and_a_new_one_pays_at_once(owner, toss, subscribe, wait):
    due = subscribe(owner).until
    toss.inject("charge", "INVALID_STOPPED_CARD")
    wait(to=due)
    wait(days=4)
    assert toss.requests.count("charge") == 2
    assert subscribe(owner).since == due
    assert ledger() == toss.charges()


@pytest.mark.parametrize(("resumed", "charges", "plan"), [(False, 1, "free"), (True, 2, "pro")])
def test_a_cancelled_plan_lasts_to_the_end_of_its_period(
    owner_client, owner, toss, subscribe, wait, resumed, charges, plan
):
    due = subscribe(owner).until
    owner_client.post(reverse("billing:cancel"))
    if resumed:
        owner_client.post(reverse("billing:resume"))
    wait(days=27)
    assert plan_of(owner).code == "pro"
    wait(to=due)
    assert (len(toss.charges()), plan_of(owner).code) == (charges, plan)


def test_erasing_the_account_stops_the_charges_and_keeps_the_ledger(owner, toss, subscribe, wait):
    subscribe(owner)
    [key] = toss.billing_keys
    exported = str(hooks.user_data(owner))
    assert "30000" in exported
    assert key not in exported
    hooks.user_erased(owner)
    owner.delete()
    wait(days=40)
    assert (len(toss.charges()), toss.billing_keys, Subscription.objects.get().user) == (1, {}, None)
    assert ledger() == toss.charges()


def test_a_receipt_is_its_payers_alone(client, owner, colleague, subscribe):
    url = subscribe(owner).get_absolute_url()
    for user, status in [(owner, 200), (colleague, 404)]:
        client.force_login(user)
        assert client.get(url).status_code == status


def test_the_history_takes_no_more_queries_as_it_grows(owner_client, owner, subscribe):
    paid = subscribe(owner)
    few = queries_for(owner_client, reverse("billing:overview"))
    Payment.objects.bulk_create(
        Payment(subscription=paid.subscription, card=paid.card, won=1, state=State.DONE) for _ in range(30)
    )
    assert queries_for(owner_client, reverse("billing:overview")) == few


def test_without_card_payments_a_planner_can_ask_for_an_invoice(owner_client, django_user_model):
    administrator = django_user_model.objects.create_superuser("operator")
    enquiry = reverse("accounts:enquire", args=["pro"])
    assert f'action="{enquiry}"' in owner_client.get(reverse("billing:overview")).text
    owner_client.post(enquiry)
    assert "Pro" in Notification.objects.get(user=administrator).title
