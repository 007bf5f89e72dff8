"""Planners' wordings, on the invented policy: a 90-day wait, then 40% until the first anniversary."""

import pytest

from answers.engine import answer
from answers.result import Verdict
from answers.understanding.riders import find_riders
from answers.understanding.typos import respelled
from answers.understanding.utterance import Utterance
from answers.wording import as_shown, is_withheld
from knowledge.ontology.seed import seed_ontology
from tests.fictional.readers import GENERAL_TEXT, general, reader_of

FULL, REDUCED = 10_000_000, 4_000_000
MORE = """
장기입원일당(1일이상) 특별약관
제1조(보험금의 지급사유)
회사는 피보험자가 질병으로 입원한 경우 입원 1일당 이 특별약관의 보험가입금액을 장기입원일당으로 지급합니다.

장기입원일당(121일이상) 특별약관
제1조(보험금의 지급사유)
회사는 피보험자가 질병으로 121일 이상 입원한 경우 입원 1일당 이 특별약관의 보험가입금액을 장기입원일당으로 지급합니다.

폐암진단비 특별약관
제1조(보험금의 지급사유)
회사는 피보험자가 "폐암"으로 진단확정되었을 때 이 특별약관의 보험가입금액을 폐암진단비로 지급합니다.
제2조(폐암의 정의)
이 특별약관에서 "폐암"이라 함은 분류번호 C34에 해당하는 질병을 말합니다.
제3조(보험금 지급에 관한 세부규정)
① 진단서는 원본을 냅니다.
② 부검으로 드러난 병도 살아 있을 때 찾은 병과 똑같이 다룹니다.
"""


def ask(text, reader=None):
    return as_shown(answer(text, [reader or general()], seed_ontology()))


@pytest.mark.parametrize(
    ("when", "won"),
    [
        ("240305 가입, 250610 확진", FULL),
        ("24.3 가입, 25.9 확진", FULL),
        ("2024.1.10 가입, 이듬해 3월 2일 확진", FULL),
        ("2024.1.10 가입, 그해 9월 확진", REDUCED),
        ("2024.1.10 가입, 9월에 확진,", REDUCED),
        ("재작년 2월 가입, 작년 8월 확진", FULL),
        ("가입 삼년 지나서", FULL),
        ("가입 2년하고 3개월,", FULL),
        ("가입 2~3년 됐고", FULL),
        ("가입 6~7개월쯤", REDUCED),
        ("가입 넉 달 반 지나", REDUCED),
        ("가입 1년 되기 하루 전에", REDUCED),
        ("4년 전에 가입했고 이번에", FULL),
        ("납입 30회차에", FULL),
    ],
)
def test_ways_of_saying_when(when, won):
    assert ask(f"주계약 1천, {when} 간암이면 얼마?").amount_won == won


@pytest.mark.parametrize(
    "when",
    ["가입 다음날", "가입하자마자", "가입 일주일 만에", "가입 한 달 반 만에", "면책기간 중에", "두 달 전에 가입했는데"],
)
def test_a_time_inside_the_wait_is_not_passed_over(when):
    assert ask(f"{when} 간암 진단, 주계약 암진단비 나와요?").verdict is Verdict.NOT_PAYABLE


@pytest.mark.parametrize("when", ["1년 전에 가입했고 이번에", "가입 두세 달 만에"])
def test_a_loose_time_near_a_boundary_asks_for_the_dates(when):
    assert ask(f"주계약 1천, {when} 간암이면 얼마?").verdict is Verdict.NEEDS_INPUT


@pytest.mark.parametrize(
    "told",
    [
        "간암인 줄 알았는데 아니었어요",
        "아직 간암 진단은 안 나왔어요",
        "간암일 수도 있대요",
        "간암인데 서류를 제때 못 챙겼어요",
        "고객 동생이 간암이에요",
        "남편이 간암인데 피보험자는 아내예요",
        "보험료를 반년째 안 냈고 간암이에요",
        "간암 걸린 뒤에 가입했어요",
        "간암이 다시 생겼어요",
        "간암을 CT로만 봤어요",
        "작년에 위암, 이번에 간암이에요",
    ],
)
def test_what_could_reverse_the_verdict_is_never_dropped(told):
    assert ask(f"주계약 1천, 가입 3년차, {told}. 보험금 나와요?").verdict is not Verdict.PAYABLE


@pytest.mark.parametrize("told", ["몸이 안 좋아서 검사했더니", "술은 안 마시는데", "보험료는 한 번도 안 밀렸고"])
def test_a_negation_about_symptoms_or_habits_changes_nothing(told):
    assert ask(f"주계약 1천, 가입 3년차, {told} 간암이에요. 얼마?").amount_won == FULL


@pytest.mark.parametrize("asked", ["안 나오나요?", "못 받나요?", "나오는 거 아닌가요?", "얼마 안내드리면 되죠?"])
def test_a_negation_that_only_asks_is_no_fact(asked):
    assert ask(f"주계약 1천, 가입 3년차에 간암인데 보험금 {asked}").amount_won == FULL


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("명절상해 사망 나오나요?", "명절상해사망 특별약관"),
        ("장기입원일당(121일이상) 나와요?", "장기입원일당(121일이상) 특별약관"),
        ("장기입원일당 121일이상 담보 나와요?", "장기입원일당(121일이상) 특별약관"),
    ],
)
def test_riders_are_found_by_loose_names(question, title):
    reader = reader_of(GENERAL_TEXT + MORE)
    titles = {section.id: section.title for section in reader.sections()}

    (mention,) = find_riders(question, reader)

    assert [titles[each] for each in mention.sections] == [title]


def test_a_benefit_described_by_a_word_that_the_policy_lacks_is_withheld():
    assert is_withheld(ask("폐렴으로 5일 있었는데 산소텐트 입원일당 나와요?"))


def test_the_paragraph_about_a_particular_is_cited_beside_the_rules():
    found = ask("부검에서 폐암이 나왔어요. 폐암진단비 특약 되나요?", reader_of(GENERAL_TEXT + MORE))

    assert any("부검으로 드러난" in citation.quote for citation in found.citations)


@pytest.mark.parametrize(
    ("text", "pattern"),
    [("받고 의원", "고의"), ("본인부담 보상", "부담보"), ("1인실 비급여", "실비"), ("진료비 급여", "비급여")],
)
def test_letters_of_two_words_make_no_phrase(text, pattern):
    assert not list(Utterance(text).find(pattern))


@pytest.mark.parametrize("insured", ["가입금액은 1000,", "1000 가입,", "암진단비 1000,"])
def test_an_insured_amount_without_its_unit_is_in_man_won(insured):
    assert ask(f"주계약 {insured} 3년차에 간암이면 얼마?").amount_won == FULL


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("청약쳘회 기간", "청약철회 기간"),
        ("납입면재가 머예요", "납입면제가 뭐예요"),
        ("납부할 돈, 가입금만", "납부할 돈, 가입금만"),
    ],
)
def test_slips_in_key_words_are_put_right(typed, meant):
    assert respelled(typed) == meant
