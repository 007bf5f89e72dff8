import pytest

from answers.actions import forget
from answers.assist.abridging import is_abridgement
from answers.guards.pipeline import guarded_answer
from answers.models import Question
from answers.result import Status, Verdict
from answers.wording import as_shown, status_of, text_of
from knowledge.llm.models import CachedReply
from knowledge.llm.prompts import MODEL_LABEL
from knowledge.ontology.seed import seed_ontology
from tests.fictional.readers import general
from tests.fictional.replies import CHATTY_QUESTION, OPEN_QUESTION, READING, WITHDRAWAL, explanation, unread_policy

ISLAND = "섬에 있는 진료소에서 받은 수술에는 그 금액의 70%만 드립니다."


def ask(text, reader, earlier=()):
    return as_shown(guarded_answer(text, [reader], seed_ontology(), earlier=earlier))


def test_faithful_explanation_is_shown_with_its_clause_and_a_label(model):
    model.reply = explanation(WITHDRAWAL.replace("철회할 수 있습니다", "당연히 철회할 수 있어요"))
    found = ask(OPEN_QUESTION, unread_policy())
    (step,) = found.findings[0].steps
    assert step.text == f"약관 제5조에 따르면 {WITHDRAWAL.replace('있습니다', '있어요')}"
    assert step.clause in {citation.clause for citation in found.citations}
    assert (found.model, found.findings[0].by_model, found.confidence) == ("first", True, 0.85)
    assert MODEL_LABEL in text_of(found)


def test_explanation_answers_a_doubtful_question_with_a_caution(model):
    question = "진료소 수술 금액 기준이 뭐예요"
    assert status_of(ask(question, unread_policy())) is Status.IN_REVIEW
    model.reply = explanation(ISLAND, ISLAND)
    found = ask(question, unread_policy())
    assert (status_of(found), found.verdict, [each.quote for each in found.citations]) == (
        Status.CAUTION,
        None,
        [ISLAND],
    )


def test_clause_that_only_mentions_the_subject_does_not_lift_a_doubtful_answer(model):
    model.reply = lambda data: explanation(data["clauses"][0]["text"], data["clauses"][0]["text"])
    found = ask("보험수익자는 누가 되나요", unread_policy())
    assert (len(model.requests), status_of(found), found.model) == (1, Status.IN_REVIEW, "")


def test_model_sees_graph_paths_and_no_personal_details(model, settings):
    settings.CONFIDENCE_BANDS = (0.99, 0.75, 0.6)
    ask("암 수술은 어떤 경우에 지급해요?", unread_policy())
    ask(f"박민수가 물어요 010-2345-6789 {CHATTY_QUESTION}", general())
    assert "암 → 암 → 암수술비" in model.sent[0]["paths"]
    assert model.sent[1]["question"].startswith("[이름]가 물어요 [전화번호] 동창")


def test_reading_is_offered_and_answered_by_rule_once_confirmed(model):
    model.reply = READING
    first = ask(CHATTY_QUESTION, general())
    assert (first.verdict, first.amount_won) == (None, None)
    assert MODEL_LABEL in first.notes[0]
    assert "암진단비 가입금액 3,000만원, 2025년 1월 10일 가입, 2025년 9월 2일 위암 진단" in first.choices[0].label
    chain = [CHATTY_QUESTION, first.choices[0].reply]
    second = ask(chain[1], general(), chain[:1])
    assert (status_of(second), second.verdict, second.amount_won) == (Status.ANSWERED, Verdict.PAYABLE, 12_000_000)
    assert ask("그럼 2026.3.2 진단이면?", general(), chain).amount_won == 30_000_000
    assert len(model.requests) == 1


def test_model_reads_slang_and_dates_that_rules_do_not(model):
    model.reply = {
        **READING,
        "disease": {"said": "밥통암", "name": "위암"},
        "contract_date": {"said": "25 1 10", "day": "2025-01-10"},
    }
    found = ask("암진단비 3천만원, 25 1 10 가입, 2025.9.2 밥통암 진단. 얼마?", general())
    assert ask(found.choices[0].reply, general()).amount_won == 12_000_000


@pytest.mark.parametrize(
    "question", ["위암 보장돼요?", "암진단비 3천만원, 가입 2년 뒤 위암 진단. 친구 얘기예요. 얼마?"]
)
def test_computed_verdict_is_never_sent_to_a_model(model, question):
    assert ask(question, general()).verdict is Verdict.PAYABLE
    assert model.requests == []


def test_forgetting_a_question_erases_the_replies_about_it(model, owner):
    model.reply = READING
    ask(CHATTY_QUESTION, general())
    model.reply = explanation(WITHDRAWAL)
    ask(OPEN_QUESTION, unread_policy())
    Question.objects.create(user=owner, text=CHATTY_QUESTION, confidence=0, shown={}, elapsed_ms=0)
    forget(Question.objects.all())
    assert ["claims" in each.content for each in CachedReply.objects.all()] == [True]


@pytest.mark.parametrize(
    ("text", "faithful"),
    [
        ("상해로 사망한 경우에는 1억원을 지급합니다.", True),
        ("상해로 사망한 경우 10,000만원을 지급하는 것으로 해석됩니다.", True),
        ("사망한 경우에는 1억원을 지급합니다.", False),
        ("질병으로 사망한 경우에는 1억원을 지급합니다.", False),
        ("상해로 사망한 경우에는 1억원을 지급하지 않습니다.", False),
        ("상해로 사망한 경우에는 일억원을 두 번 지급합니다.", False),
        ("상해로 사망한 경우에는 1억원을 지급합니다 ❌", False),
        ("상해로 사망한 경우에는 1억원", False),
    ],
)
def test_abridgement(text, faithful):
    source = "회사는 피보험자가 상해로 사망한 경우에는 1억원을 사망보험금으로 보험수익자에게 지급합니다."
    assert is_abridgement(text, source) == faithful
