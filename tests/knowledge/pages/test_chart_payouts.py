from dataclasses import replace
from decimal import Decimal

import pytest

from knowledge.display.payout import courses
from knowledge.extraction.predicates import FIRST_CONTRACT, RENEWED_CONTRACT
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Coverage, Event, Payment, Wait
from knowledge.rules.diseases import DiseaseSet, Term
from policies.figures.codes import CodeRange
from policies.figures.periods import Period

STOMACH, THYROID = (
    Term(name, "s", DiseaseSet.of([CodeRange.parse(code)]), ()) for name, code in [("위암", "C16"), ("갑상선암", "C73")]
)
DAYS_90, YEAR = Period(days=90), Period(months=12)


def pays(ratio, *conditions, since=None, until=None):
    window = (Condition(Fact.ELAPSED, "", since=since, until=until),) if since or until else ()
    return Payment((), (*conditions, *window), Decimal(ratio))


COVER = Coverage(
    "c",
    "s",
    "가상 진단금",
    Event.DIAGNOSIS,
    (),
    "",
    terms=(STOMACH, THYROID),
    waits=(Wait(DAYS_90, "", STOMACH.diseases, waived_on_renewal=True),),
    payments=(pays("0.5", FIRST_CONTRACT, until=YEAR), pays(1, FIRST_CONTRACT, since=YEAR), pays(1, RENEWED_CONTRACT)),
)


def drawn(coverage, *codes):
    found = courses(coverage, [CodeRange.parse(code) for code in codes])
    return {course.case: [(level.since, level.label) for level in course.levels] for course in found}


def test_wait_is_drawn_only_for_the_diseases_and_contracts_that_have_it():
    assert drawn(COVER) == {
        "최초계약, 위암": [("가입", "면책"), ("90일", "50%"), ("1년", "100%")],
        "최초계약, 갑상선암": [("가입", "50%"), ("1년", "100%")],
    }


def test_disease_asked_about_narrows_the_courses():
    assert list(drawn(COVER, "C73")) == ["최초계약, 갑상선암"]


def test_step_inside_the_wait_is_not_drawn():
    payments = (pays("0.1", until=Period(days=30)), pays(2, since=Period(days=30)))

    assert drawn(replace(COVER, payments=payments), "C16") == {"위암": [("가입", "면책"), ("90일", "200%")]}


@pytest.mark.parametrize(
    "doubt",
    [
        {"gaps": ("표를 읽지 못함",)},
        {"waits": (Wait(None, ""),)},
        {"payments": (pays("0.5", until=YEAR),)},
        {"payments": (pays("0.5"), pays(1))},
    ],
)
def test_nothing_is_drawn_where_the_rules_leave_a_moment_open(doubt):
    assert drawn(replace(COVER, **doubt)) == {}
