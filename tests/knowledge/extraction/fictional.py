"""A small invented policy whose articles a test replaces one at a time."""

from knowledge.rules.describe import describe_payment
from policies.structure.tree import Clause, ClauseKind
from tests.fictional.readers import reader_of

ON_CANCER = "피보험자가 암보장개시일 이후에 “암”으로 진단확정되었을 때"
ON_THYROID = "피보험자가 보험기간 중 “갑상선암”으로 진단확정되었을 때"
GRANT = f"회사는 {ON_CANCER} 보험가입금액을 암진단비로 지급합니다."
WAIT = "암보장개시일은 계약일부터 90일이 지난 날의 다음날입니다."
LISTED = "별표2(악성신생물 분류표)에 실린 질병"
CANCER = f"“암”이라 함은 {LISTED}을 말합니다. 다만, 기타피부암과 갑상선암은 제외합니다."
_SCHEDULED = f"""회사는 다음의 일이 생기면 약정한 보험금(별표1 보험금 지급기준표 참조)을 지급합니다.
1. {ON_CANCER} : 암진단자금
2. {ON_THYROID} : 소액암진단자금"""


def policy(
    grant=GRANT,
    title="보험금의 지급사유",
    detail="보험금은 원화입니다.",
    cancer=CANCER,
    word="낱말은 흔히 쓰는 뜻을 따릅니다.",
    wait=WAIT,
    table="",
    codes="1. 모든 부위의 암 C00~C97",
):
    schedule = f"(별표1) 보험금 지급기준표\n{table}\n" if table else ""
    return reader_of(f"""무배당 노을 암보험 약관
제1조(목적)
이 약관은 시험을 위해 지어낸 가상의 약관입니다.
제2조({title})
{_SCHEDULED if table else grant}
제3조(보험금 지급에 관한 세부규정)
{detail}
제4조(암 등의 정의)
① {cancer}
② “갑상선암”이라 함은 분류번호 C73에 해당하는 질병을 말합니다.
③ “기타피부암”이라 함은 분류번호 C44에 해당하는 질병을 말합니다.
④ “유방암”이라 함은 분류번호 C50에 해당하는 질병을 말합니다.
⑤ {word}
제5조(그 밖의 약속)
{wait}
{schedule}(별표2) 악성신생물 분류표
대상 질병 분류번호
{codes}
""")


def coverages(**articles):
    reader = policy(**articles)
    return reader.coverages([section.id for section in reader.sections()])


def coverage(**articles):
    (only,) = coverages(**articles)
    return only


def rates(coverage):
    return [describe_payment(each).replace("가입금액의 ", "").replace("가입 후 ", "") for each in coverage.payments]


def table_of(*rows):
    children = tuple(
        Clause(f"r{index}", ClauseKind.ROW, " ".join(row), (), cells=row) for index, row in enumerate(rows)
    )
    return Clause("t", ClauseKind.TABLE, "", (), children=children)
