from datetime import UTC, date, datetime, timedelta

import pytest
from django.test import RequestFactory
from django.urls import reverse
from django.utils import timezone

from accounts import plans, quota, throttle
from accounts.actions import create_first_administrator
from accounts.models import Analysis, Notification, Plan, Role, User
from accounts.views.plans import limit_page
from tests.accounts.threads import at_once


def spend(user, times=1):
    for _ in range(times):
        with quota.analysis(user):
            pass


def give(code, holder, **terms):
    return plans.grant(Plan.objects.get(code=code), holder, **{"until": None, "reference": code, **terms})


def travel(monkeypatch, moment):
    monkeypatch.setattr(timezone, "now", lambda: moment)


def test_free_allows_ten_a_month(owner, colleague):
    spend(owner, 10)
    with pytest.raises(quota.QuotaExceeded, match="10회를 모두"):
        spend(owner)
    assert quota.usage(colleague).left == 10


def test_a_failure_and_a_waiver_cost_nothing(owner):
    with pytest.raises(KeyError), quota.analysis(owner):
        raise KeyError
    with quota.analysis(owner) as spent:
        spent.waive()
    assert quota.usage(owner).used == 0


def test_the_reservation_of_a_killed_process_lapses(owner, monkeypatch):
    Analysis.objects.create(user=owner, started_at=datetime(2027, 3, 5, 1, tzinfo=UTC))
    travel(monkeypatch, datetime(2027, 3, 5, 1, 5, tzinfo=UTC))
    assert quota.usage(owner).used == 1
    travel(monkeypatch, datetime(2027, 3, 5, 1, 16, tzinfo=UTC))
    assert quota.usage(owner).used == 0


def test_the_month_turns_at_midnight_in_seoul(owner, monkeypatch):
    travel(monkeypatch, datetime(2026, 12, 31, 14, 59, tzinfo=UTC))
    spend(owner, 10)
    assert (quota.usage(owner).left, quota.usage(owner).resets_on) == (0, date(2027, 1, 1))
    travel(monkeypatch, datetime(2026, 12, 31, 15, 0, tzinfo=UTC))
    assert quota.usage(owner).left == 10


@pytest.mark.django_db(transaction=True)
def test_parallel_calls_do_not_pass_a_rate_limit():
    def call():
        try:
            throttle.limit("one key", 5, 60)
        except throttle.Throttled as refusal:
            return refusal.retry_after
        return 0

    waits = at_once(16, call)
    assert waits.count(0) == 5
    assert max(waits) <= 61


def test_a_rate_limit_opens_again(db, monkeypatch):
    throttle.limit("key", 1, 60)
    throttle.limit("another key", 1, 60)
    with pytest.raises(throttle.Throttled):
        throttle.limit("key", 1, 60)
    travel(monkeypatch, timezone.now() + timedelta(seconds=61))
    throttle.limit("key", 1, 60)


def test_the_first_administrator_is_not_limited(db):
    create_first_administrator()
    administrator = User.objects.get()
    spend(administrator, 11)
    plans.require(administrator, "customer_reports")
    plans.require(administrator, "api")
    assert quota.usage(administrator).left is None


def test_plans_are_data(owner):
    Plan.objects.filter(code="free").update(analyses_per_month=1, customer_reports=True)
    plans.require(owner, "customer_reports")
    spend(owner)
    assert quota.usage(owner).left == 0


def test_a_grant_is_made_once_and_ends(owner, colleague):
    for _ in range(2):
        give("pro", owner, until=timezone.now() + timedelta(days=30))
    assert (owner.grants.count(), plans.plan_of(owner).code, plans.plan_of(colleague).code) == (1, "pro", "free")
    with pytest.raises(plans.PlanRequired, match="Enterprise"):
        plans.require(owner, "api")
    give("pro", owner, until=timezone.now())
    assert plans.plan_of(owner).code == "free"


def test_an_agencys_seats_go_to_managers_first(owner, colleague, outsider):
    give("pro", owner)
    give("enterprise", owner.agency, seats=1)
    assert [plans.plan_of(user).code for user in (owner, colleague, outsider)] == ["enterprise", "free", "free"]
    colleague.role = Role.MANAGER
    colleague.save()
    assert [plans.plan_of(user).code for user in (owner, colleague)] == ["pro", "enterprise"]


def test_only_a_manager_with_a_review_queue_enters_the_admin(client, manager):
    client.force_login(manager)
    assert client.get(reverse("admin:index")).status_code == 302
    give("enterprise", manager.agency)
    assert client.get(reverse("admin:index")).status_code == 200
    assert client.get(reverse("admin:policies_edition_changelist")).status_code == 403
    plans.revoke("enterprise")
    assert client.get(reverse("admin:index")).status_code == 302


def test_usage_shows_in_the_menu_and_on_the_plan_page(owner_client, owner):
    spend(owner, 3)
    page = owner_client.get(reverse("accounts:plan")).text
    assert all(words in page for words in ("3 / 10회", "30,000원", "Pro 시작하기"))


def test_the_limit_page_offers_the_upgrade(owner):
    request = RequestFactory().get("/")
    request.user = owner
    response = limit_page(request, quota.QuotaExceeded("quota_exceeded", "모두 썼습니다."))
    assert response.status_code == 402
    assert all(words in response.text for words in ("모두 썼습니다.", "Pro 시작하기"))


def test_an_enquiry_reaches_the_administrators(owner_client, admin_user):
    owner_client.post(reverse("accounts:enquire", args=["enterprise"]))
    assert "Enterprise" in Notification.objects.get(user=admin_user).title
