from datetime import date
from io import BytesIO

import pytest

from common.refusal import Refusal
from common.spreadsheets import read_tables
from customers.entries import ExcludedPart
from customers.importing.parsing.lines import Options
from customers.importing.parsing.sheets import read_sheets

TODAY = date(2026, 6, 1)


def read(text, **options):
    return read_sheets(read_tables(BytesIO(text.replace("|", "\t").encode())), Options(TODAY, **options))


def entries(text, **options):
    found = read(text, **options)
    assert found.problems == ()
    return [contract.entry for person in found.people for contract in person.contracts]


def one_cell(title, cell):
    return f"보험사|상품명|담보명|{title}\n도담화재|새봄 암보험|암진단비|{cell}"


@pytest.mark.parametrize(
    ("title", "cell", "won"),
    [
        ("가입금액", "3천만", 30_000_000),
        ("가입 금액", "3,000만원", 30_000_000),
        ("보험가입금액", "삼천만원", 30_000_000),
        ("보장금액", "1억 5천", 150_000_000),
        ("가입금액", "1.5억", 150_000_000),
        ("가입금액", "1억5,000만 원", 150_000_000),
        ("가입금액", "₩30,000,000", 30_000_000),
        ("가입금액", "３０，０００，０００", 30_000_000),
        ("가입금액", "30000000.0", 30_000_000),
        ("가입금액", "3.0000000E+07", 30_000_000),
        ("가입금액", "5천원", 5000),
        ("가입금액(만원)", "3,000", 30_000_000),
        ("가입금액 (단위: 천원)", "30,000", 30_000_000),
        ("가입금액[만원]", "3천", 30_000_000),
        ("가입금액(만원)", "1억", 100_000_000),
        ("가입금액(만원)", "5,000원", 5000),
        ("가입금액(원)", "30000", 30_000),
        ("가입금액", "-", None),
    ],
)
def test_amounts_as_people_write_them(title, cell, won):
    assert entries(one_cell(title, cell))[0].riders[0].insured_won == won


@pytest.mark.parametrize(
    "cell",
    ["2024-03-15", "2024. 3. 15.", "2024년 3월 15일", "20240315", "240315", "45366", "15/03/2024", "Mar 15, 2024"],
)
def test_dates_as_people_write_them(cell):
    assert entries(one_cell("가입일", cell))[0].contract_date == date(2024, 3, 15)


@pytest.mark.parametrize(
    ("title", "cell", "fix"),
    [
        ("가입금액", "3000", "원인지 만원인지"),
        ("가입금액", "3천", "3천원인지 3천만원인지"),
        ("가입금액(만원)", "30,000,000", "너무 큽니다"),
        ("가입금액(만원)", "3.000", "소수점인지"),
        ("가입금액", "3E+07", "금액으로 읽을 수 없습니다"),
        ("가입금액", "-3000만원", "금액으로 읽을 수 없습니다"),
        ("가입금액", "입원 5천만/통원 30만", "하나만"),
        ("가입금액", "9" * 400, "금액으로 읽을 수 없습니다"),
        ("가입금액", "#REF!", "수식"),
        ("월보험료", "52", "단위를 적어"),
        ("계약일", "03/04/2024", "2024-03-04 또는 2024-04-03"),
        ("계약일", "2024-02-30", "달력에 있는"),
        ("계약일", "2024-03", "연, 월, 일"),
        ("계약일", "2062-03-01", "사이의 날짜"),
        ("생년월일", "31121", "1985-03-15 또는 2003-11-21"),
        ("만기", "100", "햇수인지 나이인지"),
        ("상태", "보류", "정상, 실효, 해지, 만기"),
        ("증권번호", "2.02504E+13", "텍스트"),
        ("부담보", "갑상선", "갑상선 5년"),
        ("가입금액", "30|000|000", "칸이 머리글보다 많습니다"),
    ],
)
def test_a_doubtful_cell_is_a_problem_that_names_row_and_fix(title, cell, fix):
    problem = read(one_cell(title, cell)).problems[0]
    assert problem.place == "2행"
    assert fix in problem.text


def test_options_settle_what_the_file_leaves_open():
    [entry] = entries(one_cell("가입금액|계약일", "3000|24.03.05"), unit=10_000, date_order="ymd")
    assert (entry.riders[0].insured_won, entry.contract_date) == (30_000_000, date(2024, 3, 5))


def test_a_planners_own_sheet_with_titles_blanks_and_totals():
    found = read(
        """우리 고객 보장 현황
(단위: 가입금액 만원, 보험료 원)

No|특약명|보장금액|성명|주민번호|회사|보험명|가입일|보험료|납기/만기|부담보|메모
1|암진단비|3000|김가람|850315-2345678|도담화재|새봄 암보험|2025.4.10|41,500|20년납 100세만기|위 5년, 척추(전기간)|소개
2|유사암진단비|600|||||||||보험료 합계
3|상해입원의료비|5000||||알뜰 실손보험|2024.1.5|12,000|1년갱신
|소계|8600
4|뇌출혈진단비|2000|한도윤|050101-3|가온누리생명|뇌심장보험|2025.2.1|7,000
5|급성심근경색진단비|1000|〃||〃|〃||3,000
합 계||11600
※ 금액은 증권 기준"""
    )
    assert found.problems == ()
    first, second = found.people
    assert (first.name, first.birth_date, first.sex) == ("김가람", date(1985, 3, 15), "female")
    assert (second.birth_date, second.sex) == (date(2005, 1, 1), "male")
    assert "2345678" not in repr(found)
    cancer, indemnity = (each.entry for each in first.contracts)
    assert [(rider.name, rider.insured_won) for rider in cancer.riders] == [
        ("암진단비", 30_000_000),
        ("유사암진단비", 6_000_000),
    ]
    assert (cancer.monthly_premium_won, cancer.pays_until) == (41_500, date(2045, 4, 10))
    assert cancer.expires_on == date(2085, 4, 10)
    assert cancer.excluded_parts == (ExcludedPart("위", date(2030, 4, 9)), ExcludedPart("척추"))
    assert (indemnity.insurer, indemnity.expires_on, indemnity.renews_on) == ("도담화재", None, date(2027, 1, 5))
    [brain] = (each.entry for each in second.contracts)
    assert (brain.monthly_premium_won, brain.riders[1].monthly_premium_won) == (10_000, 3000)
    assert {"8행", "11행", "12행"} <= {note.place for note in found.notes}
    assert any("‘메모’" in note.text for note in found.notes)


def test_units_below_the_titles_and_names_above_the_header():
    found = read(
        "고객명: 김가람|생년월일: 1985-03-15\n보험사|상품명|담보명|가입금액\n|||(만원)\n도담화재|새봄|암|3000\n"
        "고객명: 한도윤\n도담화재|새봄|암|1000"
    )
    assert [(each.name, each.birth_date, each.contracts[0].entry.riders[0].insured_won) for each in found.people] == [
        ("김가람", date(1985, 3, 15), 30_000_000),
        ("한도윤", None, 10_000_000),
    ]


def test_rows_of_a_contract_may_lie_apart_and_a_riders_status_stays_its_own():
    first, second = entries(
        "보험사|상품명|증권번호|담보명|상태\n도담|새봄|A1|암|정상\n도담|새봄|A2|암|실효\n도담|새봄|A1|수술|해지"
    )
    assert (first.status, [rider.status for rider in first.riders]) == ("active", ["active", "cancelled"])
    assert (second.number, second.status) == ("A2", "lapsed")


@pytest.mark.parametrize(
    ("rows", "fix"),
    [
        ("가람|도담|새봄|A1|2024-01-05|암\n|||A1|2024-02-05|수술", "계약일: 2행의 값과 다릅니다"),
        ("가람|도담|새봄|A1|2024-01-05|암\n|||||암", "2행에도 있습니다"),
        ("가람|도담|새봄|A1|2024-01-05|암\n도윤|||||암", "보험사와 상품명"),
        ("가람|도담|새봄|A1|2024-01-05|암\n|가온||||수술", "상품명 칸"),
    ],
)
def test_rows_that_do_not_add_up_are_problems(rows, fix):
    [problem] = read(f"고객명|보험사|상품명|증권번호|계약일|담보명\n{rows}").problems
    assert problem.place == "3행"
    assert fix in problem.text


def test_a_sheet_without_a_header_says_what_to_write():
    with pytest.raises(Refusal, match="머리글"):
        read("도담화재|새봄 암보험|암진단비|3천만")
