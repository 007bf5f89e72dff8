"""Other printings of the same fictional rules, and other ways to word a bill."""

import pytest

from tests.answers.test_indemnity_claims import ASKS, NO, PAYS, ask


@pytest.mark.parametrize(
    ("terms", "question", "won"),
    [
        ("centred", "표준형, 폐렴 입원 급여 100만원 비급여 100만원 얼마?", 1_600_000),
        ("centred", "선택형, 폐렴 입원 급여 100만원 비급여 100만원 얼마?", 1_700_000),
        ("centred", "표준형, 위염으로 병원급 외래 4만원 얼마?", 25_000),
        ("centred", "선택형, 위염 상급종합병원 외래 급여 10만원 비급여 10만원 얼마?", 170_000),
        ("centred", "표준형, 위염 의원 외래 40만원, 약값 20만원 얼마?", 300_000),
        ("centred", "표준형, 외래 15만원/처방 5만원 가입. 위염 의원 외래 40만원, 약값 20만원 얼마?", 200_000),
        ("centred", "디스크로 도수치료 5만원, 체외충격파 5만원 얼마?", 60_000),
        ("centred", "MRI 특약 있는 고객인데 디스크로 500만원 나왔어요. 얼마?", 3_000_000),
        ("centred", "MRI 특약은 없고 도수 특약만 가입. 디스크로 도수치료 10만원 얼마?", 70_000),
        ("torn", "넘어져서 의원 통원 급여 3만원 얼마?", 20_000),
        ("torn", "위염 의원 통원 급여 3만원 얼마?", 20_000),
        ("torn", "디스크로 비급여 주사 400만원 얼마?", 2_500_000),
        ("torn", "디스크로 비급여 MRI 500만원 얼마?", 3_000_000),
    ],
)
def test_tables_are_read_however_they_were_flattened(terms, question, won):
    answer = ask(terms, question)
    assert answer.amount_won == won, answer.lead


@pytest.mark.parametrize(
    ("terms", "question", "verdict"),
    [
        ("centred", "도수 특약만 있는데 디스크로 찍은 비급여 MRI 보상되나요?", NO),
        ("centred", "특약 없이 기본형만인데 도수치료 보상되나요?", NO),
        ("centred", "MRI 특약이 없는데 디스크 도수치료는 보상되나요?", PAYS),
        ("centred", "비만(E66)으로 찍은 비급여 MRI 보상되나요?", NO),
        ("centred", "디스크로 비급여 MRI 30만원, 비급여 MRI 40만원 얼마?", None),  # one deductible or two?
        ("torn", "비만(E66) 입원 급여 보상되나요?", NO),
        ("torn", "우울증(F32) 입원 급여 보상되나요?", PAYS),
        ("torn", "우울증(F32)으로 찍은 비급여 MRI 보상되나요?", NO),
        ("fourth", "간병비를 하루 10만원씩 4일 냈는데 보상되나요?", NO),
    ],
)
def test_riders_and_exclusions_go_to_their_own_benefit(terms, question, verdict):
    answer = ask(terms, question)
    assert answer.verdict is verdict, answer.lead


def test_a_table_taken_from_the_twin_benefit_is_said_to_be():
    assert any("온전히 읽지 못해" in note for note in ask("torn", "위염 의원 통원 급여 3만원 얼마?").notes)


@pytest.mark.parametrize(
    "bill",
    [
        "비급여 100만원(상급병실·특약 항목 없음)",
        "비급여 100만원이고 주사나 MRI, 도수는 포함 안 됐어요.",
        "비급여 100만원(도수/주사/MRI X)",
        "비급여 100만원(병실차액 및 3대비급여 미포함)",
        "주사 빼고 비급여 100만원",
        "비급여 100만원. 1인실은 쓰지 않았고 간병비도 없어요.",
        "비급여 100만원밖에 안 나왔고 올해 청구한 적 없어요.",
        "비급여 150만원인데 비급여 중 50만원이 간병비예요.",
        "비급여 150만원(간병비 50만원)",
        "비급여 100만원(간병비 50만원 별도)",
        "간병비 50만원 포함해서 비급여 150만원",
        "비급여 151만원 중 간병비 50만원, 진단서 발급비 1만원.",
        "급여 30만원, 비급여 100만원인데 비급여만 계산하면",
    ],
)
def test_what_was_absent_or_included_leaves_the_same_bill(bill):
    answer = ask("fourth", f"폐렴 입원 {bill} 얼마?")
    assert answer.amount_won == 700_000, answer.lead


@pytest.mark.parametrize(
    "question",
    [
        "폐렴 입원 비급여 100만원인데 MRI 빼고 얼마?",
        "감기 의원 급여 5만원, 약값 급여 2만원. 약값은 빼고 얼마?",
        "감기 의원 급여 5만원, 약값 급여 2만원. 약값만 얼마?",
        "폐렴 입원 비급여 200만원, 주사 30만원, MRI 50만원 포함. 얼마?",
    ],
)
def test_a_sum_whose_parts_are_unclear_is_withheld(question):
    assert ask("fourth", question).verdict is None


def test_a_fact_is_not_asked_for_when_every_reply_pays_the_same():
    assert ask("fourth", "위염으로 대학병원 외래 급여 5만원 얼마?").amount_won == 30_000
    assert ask("fourth", "치질로 의원 통원 병원비 8천원 얼마?").verdict is NO


def test_every_missing_fact_is_asked_for_at_once():
    answer = ask("centred", "위염 외래 급여 12만원 얼마?")
    assert answer.verdict is ASKS
    assert "선택형, 표준형" in answer.lead
    assert "상급종합병원" in answer.lead


@pytest.mark.parametrize(
    ("question", "won"),
    [
        ("폐렴 입원 급여 500,000 / 비급여 100,000 얼마?", 470_000),
        ("폐렴 입원 총진료비 300만원, 공단부담금 250만원, 본인부담금 50만원. 얼마?", 400_000),
        ("폐렴 입원 급여 300만원 중 공단부담금 250만원. 얼마?", None),
        ("폐렴 입원 급여 50만원에서 자기부담금 20% 빼면 얼마?", 400_000),
        ("폐렴 입원 급여 50만원에서 자기부담금 10% 빼면 얼마?", None),
        ("20만원짜리 도수치료 3회 얼마?", 420_000),
        ("MRI 보험금 280만원을 이미 받았고 이번에 60만원 나왔어요. 얼마?", 200_000),
        ("도수치료 보험금 280만원을 이미 받았고 이번에 MRI 60만원 나왔어요. 얼마?", None),
    ],
)
def test_figures_that_are_not_lines_of_the_bill(question, won):
    answer = ask("fourth", question)
    assert answer.amount_won == won, answer.lead


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("우울증으로 받은 비급여 모래상자 치료 보상되나요?", NO),
        ("폐렴으로 받은 네뷸라이저 급여 본인부담금 보상되나요?", PAYS),
        ("폐렴으로 받은 비급여 네뷸라이저 보상되나요?", None),
    ],
)
def test_an_unknown_treatment_is_passed_over_only_where_the_diagnosis_decides(question, verdict):
    answer = ask("fourth", question)
    assert answer.verdict is verdict, answer.lead


def test_products_are_compared_on_whether_they_pay():
    answer = ask("third+fourth", "대상포진 입원 비급여 주사는 어느 쪽이 보상돼요?")
    assert [finding.verdict for finding in answer.findings] == [NO, PAYS]
