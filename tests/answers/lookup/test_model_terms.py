"""One invented file that holds the terms of several kinds of insurance."""

import pytest

from answers.engine import answer
from answers.wording import is_withheld
from knowledge.ontology.seed import seed_ontology
from tests.fictional.readers import reader_of
from tests.policies.structure.printing import articles


def terms(heading, years):
    return (
        f"{heading} <개정 2011.4.1.,2015.6.2.,\n2023.9.14.>\n제1관 총칙\n"
        "제1조(목적)이 보험계약은 시험을 위해 지어낸 것입니다.\n"
        f"제2조(소멸시효)\n보험금 청구권은 {years}년간 행사하지 않으면 소멸시효가 완성됩니다.\n"
        "제3조(낱말의 풀이)\n1. 등급은 표와 같습니다.\n가. ‘눈이 침침한 때’라 함은 글씨가 둘로 보이는 때를 말합니다.\n"
        + articles(14, first=4)
    )


def reader():
    return reader_of(terms("□ 생명보험", 4) + terms("<화재보험>", 6))


def test_each_kind_is_a_set_of_terms_from_its_first_article():
    mains = [each for each in reader().sections() if each.kind == "main"]

    assert [(each.title, reader().articles(each.id)[0].title) for each in mains] == [
        ("생명보험", "목적"),
        ("화재보험", "목적"),
    ]


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("생보 표준약관 소멸시효 몇 년이에요?", "4년"),
        ("화재보험에서 소멸시효 몇 년이에요?", "6년"),
        ("생명보험 약관에서 눈이 침침한 때가 뭐예요?", "둘로 보이는"),
    ],
)
def test_the_kind_named_answers(question, words):
    found = answer(question, [reader()], seed_ontology())

    assert words in found.lead
    assert not is_withheld(found)
