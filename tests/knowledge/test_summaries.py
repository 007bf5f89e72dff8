import pytest

from knowledge.extraction.summaries import checked_against_summary
from policies.structure.tree import Clause, ClauseKind, Section, SectionKind, Tree
from tests.fictional.readers import coverage_named, general


def checked(name, *lines):
    page = Clause("p", ClauseKind.PARAGRAPH, "\n".join(lines), ())
    guide = Section("g", SectionKind.GUIDE, "요약", "f", 1, 1, (page,))
    return checked_against_summary([coverage_named(general(), name)], Tree((guide, *general().sections())))[0]


@pytest.mark.parametrize("figure", ["가입 후 90일간 보장 제외", "가입 후 1년간 40% 지급"])
def test_a_summary_that_agrees_confirms_the_rule(figure):
    coverage = checked("암진단비", "담보명", "암", "진단비", figure)
    assert coverage.confirmed
    assert coverage.understood


def test_a_wait_that_only_the_summary_has_forbids_a_verdict():
    assert "180일" in checked("상해사망보험금", "- 상해사망 특약", "가입 후 180일간 보장 제외").gaps[0]


def test_another_reduction_period_is_a_conflict():
    assert checked("암진단비", "암진단비", "가입 후 2년간 50% 지급").conflicts


def test_a_name_marked_as_having_no_wait_takes_no_figure_from_the_next_row():
    assert checked("상해사망보험금", "상해사망보험금", "-", "암진단비", "가입 후 90일간 보장 제외").understood


def test_examples_in_a_guide_check_nothing():
    assert checked("암진단비", "담보 예시", "암진단비", "가입 후 3년간 보장 제외").understood
