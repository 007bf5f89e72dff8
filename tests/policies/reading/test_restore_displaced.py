"""Invented terms, as an extractor gives them when digits and marks were drawn in a second font."""

import pytest

from policies.packing import pack_clause, pack_page, unpack_clause, unpack_page
from policies.reading.files import read_file
from policies.structure.build import build_tree

TERMS = """무배당 가상 옛글보험 보통약관
제 조 계약의 목적 1 ( )
이 계약은 가상의 위험을 보장합니다.
제 조 요양자금 2 ( )
회사는 피보험자가 일이상 누워 지낸 때에 가입금액의 12 ꊱ
를 요양자금으로 드립니다 다만 가입후 년미만이면 35% . , 2
배만 드립니다 0.4 .
- 2 -
제 항의 요양자금은 천만원을 한도로 합니다 1 7 . ꊲ
제 조 청구 3 ( )
수익자는 다음 서류를 내야 합니다.
청구서 가상의 양식 를 한 부 1. ( )
제 조 제 항의 사실을 보이는 서류 2. 2 1
제 조 기다리는 기간 4 ( )
보장은 일 또는 개월이 지나야 시작합니다 45 .
"""


def read(tmp_path, text):
    path = tmp_path / "terms.txt"
    path.write_text(text, "utf-8")
    reading = read_file(path)
    return reading, {article.label: article for article in build_tree([reading]).sections[0].clauses}


@pytest.mark.parametrize(
    ("label", "words"),
    [
        ("제2조", "제2조(요양자금)"),
        ("제2조", "❶ 회사는 피보험자가 12일이상"),
        ("제2조", "35%를 요양자금으로 드립니다. 다만, 가입후 2년미만이면"),
        ("제2조", "0.4배만 드립니다.\n❷ 제1항의 요양자금은 7천만원을 한도로 합니다."),
        ("제3조", "1. 청구서(가상의 양식)를 한 부"),
        ("제3조", "2. 제2조 제1항의 사실"),
    ],
)
def test_digits_and_marks_go_back_to_their_slots(tmp_path, label, words):
    article = read(tmp_path, TERMS)[1][label]

    assert words in article.full_text
    assert not any(clause.uncertain for clause in article.walk())


def test_a_figure_with_two_slots_makes_its_clause_uncertain(tmp_path):
    assert read(tmp_path, TERMS)[1]["제4조"].children[0].uncertain


def test_pages_and_quotes_keep_the_order_of_the_file(tmp_path):
    reading, articles = read(tmp_path, TERMS)
    (page,) = reading.pages
    clause = articles["제2조"].children[1]

    assert page.text == TERMS.strip()
    assert [clause.quote] == [page.text[span.start : span.end] for span in clause.spans]
    assert "천만원을 한도로 합니다 1 7" in clause.quote
    assert unpack_page(pack_page(page)) == page
    assert unpack_clause(pack_clause(clause)) == clause


def test_ordinary_text_is_left_alone(tmp_path):
    reading, _ = read(tmp_path, "제1조(목적)\n가입 뒤 일 년이 지나면 드립니다.\n한 달 요양 일수 30\n" * 6)

    assert not any(line.restored for page in reading.pages for line in page.lines)
