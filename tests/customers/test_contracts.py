from datetime import date

import pytest
from django import forms
from django.db import connection
from django.urls import reverse

from accounts.hooks import user_data
from accounts.models import Role
from answers.contracts.held import ExcludedPart
from answers.models import Question
from common.refusal import Refusal
from customers import actions, matching
from customers.asking import ask_about
from customers.coverage import analyse, recommend
from customers.entries import ContractEntry, RiderEntry
from customers.forms import RidersField
from customers.models import Contract, Customer, EarlierClaim, Guideline, Match
from policies.models import Edition, Insurer
from tests.customers.people import MILLION, SIGNED, entry, general, hold, indemnity, life
from tests.demo_editions import queries_for

pytestmark = pytest.mark.usefixtures("demo")
THYROID = "2026.3.2 갑상선암 진단이면 얼마?"
BILL = "2026.3.2 맹장염으로 입원, 급여 본인부담금 100만원 비급여 100만원이면 얼마?"


def test_saving_again_updates_and_keeps_what_was_confirmed(customer):
    (contract,) = hold(customer, entry("general-cancer", {"유사암 진단금II": 4 * MILLION}, number="12-3456"))
    rider = contract.riders.get()
    assert rider.match == Match.UNSURE
    matching.confirm_rider(rider, rider.target)
    hold(customer, entry("general-cancer", {"유사암진단금II": 5 * MILLION}, number="12****"))
    rider = Contract.objects.get(customer=customer).riders.get()
    assert (rider.insured_won, rider.match, rider.contract.number) == (5 * MILLION, Match.CONFIRMED, "12-3456")


def test_one_bad_contract_saves_none(customer):
    with pytest.raises(Refusal, match="만기일이 계약일보다"):
        hold(customer, life(), general(expires_on=date(2020, 1, 1)))
    assert not customer.contracts.exists()


def test_an_unsure_edition_counts_only_once_confirmed(customer, owner, owner_client, demo):
    _, old = hold(customer, general(), life(day=date(2015, 5, 1)))
    assert (old.edition_id, old.match) == (demo.old, Match.UNSURE)
    assert "전체 합계는 아닙니다" in ask_about(owner, customer, THYROID).record.answer.lead
    owner_client.post(reverse("customers:confirm_edition", args=[old.pk]), {"edition": demo.old})
    assert ask_about(owner, customer, THYROID).record.answer.amount_won > 4 * MILLION


@pytest.mark.parametrize(("typed", "match"), [("알뜰 실손", Match.UNSURE), ("실손", Match.MISSING)])
def test_a_shortened_product_name_is_suggested_and_never_taken_for_sure(customer, typed, match):
    (contract,) = hold(customer, ContractEntry("도담화재", typed, SIGNED))
    assert contract.match == match


def test_a_missing_edition_is_matched_when_it_arrives(customer, owner, demo):
    Edition.objects.filter(pk=demo.general).update(ready=False)
    hold(customer, general())
    with pytest.raises(Refusal, match="약관에 연결된 계약이 없어"):
        ask_about(owner, customer, THYROID)
    Edition.objects.filter(pk=demo.general).update(ready=True)
    assert ask_about(owner, customer, THYROID).record.answer.amount_won == 4 * MILLION


def test_a_benefit_line_that_pays_a_share_must_be_confirmed(customer):
    (contract,) = hold(customer, entry("life-cancer-2025", {"소액암진단보험금": 3 * MILLION}))
    assert contract.riders.get().match == Match.UNSURE


def test_two_indemnity_contracts_share_one_bill(customer, owner):
    hold(customer, indemnity(number="1"))
    alone = ask_about(owner, customer, BILL).record.answer
    hold(customer, indemnity(number="2"))
    both = ask_about(owner, customer, BILL).record.answer
    assert alone.amount_won == both.amount_won == 800_000 + 700_000
    assert [each.amount_won for each in both.findings[:2]] == [750_000, 750_000]
    assert [each.title for each in analyse(customer).overlaps] == ["실손의료비"]


def test_indemnity_pays_only_the_parts_held_and_waits_for_an_unknown_sharer(customer, owner):
    hold(customer, entry("indemnity", {"질병급여 실손의료비": 50 * MILLION}))
    assert ask_about(owner, customer, BILL).record.answer.amount_won == 800_000
    hold(customer, ContractEntry("먼바다화재", "든든 실손보험", SIGNED))
    assert ask_about(owner, customer, BILL).record.answer.amount_won is None


def test_a_follow_up_keeps_the_customer_and_deleting_them_erases_it(customer, owner, owner_client):
    hold(customer, life(), general())
    first = ask_about(owner, customer, f"이보람 고객 {THYROID}")
    owner_client.post(first.get_absolute_url(), {"question": "그럼 위암이면?"})
    assert [each.record.answer.amount_won for each in customer.questions.all()] == [50 * MILLION, 7 * MILLION]
    assert "이보람" not in first.text
    owner_client.post(reverse("customers:delete", args=[customer.pk]))
    assert not Question.objects.exists()


def test_contact_and_health_details_are_encrypted_and_exported(customer, owner):
    (contract,) = hold(customer, general(number="77-1234", excluded_parts=(ExcludedPart("갑상선"),)))
    actions.add_claim(EarlierClaim(contract=contract, disease="제자리암", occurred_on=date(2025, 8, 1)))
    with connection.cursor() as cursor:
        tables = [model._meta.db_table for model in (Customer, Contract, EarlierClaim)]
        stored = str([cursor.execute(f"SELECT * FROM {table}") and cursor.fetchall() for table in tables])
    for secret in ("5550-1234", "77-1234", "갑상선", "제자리암"):
        assert secret not in stored
        assert secret in str(user_data(owner))


def test_questions_about_a_customer_are_in_no_table_as_plain_text(customer, owner, owner_client):
    hold(customer, life(), general())
    first = ask_about(owner, customer, f"해오라기 {THYROID}")
    owner_client.post(first.get_absolute_url(), {"question": "그럼 해오라기 위암이면?"})
    ask_about(owner, customer, "해오라기 뿌리샘병 진단이면 얼마?")
    assert ["해오라기" in each.text for each in customer.questions.all()] == [True] * 3
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            stored = str(cursor.fetchall())
            assert "해오라기" not in stored, table
            assert "ud574uc624ub77cuae30" not in stored.replace("\\", ""), table  # as JSON escapes it


def test_health_data_needs_its_own_consent_and_goes_with_it(customer):
    excluded = general(excluded_parts=(ExcludedPart("갑상선"),))
    hold(customer, excluded)
    actions.save_customer(customer, health_consent=False)
    assert customer.contracts.get().excluded_parts == []
    with pytest.raises(Refusal, match="건강정보 동의"):
        hold(customer, excluded)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ({"consent": ""}, "동의를 받아야"),
        ({"health_notes": "850302-2345678", "health_consent": "on"}, "주민등록번호는 저장하지"),
        ({"birth_date": "850302"}, "연도 네 자리"),
        ({"annual_income_won": "9" * 30}, "금액으로 읽지"),
        ({"children": "9" * 30}, "errorlist"),
        ({"phone": "01\0"}, "errorlist"),
    ],
)
def test_a_refused_customer_keeps_what_was_typed(owner_client, data, why):
    response = owner_client.post(reverse("customers:new"), {"name": "정다운", "consent": "on"} | data)
    assert response.status_code == 400
    assert why in response.text
    assert "정다운" in response.text
    assert not Customer.objects.exists()


@pytest.mark.parametrize(
    ("line", "name", "won"),
    [
        ("암진단비 3천", "암진단비", 30 * MILLION),
        ("암진단비3000만원", "암진단비", 30 * MILLION),
        ("사망\t1억 5,000만", "사망", 150 * MILLION),
        ("질병수술(1~5종): 300,000", "질병수술(1~5종)", 300_000),
        ("암진단2 1000만", "암진단2", 10 * MILLION),
        ("질병입원 5천원", "질병입원", 5000),
        ("질병 입원", "질병 입원", None),
    ],
)
def test_the_quick_form_reads_a_line(line, name, won):
    assert RidersField(required=True).clean(line) == (RiderEntry(name, won),)


@pytest.mark.parametrize("line", ["암진단비 3000", "암진단비 3000만 12,000원", "3000만", "암진단비 -500만"])
def test_the_quick_form_refuses_an_unclear_amount(line):
    with pytest.raises(forms.ValidationError):
        RidersField(required=True).clean(line)


def test_the_quick_form_and_later_edits(customer, owner_client, demo):
    data = {"insurer": "가온누리생명", "product": "한아름암보험", "contract_date": "20250210", "status": "active"}
    typed = {"riders": "주계약 3000만", "parts": "갑상선 2030.4.9", "monthly_premium_won": "4만 1천"}
    page = owner_client.post(reverse("customers:new_contract", args=[customer.pk]), data | typed, follow=True)
    contract = customer.contracts.get()
    assert (contract.edition_id, contract.monthly_premium_won) == (demo.life, 41_000)
    assert "2030년 4월 9일까지" in page.text
    edit = reverse("customers:edit_contract", args=[contract.pk])
    owner_client.post(edit, data | {"contract_date": "2010.6.1"}, follow=True)
    contract = customer.contracts.get()
    assert (contract.edition_id, contract.excluded_parts, contract.riders.get().settled) == (demo.old, [], True)


def test_guidelines_follow_the_profile_and_an_experts_edit(customer, client, expert):
    def needed():
        return {row.code: row.needed_won for row in analyse(customer).rows}

    assert "A1100" not in needed()
    customer.children, customer.annual_income_won = 2, 60 * MILLION
    assert (needed()["A1100"], needed()["A4200"]) == (240 * MILLION, 60 * MILLION)
    client.force_login(expert)
    url = reverse("admin:customers_guideline_change", args=[Guideline.objects.get(code="A4200").pk])
    row = {"code": "A4200", "from_age": 0, "to_age": 99, "base_won": 70 * MILLION, "income_years": 0}
    client.post(url, row | {"per_child_won": 0, "reason": "시험", "enabled": "on"})
    assert needed()["A4200"] == 70 * MILLION


def test_products_fill_the_gap_but_are_never_offered_to_a_consumer(customer, owner_client):
    hold(customer, entry("brain-heart", {"주계약": 20 * MILLION}))
    offers = {each.row.code: [offer.name for offer in each.offers] for each in recommend(customer)}
    assert offers["A4105"] == ["허혈성심장질환진단보험금"]
    assert offers["A4101"] == []  # nothing in the catalogue covers what 뇌졸중 leaves out
    assert "가이드라인" in owner_client.get(reverse("customers:recommendation", args=[customer.pk])).text
    customer.is_self = True
    assert not any(each.offers for each in recommend(customer))


def test_replacing_shows_what_is_lost_and_what_restarts(customer, owner_client, demo):
    contract, _ = hold(customer, life(), general())
    page = owner_client.get(reverse("customers:replacement", args=[contract.pk]), {"edition": demo.general})
    loss = page.context["replacement"].losses[0]
    assert (loss.before_won, loss.after_won) == (50 * MILLION, 20 * MILLION)
    assert "면책: 계약일부터 90일" in page.text


def test_a_consumer_keeps_their_own_contracts_and_asks_nothing(customer, owner, owner_client):
    type(owner).objects.filter(pk=owner.pk).update(role=Role.CONSUMER)
    Customer.objects.update(is_self=True)
    hold(customer, life())
    assert "암 진단" in owner_client.get(reverse("customers:analysis", args=[customer.pk])).text
    assert owner_client.post(customer.get_absolute_url(), {"question": THYROID}).status_code == 403


def test_contracts_can_be_saved_while_the_graph_is_down(customer, owner_client, graph_down):
    hold(customer, life())
    assert owner_client.get(customer.get_absolute_url()).status_code == 200
    assert owner_client.get(reverse("customers:analysis", args=[customer.pk])).status_code == 503


def test_the_demo_customer_is_fictional_and_added_once(owner, owner_client):
    for _ in range(2):
        page = owner_client.post(reverse("customers:demo"), follow=True)
    assert page.text.count("약관 연결됨") == 4
    assert Customer.objects.get(owner=owner).fictional


def test_the_list_does_not_query_per_customer(customer, owner, owner_client):
    few = queries_for(owner_client, reverse("customers:list"))
    for number in range(5):
        hold(actions.save_customer(Customer(owner=owner, name=f"고객{number}"), consent=True), life())
    assert queries_for(owner_client, reverse("customers:list")) <= few


def test_a_demo_product_is_offered_only_after_the_real_ones(customer, demo):
    def insurers():
        gap = next(each for each in recommend(customer) if each.row.code == "A4200")
        return [offer.edition.insurer for offer in gap.offers]

    last = insurers()[-1]
    Insurer.objects.filter(name=last).update(name="실제라고 치는 보험사")
    assert insurers()[0] == "실제라고 치는 보험사"
