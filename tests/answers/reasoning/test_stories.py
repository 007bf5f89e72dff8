"""Everything that a planner's story says is weighed: it changes the answer, withholds it, or provably cannot."""

from decimal import Decimal
from pathlib import Path

import pytest

from answers.engine import answer
from answers.reasoning.claim import Claim
from answers.reasoning.notes import merged_notes
from answers.reasoning.outcome import MUCH_DOUBT, Outcome
from answers.reasoning.unused import weigh_unused
from answers.result import Verdict
from answers.understanding.diagnosis import Diagnosis
from answers.understanding.facts import Facts
from answers.wording import is_withheld, text_of
from knowledge.ontology.seed import seed_ontology
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage, Event
from tests.fictional.readers import general, life, reader_of

STORIES = (Path(__file__).parents[2] / "fictional" / "stories.txt").read_text("utf-8")
PAYS, REFUSES = Verdict.PAYABLE, Verdict.NOT_PAYABLE
DEATH = "상해사망보험금 1천만원 얼마예요?"
DISABILITY = "상해후유장해 1천만원, 사고로 {}. 얼마예요?"
STOMACH = "위암진단비 1천만원, {}. 얼마예요?"


def ask(question, reader=None):
    return answer(question, [reader or reader_of(STORIES)], seed_ontology())


@pytest.mark.parametrize(
    ("question", "won"),
    [
        (f"운전 중 사고로 사망. 음주 무면허 뺑소니 아니에요. {DEATH}", 10_000_000),
        (f"사고로 사망했고 음주, 도주 모두 해당 없음. {DEATH}", 10_000_000),
        (f"음주운전 차량에 치여 사망. {DEATH}", 10_000_000),
        (f"교통사고는 아니고 비탈에서 굴러 사망. {DEATH}", 10_000_000),
        (f"자살 시도한 적은 없고 추락해 사망. {DEATH}", 10_000_000),
        ("상해수술비 40만원. 다쳐서 근막봉합술 포함해 창상봉합술 받았어요. 얼마?", 400_000),
        ("상해수술비 40만원. 넘어져 성형외과에서 수술했어요. 얼마?", 400_000),
        (DISABILITY.format("허리 장해 15%, 무릎 장해 5%"), 2_000_000),
        (DISABILITY.format("왼쪽 손목 5%, 오른쪽 어깨 10% 장해"), 1_500_000),
        (DISABILITY.format("허리 15%, 무릎 5%, 합산 장해율 20%"), 2_000_000),
        (DISABILITY.format("장해율 30%, 한시장해 7년"), 600_000),
        ("상해입원일당 2만원, 2층에서 떨어져 전치 8주, 11일 입원. 얼마?", 220_000),
        ("상해입원일당 2만원, 넘어져 7/29부터 8/3까지 입원. 얼마?", 120_000),
        ("상해수술비 40만원. 다쳤는데 수술은 아직 안 했어요. 하면 얼마?", 400_000),
        ("상해입원일당 2만원, 넘어져 2024.2.27 입원해서 2024.3.2 퇴원. 얼마?", 100_000),
        ("상해입원일당 2만원, 넘어져 12일 입원, 그중 간병인 4일. 얼마?", 240_000),
        ("간병인사용상해입원일당 5만원, 넘어져 12일 입원, 그중 간병인 4일. 얼마?", 200_000),
        ("질병입원일당 20일한도짜리 1만원, 폐렴으로 33일 입원. 얼마?", 200_000),
        ("입원일당 2만원 있고 넘어져 3일 입원. 얼마?", 60_000),
        ("골절진단비 20만원, 넘어져서 팔꿈치랑 갈비뼈가 부러졌어요. 얼마?", 200_000),
        (STOMACH.format("태아 때 가입, 가입 10개월째 위암"), 10_000_000),
        (STOMACH.format("가입 10개월째 혹 발견되고 가입 14개월째 위암 확진"), 10_000_000),
        (STOMACH.format("폐 부담보 3년, 가입 2년차에 위암"), 10_000_000),
        (STOMACH.format("위 부담보 2년, 가입 4년차에 위암"), 10_000_000),
        (STOMACH.format("가입 3년차 위암, 흡연 20년, CEA 수치 9"), 10_000_000),
        ("종수술비 1천만원, 치질 수술 했어요. 얼마?", 200_000),
        ("종수술비 1천만원, 맹장염 수술 했어요. 얼마?", 600_000),
    ],
)
def test_pays(question, won):
    found = ask(question)
    assert (is_withheld(found), found.verdict, found.amount_won) == (False, PAYS, won), text_of(found)


@pytest.mark.parametrize(
    ("question", "says"),
    [
        (f"도주는 안 했고 음주운전 사고로 사망. {DEATH}", "음주"),
        ("상해수술비 나와요? 다쳐서 근막봉합 없이 창상봉합술만 했어요", "봉합"),
        ("상해입원일당 나와요? 넘어져서 입원은 안 하고 통원만 세 번 했어요", "입원하지 않았"),
        (DISABILITY.format("장해율 2%"), "3"),
        (DISABILITY.format("장해율 30%, 한시장해 2년"), "5년 이상"),
        (STOMACH.format("위 부담보 4년 걸고 가입 2년차에 위암"), "부담보"),
        (STOMACH.format("폐암으로 항암 6개월 했어요"), "C16"),
    ],
)
def test_refuses(question, says):
    found = ask(question)
    assert (is_withheld(found), found.verdict) == (False, REFUSES), text_of(found)
    assert says in text_of(found)


@pytest.mark.parametrize(
    "question",
    [
        f"사고로 사망. 음주운전, 도주는 안 했어요. {DEATH}",
        f"자살인지 모르는 추락 사망. {DEATH}",
        "상해수술비 나와요? 다쳐서 인대 수술 받고 상처도 꿰맸어요",
        DISABILITY.format("왼쪽 무릎 10%, 왼쪽 발목 5% 장해"),
        DISABILITY.format("무릎 운동범위 50% 제한"),
        DISABILITY.format("장해율 30% 한시장해"),
        "상해입원일당 2만원, 넘어져 2024.3.1 입원해서 2024.3.5 퇴원, 9일 입원. 얼마?",
        "라식 수술도 종수술비 나와요?",
        "넘어져서 인대가 늘어났는데 골절진단비 나와요?",
        STOMACH.format("가입 10개월째 위암 진단, 가입 14개월째 위암 판정"),
        STOMACH.format("위 전기간 부담보, 가입 7년차에 위암"),
    ],
)
def test_withholds(question):
    found = ask(question)
    assert is_withheld(found), text_of(found)


def test_each_product_keeps_its_own_time_since_the_contract():
    question = "별빛 건강보험 주계약 1천 가입 6개월차, 달빛 암보험 주계약 1천 가입 5년차. 위암이면 합계 얼마?"
    alone = [
        ask("주계약 1천 가입 6개월차 위암이면 얼마?", general()).amount_won,
        ask("주계약 1천 가입 5년차 위암이면 얼마?", life()).amount_won,
    ]
    assert answer(question, [general(), life()], seed_ontology()).amount_won == sum(alone)


def test_a_class_that_turns_on_the_manner_is_asked_for():
    assert ask("종수술비 1천만원, 내시경으로 담낭절제 수술. 얼마?").verdict is Verdict.NEEDS_INPUT


@pytest.mark.parametrize(
    ("trigger", "numbers", "withheld"),
    [
        ("보육기를쓰면사용1일당지급", {}, True),
        ("5일이상입원하면지급", {Fact.STAY_DAYS: Decimal(3)}, True),
        ("부상등급7급이상이면지급", {Fact.GRADE: Decimal(9)}, True),
        ("진단되면지급", {Fact.STAY_DAYS: Decimal(3)}, False),
    ],
)
def test_a_fact_that_the_terms_speak_of_and_no_rule_used_withholds(trigger, numbers, withheld):
    outcome = Outcome(Coverage("c", "s", "가상급여금", Event.DIAGNOSIS, ("a",), trigger))
    weigh_unused(Claim(Diagnosis(), Facts(numbers=numbers), (), 10_000, ""), outcome, wants_amount=True)
    assert any(each.ceiling == MUCH_DOUBT for each in outcome.doubts) == withheld


def test_no_line_is_said_twice():
    lines = [each for each in text_of(ask("위암 걸렸고 가입 3년차. 주계약 얼마?", general())).splitlines() if each]
    assert len(lines) == len(set(lines))


def test_notes_that_differ_in_a_word_or_a_clause_are_one():
    notes = ["'썰매'이(가) 나옵니다. 조항: 제3조", "'빙벽'이(가) 나옵니다. 조항: 제4조", "다른 말"]
    assert merged_notes(notes) == ("'썰매, 빙벽'이 나옵니다. 조항: 제3조, 제4조", "다른 말")
