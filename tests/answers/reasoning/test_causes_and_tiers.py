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
