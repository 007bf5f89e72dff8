from datetime import date, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Notification, User
from common.refusal import Refusal
from customers.actions import delete_customer, save_contracts
from customers.checkup import actions
from customers.checkup.models import Proposal, Request
from customers.entries import ContractEntry, RiderEntry
from policies.models import Edition, Insurer, Product
from tests.demo_editions import queries_for

PLAN = "증권을 함께 보면서 뇌혈관 쪽 범위가 좁은지부터 차근차근 확인해 드리겠습니다."
IDENTITY = ("문서윤", "seoyun", "01055507777", "1988", "도담화재", "새봄")


@pytest.fixture
def asked(consumer):
    profile = actions.start_profile(consumer, name="문서윤", birth_date=date(1988, 7, 4), sex="female")
    contract = ContractEntry(
        "도담화재", "새봄 암보험", monthly_premium_won=41_500, riders=(RiderEntry("암진단비", 30_000_000),)
    )
    save_contracts(profile, [contract], source="form")
    return actions.publish(profile, region="seoul", concern="gaps")


@pytest.fixture
def proposals(asked, planners):
    return [
        actions.propose(each, asked, text=f"{PLAN} {each.name}", phone=f"0105550000{at}")
        for at, each in enumerate(planners)
    ]


def all_seen_by(client, user, asked):
    client.force_login(user)
    home = reverse("checkup:home")
    urls = [home, f"{home}?own", asked.get_absolute_url(), asked.customer.get_absolute_url()]
    urls += [reverse("checkup:choose", args=[each.pk]) for each in asked.proposals.all()]
    pages = [client.get(url).text for url in urls]
    return " ".join(
        [*pages, str(actions.export_checkups(user)), str(list(Notification.objects.filter(user=user).values()))]
    )


def test_contacts_pass_only_between_the_consumer_and_the_chosen(client, asked, proposals, planners, consumer):
    winner, loser = planners
    assert [each for each in IDENTITY if each in all_seen_by(client, winner, asked)] == []
    assert "0105550000" not in all_seen_by(client, consumer, asked)
    url = reverse("checkup:choose", args=[proposals[0].pk])
    assert client.post(url, {"phone": "010-5550-7777"}).status_code == 400
    client.post(url, {"phone": "010-5550-7777", "agreed": "on"})
    seen = all_seen_by(client, consumer, asked)
    assert ("01055500000" in seen, "01055500001" in seen) == (True, False)
    seen = all_seen_by(client, winner, asked)
    assert [each for each in IDENTITY if each in seen] == ["문서윤", "01055507777"]
    seen = all_seen_by(client, loser, asked)
    assert "선택되지 않았습니다" in seen
    assert [each for each in (*IDENTITY, winner.name) if each in seen] == []


def test_of_two_choices_made_at_once_the_second_is_refused(proposals):
    actions.choose(proposals[0], phone="01055507777")
    with pytest.raises(Refusal, match="마감"):
        actions.choose(proposals[1], phone="01055507777")
    assert Proposal.objects.exclude(consumer_phone="").get() == proposals[0]


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("월 3만원 절약해 드립니다.", "가격으로"),
        ("상담만 받으셔도 커피 쿠폰을 드려요.", "특별이익"),
        ("지금 보험은 해지하시고 시작하시죠.", "승환"),
        ("한아름암보험이 잘 맞겠습니다.", "상품 이름"),
        ("좋은 건강보험 하나 추천드립니다.", "상품을 추천"),
        ("성공 보수만 받습니다.", "성공 보수"),
        ("공일공 오오오공 으로 전화 주세요.", "연락처"),
        ("02-555-0199로 연락 주세요.", "전화번호"),
    ],
)
def test_a_proposal_that_breaks_a_rule_is_sent_back_as_typed(client, asked, planners, words, rule):
    product = Product.objects.create(insurer=Insurer.objects.create(name="가온누리생명"), key="한아름")
    Edition.objects.create(product=product, name="무배당 한아름 암보험(2501)", shared=True, ready=True)
    client.force_login(planners[0])
    page = client.post(asked.get_absolute_url(), {"text": f"{PLAN} {words}", "phone": "01055500000"}).text
    assert rule in page.partition('role="alert"')[2].partition("</p>")[0]
    assert words in page
    assert not Proposal.objects.exists()


def test_only_verified_planners_take_part(client, asked, proposals, planners, owner, consumer):
    client.force_login(owner)
    assert "등록을 확인한 뒤" in client.get(reverse("checkup:home")).text
    assert client.get(asked.get_absolute_url()).status_code == 404
    with pytest.raises(Refusal, match="등록이 확인된"):
        actions.propose(owner, asked, text=PLAN, phone="01055500000")
    User.objects.filter(pk=planners[0].pk).update(registration_verified_at=None)
    assert list(Proposal.objects.visible_to(consumer)) == proposals[1:]


def test_one_request_and_one_proposal_at_a_time(asked, proposals, planners):
    with pytest.raises(Refusal, match="진행 중인 요청"):
        actions.publish(asked.customer, region="jeju", concern="cost")
    with pytest.raises(Refusal, match="이미 제안"):
        actions.propose(planners[0], asked, text=PLAN, phone="01055500000")
    actions.withdraw_proposal(proposals[0])
    Request.objects.update(created_at=timezone.now() - timedelta(days=15))
    assert [Request.objects.visible_to(each).count() for each in planners] == [0, 1]
    with pytest.raises(Refusal, match="마감"):
        actions.propose(planners[0], asked, text=PLAN, phone="01055500000")


def test_deleting_the_profile_takes_the_shared_contact_back(asked, proposals):
    actions.choose(proposals[0], phone="01055507777")
    delete_customer(asked.customer)
    assert Request.objects.count() == Proposal.objects.count() == 0


def test_the_board_takes_as_many_queries_for_many_requests(client, asked, planners):
    client.force_login(planners[0])
    few = queries_for(client, reverse("checkup:home"))
    Request.objects.bulk_create(
        Request(customer=asked.customer, region="jeju", summary=asked.summary) for _ in range(30)
    )
    assert queries_for(client, reverse("checkup:home")) == few


def test_nothing_is_reachable_until_the_operator_switches_it_on(client, asked, planners, settings):
    settings.CHECKUP = False
    assert client.get(reverse("accounts:consumer_signup")).status_code == 404
    client.force_login(planners[0])
    assert [client.get(url).status_code for url in (reverse("checkup:home"), asked.get_absolute_url())] == [404, 404]
