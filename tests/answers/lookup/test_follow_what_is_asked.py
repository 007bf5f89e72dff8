"""Look-ups that need more than the best-matching paragraph, on invented articles added to the fictional policy."""

import pytest

from answers.lookup.excerpts import excerpts_of
from answers.lookup.explain import explain
from answers.wording import is_withheld, text_of
from knowledge.ontology.seed import seed_ontology
from knowledge.reader import Passage
from policies.structure.tree import Clause, ClauseKind
from tests.answers.lookup.fictional import FIRST, SECOND, reader

LAST = "소멸시효가 완성됩니다.\n"
MORE = """제13조(깊은잠상태의 정의)
① 이 약관에서 “깊은잠상태”라 함은 질병으로 “각성저하”가 생긴 상태를 말합니다.
② “각성저하”라 함은 각성검사 점수가 7점 이하로 45일 넘게 이어지는 것을 말합니다.
제14조(보험계약대출)
계약자는 해약환급금의 범위 내에서 대출을 받을 수 있고, 이자는 회사가 따로 정합니다.
제15조(적립금의 계산)
적립금에 붙는 이율은 연 2%로 합니다.
제16조(꾸러미의 유형)
계약자가 고를 수 있는 꾸러미는 다음과 같습니다.
1. 느티 꾸러미: 국채에 넣습니다.
2. 버들 꾸러미: 주식에 넣습니다.
제17조(기록의 보관)
① 회사는 진료 기록을 질병마다 따로 묶어 보관하며, 한 묶음의 질병은 한 번만 심사합니다.
② “한 묶음의 질병”이란 뿌리가 같은 질병들을 말합니다.
제18조(우편물)
회사는 야간 배송 업체나 방문 직원을 통해 우편물을 보냅니다.

무배당 도담 휴업일당특약 약관
제1조(보험금의 지급사유)
회사는 피보험자가 다쳐 가게를 닫으면 닫은 날마다 특약보험가입금액을 드리되 최고 55일을 한도로 합니다.
제2조(휴업의 신고)
피보험자는 가게를 닫은 날부터 9일 안에 회사에 신고합니다.
"""
ADDED = (LAST, LAST + MORE)


def ask(question, *readers):
    return explain(question, readers or [reader(ADDED)], seed_ontology())


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("휴업일당특약은 최대 며칠까지 줘요?", "55일"),
        ("'한 묶음의 질병'은 어떻게 봐요?", "뿌리가 같은"),
        ("보험료 미납으로 해지되면 부활 기간이 얼마예요?", "4년"),
    ],
)
def test_lead_gives_the_fact(question, words):
    answer = ask(question)
    assert not is_withheld(answer)
    assert words in answer.lead


def test_definition_is_followed_to_the_term_that_it_rests_on():
    assert "7점" in text_of(ask("깊은잠상태로 인정되는 기준 알려주세요"))


@pytest.mark.parametrize("question", ["약관대출 이율이 몇 %예요?", "야간 방문은 몇 번까지 돼요?"])
def test_figure_of_another_rule_or_a_passing_mention_is_no_answer(question):
    assert is_withheld(ask(question))


def test_entries_that_an_edition_added_are_listed():
    entry = ("주식에 넣습니다.\n", "주식에 넣습니다.\n3. 오동 꾸러미: 금과 은을 사서 보관합니다.\n")
    answer = ask("개정판에서 새로 생긴 꾸러미가 있어요?", reader(ADDED), reader(ADDED, entry, edition=SECOND))
    assert answer.lead.startswith("2025-01판에서 새로 생긴 내용: 오동 꾸러미")
    assert "버들" not in text_of(answer)


@pytest.mark.parametrize(("with_it", "without", "word"), [(SECOND, FIRST, "신설"), (FIRST, SECOND, "삭제")])
def test_article_of_one_edition_is_called_new_or_removed(with_it, without, word):
    answer = ask("약관대출 조항은 두 판에 다 있나요?", reader(ADDED, edition=with_it), reader(edition=without))
    assert answer.lead.startswith(f"{with_it.edition}판에만 있고 {without.edition}판에는 없는 조항입니다({word}).")


def test_reworded_rule_is_said_to_keep_its_figures():
    new = reader(("부활을 청약할", "부활을 신청할"), edition=SECOND)
    assert "숫자는 같고" in ask("부활 기간이 바뀌었나요?", reader(), new).lead


def test_row_under_a_heading_of_meanings_defines_its_term_and_the_other_name_in_brackets():
    rows = [("치료", "정의"), ("덧씌움(캡)", "이를 통째로 덮는 것"), ("메움", "빈 곳을 채우는 것")]
    table = Clause(
        "t", ClauseKind.TABLE, "", (), children=tuple(_row(index, cells) for index, cells in enumerate(rows))
    )
    article = Clause("a", ClauseKind.ARTICLE, "", (), title="이 치료의 정의", children=(table,))
    excerpts = excerpts_of(Passage(reader().sections()[0], (article,)))
    assert {"덧씌움", "캡"} in [excerpt.defines for excerpt in excerpts]


def _row(index, cells):
    return Clause(f"r{index}", ClauseKind.ROW, " ".join(cells), (), cells=cells)


@pytest.mark.parametrize(
    "question",
    [
        "펫보험 청약철회는 며칠 안에 돼요?",
        "휴업일당특약 간판교체는 최대 며칠까지 줘요?",
        "7년 뒤 해지하면 얼마 돌려받아요?",
    ],
)
def test_a_paragraph_that_fits_all_but_the_subject_is_withheld(question):
    assert is_withheld(ask(question))
