import pytest

from answers.engine import answer
from answers.result import Verdict
from knowledge.extraction.code_tables import codes_in, read_code_table
from knowledge.extraction.common_names import fits_its_name
from knowledge.ontology.seed import seed_ontology
from knowledge.rules.diseases import DiseaseSet
from policies.figures.codes import CodeRange
from policies.structure.tree import Clause, ClauseKind
from tests.knowledge.extraction.fictional import GRANT, LISTED, coverage, policy

WITHOUT_SKIN_AND_THYROID = "C00~C43, C45~C72, C74~C97"


@pytest.mark.parametrize(
    "cancer",
    [
        f"“암”이라 함은 {LISTED}(기타피부암, 갑상선암 제외)을 말합니다.",
        f"“암”이라 함은 {LISTED}을 말하며, 기타피부암과 갑상선암은 제외합니다.",
        f"“암”이라 함은 기타피부암 및 갑상선암을 제외한 {LISTED}을 말합니다.",
        f"“암”이라 함은 {LISTED}을 말합니다. 다만, 아래의 질병은 제외합니다.\n1. 기타피부암\n2. 갑상선암",
        f"“암”이라 함은 {LISTED}을 말합니다. 다만, 제2항 및 제3항에서 정한 질병은 제외합니다.",
        f"“암”은 {LISTED}을 말합니다. 기타피부암, 갑상선암은 암으로 보지 않습니다.",
        f"암이란 {LISTED}을 말합니다. C44와 C73은 제외되며, 옮겨 간 암은 원발부위를 기준으로 나눕니다.",
    ],
)
def test_ways_to_leave_diseases_out(cancer):
    assert str(coverage(cancer=cancer).diseases) == WITHOUT_SKIN_AND_THYROID


def test_a_later_paragraph_can_leave_a_disease_out():
    assert "C49, C51" in str(coverage(word="유방암은 암의 정의에서 제외합니다.").diseases)


def test_a_cancer_that_is_left_out_and_never_defined_has_its_usual_codes():
    found = coverage(cancer=f"“암”이라 함은 {LISTED}을 말합니다. 다만, 전립선암은 제외합니다.")
    assert str(found.diseases) == "C00~C60, C62~C97"


def test_when_only_a_stage_is_left_out_a_code_is_not_enough():
    terms = coverage(cancer=f"“암”이라 함은 {LISTED}을 말합니다. 다만, 초기유방암은 제외합니다.").terms
    assert {str(each.diseases): each.criteria for each in terms} == {"C00~C49, C51~C97": False, "C50": True}


@pytest.mark.parametrize(
    "word",
    [
        "“소액암”이라 함은 아래의 질병을 말합니다.\n1. 유방암\n2. 전립선암",
        "“소액암”이라 함은 유방암, 전립선암을 말합니다.",
        "유방암 및 전립선암을 총칭하여 “소액암”이라 합니다.",
    ],
)
def test_a_tier_is_the_list_of_its_members(word):
    assert str(coverage(word=word, grant=GRANT.replace("“암”", "“소액암”")).diseases) == "C50, C61"


@pytest.mark.parametrize(
    ("words", "diseases"),
    [
        ("“유방암” 이외의 “암”", "C00~C43, C45~C49, C51~C72, C74~C97"),
        ("“암” 중 “유방암”", "C50"),
        ("“암”(기타피부암 및 갑상선암 포함)", "C00~C97"),
    ],
)
def test_a_trigger_can_narrow_or_widen_a_word(words, diseases):
    assert str(coverage(grant=GRANT.replace("“암”", words)).diseases) == diseases


@pytest.mark.parametrize(
    "articles",
    [
        {"grant": GRANT.replace("“암”", "“암(유사암 제외)”"), "cancer": f"“암”이라 함은 {LISTED}을 말합니다."},
        {"grant": GRANT.replace("“암”", "“뇌출혈”"), "word": "“뇌출혈”이라 함은 분류번호 D05의 질병을 말합니다."},
        {"grant": GRANT.replace("“암”", "“암” 또는 “경계성종양”")},
    ],
)
def test_a_word_that_cannot_mean_what_was_read_is_incomplete(articles):
    assert not coverage(**articles).terms[-1].complete


def test_surgery_for_an_unknown_list_of_diseases_is_not_surgery_for_any():
    grant = "회사는 피보험자가 “노을질환”의 치료를 위해 수술을 받은 경우 보험가입금액을 수술비로 지급합니다."
    assert coverage(grant=grant).gaps


@pytest.mark.parametrize(
    ("codes", "diseases"),
    [
        ("1. 배의 암 C15 ― C26", "C15~C26"),
        ("1. 배의 암 C15 내지 C26", "C15~C26"),
        ("1. 배의 암 C15 C26 ～", "C15~C26"),
        ("1. 남성의 암(전립선암 제외) C60~C63", "C60, C62~C63"),
        ("1. 남성의 암 C60~C63\n주) 이 가운데 C61은 표에서\n제외합니다.", "C60, C62~C63"),
    ],
)
def test_ways_to_print_codes(codes, diseases):
    assert str(coverage(codes=codes).diseases) == diseases


def test_subdivisions_after_one_category():
    assert str(codes_in("D47.1,3,4")) == "D47.1, D47.3~D47.4"


@pytest.mark.parametrize(("disease", "verdict"), [("유방암", Verdict.NOT_PAYABLE), ("위암", Verdict.PAYABLE)])
def test_a_sentence_that_refuses_one_disease(disease, verdict):
    reader = policy(detail="유방암으로 진단확정된 경우에는 암진단비를 지급하지 않습니다.")
    assert answer(f"가입 3년 뒤 {disease} 진단, 암진단비 나와요?", [reader], seed_ontology()).verdict is verdict


def test_a_group_heading_is_found_whatever_the_order_in_its_bracket():
    lines = "가벼운병\n어지럼 G45\n무거운병(터짐·막힘)\n출혈 I60\n경색 I63"
    table = read_code_table(Clause("t", ClauseKind.PARAGRAPH, lines, ()))
    names = ["가벼운병", "무거운병(막힘·터짐)"]
    assert [str(table.group(name, names)) for name in names] == ["G45", "I60, I63"]


def test_one_site_read_as_every_cancer_does_not_fit_its_name():
    assert not fits_its_name("유방암", DiseaseSet.of([CodeRange("C00", "C97")]))
    assert fits_its_name("유방암", DiseaseSet.of([CodeRange("C50", "C50")]))
