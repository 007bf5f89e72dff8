from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from customers.importing.parsing.certificate import read_certificate
from customers.importing.parsing.lines import Options
from policies.reading.files import read_file
from tests.customers.importing.certificates import RIDERS, certificate

HELD = [("암진단비(유사암제외)", 30_000_000), ("유사암진단비", 6_000_000), ("암입원일당(1-180일)", 50_000)]


def read(tmp_path, content):
    (path := tmp_path / "증권.pdf").write_bytes(content)
    found = read_certificate(read_file(path), Options(date(2026, 6, 1)), {}, date(1985, 3, 15))
    assert found.problems == ()
    return found, found.people[0].contracts[0].entry


@pytest.mark.parametrize("split", [False, True])
@pytest.mark.parametrize("rules", ["grid", "rows", "none"])
def test_the_rider_table_is_read_however_it_is_ruled(tmp_path, rules, split):
    found, entry = read(tmp_path, certificate(rules, split=split))
    assert [(rider.name, rider.insured_won) for rider in entry.riders] == HELD
    assert (entry.insurer, entry.product, entry.number) == ("도담화재", "무배당 새봄 암보험", "2025-0410-77")
    assert (entry.contract_date, entry.monthly_premium_won) == (date(2025, 4, 10), 41_500)
    assert (entry.riders[2].monthly_premium_won, entry.riders[2].expires_on) == (8000, date(2065, 4, 10))
    assert (found.people[0].name, found.notes) == ("김가람", ())


@pytest.mark.parametrize("rules", ["grid", "none"])
def test_an_amount_that_cannot_be_read_stays_empty_with_a_note(tmp_path, rules):
    riders = [*RIDERS, ["4", "질병수술비", "세부참조", "1,200", "20년납 100세만기"]]
    found, entry = read(tmp_path, certificate(rules, riders=riders, title="가입설계서"))
    assert [rider.insured_won for rider in entry.riders] == [*(won for _, won in HELD), None]
    assert ["설계서" in found.notes[0].text, "비워 둡니다" in found.notes[1].text] == [True, True]


def test_the_page_asks_for_what_the_document_does_not_give(owner_client, customer):
    locked = certificate(facts=[], password="850315")

    def upload(content=locked, **typed):
        data = {"file": SimpleUploadedFile("증권.pdf", content), **typed}
        return owner_client.post(reverse("importing:certificate", args=[customer.pk]), data)

    assert "중간에 잘려" in upload(locked[:900]).text
    assert "비밀번호가 걸린" in upload().text
    assert "찾지 못했습니다: 상품명" in upload(password="850315").text
    for _ in range(2):
        owner_client.post(upload(password="850315", product="새봄 암보험", contract_date="2025-04-10").url)
    contract = customer.contracts.get()
    assert (contract.source, contract.contract_date) == ("certificate", date(2025, 4, 10))
    assert list(contract.riders.values_list("name", "insured_won")) == HELD
