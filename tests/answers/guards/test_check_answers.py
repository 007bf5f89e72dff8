"""The guards hold whoever worded an answer, so these tests tamper with what the engine gives."""

from dataclasses import replace

import pytest

from answers.engine import answer
from answers.guards.figures import unsupported_figures
from answers.guards.models import ForbiddenPhrase, PreferredPhrase
from answers.guards.pipeline import guarded_answer
from answers.result import Status, Step, Verdict
from answers.wording import CAUTION, WHOM_TO_ASK, as_shown, status_of, text_of
from knowledge.ontology.seed import seed_ontology
from tests.fictional.readers import GENERAL_TEXT, general, reader_of

pytestmark = pytest.mark.django_db

CLAIM = "암진단비 3천만원, 2025.1.10 가입, 2025.9.2 위암 진단. 얼마?"
LOOKUP = "뇌혈관질환의 정의가 뭐예요?"


def guarded(question=CLAIM, tamper=lambda found: found, reader=None):
    def engine(*args, **kwargs):
        return tamper(answer(*args, **kwargs))

    return guarded_answer(question, [reader or general()], seed_ontology(), engine=engine)


def with_steps(found, *steps, **fields):
    return replace(found, findings=(replace(found.findings[0], steps=steps, **fields),))


def with_citation(found, **fields):
    return replace(found, citations=(replace(found.citations[0], **fields), *found.citations[1:]))


def with_lead(words):
    return lambda found: replace(found, lead=f"{found.lead} {words}")


@pytest.mark.parametrize("question", [CLAIM, LOOKUP, "질병입원일당 3만원, 폐렴으로 12일 입원. 얼마?"])
def test_right_answer_passes_unchanged(question):
    assert guarded(question) == answer(question, [general()], seed_ontology())
    assert status_of(guarded(question)) is Status.ANSWERED


@pytest.mark.parametrize(
    ("question", "tamper", "fault"),
    [
        (CLAIM, with_lead("7,777만원도 받습니다."), "7,777만원"),
        (CLAIM, with_lead("2031년 2월 3일까지입니다."), "2031년 2월 3일"),
        (CLAIM, with_lead("Z99도 같습니다."), "Z99"),
        (CLAIM, with_lead("제77조를 보세요."), "제77조"),
        (CLAIM, with_lead("무조건 나오니까 청구하세요."), "금지 표현"),
        (CLAIM, lambda found: replace(found, amount_won=13_000_000), "합과 다릅니다"),
        (CLAIM, lambda found: with_steps(found, Step("3,000만원 × 40% = 1,500만원")), "계산이"),
        (CLAIM, lambda found: with_steps(found, verdict=Verdict.NOT_PAYABLE), "뒷받침하는"),
        (CLAIM, lambda found: with_steps(found, conditions=(), coverage=""), "근거 조항이 없는"),
        (CLAIM, lambda found: with_citation(found, quote="회사는 묻지 않고 지급합니다."), "인용문"),
        (CLAIM, lambda found: with_citation(found, article="제9조(지어낸 조)"), "인용문"),
        (LOOKUP, lambda found: with_steps(found, Step("모두 보장합니다.", "no-such-clause")), "약관에 없습니다"),
        (LOOKUP, lambda found: with_steps(found, Step("45일 뒤부터입니다.", found.citations[0].clause)), "45일"),
    ],
)
def test_unsourced_answer_goes_to_review(question, tamper, fault):
    draft = guarded(question, tamper)
    shown = as_shown(draft)
    assert any(fault in each for each in draft.faults)
    assert (status_of(shown), shown.verdict, shown.amount_won, shown.findings) == (Status.IN_REVIEW, None, None, ())
    assert fault not in repr(shown)
    assert all(citation in guarded(question).citations for citation in shown.citations)


@pytest.mark.parametrize(
    ("confidence", "status", "says"),
    [
        (0.90, Status.ANSWERED, "1,200만원"),
        (0.89, Status.CAUTION, CAUTION),
        (0.75, Status.CAUTION, "1,200만원"),
        (0.74, Status.IN_REVIEW, "판단하지 못했습니다"),
        (0.60, Status.IN_REVIEW, "판단하지 못했습니다"),
        (0.59, Status.REFUSED, "보험사 보상 담당자"),
    ],
)
def test_bands(confidence, status, says):
    shown = as_shown(guarded(tamper=lambda found: replace(found, confidence=confidence)))
    assert (status_of(shown), says in text_of(shown)) == (status, True)


def test_thresholds_are_settings_and_a_fault_withholds_under_any(settings):
    settings.CONFIDENCE_BANDS = (0.99, 0.98, 0.5)
    assert as_shown(guarded()).amount_won is None
    settings.CONFIDENCE_BANDS = (0.01, 0.01, 0.01)
    assert as_shown(guarded(tamper=with_lead("7,777만원"))).amount_won is None


def test_refusal_says_whom_to_ask():
    assert WHOM_TO_ASK in as_shown(guarded("반려견 미용은 어떻게 하나요?")).notes


def test_verdict_is_worded_as_a_reading_of_an_article():
    found = guarded(tamper=lambda found: replace(found, lead="당연히 지급합니다."))
    assert found.lead == "지급합니다. 약관 제2조에 따르면 지급 대상인 것으로 해석됩니다."


def test_quoted_clause_keeps_a_forbidden_word():
    reader = reader_of(GENERAL_TEXT.replace("3점 이상이 나온 상태", "3점 이상이 나와 항상 도움이 필요한 상태"))
    assert "항상 도움이" in text_of(guarded("중증치매상태의 정의가 뭐예요?", reader=reader))


def test_edited_lists_change_the_next_answer():
    PreferredPhrase.objects.filter(text="것으로 해석됩니다").update(text="것으로 봅니다")
    assert guarded().lead.endswith("것으로 봅니다.")
    ForbiddenPhrase.objects.create(text="지급 대상", remedy="block")
    assert status_of(guarded()) is Status.IN_REVIEW


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("30,000,000원을 12개월 뒤 2025년 4월 10일에 C16.1로 50%", []),
        ("삼천만원, 제4조", []),
        ("오천만원을 90일 뒤 C73으로", ["오천만원", "90일", "C73"]),
        ("50일 안에 제50조", ["50일", "제50조"]),
    ],
)
def test_figures_are_compared_by_value_and_unit(text, missing):
    assert unsupported_figures(text, ["3천만원, 25.4.10", "제4조 1 년 미만 금액의 100분의 50 C15~C26"]) == missing
