"""Benefits that turn on what caused a death, on an emergency, or on a tier. All text is invented."""

import pytest

from answers.engine import answer
from answers.result import Verdict
from answers.wording import is_withheld, text_of
from knowledge.ontology.seed import seed_ontology
from tests.knowledge.extraction.fictional import GRANT, ON_CANCER, policy

ON_DEATH = "회사는 피보험자가 “암”을 직접적인 원인으로 사망하였을 때 보험가입금액을 암사망보험금으로 지급합니다."
TIERS = f"""회사는 {ON_CANCER} 최초 1회에 한하여 아래의 금액을 암진단비로 지급합니다.
구분 1년 미만 1년 이상
유방암 보험가입금액의 10% 보험가입금액의 20%
유방암 이외의 암 보험가입금액의 50% 보험가입금액의 100%"""


def ask(question, **articles):
    return answer(question, [policy(**articles)], seed_ontology())


@pytest.mark.parametrize(
    ("story", "verdict"),
    [("간암 치료 중에 추락 사고로 돌아가셨어요", Verdict.NOT_PAYABLE), ("간암으로 돌아가셨어요", Verdict.PAYABLE)],
)
def test_a_cancer_patient_may_die_of_something_else(story, verdict):
    found = ask(f"가입 5년차, {story}. 암사망보험금 나오나요?", grant=ON_DEATH)
    assert (is_withheld(found), found.verdict) == (False, verdict), text_of(found)


def test_a_benefit_for_emergency_patients_is_not_for_others():
    grant = "회사는 피보험자가 “응급환자”로 응급실에 내원하였을 때 보험가입금액을 응급실내원비로 지급합니다."
    assert ask("비응급이었는데 응급실내원비 나오나요?", grant=grant).verdict is Verdict.NOT_PAYABLE


def test_a_higher_tier_after_a_lower_one_is_not_refused():
    detail = "암진단비를 지급받은 후 더 큰 금액의 사유가 생기면 받은 금액을 뺀 나머지를 지급합니다."
    found = ask("유방암으로 진단비 받았고 가입 6년차에 폐암 진단. 또 나오나요?", grant=TIERS, detail=detail)
    assert is_withheld(found), text_of(found)


def test_each_tier_is_cut_from_its_own_full_rate():
    said = text_of(ask("암진단비 감액기간과 감액 비율이 어떻게 되나요?", grant=TIERS)).splitlines()[0]
    assert "50% 지급" in said
    assert "10% 지급" not in said


def test_a_question_may_open_with_the_treatment_that_names_its_benefit():
    treated = (
        "회사는 피보험자가 “암”으로 항암방사선치료를 받은 경우 보험가입금액의 30%를 항암방사선치료비로 지급합니다."
    )
    found = ask("항암방사선 1천만원, 가입 3년차에 폐암 진단. 얼마예요?", grant=f"① {GRANT}\n② {treated}")
    assert found.amount_won != 10_000_000, text_of(found)
    assert "항암방사선치료비" in text_of(found)


def test_a_total_is_withheld_while_another_benefit_may_add_to_it():
    grant = """회사는 다음의 사유가 생기면 보험금을 지급합니다.
1. 피보험자가 “암”으로 진단확정되었을 때 : 암진단비(보험가입금액의 100%)
2. 피보험자가 “간암”으로 진단확정되었을 때 : 간암진단비(보험가입금액의 40%)"""
    word = "“간암”이라 함은 분류번호 C22에 해당하는 질병을 말합니다. 다만, 분류번호 C22는 제외합니다."
    assert is_withheld(ask("주계약 1천만원, 가입 3년차 간암. 모두 얼마예요?", grant=grant, word=word))


def test_a_nursing_ward_is_no_carer_where_the_terms_say_so():
    grant = "회사는 피보험자가 질병으로 입원하여 간병인을 사용한 경우 1일당 보험가입금액을 간병인일당으로 지급합니다."
    detail = "간호·간병통합서비스를 이용한 날에는 보험금을 지급하지 않습니다."
    found = ask("폐렴으로 통합병동에 입원했어요. 간병인일당 나오나요?", grant=grant, detail=detail)
    assert (is_withheld(found), found.verdict) == (False, Verdict.NOT_PAYABLE), text_of(found)
    both = ask("폐렴으로 간병인 쓰고 나서 통합병동에 입원했어요. 간병인일당 나오나요?", grant=grant, detail=detail)
    assert is_withheld(both), text_of(both)


@pytest.mark.parametrize("asked", ["이것도 깎이나요? 얼마예요?", "90일 면책 걸려요, 아님 받을 수 있어요? 얼마예요?"])
def test_asking_about_a_cut_or_a_wait_is_no_fact_of_the_claim(asked):
    found = ask(f"암진단비 1천만원, 가입 3년차에 폐암. {asked}")
    assert (is_withheld(found), found.amount_won) == (False, 10_000_000), text_of(found)


def test_a_monthly_premium_is_not_a_claim():
    assert ask("주계약 2천만원이면 월납 얼마예요?").verdict is not Verdict.NEEDS_INPUT
