import pytest

from policies.figures.periods import Period
from tests.knowledge.extraction.fictional import GRANT, WAIT, coverage

ANY_TIME = GRANT.replace("암보장개시일 이후에", "보험기간 중")
NO_WAIT = "계약은 승낙으로 이루어집니다."


@pytest.mark.parametrize(
    ("grant", "wait"),
    [
        (GRANT, "암보장개시일은 계약일을 포함하여 91일째 되는 날입니다."),
        (GRANT, "암보장개시일은 계약일 이후 90일이 경과한 다음날입니다."),
        (GRANT, "암보장개시일은 첫 보험료 납입일부터 90일이 지난 날의 익일입니다."),
        (GRANT, "암보장개시일은 아래와 같습니다.\n1. 처음 맺은 계약 : 계약일부터 90일이 지난 날의 다음날"),
        (ANY_TIME, "암에 대한 보장은 계약일부터 90일이 지난 날의 다음날에 열립니다."),
        (ANY_TIME, "이 계약의 보장개시일은 계약일부터 90일이 지난 날의 다음날입니다."),
        (ANY_TIME, "계약일부터 90일이 지나기 전에 암으로 진단되면 계약을 무효로 합니다."),
        (GRANT.replace("암보장개시일 이후에", "계약일부터 90일이 지난 후에"), NO_WAIT),
    ],
)
def test_ninety_days_however_they_are_worded(grant, wait):
    assert [each.period for each in coverage(grant=grant, wait=wait).waits] == [Period(days=90)]


@pytest.mark.parametrize(
    "wait", ["면책기간은 90일입니다.", "계약일부터 30일 이내에 발생한 일에는 보험금을 지급하지 않습니다."]
)
def test_a_wait_that_cannot_be_placed_is_a_gap(wait):
    assert coverage(grant=ANY_TIME, wait=wait).gaps


def test_the_two_years_before_suicide_is_covered_are_no_wait():
    found = coverage(grant=ANY_TIME, wait="보장개시일부터 2년이 지난 후에 자살하였다면 지급합니다.")
    assert (found.waits, found.gaps) == ((), ())


@pytest.mark.parametrize(
    ("proviso", "age", "renewal"),
    [("다만, 15세 미만이면 그러하지 않습니다.", 15, False), ("다만, 갱신계약은 제외합니다.", None, True)],
)
def test_exceptions_to_a_wait(proviso, age, renewal):
    (wait,) = coverage(wait=f"{WAIT} {proviso}").waits
    assert (wait.waived_under_age, wait.waived_on_renewal) == (age, renewal)


@pytest.mark.parametrize(
    ("when", "wait"),
    [
        ("암보장개시일 이후에 암으로 진단확정되거나 보험기간 중 갑상선암으로", WAIT),
        ("암보장개시일(갑상선암은 계약일) 이후에 암 또는 갑상선암으로", WAIT),
        ("보장개시일 이후에 암 또는 갑상선암으로", f"① {WAIT[1:]}\n② 갑상선암의 보장개시일은 계약일로 합니다."),
    ],
)
def test_a_lesser_cancer_that_is_covered_at_once_does_not_wait(when, wait):
    (held,) = coverage(grant=GRANT.replace("암보장개시일 이후에 “암”으로", when), wait=wait).waits
    assert str(held.diseases) == "C00~C43, C45~C72, C74~C97"
