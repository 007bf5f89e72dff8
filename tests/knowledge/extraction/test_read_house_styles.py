"""The same rules as other insurers word them. All text is invented."""

import pytest

from knowledge.extraction.code_tables import read_code_table
from knowledge.extraction.payout_tables import read_grid
from knowledge.extraction.predicates import hospital_in
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import ExclusionKind, LimitKind
from policies.figures.periods import Period
from policies.structure.tree import Clause, ClauseKind
from tests.fictional.readers import reader_of
from tests.knowledge.extraction.fictional import (
    GRANT,
    LISTED,
    ON_CANCER,
    ON_THYROID,
    WAIT,
    coverage,
    coverages,
    rates,
    table_of,
)

HALF_AT_FIRST = ["1년 미만: 50%", "1년 이상: 100%"]
STAY = "회사는 피보험자가 질병으로 입원{} 하였을 때 1일당 보험가입금액을 입원일당으로 지급합니다."


def for_word(name, **articles):
    return coverage(grant=GRANT.replace("암보장개시일 이후에 “암”", f"보험기간 중 “{name}”"), **articles)


def test_a_benefit_may_be_given_and_not_paid():
    found = coverage(grant=GRANT.replace("지급합니다", "드립니다"), detail="계약일부터 1년 미만이면 50%를 드립니다.")
    assert (found.name, rates(found)) == ("암진단비", HALF_AT_FIRST)


@pytest.mark.parametrize("counted", ["부터 그 날을 포함해", "부터 그 날을 넣어", "을 첫날로 하여"])
def test_ways_to_count_the_first_day(counted):
    found = coverage(wait=WAIT.replace("부터", counted))
    assert [each.period for each in found.waits] == [Period(days=90)]


@pytest.mark.parametrize(
    "word",
    [
        "“간암”은 분류번호 C22, “별빛암”은 분류번호 C25에 해당하는 질병을 말합니다.",
        "“간암”과 “별빛암”이라 함은 각각 C22와 C25에 해당하는 질병을 말합니다.",
        "“별빛암”이란 이자에 생긴 악성신생물(C25)을 말합니다.",
        "분류번호 C25(이자의 악성신생물)에 해당하는 질병(이하 “별빛암”이라 합니다)은 따로 셉니다.",
    ],
)
def test_ways_to_define_a_word(word):
    found = for_word("별빛암", word=word)
    assert (str(found.diseases), found.gaps) == ("C25", ())


def test_a_word_after_a_list_is_not_its_last_member():
    found = for_word("별빛암", word="간암(C22) 및 췌장암(C25)(이하 “별빛암”이라 합니다)은 따로 셉니다.")
    assert str(found.diseases) != "C25"


def test_a_cancer_is_known_by_the_code_printed_beside_it():
    found = for_word("전립선암", cancer=f"“암”이라 함은 {LISTED}을 말합니다. 다만, 전립선암(C61)은 제외합니다.")
    assert [(str(each.diseases), each.complete) for each in found.terms] == [("C61", True)]


def test_what_a_definition_leaves_out_is_no_exclusion_of_its_own_benefit():
    listed = f"“암”이라 함은 {LISTED}을 말합니다. 다만, 다음의 질병은 제외합니다.\n1. 갑상선의 암(C73)"
    found = for_word("갑상선암", cancer=listed)
    assert [each for each in found.exclusions if each.kind is ExclusionKind.DISEASE] == []


def test_a_word_that_is_left_out_of_an_unknown_one_is_not_the_trigger():
    found = coverage(grant=GRANT.replace("“암”", "“유방암” 이외의 종양질환"))
    assert not any(each.complete for each in found.terms)


@pytest.mark.parametrize(
    ("line", "codes", "damaged"), [("입의 암 C00~C1\n4", "C00~C14", False), ("입의 암 C00~C1", "C00", True)]
)
def test_a_code_that_a_line_end_cuts(line, codes, damaged):
    table = read_code_table(Clause("c", ClauseKind.PARAGRAPH, line, ()))
    assert (str(table.diseases), table.damaged) == (codes, damaged)


def test_rows_that_run_together_are_parted_at_the_names_of_the_benefits():
    table = f"""(기준 : 보험가입금액 1,000만원)
급여명 지급사유 지급액
암진단자금(제2조 제1호) {ON_CANCER} 2,000만원 소액암진단자금 갑상선암으로 진단시 300만원"""
    assert [(each.name, str(each.diseases)[:3], each.payments[0].won) for each in coverages(table=table)] == [
        ("암진단자금", "C00", 20_000_000),
        ("소액암진단자금", "C73", 3_000_000),
    ]


def test_a_line_of_windows_heads_the_columns():
    table = f"""(기준 : 보험가입금액 1,000만원)
구분 지급사유 지급금액
1년 미만 1년 이상
암진단자금
{ON_CANCER}
500만원 1,000만원
소액암진단자금
{ON_THYROID}
50만원 100만원"""
    first, _ = coverages(table=table)
    assert (first.name, [each.won for each in first.payments]) == ("암진단자금", [5_000_000, 10_000_000])


def test_a_row_for_the_others_takes_the_rest_of_the_trigger():
    grant = f"""회사는 {ON_CANCER} 아래의 금액을 암진단비로 지급합니다.
구분 지급금액
유방암 이외 보험가입금액의 100%
유방암 보험가입금액의 30%"""
    found = coverage(grant=grant)
    assert rates(found) == ["유방암 이외: 100%", "유방암: 30%"]
    assert "C49, C51" in str(found.payments[0].when[0].diseases)


def test_a_second_operation_may_be_paid_less():
    grant = """회사는 피보험자가 “암”의 치료를 위하여 수술을 받았을 때 아래의 금액을 암수술비로 지급합니다.
구분 지급금액
최초 1회 보험가입금액의 100%
2회 이후 보험가입금액의 20%"""
    found = coverage(grant=grant)
    assert rates(found) == ["첫 회: 100%", "2회부터: 20%"]
    assert LimitKind.ONCE not in {each.kind for each in found.limits}


def test_classes_of_surgery_may_head_the_columns():
    grant = """회사는 피보험자가 질병으로 수술을 받았을 때 아래의 금액을 수술비로 지급합니다.
구분 1종 2종 3종
수술비 10만원 30만원 90만원"""
    assert rates(coverage(grant=grant, wait="")) == ["1종: 10만원", "2종: 30만원", "3종: 90만원"]


@pytest.mark.parametrize(
    ("detail", "expected"),
    [
        ("계약일부터 1년 경과시점 전일 이전에는 50%를 지급합니다.", HALF_AT_FIRST),
        ("계약일부터 1년 이내(1년째 계약해당일의 전일까지)에는 50%를 지급합니다.", HALF_AT_FIRST),
        (
            "15세 이상인 피보험자는 계약일부터 1년 미만에 50%를 지급합니다.",
            ["1년 미만, 가입 때 15세 이상: 50%", "1년 미만, 15세 미만: 100%", "1년 이상: 100%"],
        ),
        (
            "계약일부터 1년 미만에는 50%를 지급합니다. 갱신한 뒤에는 삭감하여 지급하지 않습니다.",
            ["최초계약, 1년 미만: 50%", "최초계약, 1년 이상: 100%", "갱신계약: 100%"],
        ),
    ],
)
def test_more_ways_to_word_a_reduction(detail, expected):
    found = coverage(detail=detail)
    assert (rates(found), found.amount_unsure) == (expected, False)


def test_a_reduction_of_one_kind_of_benefit_spares_the_others():
    grant = f"""회사는 다음의 사유가 생기면 보험금을 지급합니다.
1. {ON_CANCER} : 암치료자금(보험가입금액의 100%)
2. 피보험자가 사망하였을 때 : 사망보험금(보험가입금액의 100%)"""
    cancer, death = coverages(grant=grant, detail="계약일부터 1년 미만에는 해당 치료자금의 50%를 지급합니다.")
    assert (rates(cancer), rates(death), death.unaccounted) == (HALF_AT_FIRST, ["100%"], ())


@pytest.mark.parametrize("bracket", ["(요양병원 입원 제외)", "(요양병원은 제외합니다)"])
def test_a_hospital_that_is_left_out_is_never_required(bracket):
    found = coverage(grant=STAY.format(bracket))
    assert [(each.values, each.negated) for each in found.conditions if each.fact is Fact.HOSPITAL] == [
        (("요양병원",), True)
    ]


def test_a_sentence_may_refuse_diseases_by_their_codes():
    found = coverage(grant=STAY.format(""), detail="마음의 병(F20~F29)으로 입원한 경우에는 지급하지 않습니다.")
    assert "F20~F29" in {str(each.diseases) for each in found.exclusions}


def test_a_rider_speaks_in_the_words_of_the_only_main_contract():
    reader = reader_of(f"""무배당 노을 암보험 보통약관
제1조(목적)
이 약관은 시험을 위해 지어낸 가상의 약관입니다.
제2조(암의 정의)
“암”이라 함은 분류번호 C00~C97에 해당하는 질병을 말합니다.
제3조(회사의 보장개시)
{WAIT}
\f암진단비 특별약관
제1조(보험금의 지급사유)
{GRANT}
제2조(특별약관의 소멸)
보험금을 지급하면 이 특별약관은 소멸합니다.
""")
    [found] = reader.coverages([section.id for section in reader.sections()])
    assert (str(found.diseases), [each.period for each in found.waits]) == ("C00~C97", [Period(days=90)])


def read(text):
    reader = reader_of(f"무배당 노을 건강보험 보통약관\n제1조(목적)\n시험을 위해 지어낸 가상의 약관입니다.\n{text}\n")
    return reader.coverages([section.id for section in reader.sections()])


def two_diseases(first, second, codes):
    return read(f"""제2조(보험금의 지급사유)
회사는 다음의 사유가 생기면 보험금을 지급합니다.
1. “{first}”으로 진단확정되었을 때 : 첫째진단비(보험가입금액의 100%)
2. “{second}”으로 진단확정되었을 때 : 둘째진단비(보험가입금액의 50%)
제3조(질병의 정의)
“{first}” 및 “{second}”이라 함은 별표1 “{first}, {second} 분류표”에서 정한 질병을 말합니다.
(별표1) {first}, {second} 분류표
대상 질병 분류번호
{codes}""")


def test_words_that_share_a_table_with_no_headings_divide_it():
    stroke, heart = two_diseases("뇌졸중", "급성심근경색증", "1. 가 I60~I63\n2. 나 I66\n3. 다 I21~I23")
    assert (str(stroke.diseases), str(heart.diseases)) == ("I60~I63, I66", "I21~I23")


def test_a_shared_table_with_a_code_of_neither_word_gives_no_verdict():
    found = two_diseases("뇌졸중", "급성심근경색증", "1. 가 I60~I63\n2. 나 N18\n3. 다 I21~I23")
    assert not any(term.complete for each in found for term in each.terms)


def test_a_trigger_may_leave_its_diseases_to_the_rows():
    grant = """회사는 피보험자가 아래의 질병으로 진단확정되었을 때 아래의 금액을 소액암진단비로 지급합니다.
구분 지급금액
유방암 보험가입금액의 40%
갑상선암 보험가입금액의 20%"""
    found = coverage(grant=grant)
    assert (str(found.diseases), found.gaps) == ("C50, C73", ())
    assert [str(each.diseases & found.diseases) for each in found.waits] == ["C50"]


def test_items_take_the_trigger_and_the_limit_of_their_sentence():
    grant = """회사는 피보험자가 항암방사선치료를 받은 경우에는 각각 최초 1회에 한하여 보험금을 지급합니다.
1. “암”으로 치료한 경우 : 보험가입금액의 100%
2. “갑상선암”으로 치료한 경우 : 보험가입금액의 20%"""
    assert [(each.treatments, each.limits[0].kind) for each in coverages(grant=grant)] == [
        ({"항암방사선치료"}, LimitKind.ONCE)
    ] * 2


def test_a_start_of_cover_does_not_swallow_the_disease_before_it():
    trigger = "암보장개시일 이후에 암으로 진단이 확정되거나 보장개시일 이후에 갑상선암으로 진단이 확정되었을 때"
    found = coverage(grant=GRANT.replace(ON_CANCER, f"피보험자가 {trigger}"))
    assert [each.name for each in found.terms] == ["암", "갑상선암"]


def test_a_list_of_refusals_may_open_with_a_coded_disease():
    detail = "마음의 병(F20~F29)으로 인한 입원, 몸치장을 위한 입원에 대하여는 입원일당을 지급하지 않습니다."
    assert "F20~F29" in {str(each.diseases) for each in coverage(grant=STAY.format(""), detail=detail).exclusions}


def test_columns_may_be_for_several_insured_amounts():
    table = table_of(("등급", "가입금액 1,000만원", "가입금액 2,000만원"), ("1급", "500만원", "1,000만원"))
    assert [(each.headings[0], each.priced.payment.share) for each in read_grid(table)] == [("1급", 0.5)] * 2


def test_a_column_may_be_for_every_other_hospital():
    assert [(each.values, each.negated) for each in hospital_in("상급종합병원이외")] == [(("상급종합병원",), True)]
