"""Which kind of answer a question gets, on the fictional policy with invented riders added."""

import pytest

from answers.engine import answer
from answers.guards.checks import guard
from answers.guards.phrasebook import Phrasebook
from answers.result import Verdict
from answers.wording import is_withheld, text_of
from knowledge.ontology.seed import seed_ontology
from tests.answers.lookup.fictional import FIRST, RIVAL, reader

LAST = "소멸시효가 완성됩니다.\n"
MORE = """제13조(깊은잠의 보장)
깊은잠보장개시일은 계약일을 첫날로 하여 120일이 지난 날의 다음 날입니다.

무배당 도담 생활배상책임특약 약관
제1조(보상하는 손해)
회사는 피보험자가 살림살이 중 우연히 남에게 끼친 손해를 물어주게 되면 이를 보상합니다.
제2조(보상하지 않는 손해)
회사는 다음의 배상책임은 보상하지 않습니다.
1. 자동차를 소유하거나 사용하다 생긴 배상책임
2. 직무수행 중에 생긴 배상책임. 다만, 집안일은 보상합니다.

무배당 도담 휴대품특약 약관
제1조(보상하는 손해)
회사는 피보험자가 지니고 다니는 물건이 우연한 사고로 상하면 이를 보상합니다.
제2조(보험의 목적)
다음 물건은 보험의 목적에 포함되지 않습니다.
1. 통화, 우표, 보청기
2. 화분
제3조(보상하지 않는 손해)
회사는 다음 손해는 보상하지 않습니다.
1. 물건의 분실
2. 좀이 슬어 생긴 손해
"""
ADDED = (LAST, LAST + MORE)


def ask(question, *readers):
    readers, ontology = readers or [reader(ADDED)], seed_ontology()
    return guard(answer(question, readers, ontology), question, readers, ontology, Phrasebook((), ()))


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("갑상선 결절 있는 분인데 청약하면 심사 통과될까요?", "심사 기준"),
        ("위암 완치자인데 가입에 문제 없나요?", "심사 기준"),
        ("협심증 있으면 거절 나나요? 3천 설계 중입니다", "심사 기준"),
        ("암진단비 2천이면 매달 내는 돈은요?", "보험료"),
        ("폐암은 치료비가 얼마나 들어요?", "비용"),
        ("간병인 쓰면 간병인사용일당 얼마 나와요?", "간병인사용일당"),
    ],
)
def test_what_the_terms_cannot_say_gets_no_verdict(question, words):
    found = ask(question)
    assert found.verdict is Verdict.NOT_IN_DOCUMENT
    assert words in found.lead


@pytest.mark.parametrize(
    "question",
    [
        "위암 진단받은 고객인데 계약 해지 가능한가요?",
        "폐암 진단 뒤에도 갱신 되나요?",
        "간암 진단금 받으면 건강보험료가 오르나요?",
        "위암 진단받고 4년 지났는데 지금 청구해도 되나요?",
    ],
)
def test_a_disease_in_a_question_about_the_contract_makes_no_claim(question):
    assert ask(question).verdict in (None, Verdict.NOT_IN_DOCUMENT)


@pytest.mark.parametrize(
    "question", ["위암인데 되나요? 가입은 재작년에 했어요", "계약 유지되고 있고 위암이면 나오나요?"]
)
def test_a_claim_that_mentions_the_contract_is_still_decided(question):
    assert ask(question).verdict in (Verdict.PAYABLE, Verdict.NEEDS_INPUT)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("입원특약 1회 입원 일수 상한선은?", "75일"),
        ("부활 신청 데드라인이 언제예요?", "4년"),
        ("보험금 청구 유효기간 알려주세요", "3년"),
    ],
)
def test_a_word_that_only_asks_need_not_be_printed(question, words):
    found = ask(question)
    assert not is_withheld(found)
    assert words in found.lead


def test_the_terms_are_called_silent_only_on_a_thing():
    assert "'줄기세포'" in ask("줄기세포 한도 총액은요?").lead
    assert "'총액'" not in ask("줄기세포 한도 총액은요?").lead


@pytest.mark.parametrize(
    ("question", "day"),
    [
        ("2024.3.1 계약이면 암은 어느 날부터 커버돼요?", "2024년 5월 30일"),
        ("2024년 3월 1일 가입. 암 보장 효력 발생일은?", "2024년 5월 30일"),
        ("2024년 3월 1일에 가입했는데 암은 언제까지 기다려야 해요?", "2024년 5월 30일"),
        ("2024년 3월 1일 계약인데 깊은잠은 언제부터 보장돼요?", "2024년 6월 29일"),
    ],
)
def test_the_first_day_of_cover_is_worked_out(question, day):
    found = ask(question)
    assert not is_withheld(found)
    assert day in found.lead


def test_the_end_of_a_reduction_is_worked_out_and_its_cut_is_of_the_full_rate():
    halved = (
        "암진단보험금으로 지급합니다.",
        "암진단보험금으로 지급합니다. 다만, 계약일부터 1년 미만에 진단확정되면 50%를 지급합니다.",
    )
    assert "2025년 3월 1일" in ask("2024.3.1 계약인데 암 전액은 언제부터예요?", reader(halved)).lead
    assert "50% 지급" in ask("위암인데 가입 5개월차면 감액되나요?", reader(halved)).lead


@pytest.mark.parametrize("question", ["암 면책 90일 맞죠?", "위암도 보장개시일 따로 있어요?"])
def test_asking_whether_there_is_a_wait_gets_the_wait(question):
    found = ask(question)
    assert found.verdict is None
    assert "90일" in found.lead


def test_a_rider_with_a_longer_name_does_not_get_the_figures_of_a_shorter_one():
    assert is_withheld(ask("다빈치로봇 심장진단특약은 몇 퍼센트 줘요?"))


def test_a_limit_in_unusual_words_is_found_through_its_rule():
    unusual = ("의 지급일수는 1회 입원당 75일을 한도로 합니다", "은 한 번의 입원에 대하여 60일까지만 지급합니다")
    lead = ask("입원특약 최대 며칠까지 입원 한도가 돼요?", reader(edition=FIRST), reader(unusual, edition=RIVAL)).lead
    assert "75일" in lead
    assert "60일" in lead


@pytest.mark.parametrize(
    ("question", "quote"),
    [
        ("승용차 몰다가 담장을 부쉈는데 배상책임 되나요?", "자동차를 소유"),
        ("우산을 어디선가 잃어버렸대요. 휴대품 보상 되나요?", "분실"),
        ("현금을 도난당했는데 휴대품특약 되나요?", "통화"),
    ],
)
def test_an_exclusion_that_names_the_case_refuses_it(question, quote):
    found = ask(question)
    assert (found.verdict, is_withheld(found)) == (Verdict.NOT_PAYABLE, False)
    assert quote in found.citations[0].quote


@pytest.mark.parametrize(
    "question",
    [
        "아이가 주차된 승용차를 긁었는데 배상책임 되나요?",
        "근무 중에 손님 옷을 버렸는데 배상책임 되나요?",
        "가방이랑 현금을 도난당했는데 휴대품특약 되나요?",
        "소매치기로 카메라를 잃어버렸는데 휴대품특약 되나요?",
    ],
)
def test_a_case_that_no_bare_exclusion_names_is_not_refused(question):
    assert ask(question).verdict is not Verdict.NOT_PAYABLE


def test_such_a_case_is_shown_the_grant_and_the_exclusions():
    text = text_of(ask("노트북을 떨어뜨려 깨졌는데 휴대품특약 되나요?"))
    assert "지니고 다니는 물건" in text
    assert "좀이 슬어" in text


def test_a_table_of_terms_read_as_running_text_gives_one_entry():
    table = (LAST, LAST + "<붙임> 용어의 정의\n용어 정의\n햇살병실 창이 남쪽으로 난 병실\n달빛병실 밤에만 쓰는 병실\n")
    found = ask("달빛병실이 무슨 뜻이에요?", reader(table))
    assert not is_withheld(found)
    assert "밤에만" in found.lead
