"""A benefit for each tooth, with one ruled table for injuries and another for disease."""

from dataclasses import replace

import pytest

from answers.engine import answer
from answers.wording import as_shown
from knowledge.extraction.compile import extract_rules
from knowledge.memory_reader import MemoryReader
from knowledge.ontology.seed import seed_ontology
from policies.structure.tree import Clause, ClauseKind
from tests.fictional.readers import GENERAL, riders

TABLES = {
    "[상해로 치료한 경우]": [
        ("치료항목", "단위", "지급금액", "보장한도"),
        ("레진", "치아당", "가입금액의 40%", "한도없음"),
        ("크라운", "치아당", "가입금액의 100%", "연간 2개"),
    ],
    "[질병으로 치료한 경우]": [
        ("치료항목", "경과기간", "단위", "지급금액", "보장한도"),
        ("레진", "1년 미만", "치아당", "가입금액의 20%", "한도없음"),
        ("레진", "1년 이상", "치아당", "가입금액의 40%", "한도없음"),
        ("크라운", "1년 미만", "치아당", "가입금액의 50%", "연간 2개"),
        ("크라운", "1년 이상", "치아당", "가입금액의 100%", "연간 2개"),
    ],
}


@pytest.fixture(scope="module")
def reader():
    tree = riders()._tree
    *others, section = tree.sections
    article, *rest = section.clauses
    (paragraph,) = article.children
    parts = []
    for number, (caption, rows) in enumerate(TABLES.items()):
        cells = [
            Clause(f"r{number}-{at}", ClauseKind.ROW, " ".join(row), paragraph.spans, cells=row)
            for at, row in enumerate(rows)
        ]
        table = Clause(f"t{number}", ClauseKind.TABLE, "", (), children=tuple(cells))
        parts.append(Clause(f"c{number}", ClauseKind.ITEM, caption, paragraph.spans, children=(table,)))
    article = replace(article, children=(replace(paragraph, children=tuple(parts)),))
    tree = replace(tree, sections=(*others, replace(section, clauses=(article, *rest))))
    return MemoryReader(GENERAL, tree, extract_rules(tree))


@pytest.mark.parametrize(
    ("facts", "won"),
    [
        ("가입 5개월째 충치 3개를 레진으로 때웠어요", 60_000),
        ("가입 5개월째 넘어져서 크라운 했어요", 100_000),
        ("가입 3년차 충치로 크라운 3개", 200_000),
        ("가입 3년차 충치 3개 중 2개만 크라운", None),
    ],
)
def test_amount(reader, facts, won):
    assert as_shown(answer(f"치아보존치료비 10만원, {facts}. 얼마?", [reader], seed_ontology())).amount_won == won
