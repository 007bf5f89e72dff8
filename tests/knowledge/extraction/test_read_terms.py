"""Definitions whose codes are easily lost or added to. All text is invented."""

import pytest

from answers.engine import answer
from answers.result import Verdict
from answers.wording import Status, status_of
from knowledge.extraction.code_tables import codes_in, read_code_table
from knowledge.extraction.common_names import fits_its_name
from knowledge.extraction.named_lists import term_from_names
from knowledge.ontology.seed import seed_ontology
from knowledge.rules.diseases import DiseaseSet, Term
from policies.structure.tree import Clause, ClauseKind
from tests.knowledge.extraction.fictional import LISTED, coverage, policy, table_of


def granted_on(word):
    return f"회사는 피보험자가 “{word}”으로 진단확정되었을 때 보험가입금액을 노을진단비로 지급합니다."


def test_a_kind_among_a_range_takes_out_only_the_kind():
    cancer = f"“암”이라 함은 {LISTED}을 말합니다. 다만, C61 및 C15~C26(배의 암) 중 “대장점막내암”은 제외합니다."
    assert str(coverage(cancer=cancer).diseases) == "C00~C60, C62~C97 (대장점막내암 제외)"


def test_the_noun_after_a_list_adds_nothing_to_it():
    word = "“노을암”이라 함은 분류번호 C22, C25에 해당하는 암을 말합니다."
    assert str(coverage(grant=granted_on("노을암"), word=word).diseases) == "C22, C25"


def test_a_word_that_a_definition_denies_lends_it_no_codes():
    word = "“노을종양”이라 함은 암이 아닌 혹을 말합니다."
    assert not coverage(grant=granted_on("노을종양"), word=word).diseases


@pytest.mark.parametrize("name", ["특정암", "10대고액암", "4기암"])
def test_every_cancer_does_not_fit_a_name_for_some(name):
    assert not fits_its_name(name, codes_in("C00~C97"))


def test_a_group_ends_where_the_next_table_begins():
    lines = "가. 첫째 분류표\n속병 K25\n나. 둘째 분류표\n가슴앓이 I20\n콩팥병 N18"
    table = read_code_table(Clause("t", ClauseKind.PARAGRAPH, lines, ()))
    assert str(table.group("속병", ["속병", "콩팥병"])) == "K25"


COLLECTING = (
    "“노을사유”라 함은 “유방암”, “갑상선암” 및 “큰수술”을 말합니다.\n⑥ “큰수술”이라 함은 가슴을 여는 수술을 말합니다."
)


@pytest.mark.parametrize(
    ("said", "verdict"),
    [("유방암 진단", Verdict.PAYABLE), ("위암 진단", Verdict.NOT_PAYABLE), ("협심증 진단받고 수술", None)],
)
def test_a_word_that_collects_diseases_and_operations(said, verdict):
    reader = policy(grant=granted_on("노을사유"), word=COLLECTING)
    result = answer(f"가입 3년 뒤 {said}, 노을진단비 나와요?", [reader], seed_ontology())
    assert (None if status_of(result) is Status.IN_REVIEW else result.verdict) is verdict


def named(*rows):
    return term_from_names(Term("노을감염병", "s", DiseaseSet(), ("a",)), table_of(("구분", "대상 질병"), *rows))


def test_a_table_of_infections_needs_no_codes():
    term = named(("가군", "콜레라, 홍역"), ("나군", "성홍열(2종)"))
    assert (str(term.diseases), term.complete) == ("A00, A38, B05", True)


@pytest.mark.parametrize("other", ["노을열", "협심증"])
def test_an_unknown_or_loosely_drawn_name_forbids_a_refusal(other):
    listed, rest = named(("가군", f"콜레라, 홍역, {other}")).parts
    assert listed.complete
    assert listed.diseases & codes_in("A00")
    assert not rest.complete


def test_a_table_that_lost_its_codes_is_not_read_by_name():
    table = table_of(("대상 질병", "분류번호"), ("콜레라", ""), ("홍역", ""))
    heading = Clause("s", ClauseKind.SCHEDULE, "대상 질병 분류번호", (), children=(table,))
    assert term_from_names(Term("노을감염병", "s", DiseaseSet(), ("a",)), heading) is None


def term_of(name, meaning):
    (term,) = coverage(grant=granted_on(name), word=f"“{name}”이라 함은 {meaning}").terms
    return term


@pytest.mark.parametrize(
    "meaning",
    [
        "“암” 가운데 “유방암”이 아닌 것을 말합니다.",
        "“유방암”이 아닌 “암”을 말합니다.",
        "“암”에서 “유방암”을 뺀 질병을 말합니다.",
        "“암”을 말합니다. 단, “유방암”은 “일반암”으로 인정하지 않습니다.",
        "“암”을 말합니다. 단, “유방암”은 그러하지 아니합니다.",
        "“암”을 말합니다.\n※ “유방암”은 “일반암”에서 제외됩니다.",
    ],
)
def test_ways_to_leave_a_word_out(meaning):
    assert str(term_of("일반암", meaning).diseases) == "C00~C43, C45~C49, C51~C72, C74~C97"


@pytest.mark.parametrize(
    "ending",
    ["을 말합니다. 다만, 협심증은 제외합니다.", " 중 협심증을 제외한 질병을 말합니다.", "(협심증 제외)을 말합니다."],
)
def test_a_disease_left_out_by_its_title(ending):
    assert str(term_of("심장질환", f"분류번호 I20~I52에 해당하는 질병{ending}").diseases) == "I21~I52"


@pytest.mark.parametrize(("disease", "withheld"), [("불안정협심증", True), ("심부전", False)])
def test_a_disease_left_out_beside_an_unknown_one_is_withheld(disease, withheld):
    word = "“심장질환”이라 함은 분류번호 I20~I52를 말합니다. 다만, 불안정협심증 및 노을증상은 제외합니다."
    reader = policy(grant=granted_on("심장질환"), word=word)
    result = answer(f"가입 3년 뒤 {disease} 진단, 노을진단비 나와요?", [reader], seed_ontology())
    assert (status_of(result) is Status.IN_REVIEW) == withheld


def test_cancers_picked_from_among_all():
    assert str(term_of("소액암", "암 중에서 유방암, 전립선암 및 방광암을 말합니다.").diseases) == "C50, C61, C67"


@pytest.mark.parametrize("meaning", ["“암”, 뇌출혈 및 노을심장병을 말합니다.", "각각 분류번호 I60 및 I21을 말합니다."])
def test_a_definition_read_in_part_is_incomplete(meaning):
    assert not term_of("3대질병", meaning).complete


def test_a_measured_threshold_is_a_clinical_criterion():
    assert term_of("뇌경색증", "분류번호 I63으로서 마비가 24시간 이상 이어진 것을 말합니다.").criteria


@pytest.mark.parametrize(("cell", "damaged"), [("I20~I25", False), ("", False), ("920~925", True), ("63", True)])
def test_a_row_whose_code_is_garbled_damages_its_table(cell, damaged):
    assert read_code_table(table_of(("머리의 병", "I60"), ("가슴의 병", cell))).damaged == damaged
