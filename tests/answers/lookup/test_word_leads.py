"""The opening line answers the question, or else only names the article."""

import pytest

from answers.lookup.explain import explain
from answers.result import Status, Verdict
from answers.wording import status_of, text_of
from knowledge.ontology.seed import seed_ontology
from tests.answers.lookup.fictional import reader, terms

LAST = "보험금청구권은 3년간 행사하지 않으면 소멸시효가 완성됩니다."


def ask(question, more=""):
    return explain(question, [reader((LAST, f"{LAST}\n{more}"))], seed_ontology())


@pytest.mark.parametrize(
    "body",
    [
        "산책 장려금은 제11조의 규정을 준용합니다.",
        "산책 장려금은 다음과 같이 계산합니다.",
    ],
)
def test_sentence_that_only_refers_elsewhere_gives_way_to_its_article(body):
    answer = ask("산책 장려금은 어떻게 정해요?", f"제13조(산책 장려금)\n{body}")
    assert answer.lead.startswith("약관 제13조(산책 장려금)에 관련 내용이 있습니다.")
    assert status_of(answer) is Status.CAUTION
    assert body in text_of(answer)


def test_sentence_without_the_figure_asked_for_is_not_the_lead():
    article = "제13조(산책 장려금)\n① 회사는 산책 장려금을 계약자에게 드립니다.\n② 걸음은 만보기로 잽니다."
    assert "제13조(산책 장려금)" in ask("산책 장려금은 몇 번 줘요?", article).lead
    assert "연 2회" in ask("산책 장려금은 몇 번 줘요?", article.replace("계약자에게", "연 2회")).lead


def test_standard_article_goes_before_one_that_shares_more_words():
    answer = ask(
        "수익자가 여러 명이면 접수는 누가 해요?",
        "제13조(대표자의 지정)\n보험수익자가 둘을 넘으면 그중에서 대표자를 지정해야 합니다.",
    )
    assert "대표자를 지정" in answer.lead
    assert answer.citations[0].article.startswith("제13조")


def test_listed_case_comes_with_what_follows_from_it():
    answer = ask(
        "도서관 회원증 분실하면 어떻게 돼요?",
        "제13조(혜택의 중단)\n다음 경우에는 혜택을 멈춥니다.\n"
        "1. 나라 밖으로 옮겨 간 경우\n2. 도서관 회원증을 분실한 경우",
    )
    assert "혜택을 멈춥니다" in answer.lead
    assert "회원증을 분실한 경우" in answer.lead


def test_proviso_joins_the_lead_when_it_is_what_was_asked():
    assert "12영업일" in ask("조사가 필요하면 보험금은 접수하고 며칠 만에 나와요?").lead


def test_main_rule_is_not_the_lead_when_another_paragraph_was_asked_about():
    rule = "4년 이내에 부활을 청약할 수 있습니다."
    terms = reader((rule, f"{rule}\n알뜰 방식은 밀린 돈을 한 달 치만 내는 것입니다."))
    assert "4년" not in explain("알뜰 부활은 어떻게 해요?", [terms], seed_ontology()).lead


def test_what_was_not_found_is_named_as_it_was_typed():
    assert "'소음피해'" in ask("소음피해 위로금 한도 알려줘").lead


def test_file_of_riders_sends_the_reader_to_the_main_contract():
    main = terms().partition("무배당 도담 건강보험 주계약 약관")[2].partition("무배당 도담 입원특약")[0]
    riders = reader(("무배당 도담 건강보험 주계약 약관" + main, ""), ("무배당 도담 건강보험 약관\n", ""))
    answer = explain("소멸시효는 몇 년이에요?", [riders], seed_ontology())
    assert answer.verdict is Verdict.NOT_IN_DOCUMENT
    assert "주계약 약관에서 확인" in answer.lead
