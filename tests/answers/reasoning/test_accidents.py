"""Causes that an invented table of accidents leaves out."""

import pytest

from answers.engine import answer
from answers.result import Verdict
from answers.wording import Status, status_of
from knowledge.ontology.seed import seed_ontology
from tests.fictional.readers import reader_of

TERMS = """무배당 노을 재해보험 약관
제1조(목적)
이 약관은 시험을 위해 지어낸 가상의 약관입니다.
제2조(보험금의 지급사유)
회사는 피보험자가 별표1(재해분류표)의 재해로 사망하였을 때 보험가입금액을 재해사망보험금으로 지급합니다.
제3조(보험금을 지급하지 않는 사유)
회사는 다음의 일로는 보험금을 지급하지 않습니다.
1. 피보험자가 고의로 자신을 해친 경우
(별표1) 재해분류표
1. 재해로 보는 것
① 분류번호 S00~Y84의 뜻밖의 사고
② 법이 정한 감염병 가운데 콜레라
2. 보험금을 지급하지 않는 재해
① 원인이 아래와 같은 것
- 지나치게 힘을 씀(X50)
- 먹을 것이 없음(X53)
② 숨이 막힘(W44, W65~W84) 중 질병에 의한 호흡장해
"""


@pytest.fixture(scope="module")
def reader():
    return reader_of(TERMS)


@pytest.mark.parametrize(
    ("cause", "verdict", "quote"),
    [
        ("과로로", Verdict.NOT_PAYABLE, "X50"),
        ("사고(X53)로", Verdict.NOT_PAYABLE, "X53"),
        ("익사 사고로", Verdict.PAYABLE, "호흡장해"),
        ("파킨슨병으로 인한 삼킴장애로 질식해", Verdict.NOT_PAYABLE, "호흡장해"),
    ],
)
def test_the_table_decides_and_is_cited(reader, cause, verdict, quote):
    result = answer(f"{cause} 사망했어요. 재해사망보험금 나오나요?", [reader], seed_ontology())
    assert (result.verdict, status_of(result) is Status.IN_REVIEW) == (verdict, False)
    assert any(quote in each.quote for each in result.citations)


@pytest.mark.parametrize(
    "cause", ["과로로 졸다가 교통사고로", "발작이 와서 익사 사고로", "사고(X54)로", "콜레라라는 질병으로"]
)
def test_what_the_table_does_not_settle_is_withheld(reader, cause):
    result = answer(f"{cause} 사망했어요. 재해사망보험금 나오나요?", [reader], seed_ontology())
    assert status_of(result) is Status.IN_REVIEW
