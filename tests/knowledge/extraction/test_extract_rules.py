from decimal import Decimal

import pytest

from knowledge.extraction.payout_tables import read_flattened, read_grid
from knowledge.extraction.windows import windows_in
from knowledge.rules.coverage import Event
from knowledge.rules.describe import describe_payment
from policies.figures.periods import Period
from tests.fictional.readers import GENERAL_TEXT, LIFE, LIFE_TEXT, coverage_named, general, life, reader_of
from tests.knowledge.extraction.fictional import table_of


def test_a_term_is_its_schedule_less_the_terms_that_it_leaves_out():
    assert (
        str(coverage_named(general(), "암진단비").diseases)
        == "C00~C26, C30~C41, C43, C45~C72, C74~C97, D45 (대장점막내암 제외)"
    )


def test_a_bracket_in_a_code_table_takes_codes_out():
    assert str(coverage_named(general(), "뇌혈관질환진단비").diseases) == "I60~I63, I67.0~I67.1, I67.3~I67.9"


def test_a_wait_keeps_its_exceptions():
    (wait,) = coverage_named(general(), "암진단비").waits
    assert (wait.period, wait.waived_under_age, wait.waived_on_renewal) == (Period(days=90), 15, True)
    assert wait.restart_clause


def test_a_wait_holds_back_only_the_benefit_that_names_it():
    assert coverage_named(life(), "암진단자금").waits
    assert not coverage_named(life(), "갑상선암진단자금").waits


def test_a_flattened_table_gives_each_column_its_window():
    assert [describe_payment(each) for each in coverage_named(general(), "암진단비").payments] == [
        "최초계약, 가입 후 1년 미만: 가입금액의 40%",
        "최초계약, 가입 후 1년 이상: 가입금액의 100%",
        "갱신계약: 가입금액의 100%",
    ]


def test_a_reduction_that_names_one_benefit_leaves_the_others_whole():
    assert [each.share for each in coverage_named(life(), "암진단자금").payments] == [Decimal("0.5"), 1]
    assert [each.share for each in coverage_named(life(), "사망보험금").payments] == [2]


def test_a_rider_inherits_the_exclusions_of_the_main_contract():
    stay = coverage_named(general(), "질병입원일당")
    assert (stay.event, stay.standard_code, stay.per_day) == (Event.STAY, "A6100", True)
    assert {each.priority for each in stay.exclusions if "전쟁" in each.text} == {1}
    assert {each.priority for each in stay.exclusions if each.diseases} == {0}


def test_a_sentence_that_no_rule_accounts_for_is_reported():
    surgery = coverage_named(general(), "암수술비")
    assert "섬에 있는 병원" in general().passage(surgery.unaccounted[0]).clause.text
    assert surgery.amount_unsure
    assert coverage_named(general(), "뇌혈관질환진단비").understood


def test_article_and_schedule_that_disagree_are_flagged():
    text = LIFE_TEXT.replace("때\n3,000만원", "때\n3,000만원\n(다만, 1년 미만 진단시 1,500만원)")
    assert coverage_named(reader_of(text, LIFE), "암진단자금").conflicts


def test_spacing_does_not_change_the_rules():
    squeezed = reader_of(
        GENERAL_TEXT.replace("보험가입금액의 ", "보험가입금액의")
        .replace("으로 진단", "으로진단")
        .replace("90일", "90 일")
    )
    for name in ("암진단비", "뇌혈관질환진단비"):
        assert coverage_named(squeezed, name).payments == coverage_named(general(), name).payments


@pytest.mark.parametrize(
    ("heading", "windows"),
    [
        ("1년미만1년이상", ["가입 후 1년 미만", "가입 후 1년 이상"]),
        ("180일미만1년미만(180일미만제외)", ["가입 후 180일 미만", "가입 후 180일 이상 1년 미만"]),
        ("2년이지난계약해당일전일이전", ["가입 후 2년 미만"]),
        ("1년이내", ["가입 후 1년 이내"]),
        ("4일이상계속입원", []),
    ],
)
def test_reads_windows(heading, windows):
    assert [each.text for each in windows_in(heading)] == windows


def test_a_grid_is_read_by_its_headings():
    entries = read_grid(table_of(("구분", "1년 미만", "1년 이상"), ("수술", "가입금액의 5%", "가입금액의 10%")))
    assert [(each.headings, each.priced.payment.ratio) for each in entries] == [
        (("수술", "1년미만"), Decimal("0.05")),
        (("수술", "1년이상"), Decimal("0.1")),
    ]


def test_a_row_without_amounts_shares_the_merged_cells_above_it():
    entries = read_flattened("구분\n가진단비\n가입금액의 30%\n나진단비\n다진단비\n가입금액의 70%", "c")
    assert [(each.headings[0], each.priced.payment.ratio * 100) for each in entries] == [
        ("가진단비", 30),
        ("나진단비", 30),
        ("다진단비", 70),
    ]


def test_amounts_that_do_not_match_the_columns_are_not_guessed():
    assert read_flattened("1년미만\n1년이상\n진단비\n가입금액의 1%\n가입금액의 2%\n가입금액의 3%", "c") is None


def test_a_row_cut_before_its_proviso_heads_no_column():
    entries = read_grid(
        table_of(
            ("눈수술", "10만원"),
            ("급여금", "(다만, 계약일부터 1년 미만이면 그 금액의 40%를 지급)"),
            ("귀수술급여금", "20만원"),
        )
    )
    assert [entry.headings for entry in entries] == [("눈수술급여금",), ("귀수술급여금",)]


def test_a_row_that_pays_nothing_heads_no_column():
    entries = read_grid(table_of(("만기금", "1종: 없음"), ("귀수술급여금", "20만원")))
    assert [entry.headings for entry in entries] == [("귀수술급여금",)]
