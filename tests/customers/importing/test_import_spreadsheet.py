from datetime import date, timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from customers.actions import delete_customer, save_customer
from customers.importing.actions import remove_old_drafts
from customers.importing.models import Draft
from customers.models import Contract, Customer, Rider

SHEET = """고객명,주민등록번호,보험사,상품명,증권번호,계약일,부담보,담보명,가입금액(만원)
김가람,850315-2345678,도담화재,새봄 암보험,A-1,2025-04-10,위 5년,암진단비,"3,000"
,,,,,,,유사암진단비,600
,,가온누리생명,뇌심장보험,B-2,2025-02-01,,뇌출혈진단비,2000
"""
OTHER = "한도윤,,도담화재,새봄 암보험,A-9,2025-05-01,,암진단비,1000\n"


def upload(client, content=SHEET, customer=None):
    url = reverse("importing:excel", args=[customer.pk]) if customer else reverse("importing:file")
    data = content if isinstance(content, bytes) else content.encode("cp949")
    return client.post(url, {"file": SimpleUploadedFile("고객.csv", data)})


def confirm(client, response, **boxes):
    assert response.status_code == 302, response.text
    return client.post(response.url, {"consent": "on", **boxes})


def test_the_preview_saves_nothing_and_the_confirmation_saves_all(owner_client, owner):
    response = upload(owner_client)
    assert "3,000만원" in owner_client.get(response.url).text
    assert not Customer.objects.exists()
    assert "2345678" not in str(Draft.objects.get().content)
    done = confirm(owner_client, response, health_consent="on")
    customer = Customer.objects.visible_to(owner).get()
    assert done.url == customer.get_absolute_url()
    assert (customer.birth_date, customer.sex) == (date(1985, 3, 15), "female")
    assert customer.contracts.first().excluded_parts == [{"part": "위", "until": "2030-04-09"}]
    assert list(Rider.objects.values_list("insured_won", flat=True)) == [30_000_000, 6_000_000, 20_000_000]
    assert confirm(owner_client, response).status_code == 404


def test_importing_again_updates_and_warns_of_what_goes(owner_client):
    confirm(owner_client, upload(owner_client))
    response = upload(owner_client, SHEET.replace('"3,000"', "5000").replace(",,,,,,,유사암진단비,600\n", ""))
    assert "지워질 담보: 유사암진단비" in owner_client.get(response.url).text
    confirm(owner_client, response)
    assert (Customer.objects.count(), Contract.objects.count()) == (1, 2)
    assert list(Rider.objects.values_list("insured_won", flat=True)) == [50_000_000, 20_000_000]


def test_each_consent_is_asked_for(owner_client):
    response = upload(owner_client)
    assert "동의를 받아야" in owner_client.post(response.url).text
    confirm(owner_client, response)
    assert Customer.objects.get().health_consented_at is None
    assert Contract.objects.first().excluded_parts == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("2025-02-01", "2025-02-31", "<strong>4행</strong> 계약일 ‘2025-02-31’"),
        ("뇌출혈진단비", "850315-2345678", "주민등록번호는 저장하지 않습니다"),
        ("뇌심장보험", "가" * 301, "300자까지"),
        ("김가람", "", "누구의 계약인지"),
    ],
    ids=["date", "resident number", "long", "nameless"],
)
def test_one_bad_row_stops_the_whole_file(owner_client, old, new, said):
    response = upload(owner_client, SHEET.replace(old, new))
    assert response.status_code == 400
    assert said in response.text
    assert "2345678" not in response.text
    assert Draft.objects.count() == Customer.objects.count() == 0


def test_a_refusal_at_confirmation_leaves_nothing(owner_client, monkeypatch):
    response = upload(owner_client, SHEET + OTHER)
    monkeypatch.setattr("customers.actions.MOST_CONTRACTS", 1)
    assert confirm(owner_client, response).status_code == 400
    assert not Customer.objects.exists()
    assert Draft.objects.exists()


def test_a_customers_page_takes_only_that_customers_rows(owner_client, owner):
    customer = save_customer(Customer(owner=owner, name="한도윤"), consent=True)
    assert "한도윤 님과 다릅니다" in upload(owner_client, SHEET, customer).text
    confirm(owner_client, upload(owner_client, SHEET + OTHER, customer))
    assert [(each.customer, each.number) for each in Contract.objects.all()] == [(customer, "A-9")]


def test_a_draft_is_its_owners_and_does_not_linger(client, owner, colleague):
    client.force_login(owner)
    url = upload(client).url
    client.force_login(colleague)
    assert client.get(url).status_code == client.post(url, {"consent": "on"}).status_code == 404
    delete_customer(save_customer(Customer(owner=owner, name="김가람"), consent=True))
    assert not Draft.objects.exists()
    upload(client)
    Draft.objects.update(created_at=timezone.now() - timedelta(minutes=61))
    remove_old_drafts()
    assert not Draft.objects.exists()


def test_the_template_can_be_filled_in_with_its_own_example(owner_client):
    blank = b"".join(owner_client.get(reverse("importing:template")).streaming_content)
    assert "한 건도 없습니다" in upload(owner_client, blank).text
    book = load_workbook(BytesIO(blank))
    book.active.append([cell.value.removeprefix("예) ") for cell in book.active[2]])
    book.save(filled := BytesIO())
    confirm(owner_client, upload(owner_client, filled.getvalue()))
    contract = Contract.objects.get()
    assert (contract.monthly_premium_won, contract.expires_on) == (41_500, date(2085, 4, 10))
    assert contract.riders.get().insured_won == 30_000_000
