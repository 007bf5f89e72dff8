"""Indemnity claims, from fictional terms of each generation to the answer. Sums are worked out from the clauses."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from answers.demo.catalogue import demo_policy
from answers.demo.typesetting import write_pdf
from answers.indemnity.claims import answer_indemnity
from answers.result import Answer, Status, Verdict
from answers.wording import status_of, text_of
from knowledge.indemnity.extraction import extract_indemnity
from knowledge.memory_reader import MemoryReader
from knowledge.ontology.seed import seed_ontology
from knowledge.reader import EditionInfo
from knowledge.rules.rulebook import Rulebook
from policies.reading.files import read_file
from policies.structure.build import build_tree
from policies.structure.tree import Tree

TERMS = ["fourth", "first", "second", "third", "fifth", "unfamiliar", "interleaved", "side_by_side", "centred", "torn"]
PAYS, NO, ASKS = Verdict.PAYABLE, Verdict.NOT_PAYABLE, Verdict.NEEDS_INPUT


@cache
def reader(terms):
    with TemporaryDirectory() as folder:
        path = Path(__file__).with_name("indemnity_terms") / f"{terms}.txt"
        if terms == "fourth":
            path = write_pdf(demo_policy("indemnity"), Path(folder) / "fourth.pdf")
        tree = build_tree([read_file(path, name=path.name)])
    edition = EditionInfo(TERMS.index(terms), "가상화재", f"{terms} 실손의료보험")
    return MemoryReader(edition, tree, Rulebook(indemnity=extract_indemnity(tree)))


def ask(terms, *questions):
    return answer_indemnity("\n".join(questions), [reader(each) for each in terms.split("+")], seed_ontology())


@pytest.mark.parametrize(
    ("terms", "question", "won"),
    [
        ("first", "폐렴 입원 의료비 100만원 얼마?", 1_000_000),
        ("first", "폐렴 입원 의료비 4,200만원 나왔는데 얼마?", 30_000_000),
        ("first", "폐렴 입원, 상급병실료 차액 40만원 얼마?", 200_000),
        ("first", "감기 통원 3만원 냈는데 얼마?", 25_000),
        ("fourth", "폐렴 입원 급여 100, 비급여 80 얼마?", 1_360_000),
        ("fourth", "폐렴 입원 비급여 100만원(상급병실 제외) 얼마?", 700_000),
        ("first", "위염 통원 30만원 냈는데 얼마?", 100_000),
        ("first", "건강보험 적용을 못 받고 폐렴 입원 의료비 100만원 얼마?", 400_000),
        ("second", "폐렴 입원 급여 100만원, 비급여 MRI 50만원 얼마?", 1_350_000),
        ("second", "폐암 입원 의료비 3,500만원 나왔어요. 얼마?", 33_000_000),
        ("second", "감기로 의원 진료비 3만원, 약국 1만원. 얼마?", 22_000),
        ("second", "위염으로 종합병원 외래 5만원 얼마?", 35_000),
        ("second", "치핵 입원 급여 50만원, 비급여 80만원 얼마?", 450_000),
        ("third", "표준형이고 폐렴 입원 급여 100만원 비급여 100만원 얼마?", 1_600_000),
        ("third", "선택형이고 폐렴 입원 급여 100만원 비급여 100만원 얼마?", 1_700_000),
        ("third", "폐렴 입원 비급여 100만원 얼마?", 800_000),
        ("third", "폐암 입원 중 비급여 항암제 주사 100만원 얼마?", 800_000),
        ("third", "디스크 입원 비급여 MRI 5만원, 비급여 MRI 50만원 얼마?", 380_000),
        ("fourth", "감기로 의원 급여 3만원 얼마?", 20_000),
        ("fourth", "위염 상급종합병원 외래 급여 3만원, 약국 급여 2만원 얼마?", 30_000),
        ("fourth", "위염 외래 급여 15만원 얼마?", 120_000),
        ("fourth", "위염 통원 비급여 50만원 얼마?", 200_000),
        ("fourth", "감기 의원 급여 2만원씩 3번 통원했어요. 얼마?", 30_000),
        ("fourth", "폐렴 입원 급여 본인부담 1,000만원 나왔어요. 얼마?", 8_000_000),
        ("fourth", "폐렴 입원 급여 본인부담 1,001만원 나왔어요. 얼마?", 8_010_000),
        ("fourth", "폐렴 입원 비급여 1,200만원 얼마?", 8_400_000),
        ("fourth", "뇌경색 입원 급여 800만원, 상한제 환급 300만원 예정. 얼마?", 4_000_000),
        ("fourth", "담석증 5일 입원, 2인실 비급여 병실료 총 150만원 얼마?", 500_000),
        ("fourth", "담석증 3일 입원, 1인실 하루 12만원 얼마?", 180_000),
        ("fourth", "도수치료 5만원, 증식치료 20만원 받았어요. 얼마?", 160_000),
        ("fourth", "한 번 통원해서 비급여 주사 2만원, 비급여 주사 3만원 맞았어요. 얼마?", 20_000),
        ("fourth", "올해 이미 보험금 280만원 받았고 이번에 비급여 MRI 60만원 찍었어요. 얼마?", 200_000),
        ("fourth", "폐렴 입원 비급여 120만원 중 간병비 20만원. 얼마?", 700_000),
        ("fourth", "건강보험 적용 못 받고 의원 통원, 감기 급여 3만원 얼마?", 8_000),
        ("fourth", "질병급여 1천만원 가입. 폐암 입원 급여 1,500만원 얼마?", 10_000_000),
        ("fifth", "감기 의원 급여 10만원, 본인부담률 30% 얼마?", 70_000),
        ("fifth", "산정특례 대상 위암으로 상급종합병원 입원 비급여 2,500만원 나왔어요. 얼마?", 20_000_000),
        ("fifth", "비중증 디스크로 병원급 입원 비급여 800만원 얼마?", 3_000_000),
        ("interleaved", "디스크로 도수치료 200만원 얼마?", 1_200_000),
        ("interleaved", "대상포진으로 비급여 주사 200만원 얼마?", 1_500_000),
        ("second+fourth", "폐렴 입원 급여 100만원 비급여 100만원 합계 얼마?", 1_800_000),
    ],
)
def test_amount(terms, question, won):
    answer = ask(terms, question)
    assert (answer.verdict, answer.amount_won) == (PAYS, won), answer.lead
    assert status_of(answer) in (Status.ANSWERED, Status.CAUTION)


@pytest.mark.parametrize(
    "question",
    [
        "폐렴 입원 급여 100만원, 비급여 200만원 얼마?",
        "폐렴입원 급여100만 비급여200만 실비얼마",
        "폐렴 입원 2,000,000원(비급여), 1,000,000원(급여) 얼마?",
        "폐렴으로 입원했고 100만원이 급여, 200만원은 비급여예요. 얼마 나와요?",
        "폐렴 입원 총 300만원 중 급여 100만원, 나머지는 비급여. 얼마?",
        "급여 5천만원, 비급여 5천만원 가입. j18 입원 진료비 급여 100만원과 비급여 200만원(MRI·주사 없음) 얼마?",
    ],
)
def test_wording_does_not_change_the_amount(question):
    assert ask("fourth", question).amount_won == 2_200_000


@pytest.mark.parametrize(
    ("terms", "question", "verdict", "quoted"),
    [
        ("first", "치핵 K64 입원 수술 실비 되나요?", NO, "항문"),
        ("third", "대상포진으로 입원해 비급여 주사 맞았는데 보상되나요?", NO, "주사료"),
        ("third", "가입 1년 6개월 지나 N97로 입원했는데 보상되나요?", NO, "2년 이내"),
        ("third", "2022.3.1 가입, 2024.3.5 N97로 입원했는데 보상되나요?", PAYS, "2년 이내"),
        ("fourth", "우울증 통원 급여 본인부담금 보상되나요?", PAYS, "F30~F39"),
        ("fourth", "우울증 통원 비급여 보상되나요?", NO, "F04~F99"),
        ("fourth", "조현병 입원 급여 본인부담금 보상되나요?", NO, "F04~F99"),
        ("fourth", "치질 수술 비급여 보상되나요?", NO, "항문"),
        ("fourth", "라식 수술 실비 되나요?", NO, "시력교정술"),
        ("fourth", "건강검진 비용 청구 되나요?", NO, "건강검진"),
        ("fourth", "건강검진에서 이상 소견이 나와 추가 검사했는데 청구 되나요?", PAYS, "이상 소견"),
        ("fourth", "일본 현지 병원에서 골절 치료받았는데 보상되나요?", NO, "외국"),
        ("fourth", "감기 의원 급여 9천원 얼마?", NO, "1만원"),
        ("fourth", "올해 도수치료 51번째인데 보상되나요?", NO, "50회"),
        ("fourth", "비급여 특약 미가입인데 비급여 MRI 50만원 보상되나요?", NO, "비급여"),
        ("fourth", "본인부담상한제로 환급받을 돈도 보상되나요?", NO, "환급"),
        ("fifth", "비중증 디스크로 입원해 도수치료 받았는데 보상되나요?", NO, "도수치료"),
    ],
)
def test_verdict_cites_the_deciding_clause_first(terms, question, verdict, quoted):
    answer = ask(terms, question)
    assert answer.verdict is verdict, answer.lead
    assert quoted in answer.citations[0].quote


def test_partly_excluded_treatment_says_which_part():
    answer = ask("fourth", "치질 수술 실비 되나요?")
    assert answer.verdict is PAYS
    assert answer.lead.startswith("일부 보상됩니다")
    assert "비급여 의료비는 보상되지 않습니다" in answer.lead


@pytest.mark.parametrize(
    ("terms", "question", "amounts"),
    [
        ("fourth", "위염 통원 급여 4만원 얼마?", [30_000, 30_000, 20_000, 20_000]),
        ("fourth", "폐렴 입원 병원비 100만원 얼마?", [800_000, 700_000]),
        ("fourth", "폐렴 급여 50만원 얼마?", [400_000, 200_000]),
        ("third", "폐렴 입원 급여 100만원 얼마?", [900_000, 800_000]),
        ("fifth", "폐암 종합병원 입원 비급여 100만원 얼마?", [500_000, 700_000]),
        ("fifth", "감기 의원 급여 10만원 얼마?", [70_000, 60_000, 50_000, 40_000]),
    ],
)
def test_missing_fact_is_asked_and_each_choice_answers(terms, question, amounts):
    answer = ask(terms, question)
    assert (answer.verdict, answer.amount_won) == (ASKS, None)
    assert answer.citations
    assert [ask(terms, question, choice.reply).amount_won for choice in answer.choices] == amounts


@pytest.mark.parametrize(
    ("terms", "question", "asked"),
    [
        ("second", "위염 의원 외래 20만원 얼마?", "통원 1회 한도"),
        ("fourth", "폐렴 입원 병실료 차액 90만원 얼마?", "며칠"),
        ("fourth", "불면증 통원 비급여 보상되나요?", "코드"),
        ("fourth", "뭉게구름증후군으로 입원 급여 100만원 얼마?", "뭉게구름증후군"),
        ("fourth", "실손 두 개인데 폐렴 입원 급여 100만원 얼마?", "다른 계약"),
        ("fourth", "폐렴으로 입원했는데 실비 얼마 나와요?", "금액을 알려"),
        ("third", "N97로 입원했는데 보상되나요?", "가입일"),
    ],
)
def test_asks_for(terms, question, asked):
    answer = ask(terms, question)
    assert answer.verdict is ASKS
    assert asked in answer.lead


@pytest.mark.parametrize(
    ("terms", "question"),
    [
        ("fourth", "폐렴 입원 급여 100만원, 비급여 8000 얼마?"),
        ("fourth", "폐렴 입원 급여 100만원인데 의사 처방 없이 했어요. 얼마?"),
        ("fourth", "폐렴 입원 비급여 온열캡슐 100만원 얼마?"),
        ("fourth", "교통사고로 입원 급여 100만원 얼마?"),
        ("fourth", "폐렴 입원 비급여 900만원인데 비급여도 200만원 상한 되나요?"),
        ("fourth", "디스크 입원해서 도수치료 받고 비급여 200만원 얼마?"),
        ("fourth", "감기 의원 통원 급여 3만원, 급여 4만원 얼마?"),
        ("fourth", "무릎과 어깨 비급여 MRI를 30만원씩 냈어요. 얼마?"),
        ("fourth", "2025.5.1 가입, 2025.3.1 입원한 폐렴 급여 100만원 얼마?"),
        ("fourth", "보청기 실비 되나요?"),
        ("fourth", "폐렴 입원 " + ", ".join(["검사비 급여 1만원"] * 21) + " 얼마?"),
        ("first", "넘어져서 입원 급여 100만원 얼마?"),
        ("first+fourth", "폐렴 입원 급여 100만원 합계 얼마?"),
        ("unfamiliar", "폐렴 입원 급여 100만원 얼마?"),
    ],
)
def test_what_is_not_understood_blocks_the_verdict(terms, question):
    answer = ask(terms, question)
    assert (status_of(answer), answer.verdict, answer.amount_won) == (Status.IN_REVIEW, None, None), answer.lead


@pytest.mark.parametrize(
    "question",
    [
        "자기부담금이 무슨 뜻이에요?",
        "청약철회는 언제까지 되나요?",
        "MRI 한도는 언제부터 다시 세나요?",
        "위암 진단비 나오나요?",
    ],
)
def test_leaves_other_questions_alone(question):
    assert ask("fourth", question) is None


def test_follow_up_replaces_the_amount():
    assert ask("fourth", "폐렴 입원 급여 50만원 얼마?", "그럼 100만원이면?").amount_won == 800_000


def test_contracts_share_the_bill_and_each_cites_its_own_clause():
    answer = ask("second+fourth", "폐렴 입원 급여 170만원 합계 얼마?")
    assert [finding.amount_won for finding in answer.findings] == [810_000, 720_000]
    assert answer.amount_won == 1_530_000
    assert {citation.edition for citation in answer.citations if "다수보험" in citation.article} == {0, 2}


def test_comparing_contracts_does_not_share():
    answer = ask("second+fourth", "폐렴 입원 급여 100만원이면 어디가 더 나와요?")
    assert [finding.amount_won for finding in answer.findings] == [900_000, 800_000]
    assert answer.amount_won is None


def test_fixed_sums_are_added_or_said_to_be_left_out():
    readers = [MemoryReader(EditionInfo(9, "구름생명", "솜털 암보험"), Tree(()), Rulebook()), reader("fourth")]
    question = "구름생명 솜털 암보험 가입금액 1,000만원, 위암 입원, 급여 본인부담금 200만원. 합계 얼마?"
    asked = []

    def fixed_sums(text, others):
        asked.append((text, others))
        return Answer("지급됩니다.", 0.95, PAYS, 10_000_000)

    assert answer_indemnity(question, readers, seed_ontology(), fixed_sums).amount_won == 11_600_000
    assert asked == [("구름생명 솜털 암보험 가입금액 1,000만원, 위암 입원, 합계 얼마?", readers[:1])]
    partial = answer_indemnity(question, readers, seed_ontology(), lambda *_: None)
    assert partial.amount_won is None
    assert "솜털 암보험의 정액 보장은 계산하지 못했" in partial.lead


def test_each_step_of_the_working_has_a_cited_clause():
    answer = ask("fourth", "폐렴 입원 급여 1,500만원 나왔어요. 얼마?")
    assert "1,500만원 − 300만원 = 1,200만원" in text_of(answer)
    assert "1,200만원 + 100만원 = 1,300만원" in text_of(answer)
    quoted = "\n".join(citation.quote for citation in answer.citations)
    for step in answer.findings[0].steps:
        assert reader("fourth").passage(step.clause).clause.text in quoted


@pytest.mark.parametrize(
    ("terms", "question", "won"),
    [
        ("side_by_side", "질병입원 2천만원 한도, 폐렴으로 기준병실 입원, 본인부담+비급여 90만원. 얼마?", 900_000),
        ("side_by_side", "700만원 한도 특약, 폐렴 입원비 100만원, 2인실 차액 20만원. 얼마?", 760_000),
        ("side_by_side", "700만원 한도 특약, 위암 입원비 1,200만원. 얼마?", 7_000_000),
        ("side_by_side", "위염 통원 진료비랑 약값 합쳐 44,000원. 얼마?", 30_000),
        ("side_by_side", "위염 통원 20만원 냈어요. 얼마?", 70_000),
        ("side_by_side", "건강보험 못 받고 위염 통원 44,000원. 얼마?", 12_000),
        ("side_by_side", "넘어져서 통원, 병원비 35만원. 얼마?", 350_000),
        ("second", "감기로 의원 진료비 3만원 약값 1만원 얼마?", 22_000),
        ("fourth", "담석증 입원 병원비 200만원, 그중 비급여 100만원. 얼마?", 1_500_000),
        ("fourth", "장염으로 1박 입원, 급여 50만원 얼마?", 400_000),
        ("fourth", "장염 1박2일 급여 50만원 얼마?", 400_000),
        ("fourth", "목이랑 허리 비급여 MRI를 각각 20만원씩 찍었어요. 얼마?", 280_000),
    ],
)
def test_older_riders_and_loosely_worded_bills(terms, question, won):
    answer = ask(terms, question)
    assert answer.amount_won == won, answer.lead


def test_riders_that_differ_in_their_limit_are_asked_for_only_when_it_matters():
    question = "폐렴 입원비 100만원 얼마?"
    choices = ask("side_by_side", question).choices

    assert [ask("side_by_side", question, choice.reply).amount_won for choice in choices] == [1_000_000, 700_000]
    assert ask("side_by_side", "폐렴 입원 보상되나요?").verdict is PAYS


@pytest.mark.parametrize(
    ("terms", "question", "verdict"),
    [
        ("side_by_side", "허리디스크(M51) 입원 보상해 주나요?", NO),
        ("side_by_side", "우울증 입원 보상되나요?", NO),
        ("side_by_side", "치매(F03) 입원 보상되나요?", PAYS),
        ("side_by_side", "위염으로 한의원 통원 보상되나요?", NO),
        ("side_by_side", "Q21 입원 보상되나요?", None),  # excluded in words alone
        ("side_by_side", "2천만원 한도, 폐렴 입원 1인실 차액 50만원 얼마?", ASKS),
        ("side_by_side", "2천만원 한도, 위암으로 320일 입원, 입원비 900만원 얼마?", None),
        ("side_by_side", "5천만원 한도, 폐렴 입원비 100만원 얼마?", None),
        ("side_by_side", "넘어져서 입원, 병원비 400만원. 얼마?", ASKS),
        ("fourth", "폐렴 입원 급여 100만원이고 비급여는 그 두 배예요. 얼마?", None),
        ("second", "감기로 의원 진료비랑 약값 합쳐 4만원 얼마?", ASKS),
        ("fourth", "폐렴 입원 본인부담금과 비급여 100만원 얼마?", ASKS),
    ],
)
def test_verdicts_under_older_terms_and_on_single_sums(terms, question, verdict):
    answer = ask(terms, question)
    assert answer.verdict is verdict, answer.lead


@pytest.mark.parametrize(("share", "won"), [("(85)%", 850_000), ("( )%", None)])
def test_model_terms_give_an_amount_only_where_their_blanks_are_filled(tmp_path, share, won):
    path = tmp_path / "model.txt"
    path.write_text(
        "가상 실손의료비 특별약관\n제1조(보상내용)\n회사는 피보험자가 질병으로 입원하여 치료를 받은 때에 "
        f"의료비 중 본인부담금의 {share}를 ( )만원 한도로 보상합니다.\n"
        "제2조(보상하지 않는 사항)\n회사는 다음의 의료비를 보상하지 않습니다.\n1. 비만(E66)\n",
        "utf-8",
    )
    tree = build_tree([read_file(path)])
    model = MemoryReader(EditionInfo(1, "", "가상 실손"), tree, Rulebook(indemnity=extract_indemnity(tree)))

    assert answer_indemnity("폐렴 입원 급여 100만원 얼마?", [model], seed_ontology()).amount_won == won


@pytest.mark.parametrize(
    ("terms", "question", "words"),
    [
        ("fourth", "급여 입원은 몇 % 보상해요?", ["20%", "80% 보상"]),
        ("fourth", "종합병원 급여 통원 공제금액은?", ["2만원"]),
        ("fourth", "도수치료 연간 한도가 금액이랑 횟수로 어떻게 돼요?", ["350만원", "50회"]),
        ("centred", "표준형 약값은 얼마 공제하나요?", ["약국", "8,000원"]),
        ("centred", "표준형이랑 선택형 입원 자기부담 차이는?", ["80% 보상", "급여 90%"]),
        ("fourth", "자기부담 상한 200만원이 비급여 입원에도 있나요?", ["적용되지 않습니다"]),
        ("torn", "도수치료 10회 넘으면 뭐가 필요해요?", ["최초 10회", "호전"]),
        ("second+fourth", "입원 자기부담률 두 상품 비교", ["10%", "20%", "30%"]),
    ],
)
def test_deductibles_and_limits_are_told_from_the_rules(terms, question, words):
    answer = ask(terms, question)
    assert (status_of(answer), answer.verdict) == (Status.ANSWERED, None)
    assert all(each in answer.lead for each in words), answer.lead


@pytest.mark.parametrize(
    ("terms", "question"), [("unfamiliar", "입원 자기부담률은 몇 %예요?"), ("fourth", "한도를 다 쓰면 언제 복원돼요?")]
)
def test_other_questions_about_limits_are_left_to_search(terms, question):
    assert ask(terms, question) is None


def test_another_generation_is_not_answered_from_this_one():
    own = reader("fourth")
    dated = MemoryReader(
        EditionInfo(1, "가상화재", "가상 실손의료보험", "2023-01"), own._tree, Rulebook(indemnity=own.indemnity())
    )

    def verdict_and_status(generation):
        found = answer_indemnity(f"{generation}세대 실손 통원 공제금액은?", [dated], seed_ontology())
        return found.verdict, status_of(found)

    assert verdict_and_status(4) == (None, Status.ANSWERED)
    assert verdict_and_status(2) == (Verdict.NOT_IN_DOCUMENT, Status.REFUSED)
