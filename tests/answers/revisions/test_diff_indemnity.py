from dataclasses import replace
from decimal import Decimal

import pytest

from answers.revisions.changes import Effect
from answers.revisions.diff import diff_editions
from answers.revisions.indemnity import diff_indemnity
from knowledge.indemnity.rules import Cap, CapKind, Cause, Copay, Cost, IndemnityCover, Setting
from tests.answers.lookup.fictional import SECOND, reader

LAST = "제12조(소멸시효)\n보험금청구권은 3년간 행사하지 않으면 소멸시효가 완성됩니다.\n"
RIDER = """
비급여 자기공명영상진단 실손의료보험 특별약관
제1조(보상내용)
① 회사는 피보험자가 상해 또는 질병으로 병원에 입원 또는 통원하여 자기공명영상진단을 받은 경우 \
실제로 부담한 비급여의료비에서 공제금액을 빼고 보상합니다.
② 공제금액은 1회당 {least}과 보상대상의료비의 30% 중 큰 금액이고, 한 해에 {cap} 이내에서 보상합니다.
제2조(보상하지 않는 사항)
회사는 다음의 의료비를 보상하지 않습니다.
1. 비만(E66)
"""


def cover(least=10_000, ratio="0.2", caps=()):
    copay = Copay(("c",), (Cost.COVERED,), (Setting.VISIT,), least_won=least, ratio=Decimal(ratio))
    return IndemnityCover(
        "1", "s", "질병급여", ("c",), (Cause.ILLNESS,), (Setting.VISIT,), (Cost.COVERED,), copays=(copay,), caps=caps
    )


def effects(old, new):
    return [change.effect for change in diff_indemnity([old], [new])]


def test_revised_terms_show_their_copay_and_cap():
    old = reader((LAST, LAST + RIDER.format(least="2만원", cap="250만원")))
    new = reader((LAST, LAST + RIDER.format(least="4만원", cap="400만원")), edition=SECOND)
    (section,) = diff_editions(old, new).sections
    copay, cap = section.rules
    assert ("2만원" in copay.before, "4만원" in copay.after, copay.effect) == (True, True, Effect.WORSE)
    assert ("250만원" in cap.before, "400만원" in cap.after, cap.effect) == (True, True, Effect.BETTER)


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (cover(), []),
        (cover(ratio="0.1"), [Effect.BETTER]),
        (cover(least=20_000, ratio="0.1"), [Effect.UNCLEAR]),
        (replace(cover(ratio="0.5"), gaps=("공제금액 표",)), []),
    ],
)
def test_copay_is_judged_by_all_of_its_parts(new, expected):
    assert effects(cover(), new) == expected


def test_higher_ceiling_on_the_customers_share_is_worse():
    old, new = (cover(caps=(Cap(CapKind.OUT_OF_POCKET, won, "c"),)) for won in (2_000_000, 5_000_000))
    assert effects(old, new) == [Effect.WORSE]
