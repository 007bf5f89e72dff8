from copy import deepcopy

import pytest
from django.utils import timezone

from answers.actions import ask
from answers.drafting import MODEL_RULE
from answers.engine import answer
from answers.wording import as_shown
from knowledge.llm.models import ModelCall, ProposalProgress
from knowledge.llm.prompts import MODEL_LABEL
from knowledge.llm.proposals import Proposal
from knowledge.llm.tasks import read_unread_clauses
from knowledge.models import Correction
from knowledge.ontology.seed import seed_ontology
from policies.ingestion.actions import ingest_paths, reread_now
from policies.models import Edition
from reviews.models import Review
from tests.fictional.readers import reader_of
from tests.fictional.replies import (
    PROPOSALS,
    UNREAD_FILE,
    UNREAD_TEXT,
    condition,
    proposal,
    unread_clause,
    unread_policy,
    with_coverage,
)
from tests.model_server import Raw

BREAST = "암진단비 3천만원, 유방암 진단. 얼마?"
ISLAND = "암수술비 100만원, 위암 수술 얼마?"
PRINTED = PROPOSALS["암진단비"]["rules"][0]["sentence"]


def verified(benefit, reply, reader=None):
    return unread_clause(benefit, reader).verify(Proposal.model_validate(reply))


def result(coverage, *chain, reader=None):
    completed = with_coverage(reader or unread_policy(), coverage)
    found = as_shown(answer(chain[-1], [completed], seed_ontology(), earlier=chain[:-1]))
    return found.verdict, found.amount_won


def printing(sentence):
    return reader_of(UNREAD_TEXT.replace(PRINTED, sentence))


@pytest.mark.parametrize(
    ("benefit", "chain", "after"),
    [
        ("암진단비", [BREAST], ("payable", 6_000_000)),
        ("암진단비", [BREAST.replace("유방", "폐")], ("payable", 30_000_000)),
        ("암수술비", [ISLAND], ("needs_input", None)),
        ("암수술비", [ISLAND, "단서해당"], ("payable", 700_000)),
        ("암수술비", [ISLAND, "단서미해당"], ("payable", 1_000_000)),
        ("암입원일당", ["암입원일당, 위암으로 요양병원 입원했는데 나오나요"], ("not_payable", None)),
    ],
)
def test_good_reply_completes_the_rule(benefit, chain, after):
    coverage = verified(benefit, PROPOSALS[benefit]).coverage
    assert result(unread_clause(benefit).coverage, *chain) != after
    assert result(coverage, *chain) == after
    assert coverage.understood


def test_two_conditions_and_a_share_taken_off():
    sentence = "종합병원에서 유방암으로 진단확정된 때에는 보험금의 30%를 빼고 드립니다."
    reply, reader = proposal(sentence, "reduces", 70, condition("종합병원"), condition("유방암")), printing(sentence)
    coverage = verified("암진단비", reply, reader).coverage
    places = ("종합병원에서 유방암", "의원에서 유방암", "종합병원에서 폐암")
    amounts = [result(coverage, f"암진단비 1천만원, {each} 진단. 얼마?", reader=reader)[1] for each in places]
    assert amounts == [7_000_000, 10_000_000, 10_000_000]


def test_rule_value_wins_over_the_model():
    reply = deepcopy(PROPOSALS["암진단비"])
    reply["rules"][0] |= {"percent": 80, "conditions": [condition("유방암", months=6, codes=["C73"])]}
    found = verified("암진단비", reply)
    assert result(found.coverage, BREAST) == ("payable", 6_000_000)
    differing = [each.partition(": ")[2] for each in found.conflicts]
    assert differing == ["모델은 6개월, 규칙은 기간 없음", "모델은 C73, 규칙은 C50", "모델은 80%, 규칙은 20%"]
    assert found.confidence < 0.7


@pytest.mark.parametrize(
    "sentence",
    [
        "유방암 이외의 암으로 진단확정된 때에는 그 금액의 20%만 드립니다.",
        "초기 유방암으로 진단확정된 때에는 그 금액의 20%만 드립니다.",
        "유방암으로 진단확정된 때에는 생활자금의 20%만 드립니다.",
        f"{PRINTED} 다만, 남성은 전액을 드립니다.",
    ],
)
def test_word_left_over_keeps_a_proposal_from_taking_effect(sentence):
    reader, quote = printing(sentence), sentence.partition(" 다만")[0]
    found = verified("암진단비", proposal(quote, "reduces", 20, condition("유방암")), reader)
    assert found.coverage == unread_clause("암진단비", reader).coverage


def test_summary_with_an_invented_number_is_left_out():
    reply = Proposal.model_validate(PROPOSALS["암진단비"])
    assert reply.summary in unread_clause("암진단비").note(reply, [])
    assert "55%" not in unread_clause("암진단비").note(reply.model_copy(update={"summary": "55%만 줍니다."}), [])


def test_from_upload_to_a_labelled_answer(model, graph, expert, django_capture_on_commit_callbacks):
    ingest_paths([UNREAD_FILE])
    edition = Edition.objects.get()
    assert ask(expert, BREAST, [edition.pk]).withheld

    model.reply = Raw(status=503)
    read_unread_clauses()
    assert ProposalProgress.objects.get().due_at > timezone.now()  # an outage only puts the work off

    ModelCall.objects.all().delete()
    ProposalProgress.objects.update(due_at=timezone.now())
    flipped = deepcopy(PROPOSALS["암입원일당"])
    flipped["rules"][0]["action"] = "covers"
    model.reply = lambda data: {**PROPOSALS, "암입원일당": flipped}[data["benefit"]]
    with django_capture_on_commit_callbacks(execute=True):
        read_unread_clauses()
    assert ProposalProgress.objects.get().due_at is None
    assert sorted(Correction.objects.values_list("name", "origin")) == [("암수술비", "model"), ("암진단비", "model")]
    queued = [str(vars(each)) for each in Review.objects.filter(question=None)]
    assert len(queued) == 3
    assert all(MODEL_LABEL in each for each in queued)
    assert sum("모델은 '보장', 규칙은 '제외'" in each for each in queued) == 1

    reread_now(edition)
    question = ask(expert, BREAST, [edition.pk])
    assert (question.status, question.record.answer.amount_won) == ("caution", 6_000_000)
    assert MODEL_RULE in question.record.text

    Correction.objects.filter(name="암진단비").update(origin="expert")
    with django_capture_on_commit_callbacks(execute=True):
        read_unread_clauses()
    assert model.sent[-1]["benefit"] == "암입원일당"
    assert {"clause": PRINTED, "kind": "payment", "rule": "C50: 가입금액의 20%"} in model.sent[-1]["examples"]
