from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from policies.figures.codes import CodeRange, find_codes
from policies.figures.money import find_amounts, find_ratios, write_ratio, write_won
from policies.figures.periods import Days, Period, find_dates, find_periods, insurance_age, write_date

days = st.dates(date(1990, 1, 1), date(2060, 12, 31))


@pytest.mark.parametrize(
    ("written", "won"),
    [
        ("1억 5천만원", 150_000_000),
        ("1억5천", 150_000_000),
        ("1억 5000", 150_000_000),
        ("1.5억", 150_000_000),
        ("3천", 30_000_000),
        ("5백", 5_000_000),
        ("2,500만", 25_000_000),
        ("3천5백만 원", 35_000_000),
        ("30,000,000원", 30_000_000),
        ("30,000,000", 30_000_000),
        ("6만8천원", 68_000),
        ("삼천만원", 30_000_000),
        ("천만원", 10_000_000),
    ],
)
def test_reads_sums_as_planners_say_them(written, won):
    assert [each.won for each in find_amounts(f"가입금액 {written} 입니다", spoken=True)] == [won]


def test_a_printed_sum_needs_its_unit():
    assert find_amounts("제3조에 따라 1천 건") == []


@given(st.integers(0, 10**12))
def test_a_written_sum_reads_back(won):
    assert [each.won for each in find_amounts(write_won(won))] == [won]


@given(st.decimals(0, 9, places=4))
def test_a_written_ratio_reads_back(ratio):
    assert [each.ratio for each in find_ratios(write_ratio(ratio))] == [Decimal(ratio)]


@given(days, st.sampled_from(["{0:%Y-%m-%d}", "{0:%Y%m%d}", "{0.year}.{0.month}.{0.day}", "{0:%y}/{0.month}/{0.day}"]))
def test_a_date_reads_the_same_in_any_form(day, form):
    for written in (form.format(day), write_date(day)):
        assert [each.days for each in find_dates(f"계약일 {written}, 가입")] == [Days.on(day)]


def test_a_date_without_a_year_follows_the_one_before():
    assert find_dates("2024년 11월 3일 가입, 2월 1일 진단")[1].days == Days.on(date(2025, 2, 1))


def test_a_day_that_does_not_exist_is_kept_as_unreadable():
    assert [each.days for each in find_dates("25.2.30 가입")] == [None]


@pytest.mark.parametrize(
    ("start", "period", "first_day"),
    [
        (date(2025, 4, 10), Period(days=90), date(2025, 7, 9)),
        (date(2023, 12, 1), Period(days=90), date(2024, 2, 29)),
        (date(2024, 2, 29), Period(12), date(2025, 2, 28)),
        (date(2025, 1, 31), Period(1), date(2025, 2, 28)),
    ],
)
def test_periods_follow_the_calendar(start, period, first_day):
    assert period.after(start) == first_day


@given(days, st.integers(1, 120))
def test_a_later_start_never_ends_a_period_sooner(day, months):
    assert day < Period(months).after(day) <= Period(months).after(day + timedelta(1))


def test_finds_periods():
    assert [each.period for each in find_periods("1년 6개월 또는 90일")] == [Period(18), Period(days=90)]


@pytest.mark.parametrize(("on", "age"), [(date(2020, 9, 14), 30), (date(2020, 9, 15), 31)])
def test_insurance_age_rounds_up_at_six_months(on, age):
    assert insurance_age(date(1990, 3, 15), on) == age


def test_finds_codes_and_ranges_in_any_case():
    assert [str(each.codes) for each in find_codes("c731, I60 – I62, D47.1과 C15-26")] == [
        "C73.1",
        "I60~I62",
        "D47.1",
        "C15~C26",
    ]


def test_a_category_holds_its_subdivisions_and_not_the_reverse():
    assert CodeRange.parse("I60~I62").contains(CodeRange.parse("I62.9"))
    assert not CodeRange.parse("D47.1").contains(CodeRange.parse("D47"))
