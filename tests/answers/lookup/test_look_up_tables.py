import pytest

from answers.lookup.excerpts import Excerpt
from answers.lookup.query import read_query
from answers.lookup.tables import looked_up
from knowledge.ontology.seed import seed_ontology
from knowledge.reader import Passage
from policies.structure.tree import Clause, ClauseKind, Section, SectionKind

BY_ROW = [("유지기간", "축하금"), ("5~9년", "1%"), ("10~19년", "3%")]
BY_COLUMN = [("구분", "가등급", "나등급"), ("받은 돈", "50만원 미만", "50만원 이상"), ("할증", "0%", "70%")]


def look_up(grid, question):
    rows = tuple(Clause(f"r{at}", ClauseKind.ROW, "\n".join(cells), (), cells=cells) for at, cells in enumerate(grid))
    table = Clause("t", ClauseKind.TABLE, "", (), children=rows)
    article = Clause("a", ClauseKind.ARTICLE, "제1조", (), children=(table,))
    section = Section("s", SectionKind.MAIN, "가상 약관", "가상.txt", 1, 1, ())
    return looked_up(Excerpt(Passage(section, (article, table))), read_query(question, seed_ontology()))


@pytest.mark.parametrize(
    ("grid", "question", "found"),
    [
        (BY_ROW, "9년 유지하면 몇 프로예요", ["유지기간 5~9년, 축하금 1%"]),
        (BY_ROW, "10년 유지하면 몇 프로예요", ["유지기간 10~19년, 축하금 3%"]),
        (BY_ROW, "20년 유지하면 몇 프로예요", []),
        (BY_ROW, "10세면 몇 프로예요", []),
        (BY_ROW, "7년이나 12년 유지하면 몇 프로예요", []),
        (BY_COLUMN, "50만원 받았으면 할증 몇 %예요", ["구분 나등급, 받은 돈 50만원 이상, 할증 70%"]),
        (BY_COLUMN, "49만원 받았으면 할증 몇 %예요", ["구분 가등급, 받은 돈 50만원 미만, 할증 0%"]),
    ],
)
def test_figure_finds_its_band(grid, question, found):
    assert look_up(grid, question) == found
