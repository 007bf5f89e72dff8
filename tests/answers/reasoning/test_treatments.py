"""Repeats, rooms, criteria and things left out by name, on an invented policy."""

from pathlib import Path

import pytest

from answers.engine import answer
from answers.wording import as_shown
from knowledge.ontology.seed import seed_ontology
from tests.fictional.readers import general, reader_of

TEXT = (Path(__file__).parents[2] / "fictional" / "treatments.txt").read_text("utf-8")
ROOM = "병실입원일당 10만원, 폐렴으로 {} 3일 입원했어요. 얼마?"
GOUT = "통풍치료비 5만원, 통풍으로 약 처방받았어요. "


@pytest.mark.parametrize(
    ("question", "verdict", "won"),
    [
        ("주계약 1억, 계단에서 넘어져 사망. 사망보험금 얼마?", "payable", 100_000_000),
        ("상해수술비 50만원, 같은 사고로 수술을 두 번 받았어요. 얼마?", "payable", 500_000),
        ("상해수술비 50만원, 다쳐서 수술을 두 번 받았어요. 얼마?", None, None),
        ("다쳐서 손톱 수술을 받았는데 상해수술비 나와요?", "not_payable", None),
        (ROOM.format("1인실에"), "payable", 300_000),
        (ROOM.format("특실에"), "payable", 300_000),
        (ROOM.format("2인실에"), "not_payable", None),
        (ROOM.format("한방병원 1인실에"), "not_payable", None),
        (ROOM.format("1인실이 꽉 차서 2인실에"), None, None),
        ("상해수술비 50만원, 서로 다른 사고로 수술을 두 번 받았어요. 얼마?", "payable", 1_000_000),
        (GOUT + "홍삼을 복용 중인데 얼마?", None, None),
        (GOUT + "얼마?", "payable", 50_000),
        (GOUT + "비급여로 했는데 얼마?", None, None),
        (
            "통풍치료비 5만원. 보험금을 이미 받았는데 같은 보험연도에 통풍으로 또 처방받았어요. 나와요?",
            "not_payable",
            None,
        ),
        ("말기신부전증진단비 1천만원, 말기신부전으로 정기 혈액투석 중이에요. 얼마?", "payable", 10_000_000),
        ("말기신부전증진단비 1천만원, 말기신부전 진단이면 얼마?", "needs_input", None),
        ("만성신부전으로 잠깐 투석했는데 말기신부전증진단비 나와요?", "not_payable", None),
    ],
)
def test_verdict(question, verdict, won):
    found = as_shown(answer(question, [reader_of(TEXT)], seed_ontology()))
    assert (found.verdict, found.amount_won) == (verdict, won), found.notes


@pytest.mark.parametrize(
    ("given", "asked"), [("25.4.10 가입, 위암이면", "진단·치료일"), ("25.9.2 위암 진단이면", "계약일")]
)
def test_only_the_missing_date_is_asked_for(given, asked):
    found = answer(f"주계약 1천, {given} 얼마?", [general()], seed_ontology())
    assert found.lead == f"추가 정보가 필요합니다: {asked}"
