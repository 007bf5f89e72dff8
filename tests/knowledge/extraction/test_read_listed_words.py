"""Words that are defined in a list, in a table or on the way. All text is invented."""

import pytest

from knowledge.extraction.limits import limits_in
from knowledge.extraction.listings import unpacked
from knowledge.extraction.predicates import heading_conditions, quantities_in, stay_in
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import LimitKind
from tests.knowledge.extraction.fictional import GRANT, LISTED, ON_CANCER, coverage, coverages, rates

LESSER = GRANT.replace("암보장개시일 이후에 “암”", "보험기간 중 “잔별암”")


@pytest.mark.parametrize(
    ("members", "codes"),
    [
        ("제자리암(D00~D09) 및 대장점막내암", "D00~D09, 대장점막내암"),
        ("갑상선암(C73, 중증 갑상선암 제외), 제자리암(D05)", "C73, D05 (중증갑상선암 제외)"),
        ("기타피부암(C44), 경계성종양(D44~D46 중 별표2에 해당하지 않는 질병)", "C44, D44"),
    ],
)
def test_each_member_of_a_list_keeps_its_own_meaning(members, codes):
    word = f"“잔별암”이란 {members}을 말합니다."
    found = coverage(grant=LESSER, word=word, codes="1. 모든 부위의 암 C00~C97\n2. 피가 느는 병 D45~D46")
    assert (str(found.diseases), found.terms[0].complete) == (codes, True)


def test_a_member_with_an_unread_remark_leaves_the_list_alone():
    sentence = "기타피부암(C44중얼굴에생긴것),대장점막내암을말합니다."
    assert unpacked(sentence) == (sentence, {})


def test_a_word_may_be_taken_to_mean_a_table():
    found = coverage(cancer=f"“암”은 {LISTED.replace('에 실린', '에서 정한')}으로 하되, 갑상선암은 제외합니다.")
    assert (str(found.diseases), found.gaps) == ("C00~C72, C74~C97", ())


def test_a_word_may_be_given_inside_the_brackets_of_its_code():
    word = "분류번호 C25(이자의 악성신생물, 이하 “잔별암”이라 합니다)는 따로 셉니다."
    assert str(coverage(grant=LESSER, word=word).diseases) == "C25"


def test_cancer_that_is_never_defined_is_not_dropped_from_a_trigger():
    trigger = "피보험자가 최초의 암 또는 “별빛증”으로 진단확정되었을 때"
    word = "“별빛증”이라 함은 분류번호 I21에 해당하는 질병을 말합니다."
    found = coverage(grant=GRANT.replace(ON_CANCER, trigger), cancer="진단은 의사가 합니다.", word=word)
    assert {each.name: each.complete for each in found.terms} == {"별빛증": True, "암": False}


def test_a_cancer_benefit_without_diseases_is_a_gap():
    assert coverage(grant="회사는 피보험자가 수술을 받았을 때 보험가입금액을 암수술비로 지급합니다.").gaps


def test_a_paragraph_that_only_cuts_the_amount_grants_nothing():
    cut = "계약일부터 1년 미만에 제1항의 사유가 발생한 때에는 암진단비의 30%를 삭감하여 지급합니다."
    assert rates(coverage(grant=f"① {GRANT}\n② {cut}")) == ["1년 미만: 70%", "1년 이상: 100%"]


def test_items_follow_the_diagnosis_of_their_sentence():
    grant = """회사는 피보험자가 “유방암”으로 진단이 확정되고 다음에 해당하는 때에는 보험금을 지급합니다.
1. 그 치료를 위해 수술을 받았을 때 : 별빛수술비(보험가입금액의 30%)
2. 그 치료를 위해 통원하였을 때 : 별빛통원비(보험가입금액의 1%)"""
    assert [str(each.diseases) for each in coverages(grant=grant)] == ["C50", "C50"]


def test_the_daily_sum_of_the_certificate_is_the_insured_amount():
    grant = "회사는 피보험자가 질병으로 입원하였을 때 1일당 보험증권에 기재된 일당액을 입원급여금으로 지급합니다."
    found = coverage(grant=grant)
    assert (found.name, rates(found)) == ("입원급여금", ["100%"])


@pytest.mark.parametrize(
    ("text", "limits"),
    [
        ("(하루마다,90일한도)", [(LimitKind.DAYS, 90)]),
        ("1,200일한도", []),
        ("보험년도마다12회를한도로", [(LimitKind.PER_YEAR, 12)]),
        ("사용일수에서3일을공제하고", [(LimitKind.UNPAID_DAYS, 3)]),
    ],
)
def test_ways_to_limit(text, limits):
    assert [(each.kind, each.count) for each in limits_in(text, "")] == limits


def test_headings_may_give_a_cause_a_stay_or_a_band_of_disability():
    assert [each.values for each in heading_conditions("재해를원인으로한경우", surgical=True)] == [("상해",)]
    assert [(each.low, each.high) for each in (*stay_in("5일~7일"), *stay_in("8일이상"))] == [(5, 8), (8, None)]
    assert [(each.fact, each.low, each.high) for each in quantities_in("20%이상50%미만의장해")] == [
        (Fact.DISABILITY_RATE, 20, 50)
    ]


@pytest.mark.parametrize(
    "word",
    [
        "“잔별암”은 분류코드 C25(이자의 악성신생물)에 해당하는 질병입니다.",
        "“잔별암”이란 이자의 암(C25)을 말합니다. 다만, 물혹(K86)은 “암” 및 “잔별암”에 포함하지 않습니다.",
    ],
)
def test_a_definition_keeps_its_codes(word):
    assert str(coverage(grant=LESSER, word=word).diseases) == "C25"


def test_one_sentence_may_limit_each_benefit_apart():
    grant = """회사는 다음의 사유가 생기면 보험금을 지급합니다.
1. 질병으로 입원하였을 때 : 입원일당(1일당 보험가입금액의 1%)
2. 질병으로 중환자실에 입원하였을 때 : 중환자실입원일당(1일당 보험가입금액의 3%)"""
    detail = "1회 입원당 지급일수는 입원일당은 90일, 중환자실입원일당은 20일을 한도로 합니다."
    assert [[limit.count for limit in each.limits] for each in coverages(grant=grant, detail=detail)] == [[90], [20]]


def test_a_list_of_what_is_no_operation_may_follow_its_definition():
    word = """“수술”이란 몸을 째는 일을 말하며, 다음에 해당하는 것은 수술에서 제외됩니다.
1. 바늘로 뽑는 일
2. 신경 차단"""
    grant = "회사는 피보험자가 질병으로 수술을 받았을 때 보험가입금액을 수술비로 지급합니다."
    assert "신경차단" in [each.text for each in coverage(grant=grant, word=word).exclusions]


def test_an_article_that_a_table_cites_on_a_line_of_its_own_opens_nothing():
    table = """급부명 지급사유 지급금액
암진단자금
(제1조)
피보험자가 “암”으로 진단이
확정되었을 때
보험가입금액의 70%"""
    assert rates(coverages(table=table)[0]) == ["70%"]


def test_an_endless_number_is_no_count():
    found = coverage(detail=f"암진단비는 연간 {'7' * 5000}회를 한도로 합니다.")
    assert (found.limits, rates(found)) == ((), ["100%"])


def test_a_paragraph_that_is_printed_over_and_over_is_read_a_few_times():
    assert 1 <= len(coverages(grant=f"① {GRANT}\n" * 40)) <= 8
