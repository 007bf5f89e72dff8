"""Correcting a coverage in its form: for whom it holds, what it survives, and how it is undone."""

from dataclasses import replace
from decimal import Decimal

import pytest
from django.urls import reverse

from accounts.models import Notification
from answers.actions import ask
from answers.drafting import MODEL_RULE
from common.refusal import Refusal
from knowledge.actions import analyse_edition, rebuild_edition
from knowledge.corrections import actions as corrections
from knowledge.display.catalogue import all_coverages
from knowledge.graph.reader import open_readers
from knowledge.models import Correction
from knowledge.records import Kind
from knowledge.rules.coverage import Payment
from policies.trees import load_tree, save_tree
from reviews import actions
from reviews.cases import Result, evaluate, training_lines
from reviews.models import Review
from tests.demo_editions import queries_for
from tests.reviews.fictional import DOUBTFUL, SURE, halve_first_year, rule_url, submit

RULES = "admin:reviews_coveragerule_changelist"
STROKE = "뇌출혈진단비"


def paid(user, edition, text=DOUBTFUL):
    return ask(user, text, [edition.pk]).record.answer.amount_won


def cancer(edition):
    return all_coverages(open_readers([edition])[0])[0]


def read_again(edition, old="", new=""):
    """As another parser would: every id differs, and so does the spacing."""

    def moved(clause):
        text = clause.text.replace(old, new).replace("회사는 ", "회사는  ")
        return replace(clause, id=f"new{clause.id}", text=text, children=tuple(map(moved, clause.children)))

    tree = load_tree(edition)
    sections = [replace(each, id=f"new{each.id}", clauses=tuple(map(moved, each.clauses))) for each in tree.sections]
    tree = replace(tree, sections=tuple(sections), references=(), incorporations=())
    save_tree(edition, tree)
    analyse_edition(edition, tree, lambda _stage: None)


def test_a_correction_gives_no_verdict_until_projected_and_then_the_right_one(
    edition, owner, expert_client, monkeypatch, commit
):
    monkeypatch.setattr("answers.drafting.queue_projection", lambda edition: None)
    assert halve_first_year(expert_client, edition).status_code == 302
    with pytest.raises(Refusal, match="반영하는 중"):
        paid(owner, edition)
    assert paid(owner, edition, SURE) == 20_000_000

    corrections.project_pending()

    record = ask(owner, DOUBTFUL, [edition.pk]).record
    assert (record.answer.amount_won, record.expert_rules) == (15_000_000, True)
    assert any("절반" in each.quote for each in record.answer.citations)
    assert paid(owner, edition, DOUBTFUL.replace("8개월", "18개월")) == 30_000_000


def test_a_correction_survives_a_new_reading_and_a_rebuild(edition, owner, expert_client):
    halve_first_year(expert_client, edition)
    read_again(edition)
    assert paid(owner, edition) == 15_000_000
    rebuild_edition(edition)
    assert paid(owner, edition) == 15_000_000
    assert cancer(edition).payments[1].clauses[0].startswith("new")


def test_a_correction_whose_words_are_gone_blocks_the_verdict_and_is_queued(edition, owner, expert_client):
    halve_first_year(expert_client, edition)
    read_again(edition, "절반으로 삭감합니다", "넉넉히 드립니다")

    assert Review.objects.get().reason == Review.Reason.DOUBTED_RULE
    assert ask(owner, DOUBTFUL, [edition.pk]).status == "in_review"
    assert "근거 조항을 찾지 못했습니다" in expert_client.get(rule_url(edition)).text


def test_an_agencys_correction_is_its_own_until_an_expert_adopts_it(
    edition, owner, outsider, expert, expert_client, reviewer, reviewer_client, commit
):
    halve_first_year(reviewer_client, edition)
    assert (paid(owner, edition), paid(outsider, edition), paid(None, edition)) == (15_000_000, None, None)
    offer = Review.objects.get(reason=Review.Reason.AGENCY_RULE)
    assert reviewer_client.get(offer.get_absolute_url()).status_code == 404
    assert "가입 후 1년 미만: 가입금액의 50%" in expert_client.get(offer.get_absolute_url()).text

    submit(expert_client, offer.get_absolute_url(), {"approve": ""})
    commit()

    assert (paid(owner, edition), paid(outsider, edition)) == (15_000_000, 15_000_000)
    assert Notification.objects.filter(user=reviewer, title__contains="공용 약관에 반영").exists()
    shared = Correction.objects.get(agency=None).history.get()
    assert reviewer_client.post(reverse("admin:knowledge_correction_undo", args=[shared.pk])).status_code == 404


@pytest.mark.parametrize(
    ("changes", "text", "verdict", "amount"),
    [
        ({"terms-0-diseases": "I60~I63"}, "뇌경색 진단, 가입 3년 뒤, 가입금액 2천 얼마?", "payable", 20_000_000),
        ({"terms-0-diseases": "I60~I63 (I61 제외)"}, "뇌출혈진단비, I61 진단이면 나와요?", "not_payable", None),
        ({"waits-TOTAL_FORMS": 1, "waits-0-period": "4년"}, SURE, "not_payable", None),
        (
            {"payments-0-ratio": "", "payments-0-won": "300만", "payments-0-basis_won": "1천만원"},
            SURE,
            "payable",
            6_000_000,
        ),
        (
            {"exclusions-TOTAL_FORMS": 2, "exclusions-1-text": "지주막하 출혈", "exclusions-1-diseases": "I60"},
            "뇌출혈진단비, I60 진단이면 나와요?",
            "not_payable",
            None,
        ),
        (
            {"conditions-TOTAL_FORMS": 1, "conditions-0-about": "나이", "conditions-0-high": "60"},
            f"70세, {SURE}",
            "not_payable",
            None,
        ),
    ],
)
def test_each_kind_of_rule_changes_the_next_answer(edition, owner, reviewer_client, changes, text, verdict, amount):
    url = rule_url(edition, STROKE)
    source = all_coverages(open_readers([edition])[0])[1].clauses[0]
    sources = dict.fromkeys(("waits-0-source", "exclusions-1-source", "conditions-0-source"), source)
    assert submit(reviewer_client, url, sources | changes).status_code == 302

    given = ask(owner, text, [edition.pk]).record.answer
    assert (given.verdict, given.amount_won) == (verdict, amount)


def test_a_limit_is_changed_and_a_sentence_changes_nothing(edition, owner, reviewer_client):
    changes = {"harmless": cancer(edition).unaccounted, "limits-0-kind": "per_year", "limits-0-count": 2}
    submit(reviewer_client, rule_url(edition), changes)
    record = ask(owner, DOUBTFUL, [edition.pk]).record
    assert (record.answer.amount_won, "연간 2회 한도" in record.text) == (30_000_000, True)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"payments-0-ratio": "NaN"}, "사이의 비율"),
        ({"payments-0-won": "100만원"}, "하나만"),
        ({"payments-0-since": "2년", "payments-0-until": "1년"}, "시작이 끝보다"),
        ({"payments-0-until": "석 달쯤"}, "90일, 6개월"),
        ({"terms-0-diseases": "위암\0"}, "KCD 코드를 쉼표로"),
        ({"waits-TOTAL_FORMS": 1, "waits-0-period": "90일"}, "필수 항목"),
        ({"payments-TOTAL_FORMS": 0}, "저장하지 못했습니다"),
        ({"payments-TOTAL_FORMS": "9" * 20}, "저장하지 못했습니다"),
        ({"version": "earlier"}, "규칙이 바뀌어"),
    ],
)
def test_a_bad_correction_is_refused_and_keeps_what_was_typed(edition, expert_client, changes, message):
    response = submit(expert_client, rule_url(edition), changes | {"note": "적어 둔 메모"})
    assert (response.status_code, message in response.text, "적어 둔 메모" in response.text) == (400, True, True)
    assert not Correction.objects.exists()


def test_undoing_brings_back_each_earlier_state(edition, owner, reviewer_client):
    def undo(entry):
        reviewer_client.post(reverse("admin:knowledge_correction_undo", args=[entry.history_id]))

    halve_first_year(reviewer_client, edition)
    submit(reviewer_client, rule_url(edition), {"payments-1-ratio": "40"})
    second, first = Correction.history.all()
    assert paid(owner, edition) == 12_000_000
    assert "가입금액의 40%</ins>" in reviewer_client.get(reverse("admin:knowledge_correction_changes")).text

    undo(second)
    assert paid(owner, edition) == 15_000_000
    undo(first)
    assert paid(owner, edition) is None


@pytest.mark.parametrize("approved", [True, False])
def test_a_models_rule_is_labelled_until_an_expert_decides(edition, owner, expert, commit, approved):
    before = cancer(edition)
    after = replace(before, payments=(Payment(before.unaccounted, ratio=Decimal("0.5")),), unaccounted=())
    corrections.propose(edition, [(before, after, "절반으로 읽음")])
    commit()
    question = ask(owner, DOUBTFUL, [edition.pk])
    assert (question.status, MODEL_RULE in question.record.text) == ("caution", True)
    assert corrections.approved_examples(edition.insurer.pk, 5) == []

    (actions.approve if approved else actions.reject)(expert, Review.objects.get())
    commit()

    assert ask(owner, DOUBTFUL, [edition.pk]).status == ("answered" if approved else "in_review")
    assert corrections.propose(edition, [(before, after, "다시 제안")]) == []
    examples = corrections.approved_examples(edition.insurer.pk, 5)
    assert [(kind, "절반" in text) for text, kind, _rule in examples] == [(Kind.PAYMENT, True)] * approved
    assert [each.result for each in evaluate(Review.objects.all())] == [Result.RIGHT] * approved
    assert ["50%" in line for line in training_lines(Review.objects.all())] == [True] * approved


def test_a_conflict_is_queued_once_and_changes_nothing(edition, expert_client):
    for _ in range(2):
        corrections.report_conflict(edition, cancer(edition), "모델은 80%로 읽었습니다.")
    assert "80%로 읽었습니다" in expert_client.get(Review.objects.get().get_absolute_url()).text
    assert not Correction.objects.exists()


def test_uncertain_and_often_asked_rules_come_first(edition, owner, expert_client):
    def listed():
        return [(rule.name, rule.times) for rule in expert_client.get(reverse(RULES)).context["cl"].result_list]

    for text in (SURE, SURE, DOUBTFUL):
        ask(owner, text, [edition.pk])
    assert listed() == [("암진단비", 1), (STROKE, 2)]
    assert queries_for(expert_client, reverse(RULES)) == queries_for(expert_client, reverse(RULES) + f"?q={STROKE}")

    submit(expert_client, rule_url(edition))
    assert listed() == [(STROKE, 2), ("암진단비", 1)]
    assert not owner.questions.exclude(outdated_at=None).exists()  # checking changed nothing
