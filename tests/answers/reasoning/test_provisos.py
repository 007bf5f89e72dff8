"""A limiting sentence, however it is worded, changes the answer or withholds it. Routine ones leave it alone."""

import pytest

from answers.engine import answer
from answers.result import Status, Verdict
from answers.wording import is_withheld, status_of
from knowledge.ontology.seed import seed_ontology
from knowledge.records import flatten, restore_records, rulebook_of
from tests.knowledge.extraction.fictional import GRANT, ON_CANCER, policy

QUESTION = "주계약 1천만원, 64세 여성, 2021.2.3 가입, 2023.8.9 종합병원에서 폐암 진단. 얼마예요?"
LIMITING = [
    "계약일부터 4년이 되기 전에 생긴 일에는 회사가 책임을 지지 않습니다.",
    "제4보험연도까지는 보험금을 반으로 줄입니다.",
    "피보험자가 62세 이상이면 보험금을 드리지 않습니다.",
    "여성 피보험자에게는 제2조를 적용하지 아니합니다.",
    "폐암은 보장 대상이 아닙니다.",
    "폐암으로 진단되면 보험료 납입을 면제하며, 암진단비는 지급하지 않습니다.",
    "폐암에 대한 보험금은 다른 약정에 따릅니다.",
    "보장개시 4년 이내 미지급",
    "요양병원에서 진단한 경우에만 지급합니다.",
    "회사는 보험가입금액에 0.6을 곱한 금액을 드립니다.",
    "2023년 1월 1일 뒤에 생긴 일은 보장하지 않습니다.",
    "계약일부터 4년 미만이고 피보험자가 남성인 경우에는 보험금의 30%를 지급합니다.",
]
HARMLESS = [
    "피보험자가 사망하고 그 후에 암으로 사망한 사실이 확인되면 그날을 진단일로 봅니다. "
    "다만, 암보장개시일 전일 이전에 암으로 진단된 경우는 제외합니다.",
    "암진단비를 지급하면 이 계약은 소멸되며, 해약환급금을 지급하지 않습니다.",
    "납입기간이 끝난 뒤에 해지하면 표준형 환급금의 50%를 드립니다.",
    "피보험자가 62세 미만이면 보험금을 드리지 않습니다.",
    "위암은 보장 대상이 아닙니다.",
]


def ask(question=QUESTION, **articles):
    return answer(question, [policy(**articles)], seed_ontology())


@pytest.mark.parametrize("sentence", LIMITING)
def test_a_sentence_about_the_claim_withholds_and_is_named(sentence):
    found = ask(detail=sentence)
    assert is_withheld(found)
    assert any("제3조(보험금 지급에 관한 세부규정)" in note for note in found.notes)
    assert sentence in found.citations[0].quote


@pytest.mark.parametrize("sentence", HARMLESS)
def test_a_sentence_about_something_else_changes_nothing(sentence):
    found = ask(detail=sentence)
    assert (status_of(found), found.amount_won) == (Status.ANSWERED, 10_000_000)


def test_a_later_start_for_one_disease_is_not_lost():
    found = ask(detail="폐암에 대한 보장개시일은 계약일부터 4년이 지난 날의 다음날입니다.")
    assert is_withheld(found) or found.verdict is Verdict.NOT_PAYABLE


def test_the_items_under_a_refusal_are_its_subjects():
    assert is_withheld(ask(detail="① 다음의 병에는 보험금을 드리지 않습니다.\n1. 간암\n2. 폐암"))


def test_a_sentence_that_may_apply_is_a_caution_with_its_clause():
    found = ask(detail="섬에 있는 진료소의 진단은 인정하지 않습니다.")
    assert (status_of(found), found.amount_won) == (Status.CAUTION, 10_000_000)
    assert "제3조(보험금 지급에 관한 세부규정)" in found.notes[-1]
    assert any("섬에 있는 진료소" in each.quote for each in found.citations)


@pytest.mark.parametrize("words", ["계약일부터 2년 이내에", "남성으로서", "폐암 이외의 원인으로"])
def test_unread_words_of_the_granting_sentence_withhold(words):
    assert is_withheld(ask(grant=GRANT.replace("피보험자가", f"피보험자가 {words}")))


def test_an_age_limit_is_checked_and_never_assumed():
    grant = f"회사는 만 60세가 되기 전에 {ON_CANCER} 보험가입금액을 암진단비로 지급합니다."
    assert ask(grant=grant).verdict is Verdict.NOT_PAYABLE
    assert ask(QUESTION.replace("64세", "41세"), grant=grant).amount_won == 10_000_000
    assert "보험나이" in ask(QUESTION.replace("64세", "59세"), grant=grant).lead
    assert ask(QUESTION.replace("64세 ", ""), grant=grant).lead == "추가 정보가 필요합니다: 나이"


def test_provisos_survive_storage():
    rulebook = policy(detail=LIMITING[2])._rulebook
    rows = [
        {"number": each.number, "kind": each.kind, "data": each.data, "parts": each.parts, "listed": each.listed}
        for each in flatten(rulebook)
    ]
    assert rulebook.coverages[0].provisos
    assert rulebook_of(restore_records(rows)).coverages == rulebook.coverages
