from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from answers.citing import cite
from answers.engine import answer
from answers.result import Status, Verdict
from answers.understanding.editions import choose_editions, governing
from answers.understanding.intent import Intent, intent_of
from answers.understanding.utterance import Utterance
from answers.wording import DISCLAIMER, as_shown, status_of, text_of
from knowledge.memory_reader import MemoryReader
from knowledge.ontology.seed import seed_ontology
from knowledge.rules.rulebook import Rulebook
from policies.figures.money import write_won
from policies.figures.periods import write_date
from policies.structure.tree import Tree
from tests.fictional.readers import (
    GENERAL,
    GENERAL_TEXT,
    LIFE,
    LIFE_TEXT,
    RIDERS_TEXT,
    general,
    life,
    reader_of,
    riders,
)

CASES = yaml.safe_load(Path(__file__).with_name("cases.yaml").read_text("utf-8"))
WORDINGS = [
    "주계약 {won}, {contract} 가입, {diagnosed} {disease} 확진. 얼마?",
    "{diagnosed}에 {disease} 진단받았어요. 계약일은 {contract}이고 기본계약 가입금액 {won}인데 보험금 얼마 나오나요",
    "암진단비 {won} / 계약 {contract} / {disease} 진단확정 {diagnosed} → 지급액?",
]
DATE_FORMS = [write_date, date.isoformat, lambda day: f"{day:%y}.{day.month}.{day.day}"]
MONEY_FORMS = [write_won, lambda won: f"{won:,}원", lambda won: f"{won // 10**4}만"]


def ask(text, *readers, earlier=()):
    return answer(text, readers or [general()], seed_ontology(), earlier=earlier)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["ask"])
def test_case(case):
    readers = {"general": [general()], "life": [life()], "both": [general(), life()], "riders": [riders()]}[
        case["policy"]
    ]
    found = as_shown(ask(case["ask"], *readers))
    text = text_of(found)
    assert (status_of(found) in (Status.IN_REVIEW, Status.REFUSED)) == case.get("withheld", False), text
    assert text.endswith(DISCLAIMER)
    if case.get("withheld"):
        assert found.verdict not in (Verdict.PAYABLE, Verdict.NOT_PAYABLE)
        assert found.amount_won is None
    else:
        assert (found.verdict, found.amount_won) == (case.get("verdict"), case.get("won")), text
        assert case.get("says", "") in text
        assert any(case.get("cites", "") in citation.quote for citation in found.citations)


@settings(max_examples=60, deadline=None)
@given(
    contract=st.dates(date(2020, 1, 1), date(2029, 12, 31)),
    days=st.one_of(st.integers(1, 800), st.sampled_from([89, 90, 364, 365, 366])),
    man=st.integers(1, 30_000),
    disease=st.sampled_from(["위암", "C16", "c16.9", "위암(C16)"]),
    wording=st.sampled_from(WORDINGS),
    write_day=st.sampled_from(DATE_FORMS),
    write_sum=st.sampled_from(MONEY_FORMS),
)
def test_the_amount_follows_the_calendar_however_the_question_is_written(
    contract, days, man, disease, wording, write_day, write_sum
):
    diagnosed = contract + timedelta(days)
    anniversary = (contract.year + 1, contract.month, min(contract.day, 28) if contract.month == 2 else contract.day)
    a_year_on = (diagnosed.year, diagnosed.month, diagnosed.day) >= anniversary
    expected = None if days < 90 else man * (10_000 if a_year_on else 4_000)
    found = ask(
        wording.format(
            won=write_sum(man * 10_000), contract=write_day(contract), diagnosed=write_day(diagnosed), disease=disease
        )
    )
    assert (found.verdict, found.amount_won) == (Verdict.PAYABLE if expected else Verdict.NOT_PAYABLE, expected)
    assert status_of(found) in (Status.ANSWERED, Status.CAUTION)


@pytest.mark.parametrize(
    ("follow_up", "won"),
    [
        ("그럼 1년 뒤면?", 30_000_000),
        ("5천이면?", 20_000_000),
        ("26.6.1 진단이면?", 30_000_000),
        ("갑상선암이면?", None),
    ],
)
def test_a_follow_up_changes_only_what_it_says(follow_up, won):
    assert ask(follow_up, earlier=["주계약 3천, 25.4.10 가입, 8개월째 위암이면 얼마?"]).amount_won == won


def test_a_button_settles_the_question_that_offered_it():
    question = "가입금액 2천, 가입 1년 반 뒤 뇌경색이면 얼마?"
    offered = ask(question)
    assert offered.verdict is Verdict.NEEDS_INPUT
    assert [ask(choice.reply, earlier=[question]).amount_won for choice in offered.choices] == [12_000_000, 20_000_000]


def test_a_rider_whose_exclusions_cannot_be_found_gives_no_verdict_on_a_risky_cause():
    orphans = reader_of(GENERAL_TEXT.replace("보통약관을 따릅니다", "따로 알립니다"))
    assert status_of(ask("폭동 중에 사고로 사망하면 상해사망보험금 나오나요", orphans)) is Status.IN_REVIEW


def test_a_code_missing_from_a_table_read_by_ocr_proves_nothing():
    reader = general()
    scanned = Rulebook(
        tuple(replace(each, ocr=True) for each in reader.coverages([each.id for each in reader.sections()]))
    )
    tree = Tree(tuple(replace(each, clauses=tuple(reader.articles(each.id))) for each in reader.sections()))
    reader = MemoryReader(GENERAL, tree, scanned)
    assert status_of(ask("I64도 뇌혈관질환진단비 되나요", reader)) is Status.IN_REVIEW
    assert status_of(ask("I63도 뇌혈관질환진단비 되나요", reader)) is Status.CAUTION


def test_a_company_that_no_other_policy_has_belongs_to_the_one_without_an_insurer():
    nameless = reader_of(LIFE_TEXT, replace(LIFE, insurer="", product="암보험"))
    question = "가람화재 주계약 2천(24.1.8 가입), 누리생명 3천(20.5.6 가입). 24.9.2 위암이면 합계 얼마?"
    assert ask(question, general(), nameless).amount_won == 38_000_000


@pytest.mark.parametrize(("admitted", "won"), [("25.12.1", 105_000), ("26.1.2", None), ("26.1.6", 210_000)])
def test_a_stay_that_runs_across_a_reduction_step_is_not_priced(admitted, won):
    halved = "30일을 한도로 합니다.\n제1조의2(보험금 지급에 관한 세부규정)\n계약일부터 1년 미만이면 50%를 지급합니다."
    reader = reader_of(GENERAL_TEXT.replace("30일을 한도로 합니다.", halved))
    found = ask(f"질병입원일당 3만원, 25.1.6 가입, {admitted} 폐렴으로 10일 입원. 얼마?", reader)
    assert as_shown(found).amount_won == won


def test_a_follow_up_stays_across_the_catalogue():
    found = ask("그럼 50% 이상은?", general(), life(), earlier=["위암을 200% 이상 주는 상품은?"])
    assert "2건 중 2건" in found.lead


def test_an_answer_without_a_clause_is_refused():
    assert status_of(replace(ask("위암 보장돼요?"), citations=())) is Status.REFUSED


@settings(max_examples=80, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [
                "위암",
                "특약",
                "3천",
                "25.4.10",
                "8개월째",
                "(",
                ")",
                " ",
                "진단비",
                "얼마",
                "0",
                ".",
                "주계약",
                "Ⅱ",
                "전이",
                "\n",
                "%",
                "가람",
            ]
        ),
        max_size=10,
    )
)
def test_a_jumble_of_words_never_gives_a_verdict_without_a_clause(words):
    found = as_shown(ask("".join(words), general(), life()))
    assert found.citations or found.verdict not in (Verdict.PAYABLE, Verdict.NOT_PAYABLE)


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("가람화재 위암 되나요", [GENERAL]),
        ("달빛암보험 위암 되나요", [LIFE]),
        ("가람이랑 누리 비교", [GENERAL, LIFE]),
        ("위암 되나요", []),
    ],
)
def test_products_are_found_by_name(text, chosen):
    assert choose_editions(text, [GENERAL, LIFE]) == chosen


@pytest.mark.parametrize(
    ("text", "edition"),
    [("2011년 가입, 위암", "2010-01"), ("25.3.2 가입, 위암", "2024-06"), ("위암 되나요", "2024-06")],
)
def test_the_edition_on_sale_at_the_contract_date_governs(text, edition):
    editions, note = governing(text, [replace(LIFE, id=3, edition="2024-06"), LIFE])
    assert [each.edition for each in editions] == [edition]
    assert edition in note


@pytest.mark.parametrize(
    "text",
    [
        "뇌경색은 MRI만으로 인정되나요",
        "위암 진단 뒤 보험금을 청구할 수 있는 기한은?",
        "암 확정일은 검사한 날인가요",
        "등급은 누가 정하나요",
        "고혈압이 있어도 가입 받아주나요",
    ],
)
def test_a_question_about_the_terms_is_not_taken_for_a_claim(text):
    assert intent_of(Utterance(text)) is Intent.LOOKUP


def test_a_hospital_that_only_the_rider_title_leaves_out_is_not_paid():
    terms = reader_of(GENERAL_TEXT.replace("질병입원일당 특별약관", "질병입원일당(요양병원 제외) 특별약관"))
    question = "질병입원일당 3만원, 가입 2년 뒤 폐렴으로 {}에 10일 입원하면 얼마?"

    assert ask(question.format("종합병원"), terms).amount_won == 210_000
    assert ask(question.format("요양병원"), terms).verdict is Verdict.NOT_PAYABLE


@pytest.mark.parametrize("cause", ["사고로", "등산 중 탈진하는 사고로", "사고(X53)로"])
def test_a_cause_that_accident_tables_leave_out_withholds_the_verdict(cause):
    result = ask(f"상해사망 1억, {cause} 사망했어요. 보험금 나오나요?")

    assert (status_of(result) is Status.IN_REVIEW) == (cause != "사고로")


def test_asking_how_large_the_benefit_is_after_a_diagnosis_wants_an_amount():
    assert intent_of(Utterance("폐암 확진입니다. 보험금이 얼마나 돼요?")) is Intent.AMOUNT


def test_a_row_whose_code_is_printed_apart_is_quoted_under_its_schedule():
    names, codes = ["머리 속 출혈", "뇌경색", "그 밖의 뇌혈관 질환"], ["I61", "I63", "I67"]
    table = "\n".join(["【별표9】 따로 찍힌 분류표", "대상 질병 분류번호", *(f"· {name}" for name in names), *codes])
    terms = reader_of(f"{GENERAL_TEXT}\n{table}\n")
    row = next(
        clause
        for section in terms.sections()
        for top in terms.articles(section.id)
        for clause in top.walk()
        if clause.text == "· 뇌경색\nI63"
    )

    quote = cite(terms, row.id).quote

    assert "따로 찍힌 분류표" in quote
    assert quote.endswith(row.text)


@pytest.mark.parametrize(("told", "doubted"), [("위암으로 우회수술", False), ("위암 환자가 우회수술", True)])
def test_an_operation_is_doubted_unless_the_disease_is_given_as_its_reason(told, doubted):
    result = ask(f"가입 3년차 {told} 받았어요. 암수술비 나와요?")

    assert any("치료를 위한 것인지" in note for note in result.notes) == doubted


def _rider_file():
    start, end = RIDERS_TEXT.index("상해수술비 특별약관"), RIDERS_TEXT.index("치아보존치료비 특별약관")
    return reader_of(RIDERS_TEXT[start:end], replace(GENERAL, id=3, product="상해수술비 특별약관", product_key="수술"))


def test_a_file_with_one_rider_needs_no_name_for_it():
    assert ask("50만원 가입했고 다쳐서 수술했어요. 얼마?", _rider_file()).amount_won == 500_000


def test_an_amount_after_a_riders_name_is_not_also_the_other_files():
    found = ask("상해수술비 특약 50만원, 다쳐서 수술했어요. 얼마?", life(), _rider_file())
    assert [each.amount_won for each in found.findings] == [500_000]


def test_a_date_before_a_products_name_is_that_products():
    text = "2020.5.6에 든 누리생명 3천, 2024.8.1에 가람화재 주계약 2천 가입. 2024.9.2 위암이면 합계 얼마?"
    assert ask(text, general(), life()).amount_won == 30_000_000


def test_text_that_has_lost_its_digits_gives_no_verdict():
    lost = "제 조 에서 정한 바와 제 항 에 따라 회사는 피보험자가 상해로 수술을"
    reader = reader_of(RIDERS_TEXT.replace("회사는 피보험자가 상해로 수술을", lost))
    assert status_of(ask("상해수술비 50만원, 다쳐서 수술했어요. 얼마?", reader)) is Status.IN_REVIEW


@pytest.mark.parametrize(
    "text", ["표적항암제 약값이 얼마예요?", "폐암 생존율이 몇 %예요?", "고혈압이어도 심사 통과되나요?"]
)
def test_prices_statistics_and_underwriting_are_no_claims(text):
    assert intent_of(Utterance(text)) is Intent.LOOKUP
