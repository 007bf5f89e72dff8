from io import BytesIO

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pypdf import PdfReader

from common.refusal import Refusal
from customers.actions import delete_customer, save_customer
from customers.asking import ask_about
from customers.reports.actions import create_report, revoke
from customers.reports.models import MOST_WRONG_PINS, Report
from tests.api.clients import api, client_for, error_of  # noqa: F401
from tests.customers.people import MILLION, hold, life


@pytest.fixture(autouse=True)
def insured(demo, customer):
    hold(customer, life())


def test_reports_need_the_plan(customer, owner_client):
    response = owner_client.post(reverse("reports:list", args=[customer.pk]), {"name": "설계사", "days": 7})
    assert response.status_code == 402
    assert not Report.objects.exists()


def test_a_report_is_frozen_and_its_pdf_holds_the_same(customer, owner, pro):
    question = ask_about(owner, customer, "2026.3.2 위암 진단이면 얼마?")
    report = create_report(customer, questions=[question.pk], message="<b>안녕하세요</b> & 감사합니다")
    before = Client().get(f"{report.shared_path}pdf/").content
    hold(customer, life(77 * MILLION))
    page, pdf = Client().get(report.shared_path), Client().get(f"{report.shared_path}pdf/").content
    text = "".join(each.extract_text() for each in PdfReader(BytesIO(pdf)).pages)
    assert pdf == before
    for shown in (page.text, text):
        assert "7,700만원" not in shown
        assert all(each in shown for each in ("이보람", "3,000만원", "참고용 가이드라인", "최종 판단은 보험사"))
    assert "<b>안녕하세요</b>" in text
    assert "<b>" not in page.text
    assert not any(each in page.text.partition("</head>")[0] for each in ("이보람", "위암"))
    assert "no-store" in page["Cache-Control"]


@pytest.mark.parametrize(
    "end",
    [
        revoke,
        lambda report: Report.objects.update(expires_at=timezone.now()),
        lambda report: delete_customer(report.customer),
        lambda report: save_customer(report.customer, health_consent=False),
    ],
)
def test_an_ended_link_looks_like_one_that_never_was(customer, pro, end):
    report = create_report(customer)
    end(report)
    for path in (report.shared_path, f"{report.shared_path}pdf/"):
        response = Client().get(path)
        assert (response.status_code, response.text) == (404, Client().get("/r/unknown/").text)


def test_a_pin_guards_page_and_pdf_and_locks(customer, pro):
    report, visitor = create_report(customer, pin="4821"), Client()
    assert "이보람" not in visitor.get(report.shared_path).text
    assert "text/html" in visitor.get(f"{report.shared_path}pdf/")["Content-Type"]
    assert "이보람" in visitor.post(report.shared_path, {"pin": "4821"}, follow=True).text
    Report.objects.update(wrong_pins=MOST_WRONG_PINS - 1)
    assert Client().post(report.shared_path, {"pin": "0000"}).status_code == 403
    assert Client().post(report.shared_path, {"pin": "4821"}).status_code == 404


def test_a_forbidden_phrase_or_an_open_question_stays_out(customer, owner, pro):
    with pytest.raises(Refusal, match="쓸 수 없는 표현"):
        create_report(customer, message="100% 보장됩니다.")
    with pytest.raises(Refusal, match="답이 나온 질문만"):
        create_report(customer, questions=[ask_about(owner, customer, "작년에 위암 진단").pk])


def test_an_answer_from_before_a_change_of_contracts_is_marked_and_stays_out(customer, owner, owner_client, pro):
    question = ask_about(owner, customer, "2026.3.2 위암 진단이면 얼마?")
    hold(customer, life(77 * MILLION))
    assert "계약이 바뀌었습니다" in owner_client.get(question.get_absolute_url()).text
    with pytest.raises(Refusal, match="지금 계약으로"):
        create_report(customer, questions=[question.pk])


def test_kakao_is_loaded_only_with_a_key(customer, pro, owner_client, settings):
    url = create_report(customer).get_absolute_url()
    plain = owner_client.get(url)
    assert "kakaocdn" not in plain.text + plain["Content-Security-Policy"]
    settings.KAKAO_JAVASCRIPT_KEY = "public-key"
    keyed = owner_client.get(url)
    assert 'data-kakao-key="public-key"' in keyed.text
    assert "kakaocdn" in keyed["Content-Security-Policy"]


def test_the_api_from_a_new_customer_to_a_revoked_report(api, outsider):  # noqa: F811
    assert error_of(api.post("/api/v1/customers/", {"name": "한여름", "consent": False})) == (422, "consent_needed")
    base = f"/api/v1/customers/{api.post('/api/v1/customers/', {'name': '한여름', 'consent': True}).json()['id']}/"
    riders = [{"name": "기본계약", "insured_won": 20 * MILLION}, {"name": "유사암진단금II", "insured_won": 4 * MILLION}]
    contract = {"insurer": "도담화재", "product": "새봄암보험", "contract_date": "2025-02-10", "riders": riders}
    assert [api.post(f"{base}contracts/", contract).status_code for _ in range(2)] == [201, 200]
    unsure = api.get(f"{base}contracts/").json()["results"][0]["riders"][1]
    target = f"/api/v1/riders/{unsure['id']}/target/"
    assert api.get(target).json()["results"][0]["key"] == unsure["target"]
    assert api.put(target, {"key": unsure["target"]}).json()["riders"][1]["match"] == "confirmed"
    answer = api.post(f"{base}questions/", {"question": "2026.3.2 갑상선암 진단이면 얼마?"}).json()
    assert answer["amount_won"] == 4 * MILLION
    assert api.get(f"{base}analysis/").json()["rows"][0]["held_won"] == 20 * MILLION
    assert any(each["offers"] for each in api.get(f"{base}recommendations/").json()["results"])
    report = api.post(f"{base}reports/", {"questions": [answer["id"]]}).json()
    assert "400만원" in Client().get(report["url"]).text
    assert api.get(f"/api/v1/reports/{report['id']}/pdf/").content.startswith(b"%PDF")
    assert client_for(outsider).get(f"/api/v1/reports/{report['id']}/").status_code == 404
    assert api.post(f"/api/v1/reports/{report['id']}/revoke/").json()["state"] == "revoked"
    assert api.delete(base).status_code == 204


def test_a_planner_who_works_alone_is_named_once(customer, owner, pro):
    owner.name = owner.agency.name = "한가온"
    owner.save()
    owner.agency.save()
    assert " · 한가온" not in Client().get(create_report(customer).shared_path).text
