import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from answers.revisions.changes import Change, Effect
from answers.revisions.diff import diff_editions
from answers.revisions.words import mark_changes
from tests.answers.lookup.fictional import SECOND, reader, terms


def diff(*replacements):
    return diff_editions(reader(), reader(*replacements, edition=SECOND))


def changed_words(pieces):
    return [(piece.change, piece.text.strip()) for piece in pieces if piece.change]


def test_reprint_with_other_spacing_is_no_change():
    found = diff(("해지된 날부터 4년 이내에", "해지된날 부터 4년이내에"))
    assert (found.sections, found.unchanged) == ((), 3)


def test_inserted_article_does_not_make_the_renumbered_ones_changed():
    original = terms()
    main, _, riders = original.partition("무배당 도담 입원특약")
    renumbered = re.sub(r"제(\d+)조", lambda match: f"제{int(match[1]) + (int(match[1]) > 1)}조", main)
    inserted = renumbered.replace(
        "제3조(용어", "제2조(전자문서)\n회사는 안내문을 전자우편으로 보낼 수 있습니다.\n제3조(용어"
    )
    (section,) = diff((original, inserted.replace("20일", "25일") + "무배당 도담 입원특약" + riders)).sections
    added, changed = section.clauses
    assert (added.change, added.new_place) == (Change.ADDED, "제2조(전자문서)")
    assert (changed.old_place, changed.new_place) == ("제9조(청약의 철회) ①", "제10조(청약의 철회) ①")
    assert changed_words(changed.pieces) == [(Change.REMOVED, "20일"), (Change.ADDED, "25일")]


@pytest.mark.parametrize(
    ("old", "new", "aspect", "effect", "meaning"),
    [
        ("90일이", "180일이", "면책기간", Effect.WORSE, "더 오래 기다려야"),
        ("I21~I23", "I20~I23", "대상 질병", Effect.BETTER, "새로 보장되는 질병: I20."),
        ("I21~I23", "I21~I22", "대상 질병", Effect.WORSE, "보장에서 빠진 질병: I23."),
        ("특약보험가입금액의 100%", "특약보험가입금액의 70%", "지급액", Effect.WORSE, "줄었습니다"),
        ("75일을", "120일을", "한도", Effect.BETTER, "늘었습니다"),
        ("3. 전쟁이나 폭동에 스스로 뛰어든 경우\n", "", "보상 제외", Effect.BETTER, "주지 않는 경우가 줄었습니다"),
    ],
)
def test_rule_change_says_what_it_means(old, new, aspect, effect, meaning):
    (rule,) = [rule for section in diff((old, new)).sections for rule in section.rules]
    assert (rule.aspect, rule.effect) == (aspect, effect)
    assert meaning in rule.meaning


def test_paragraph_that_moved_to_another_article_is_no_change():
    note = "③ " + "이 안내는 지면에 여유가 있는 곳에 실리는 참고 글이어서 판마다 자리가 달라질 수 있습니다. " * 2 + "\n"
    before, after = "제4조(보험금의 지급사유)\n", "제9조(청약의 철회)\n"
    found = diff_editions(reader((before, note + before)), reader((after, note + after), edition=SECOND))
    assert found.sections == ()


def test_removed_rider_takes_its_benefit_with_it():
    (section,) = diff((terms()[terms().index("무배당 도담 심장진단특약") :], "")).sections
    assert (section.change, section.clauses) == (Change.REMOVED, ())
    assert [(rule.coverage, rule.effect) for rule in section.rules] == [("심장진단보험금", Effect.WORSE)]


def test_renamed_rider_is_the_same_rider():
    (section,) = diff(("도담 입원특약", "도담 입원특약Ⅱ")).sections
    assert section.change is Change.CHANGED
    assert ("Ⅱ" in section.title, "Ⅱ" in section.old_title, section.clauses) == (True, False, ())


SENTENCES = st.lists(st.sampled_from(["회사는", "보험금을", "3일", "30일", "안에", "줍니다", "못", "다만"]), max_size=9)


@given(SENTENCES.map(" ".join), SENTENCES.map(" ".join))
def test_pieces_give_back_both_wordings(old, new):
    pieces = mark_changes(old, new)
    for wording, left_out in ((old, Change.ADDED), (new, Change.REMOVED)):
        rebuilt = "".join(piece.text for piece in pieces if piece.change is not left_out)
        assert rebuilt.replace(" ", "") == wording.replace(" ", "")
