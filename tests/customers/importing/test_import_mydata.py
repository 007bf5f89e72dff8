from datetime import date, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.module_loading import import_string

from customers.actions import delete_customer
from customers.importing.models import Draft, MyDataLink
from customers.models import Contract
from tests.customers.importing.servers import CI, MyData, as_json, failing, serving

ORG = "DODAM00001"


@pytest.fixture
def insurer(settings, monkeypatch):
    monkeypatch.setattr("customers.importing.services.mydata.PAUSES", (0, 0))
    with serving(MyData()) as server:
        settings.MYDATA = {"org_code": "OPERATOR01", "client_id": "client", "client_secret": "secret"}
        settings.MYDATA_PROVIDERS = [{"org_code": ORG, "name": "도담화재", "url": server.url}]
        yield server


@pytest.fixture
def post(owner_client, customer):
    return lambda **data: owner_client.post(reverse("importing:mydata", args=[customer.pk]), data)


@pytest.fixture
def consented(insurer, post):
    assert f"{insurer.url}/sign-in" in post(org_code=ORG, ci=CI).text
    assert "동의를 마쳤습니다" in Client().get(f"{insurer.callback}&code=granted").text
    return insurer


def test_contracts_arrive_over_short_and_empty_pages_in_won_and_only_once(consented, post, owner_client, customer):
    preview = post(fetch=ORG).url
    assert "연금: 전송에 동의하지 않은" in owner_client.get(preview).text
    owner_client.post(preview)
    consented.benefits["P-1"][0]["coverage_amt"] = "40000"
    owner_client.post(post(fetch=ORG).url)
    cancer, life = customer.contracts.all()
    assert (cancer.number, cancer.contract_date, cancer.monthly_premium_won) == ("P-1", date(2025, 4, 10), 41_500)
    assert list(cancer.riders.values_list("name", "insured_won", "status")) == [
        ("암진단비", 40_000_000, "active"),
        ("암입원일당(A6200)", 50_000, "lapsed"),
        ("일반사망", 10_000_000, "active"),
    ]
    assert list(life.riders.values_list("name", "insured_won")) == [
        ("주계약", 50_000_000),
        ("뇌출혈진단특약", 20_000_000),
    ]
    assert (consented.api_types[0], consented.api_types[-1]) == ("user-consent", "user-refresh")


def test_a_consent_link_works_once_and_tokens_are_encrypted(consented):
    assert Client().get(f"{consented.callback}&code=granted").status_code == 400
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM importing_mydatalink")
        stored = str(cursor.fetchall())
    assert not any(secret in stored for secret in ("access-0", "'refresh'", CI))


def test_a_wrong_ci_or_a_declined_consent_links_nothing(insurer, post):
    assert "CI를 확인" in post(org_code=ORG, ci="B" * 86 + "==").text
    post(org_code=ORG, ci=CI)
    assert "동의가 끝나지 않아" in Client().get(f"{insurer.callback}&error=access_denied").text
    assert "다시 동의받아" in post(fetch=ORG).text


def test_an_expired_token_is_refreshed_before_or_during_a_fetch(consented, post):
    MyDataLink.objects.update(access_expires_at=timezone.now() - timedelta(days=1))
    consented.faults["payment", "P-2"] = [failing("40101"), failing("50003"), (502, "<html>", {})]
    assert post(fetch=ORG).status_code == 302
    link = MyDataLink.objects.get()
    assert (link.access_token, link.refresh_token) == ("access-2", "refresh")


def test_an_ended_consent_is_asked_for_again(consented, post):
    consented.token = consented.refresh_token = "withdrawn at the insurer"
    assert "다시 동의받아" in post(fetch=ORG).text
    assert not MyDataLink.objects.get().consented


@pytest.mark.parametrize(
    ("replies", "said"),
    [
        ([failing("50001")] * 3, "조회에 실패"),
        ([failing("42901")], "횟수를 제한"),
        ([failing("40106")], "다시 동의받아"),
        ([None], "연결할 수 없습니다"),
        ([(200, '{"rsp_code": "000', {})], "해석할 수 없어"),
        (
            [as_json(200, rsp_code="00000", coverage_list=[{"coverage_code": "A4200", "coverage_amt": "많이"}])],
            "해석할",
        ),
    ],
    ids=["outage", "quota", "consent", "hang-up", "cut short", "bad amount"],
)
def test_a_failure_midway_imports_nothing(consented, post, replies, said):
    consented.faults["coverages", "P-2"] = list(replies)
    assert said in post(fetch=ORG).text
    assert Draft.objects.count() == Contract.objects.count() == 0


def test_a_policy_on_someone_else_or_an_empty_list_gives_nothing(consented, post):
    consented.insured = {"P-1": "한*윤", "P-2": "한*윤"}
    assert "피보험자가 다른 사람" in post(fetch=ORG).text
    consented.pages = [[], []]
    assert "가져올 계약이 없습니다" in post(fetch=ORG).text


def test_withdrawing_revokes_the_token(consented, post):
    post(withdraw=ORG)
    assert (consented.revoked, MyDataLink.objects.count()) == (["access-0"], 0)


def test_deleting_the_customer_revokes_the_token(consented, customer, monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr("customers.importing.mydata_links.async_task", lambda path, *args: import_string(path)(*args))
    with django_capture_on_commit_callbacks(execute=True):
        delete_customer(customer)
    assert consented.revoked == ["access-0"]
