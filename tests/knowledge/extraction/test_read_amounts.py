import pytest

from knowledge.extraction.payout_tables import read_grid
from knowledge.rules.coverage import Event, LimitKind
from tests.knowledge.extraction.fictional import GRANT, ON_CANCER, ON_THYROID, coverage, coverages, rates, table_of

HALF_AT_FIRST = ["1년 미만: 50%", "1년 이상: 100%"]
ON_DEATH = "회사는 피보험자가 사망한 경우 보험가입금액을 사망보험금으로 지급합니다."


@pytest.mark.parametrize("title", ["보험금의 종류 및 지급사유", "보장내용", "보험금 지급", "암진단자금"])
def test_a_benefit_is_found_under_other_titles(title):
    assert rates(coverage(title=title)) == ["100%"]


@pytest.mark.parametrize(
    ("amount", "rate"),
    [
        ("보험가입금액의 2배", "200%"),
        ("보험가입금액의 100분의 20", "20%"),
        ("보험가입금액의 1,000분의 1", "0.1%"),
        ("보험가입금액의 1/2", "50%"),
        ("1구좌당 700만원", "1구좌당 700만원"),
        ("보험가입금액 1,000만원당 200만원", "20%(가입금액 1,000만원당 200만원)"),
    ],
)
def test_ways_to_write_an_amount(amount, rate):
    found = coverage(grant=GRANT.replace("보험가입금액", amount))
    assert (found.name, rates(found)) == ("암진단비", [rate])


@pytest.mark.parametrize(
    ("detail", "expected"),
    [
        ("계약일부터 1년이 지나지 않은 때에는 보험금의 절반을 지급합니다.", HALF_AT_FIRST),
        ("계약일부터 1년 미만에는 30%를 감액하여 지급합니다.", ["1년 미만: 70%", "1년 이상: 100%"]),
        ("계약일부터 1년 6개월 미만에는 40%를 지급합니다.", ["1년 6개월 미만: 40%", "1년 6개월 이상: 100%"]),
        (
            "계약일부터 180일 미만의 유방암은 10%를 지급합니다.",
            ["유방암 이외: 100%", "유방암, 180일 미만: 10%", "유방암, 180일 이상: 100%"],
        ),
        (
            "계약일부터 1년 미만에는 50%를 지급합니다. 15세 미만이면 감액하지 않습니다.",
            ["1년 미만, 가입 때 15세 이상: 50%", "1년 미만, 15세 미만: 100%", "1년 이상: 100%"],
        ),
    ],
)
def test_reductions(detail, expected):
    assert rates(coverage(detail=detail)) == expected


def test_a_reduction_is_found_in_any_article():
    assert rates(coverage(word="계약일부터 1년 미만에 진단되면 50%를 지급합니다.")) == HALF_AT_FIRST


def test_where_two_reductions_meet_no_amount_is_guessed():
    detail = "① 계약일부터 1년 미만에는 50%를 지급합니다.\n② 계약일부터 180일 미만의 유방암은 10%를 지급합니다."
    breast = [each for each in rates(coverage(detail=detail)) if each.startswith("유방암,")]
    assert breast == ["유방암, 180일 이상 1년 미만: 50%", "유방암, 1년 이상: 100%"]


@pytest.mark.parametrize(
    "detail",
    [
        "계약일부터 2년 미만에 재해가 아닌 까닭으로 사망하면 50%를 지급합니다.",
        "계약일부터 2년 미만에는 50%를 지급합니다. 다만, 재해로 사망하면 감액하지 않습니다.",
    ],
)
def test_an_injury_escapes_the_reduction(detail):
    assert rates(coverage(grant=ON_DEATH, detail=detail))[-1] == "상해가 원인: 100%"


@pytest.mark.parametrize(
    "articles",
    [
        {"grant": GRANT.replace("보험가입금액", "보험가입금액의 100%(유방암은 20%)")},
        {"grant": GRANT.replace("보험가입금액", "보험가입금액의 50%와 낸 보험료를 더한 금액")},
        {"grant": GRANT.replace("보험가입금액을", "보험가입금액의 100%를, 그 밖에는 보험가입금액의 20%를")},
        {"grant": f"① {GRANT}\n② {GRANT.replace('금액을', '금액의 50%를')}"},
        {"detail": "환갑이 지나면 2배를 지급합니다."},
        {"detail": "2종은 계약일부터 1년 미만에 50%를 지급합니다."},
        {"detail": "유방암에는 보험가입금액의 30%를 지급하며 보험료 납입을 면제하지 않습니다."},
        {"detail": "계약일부터 2년 미만에는 이미 납입한 보험료를 지급합니다."},
    ],
)
def test_an_amount_that_is_only_partly_read_is_not_trusted(articles):
    assert {bool(each.amount_unsure or each.conflicts) for each in coverages(**articles)} == {True}


@pytest.mark.parametrize(
    "amounts",
    [
        "1,000만원\n다만, 계약일부터 1년 미만이면 50% 지급",
        "500만원(1년 미만)\n1,000만원(1년 이상)",
        "경과기간 1년 미만 1년 이상\n지급액 500만원 1,000만원",
    ],
)
def test_a_schedule_of_one_block_for_each_benefit(amounts):
    table = f"""(기준 : 보험가입금액 1,000만원)
■ 암진단자금
지급사유 {ON_CANCER}
지급금액
{amounts}
■ 소액암진단자금
지급사유 {ON_THYROID}
지급금액 300만원"""
    assert shares(table=table) == {"암진단자금": [0.5, 1], "소액암진단자금": [0.3]}


def test_a_note_without_a_verb_still_reduces():
    table = f"구분 지급사유 지급금액\n암진단자금\n{ON_CANCER}\n가입금액의 100%\n주) 가입 후 1년 미만 50% 지급"
    assert rates(coverages(table=table)[0]) == HALF_AT_FIRST


def test_a_grid_in_units_with_a_column_of_remarks():
    grid = table_of(("구분", "지급금액", "비고"), ("진단비", "300", "1년 미만 50%"), ("※ 1년 미만 20%",) * 3)
    (entry,) = read_grid(grid, "만원")
    assert (entry.priced.payment.won, entry.priced.tail) == (3_000_000, "(1년미만50%)")


@pytest.mark.parametrize(
    "days",
    [
        "처음 3일을 제외한 1일당 보험가입금액을 입원일당으로 60일까지 지급합니다.",
        "3일 초과 1일당 보험가입금액을 입원일당으로 지급합니다.(60일 한도)",
        "4일째부터 1일당 보험가입금액을 입원일당으로 지급합니다. 지급일수는 최고 60일입니다.",
    ],
)
def test_day_limits(days):
    limits = coverage(grant=f"회사는 피보험자가 질병으로 입원한 경우 {days}").limits
    assert {each.kind: each.count for each in limits} == {LimitKind.UNPAID_DAYS: 3, LimitKind.DAYS: 60}


def test_death_or_disability_is_two_coverages():
    death, disability = coverages(grant=ON_DEATH.replace("사망한", "사망하거나 장해지급률 80% 이상의 장해상태가 된"))
    assert (death.event, death.conditions) == (Event.DEATH, ())
    assert (disability.event, disability.conditions[0].low) == (Event.DISABILITY, 80)


def shares(**articles):
    return {each.name: [float(payment.share) for payment in each.payments] for each in coverages(**articles)}


@pytest.mark.parametrize(
    ("which", "expected"),
    [
        ("소액암진단자금은", {"암진단자금": [1], "소액암진단자금": [0.1, 0.2]}),
        ("제2조(보험금의 지급사유) 제1호는", {"암진단자금": [0.5, 1], "소액암진단자금": [0.2]}),
    ],
)
def test_a_reduction_reaches_only_the_benefit_that_it_points_to(which, expected):
    table = "구분 지급금액\n암진단자금 가입금액의 100%\n소액암진단자금 가입금액의 20%"
    assert shares(table=table, detail=f"{which} 계약일부터 1년 미만에 50%를 지급합니다.") == expected


def test_a_row_that_shortens_the_trigger_keeps_the_wait():
    table = "구분 지급사유 지급금액\n암진단자금\n피보험자가 암으로 진단 확정시\n가입금액의 100%"
    assert coverages(table=table)[0].waits
