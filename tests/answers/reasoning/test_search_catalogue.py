from dataclasses import replace

import pytest

from answers.engine import answer
from answers.reasoning.catalogue import _Wish
from answers.result import Verdict
from answers.understanding.question import understand
from knowledge.memory_reader import MemoryReader
from knowledge.offers import near, offers_in, pack_offers, unpack_offers, unpack_outline
from knowledge.ontology.seed import seed_ontology
from tests.fictional.readers import general, life, riders


def copies(reader, count, **changes):
    rules = replace(reader._rulebook, coverages=tuple(replace(each, **changes) for each in reader._rulebook.coverages))
    return [MemoryReader(replace(reader.edition, id=100 + number), reader._tree, rules) for number in range(count)]


@pytest.mark.parametrize("disease", ["위암", "갑상선암", "대장점막내암", "뇌출혈", "폐렴"])
@pytest.mark.parametrize(
    "wish", ["보장하는", "수술비 주는", "50% 미만 주는", "감액 없는", "면책 없는", "여성 6개월째 주는"]
)
def test_an_outline_is_judged_as_its_whole_coverage_is(disease, wish):
    question = understand(f"{disease} {wish} 상품은?", [], seed_ontology())
    wanted = _Wish(question, question.diagnosis.illness)
    for reader in (general(), life(), riders()):
        whole = reader.coverages([section.id for section in reader.sections()])
        offers = near(unpack_offers(pack_offers(offers_in(whole))), wanted.illness.codes)
        outlined = {each.coverage: wanted.share_paid_by(unpack_outline(each.outline)) for each in offers}
        assert [outlined.get(each.id, 0) for each in whole] == [wanted.share_paid_by(each) for each in whole]


def test_a_long_list_says_that_it_is_cut():
    found = answer("위암 보장하는 상품은?", copies(life(), 23), seed_ontology())
    assert "23건 중 23건" in found.lead
    assert len(found.findings) == 20
    assert "20건만" in found.notes[0]


def test_editions_that_could_not_be_read_are_counted_apart():
    found = answer("위암 보장하는 상품은?", [general(), *copies(life(), 2, gaps=("읽지 못함",))], seed_ontology())
    assert "3건 중 1건" in found.lead
    assert "읽지 못한 약관 2건" in found.notes[0]


def test_a_large_catalogue_is_not_searched_without_a_disease():
    assert answer("청약철회 되는 보험 알려줘", copies(life(), 11), seed_ontology()).verdict is Verdict.NEEDS_INPUT
