import re
from datetime import date

import pytest
from django.urls import reverse

from common.refusal import Refusal
from customers.actions import delete_customer
from customers.asking import ask_about
from customers.scripts.actions import write_script
from customers.scripts.checking import check_script
from customers.scripts.composing import wording
from customers.scripts.models import Purpose, Script
from knowledge.llm.models import CachedReply
from knowledge.llm.prompts import MODEL_LABEL
from tests.customers.people import general, hold, life
from tests.demo_editions import queries_for


@pytest.fixture
def contracts(demo, customer):
    return hold(customer, life(), general(renews_on=date(2135, 2, 10)))


@pytest.fixture
def question(contracts, customer, owner):
    return ask_about(owner, customer, "2026년 3월 2일에 위암 진단받으면 얼마 받나요?")


def assert_cited_and_clean(script):
    numbers = {int(number) for number in re.findall(r"\[(\d+)\]", script.text)}
    assert numbers == set(range(1, len(script.citations) + 1)) != set()
    assert check_script(script, script.text) == []


@pytest.mark.parametrize(
    ("purpose", "said"),
    [
        (Purpose.REVIEW, "암 진단 보장은 위암 기준으로 5,000만원입니다. [1] [2]"),
        (Purpose.GAP, "뇌혈관질환 진단 보장은 등록된 계약에 없습니다"),
        (Purpose.RENEWAL, "2135년 2월 10일 갱신"),
    ],
)
def test_a_script_gives_the_customers_facts_with_their_limits(contracts, customer, purpose, said):
    script = write_script(customer, purpose)
    assert said in script.text
    assert re.search(r"면책기간\(.*90일.* \[\d+\]", script.text)
    assert_cited_and_clean(script)


def test_every_reply_to_an_objection_passes_the_check(contracts, customer):
    for objection in wording()["objections"]:
        assert_cited_and_clean(write_script(customer, Purpose.OBJECTION, objection=objection))


def test_a_claim_script_repeats_the_answer(question, customer):
    script = write_script(customer, Purpose.CLAIM, question=question)
    assert "합계 5,000만원" in script.text
    assert "청구 기한" in script.text
    assert_cited_and_clean(script)


def test_a_letter_quotes_one_insurers_terms_and_names_no_other(question, contracts, customer):
    letter = write_script(customer, Purpose.APPEAL, question=question, contract=contracts[1], reason="면책기간 중 진단")
    assert "받는 곳: 도담화재" in letter.text
    assert "면책기간 중 진단" in letter.text
    assert letter.citations[0].quote in letter.text
    assert "암진단비 | 보험가입금액의 50% | 보험가입금액의 100%" in letter.text
    assert "가온누리" not in letter.exported
    assert_cited_and_clean(letter)


def test_there_is_no_letter_when_the_terms_do_not_pay(contracts, customer, owner):
    early = ask_about(owner, customer, "2025년 3월 2일에 위암 진단받으면 얼마 받나요?")
    with pytest.raises(Refusal, match="근거 조항이 없습니다"):
        write_script(customer, Purpose.APPEAL, question=early, contract=contracts[1])


def rewording(change):
    return lambda data: {"lines": [change(line) for line in data["lines"]]}


def test_a_models_wording_is_labelled_and_never_sees_the_name(contracts, customer, model, owner_client):
    model.reply = rewording(lambda line: line.replace("말씀드리겠습니다", "말씀드릴게요"))
    script = write_script(customer, Purpose.REVIEW, by_model=True)
    assert "이보람 님" in script.text
    assert "말씀드릴게요" in script.text
    assert "이보람" not in str(model.sent)
    owner_client.post(script.get_absolute_url(), {"text": "제가 고친 글"})
    assert owner_client.get(reverse("scripts:download", args=[script.pk])).text.endswith(MODEL_LABEL)
    assert CachedReply.objects.exists()
    delete_customer(customer)
    assert Script.objects.count() == CachedReply.objects.count() == 0


@pytest.mark.parametrize(
    "change",
    [
        lambda line: line.replace("5,000만원", "6,000만원"),
        lambda line: line.replace("위암", "모든 암"),
        lambda line: line.replace("찾지 못했습니다", "찾았습니다"),
        lambda line: line.replace("말씀해 주세요.", "해지하세요."),
    ],
    ids=["amount", "name", "negation", "conduct"],
)
def test_the_template_stands_when_a_model_changes_the_facts(contracts, customer, model, change):
    model.reply = model.second_reply = rewording(change)
    script = write_script(customer, Purpose.REVIEW, by_model=True)
    assert model.sent
    assert (script.model, script.text) == ("", write_script(customer, Purpose.REVIEW).text)


def test_a_planner_writes_edits_and_is_checked_again(question, customer, owner_client):
    url = reverse("scripts:list", args=[customer.pk])
    assert owner_client.post(f"{url}?purpose=claim", {"question": question.pk + 1}).status_code == 400
    script = owner_client.post(f"{url}?purpose=claim", {"question": question.pk}).url
    assert "걸린 곳이 없습니다" in owner_client.get(script).text
    assert "감액 설명이 없습니다" in owner_client.post(script, {"text": "암진단비가 나옵니다."}, follow=True).text
    assert "주민등록번호는 저장하지" in owner_client.post(script, {"text": "850302-2345678"}).text
    few = queries_for(owner_client, url)
    Script.objects.bulk_create(Script(customer=customer, purpose="gap") for _ in range(30))
    assert queries_for(owner_client, url) == few
