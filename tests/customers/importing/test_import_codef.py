from datetime import date

import pytest
from django.db import connection
from django.urls import reverse

from customers.importing.models import Draft
from customers.models import Contract
from tests.customers.importing.servers import Codef, serving

LOGIN = {
    "user_id": "garam",
    "password": "open sesame!",
    "identity": "850315-2345678",
    "telecom": "0",
    "phone": "010-1234-5678",
}


@pytest.fixture
def codef(settings):
    with serving(Codef()) as server:
        keys = {"client_id": "client", "client_secret": "secret", "public_key": Codef.PUBLIC_KEY}
        settings.CODEF = {"url": server.url, "token_url": f"{server.url}/oauth/token", **keys}
        yield server


@pytest.fixture
def post(owner_client, customer):
    return lambda **data: owner_client.post(reverse("importing:codef", args=[customer.pk]), data)


def sign_in(post, sms="123456"):
    response = post(**LOGIN)
    assert Codef.PICTURE in response.text
    for answer in ("4821", sms):
        assert "open sesame" not in response.text
        response = post(sealed=response.context["check"].sealed, answer=answer)
    return response


def test_contracts_arrive_after_two_checks_and_only_once(codef, post, owner_client, customer):
    codef.stale_tokens = 1
    for _ in range(2):
        owner_client.post(sign_in(post).url)
    both, cancelled = customer.contracts.all()
    assert (both.product, both.number, both.expires_on) == ("새봄 암보험 1+1", "20250077", None)
    assert (both.monthly_premium_won, both.pays_until) == (41_500, date(2045, 4, 10))
    assert list(both.riders.values_list("name", "insured_won", "status")) == [
        ("암진단비", 30_000_000, "active"),
        ("특정암진단비", 5_000_000, "lapsed"),
        ("질병입원의료비(실손)", 50_000_000, "active"),
    ]
    assert (cancelled.status, cancelled.contract_date) == ("cancelled", date(2025, 4, 10))


def test_nothing_of_the_login_is_stored_between_the_checks(codef, post):
    def everything():
        tables = set(connection.introspection.table_names()) - {"accounts_ratewindow"}
        with connection.cursor() as cursor:
            return [(cursor.execute(f'SELECT * FROM "{table}"'), cursor.fetchall())[1] for table in sorted(tables)]

    before = everything()
    post(sealed=post(**LOGIN).context["check"].sealed, answer="4821")
    assert everything() == before


def test_a_wrong_password_keeps_the_form_without_its_secrets(codef, post):
    page = post(**LOGIN | {"password": "not it"}).text
    assert "비밀번호 오류" in page
    assert ['value="garam"' in page, "not it" in page, "2345678" in page] == [True, False, False]


def test_a_wrong_late_or_forged_answer_is_refused(codef, post, monkeypatch):
    assert "인증번호가 맞지 않습니다" in sign_in(post, sms="000000").text
    assert "처음부터" in post(sealed="가짜", answer="4821").text
    monkeypatch.setattr("customers.importing.services.codef.ANSWER_SECONDS", 0)
    assert "처음부터" in post(sealed=post(**LOGIN).context["check"].sealed, answer="4821").text


@pytest.mark.parametrize(
    ("reply", "said"),
    [(None, "연결할 수 없습니다"), ((503, "", {}), "연결할 수 없습니다"), ((200, "%7B%22res", {}), "해석할 수 없어")],
)
def test_a_failure_at_the_last_step_imports_nothing(codef, post, reply, said):
    codef.last_reply = reply
    assert said in sign_in(post).text
    assert Draft.objects.count() == Contract.objects.count() == 0


def test_one_bad_contract_or_none_at_all_imports_nothing(codef, post):
    codef.data["resActualLossContractList"][1]["resInsuranceName"] = ""
    assert "아무것도 저장하지 않았습니다" in sign_in(post).text
    codef.data = {"resFlatRateContractList": []}
    assert "가져올 계약이 없습니다" in sign_in(post).text
    assert Draft.objects.count() == Contract.objects.count() == 0


def test_rejected_keys_are_the_operators_to_fix(codef, post, settings):
    settings.CODEF["client_secret"] = "old"
    assert "운영자에게" in post(**LOGIN).text
