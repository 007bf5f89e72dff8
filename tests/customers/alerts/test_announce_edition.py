from datetime import date, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Notification, Role, User
from customers.alerts.actions import announce_arrivals, note_arrival, watch
from customers.alerts.models import Alert, Arrival, Watch
from policies import hooks
from policies.models import Edition
from tests.customers.people import customer, entry, hold  # noqa: F401
from tests.demo_editions import demo, graph_down, ingested, queries_for  # noqa: F401

# ruff: noqa: F811


@pytest.fixture
def old(demo):
    return Edition.objects.get(pk=demo.old)


def arrive(pk, **changes):
    Edition.objects.filter(pk=pk).update(created_at=timezone.now(), **changes)
    note_arrival(Edition.objects.get(pk=pk))
    announce_arrivals()


def told():
    return sorted(Notification.objects.values_list("user__username", flat=True))


def test_watchers_and_planners_with_customers_hear_once(demo, old, customer, colleague, outsider, owner_client):
    hold(customer, entry("life-cancer-2010", {"주계약": 30_000_000}, date(2010, 6, 1)))
    watch(colleague, old)
    watch(customer.owner, old)
    for _ in range(2):
        arrive(demo.life)
    assert told() == ["colleague", "owner"]
    notification, alert = Notification.objects.get(user=customer.owner), Alert.objects.get(user=customer.owner)
    assert alert.changes[0]["meaning"] in notification.body
    assert "가입할 때의 약관이 그대로 적용" in notification.body
    page = owner_client.get(notification.url).text
    assert reverse("answers:changes", args=[demo.life, demo.old]) in page
    assert "이보람" in page
    owner_client.force_login(colleague)
    assert "이보람" not in owner_client.get(Alert.objects.get(user=colleague).get_absolute_url()).text


def test_a_customer_alone_is_enough_but_not_for_a_consumer(demo, customer):
    hold(customer, entry("life-cancer-2010", {"주계약": 30_000_000}, date(2010, 6, 1)))
    User.objects.update(role=Role.CONSUMER)
    arrive(demo.life)
    assert told() == []
    User.objects.update(role=Role.PLANNER)
    arrive(demo.life)
    assert told() == ["owner"]


def test_a_private_edition_is_news_to_its_agency_until_it_is_shared(demo, old, owner, outsider):
    watch(owner, old)
    watch(outsider, old)
    arrive(demo.life, shared=False, agency=owner.agency)
    assert told() == ["owner"]
    Edition.objects.filter(pk=demo.life).update(shared=True)
    hooks.edition_changed(Edition.objects.get(pk=demo.life))
    announce_arrivals()
    assert told() == ["outsider", "owner"]


def test_an_old_printing_or_a_renamed_one_is_no_news(demo, old, owner):
    watch(owner, old)
    arrive(demo.old)
    Edition.objects.update(created_at=timezone.now() - timedelta(days=1))
    note_arrival(Edition.objects.get(pk=demo.life))
    announce_arrivals()
    assert (told(), Arrival.objects.count()) == ([], 0)


def test_an_edition_waits_until_it_is_ready_and_the_graph_is_up(demo, old, owner, graph_down, monkeypatch):
    assert note_arrival in hooks.tree_saved.receivers
    watch(owner, old)
    arrive(demo.life, ready=False)
    arrive(demo.life, ready=True)
    assert told() == []
    monkeypatch.undo()
    announce_arrivals()
    assert told() == ["owner"]


def test_watching_starts_on_the_timeline_and_ends_on_the_list(demo, owner_client, owner):
    for _ in range(2):
        assert "개정 알림 받는 중" in owner_client.post(reverse("alerts:watch", args=[demo.old]), follow=True).text
    assert "한아름 암보험" in owner_client.get(reverse("alerts:watches")).text
    owner_client.post(reverse("alerts:unwatch", args=[Watch.objects.get().pk]))
    assert not Watch.objects.exists()
    counts = []
    for editions in ([demo.life], [demo.general, demo.brain]):
        Alert.objects.bulk_create(
            Alert(user=owner, edition_id=pk, earlier_id=demo.old, change_count=0) for pk in editions
        )
        counts.append(queries_for(owner_client, reverse("alerts:list")))
    assert counts[0] == counts[1]
