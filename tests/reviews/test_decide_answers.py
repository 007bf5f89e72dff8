"""From a doubtful or flagged answer to a reviewer's decision, and on to a precedent."""

import io
import json
from datetime import timedelta

import pytest
from django.core import mail
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts import plans, quota
from accounts.models import Notification, Plan, Role, User
from answers.actions import ask, forget
from answers.engine import answer
from answers.models import DisputeNote, Precedent, Question, Reliance
from answers.result import Verdict
from common.refusal import Refusal
from knowledge.models import DiseaseName
from reviews import actions, hooks
from reviews.dashboard import measure
from reviews.models import Rating, Review, UnlinkedTerm
from reviews.queue import hand_back_orphans
from reviews.ratings import net_promoter_score
from tests.demo_editions import queries_for
from tests.reviews.fictional import DOUBTFUL, HALF, SURE, halve_first_year, reviewer_of, rule_url, submit

QUEUE = "admin:reviews_review_changelist"


def halve(user, review):
    actions.reject(user, review, Verdict.PAYABLE, 15_000_000, HALF)


def titles(user):
    return list(Notification.objects.filter(user=user).order_by("pk").values_list("title", flat=True))


def run(command):
    call_command(command, stdout=(out := io.StringIO()))
    return out.getvalue()


def test_a_doubtful_answer_is_queued_with_its_draft_and_experts_are_told(
    edition, owner, owner_client, expert, expert_client, commit
):
    User.objects.filter(pk=expert.pk).update(email="expert@example.com")
    question = ask(owner, DOUBTFUL, [edition.pk])
    commit()

    review = Review.objects.get()
    assert (question.status, question.record.answer.amount_won) == ("in_review", None)
    planners_page = owner_client.get(question.get_absolute_url()).text
    assert "검토하고 있습니다" in planners_page
    assert "3,000만원" not in planners_page
    page = expert_client.get(review.get_absolute_url()).text
    for shown in (DOUBTFUL, "초안: 지급 대상 3,000만원", "신뢰도 0.65", "위암(C16) → 암 → 암진단비", "절반으로 삭감"):
        assert shown in page
    assert titles(expert) == ["검토할 항목이 있습니다: 신뢰도 낮은 답변"]
    assert [message.to for message in mail.outbox] == [["expert@example.com"]]
    assert "위암" not in mail.outbox[0].body + mail.outbox[0].subject


def test_the_command_line_and_sure_answers_queue_nothing(edition, owner, expert):
    assert ask(None, DOUBTFUL, [edition.pk]).status == "in_review"
    assert ask(owner, SURE, [edition.pk]).status == "answered"
    assert not Review.objects.exists()
    assert not Notification.objects.exists()


def test_an_agency_with_reviewers_keeps_its_items_until_it_has_none(
    edition, owner, outsider, expert, expert_client, reviewer, reviewer_client
):
    rival = reviewer_of(outsider.agency, "rival")
    review = Review.objects.get(question=ask(owner, DOUBTFUL, [edition.pk]))

    assert (len(titles(reviewer)), titles(expert), titles(rival)) == (1, [], [])
    assert DOUBTFUL in reviewer_client.get(reverse(QUEUE)).text
    assert expert_client.get(review.get_absolute_url()).status_code == 404
    for stranger in (rival, expert, owner):
        with pytest.raises(Refusal, match="찾을 수 없습니다"):
            actions.approve(stranger, review)

    User.objects.filter(pk=reviewer.pk).update(is_active=False)
    hand_back_orphans()
    assert DOUBTFUL in expert_client.get(reverse(QUEUE)).text
    assert len(titles(expert)) == 1


def test_two_reviewers_cannot_hold_or_decide_an_item_at_once(queued, expert):
    second = User.objects.create_user("second", role=Role.EXPERT)
    actions.take(expert, queued)
    for attempt in (actions.take, actions.approve, halve):
        with pytest.raises(Refusal, match="먼저 맡은"):
            attempt(second, Review.objects.get())

    Review.objects.update(taken_at=timezone.now() - timedelta(hours=2))
    halve(second, queued)
    with pytest.raises(Refusal, match="이미 처리"):
        actions.approve(expert, queued)
    assert Question.objects.get().record.answer.amount_won == 15_000_000


def test_approving_sends_the_draft_and_tells_the_planner(
    queued, owner, owner_client, expert_client, commit, monkeypatch
):
    finished = []
    monkeypatch.setattr(hooks.review_finished, "receivers", [finished.append])
    submit(expert_client, queued.get_absolute_url(), {"approve": "", "note": "증권도 확인하세요."})
    commit()

    page = owner_client.get(queued.question.get_absolute_url()).text
    for shown in ('<p class="amount">3,000만원', "전문가 검토 완료", "증권도 확인하세요."):
        assert shown in page
    assert titles(owner) == ["전문가가 답변을 확인했습니다"]
    assert [(each.pk, each.status) for each in finished] == [(queued.question_id, "answered")]


def test_rejecting_sends_the_right_answer_with_a_clause_found_by_search(queued, owner, expert_client):
    url, typed = queued.get_absolute_url(), {"amount_won": "1,500만원", "text": HALF}
    found = submit(expert_client, url, typed | {"find": "", "search": "제3자 의견"})
    assert HALF in found.text
    clause = found.context["form"].fields["clauses"].choices[-1][0]
    cited = [each for each, _label in found.context["form"].fields["clauses"].choices]

    assert submit(expert_client, url, typed | {"reject": "", "clauses": cited}).status_code == 302

    given = Question.objects.get().record.answer
    assert given.lead == f"지급 대상, 1,500만원입니다. {HALF}"
    assert f"{given.citations[-1].edition}:{given.citations[-1].clause}" == clause
    assert "제3자의 의견" in given.citations[-1].quote
    assert titles(owner) == ["전문가가 답변을 바로잡았습니다"]
    assert "보낸 답변: 지급 대상 1,500만원" in expert_client.get(url).text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"text": "약관 제4조에 따르면 77%만 지급합니다."}, "77%"),
        ({"clauses": []}, "근거 조항을 하나 이상"),
        ({"verdict": "not_payable"}, "일 때만"),
        ({"amount_won": "9" * 30}, "1조원 미만"),
        ({"seen": "2020-01-01T00:00:00+00:00"}, "그 사이에 바뀌었습니다"),
    ],
)
def test_a_bad_decision_is_refused_and_keeps_what_was_typed(queued, expert_client, typed, message):
    sent = {"reject": "", "amount_won": "1,500만원", "text": HALF} | typed
    response = submit(expert_client, queued.get_absolute_url(), sent)
    assert message in response.text
    assert sent["text"] in response.text
    assert Review.objects.open().exists()


def test_a_reviewers_words_pass_the_wording_guard(queued, expert):
    actions.reject(expert, queued, Verdict.PAYABLE, None, "이 경우는 무조건 나옵니다.")
    assert "무조건" not in Question.objects.get().record.text


@pytest.mark.parametrize(
    ("text", "same"),
    [
        (DOUBTFUL, True),
        ("가입금액 3,000만원 가입 8개월째 위암 진단이면 얼마 나오나요", True),
        (DOUBTFUL.replace("8개월", "18개월"), False),
        (DOUBTFUL.replace("3천", "5천"), False),
        (DOUBTFUL.replace("위암", "간암"), False),
        (f"고의로 다친 뒤 {DOUBTFUL}", False),
    ],
)
def test_a_precedent_answers_only_the_same_facts(queued, edition, expert, outsider, text, same):
    halve(expert, queued)
    record = ask(outsider, text, [edition.pk]).record
    assert (record.reviewed_on is not None, record.answer.amount_won == 15_000_000) == (same, same)


def test_an_agencys_precedent_is_its_own_and_another_engine_gets_none(edition, owner, colleague, outsider, reviewer):
    halve(reviewer, Review.objects.get(question=ask(owner, DOUBTFUL, [edition.pk])))

    assert ask(colleague, DOUBTFUL, [edition.pk]).status == "answered"
    assert ask(outsider, DOUBTFUL, [edition.pk]).status == "in_review"
    assert ask(colleague, DOUBTFUL, [edition.pk], engine=lambda *a, **k: answer(*a, **k)).status == "in_review"


def test_one_decision_settles_everyone_who_waits_on_the_same_facts(queued, edition, expert, outsider):
    twin = ask(outsider, DOUBTFUL, [edition.pk])
    other = ask(outsider, DOUBTFUL.replace("3천", "5천"), [edition.pk])
    assert len(titles(expert)) == 2
    halve(expert, queued)

    assert Question.objects.get(pk=twin.pk).record.answer.amount_won == 15_000_000
    assert Review.objects.open().get().question == other


def test_a_changed_rule_drops_the_precedent_and_flags_only_reliant_answers(
    queued, edition, owner, owner_client, expert, expert_client
):
    unrelated = ask(owner, SURE, [edition.pk])
    actions.approve(expert, queued)
    halve_first_year(expert_client, edition)

    assert not Precedent.objects.exists()
    assert "다시 물어봐 주세요" in owner_client.get(queued.question.get_absolute_url()).text
    listed = owner_client.get(reverse("reviews:outdated")).text
    assert (DOUBTFUL in listed, unrelated.text in listed) == (True, False)
    assert titles(owner)[-1] == "지난 답변의 근거가 바뀌었습니다"


def test_a_draft_from_before_a_correction_cannot_be_approved(queued, edition, expert, expert_client, commit):
    halve_first_year(expert_client, edition)
    commit()
    with pytest.raises(Refusal, match="다시 계산"):
        actions.approve(expert, queued)

    actions.recompute(expert, queued)
    actions.approve(expert, Review.objects.get())
    assert Question.objects.get().record.answer.amount_won == 15_000_000
    assert Review.objects.get().first_draft_right is False


def test_a_planner_flags_an_answer_once(edition, owner, owner_client, expert):
    url = reverse("reviews:flag", args=[ask(owner, SURE, [edition.pk]).pk])
    assert "적어 주세요" in owner_client.post(url, {"reason": " \0"}).text
    assert "가" * 1001 in owner_client.post(url, {"reason": "가" * 1001}).text
    for reason in ("금액이 달라요", "금액이 달라요", "증권은 1천이에요"):
        assert "검토를 요청했습니다" in owner_client.post(url, {"reason": reason}, headers={"HX-Request": "true"}).text

    assert Review.objects.get().remark == "금액이 달라요\n증권은 1천이에요"
    assert len(titles(expert)) == 1


def test_a_rating_is_asked_for_now_and_then(edition, owner, owner_client):
    def asked(question):
        return "추천하고 싶으세요" in owner_client.get(question.get_absolute_url()).text

    assert not asked(question := ask(owner, SURE, [edition.pk]))
    for _ in range(4):
        ask(owner, SURE, [edition.pk])
    assert asked(question)
    assert "좋아요" in owner_client.post(reverse("reviews:rate"), {"score": "11", "comment": "좋아요"}).text
    for score in ("3", "9"):
        owner_client.post(reverse("reviews:rate"), {"score": score})
    assert (Rating.objects.get().score, asked(question)) == (9, False)
    Rating.objects.update(rated_at=timezone.now() - timedelta(days=91))
    assert asked(question)
    assert net_promoter_score([10, 9, 9, 8, 6]) == 40


def test_only_an_answer_that_was_given_costs_an_analysis(edition, owner):
    def fails(*args, **kwargs):
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        ask(owner, SURE, [edition.pk], engine=fails)
    assert ask(owner, "우주여행 마일리지 적립되나요?", [edition.pk]).status == "refused"
    assert quota.usage(owner).used == 0

    unclear = ask(owner, "뇌출혈진단비 특약, 뇌출혈 진단이면 얼마?", [edition.pk])
    assert (unclear.verdict, quota.usage(owner).used) == ("needs_input", 1)
    Plan.objects.filter(code="free").update(analyses_per_month=1)
    reply = ask(owner, "가입금액 2천", follows=unclear)
    assert (reply.record.answer.amount_won, quota.usage(owner).used) == (20_000_000, 1)
    for follows in (reply, unclear):
        with pytest.raises(quota.QuotaExceeded):
            ask(owner, "가입금액 3천", follows=follows)


def test_forgetting_leaves_nothing_of_a_question(queued, edition, owner, outsider, expert):
    halve(expert, queued)
    later = ask(owner, "그럼 뿌리샘병이면?", follows=queued.question)
    unknown = ask(owner, "뿌리샘병 진단이면 얼마?", [edition.pk])
    assert UnlinkedTerm.objects.exists()

    forget([queued.question, unknown])

    assert not Question.objects.filter(pk=later.pk).exists()
    for model in (Question, Review, Precedent, Reliance, UnlinkedTerm):
        assert not model.objects.exists()
    assert run("export_reviews") == ""
    assert ask(outsider, DOUBTFUL, [edition.pk]).status == "in_review"


def test_reviews_are_regression_cases(queued, edition, expert, expert_client, commit):
    halve(expert, queued)
    assert "1 cases: 0 right, 1 precedent" in run("evaluate")
    halve_first_year(expert_client, edition)
    commit()
    assert "1 cases: 1 right" in run("evaluate")

    submit(expert_client, rule_url(edition), {"payments-1-ratio": "40%"})
    commit()
    with pytest.raises(CommandError, match="1 reviewed answers"):
        run("evaluate")


def test_the_export_is_masked_and_scoped(edition, owner, outsider, expert, expert_client):
    question = ask(owner, f"홍길동 고객님 010-1234-5678 {SURE}", [edition.pk])
    actions.approve(expert, actions.flag(owner, question, "맞나요?"))

    line = run("export_reviews")
    asked, given = (json.loads(turn["content"]) for turn in json.loads(line)["messages"])
    assert ("뇌출혈 진단" in asked["question"], bool(asked["clauses"])) == (True, True)
    assert given["amount_won"] == 20_000_000
    assert not any(private in line for private in ("홍길동", "1234-5678"))
    assert expert_client.get(reverse("admin:reviews_export")).text == line
    expert_client.force_login(reviewer_of(outsider.agency))
    assert expert_client.get(reverse("admin:reviews_export")).text == ""


def test_the_dashboard_counts_by_band_and_by_agency(queued, edition, owner, outsider, expert, expert_client):
    halve(expert, queued)
    actions.approve(expert, actions.flag(owner, ask(owner, SURE, [edition.pk]), "맞나요?"))
    ask(owner, DOUBTFUL.replace("3천", "5천"), [edition.pk])

    figures = measure(expert)
    assert [(band.count, band.of) for band in figures["bands"]] == [(1, 1), (0, 0), (0, 1), (0, 0)]
    assert (figures["accuracy"].percent, figures["queue"]["size"], figures["questions"]) == (50, 1, 3)
    assert "이번 달 모델 비용" in expert_client.get(reverse("admin:reviews_dashboard")).text
    theirs = measure(reviewer_of(outsider.agency))
    assert (theirs["questions"], theirs["accuracy"].of, theirs["model"]) == (0, 0, None)


def test_queries_do_not_grow_with_the_queue(queued, edition, owner, expert_client):
    plans.grant(Plan.objects.get(code="pro"), owner, until=None, reference="test")
    urls = [reverse(name) for name in (QUEUE, "admin:reviews_dashboard", "admin:reviews_unlinkedterm_changelist")]
    ask(owner, "뿌리샘병 진단이면 얼마?", [edition.pk])

    def counts():
        with CaptureQueriesContext(connection) as asking:
            ask(owner, SURE, [edition.pk])
        return [len(asking), *(queries_for(expert_client, url) for url in urls)]

    counts()
    few = counts()
    for number, word in enumerate(("줄기샘병", "잎새샘병", "열매샘병"), 4):
        ask(owner, DOUBTFUL.replace("3천", f"{number}천"), [edition.pk])
        ask(owner, f"{word} 진단이면 얼마?", [edition.pk])
    assert counts() == few


def test_an_unknown_word_is_linked_from_a_suggestion_and_answers_at_once(edition, owner, expert_client):
    text = "가입금액 2천, 가입 3년 뒤 지주막밑하출혈증 진단이면 얼마?"
    before = ask(owner, text, [edition.pk])
    assert before.withheld
    page = expert_client.get(reverse("admin:reviews_unlinkedterm_changelist"))
    (term,) = page.context["cl"].result_list
    codes = ", ".join(map(str, term.similar[0].codes))
    assert f"codes={codes}" in page.text

    expert_client.post(reverse("admin:knowledge_diseasename_add"), {"name": term.word, "codes": codes})

    assert DiseaseName.objects.filter(name=term.word).exists()
    assert ask(owner, text, [edition.pk]).record.answer.amount_won == 20_000_000
    assert Question.objects.exclude(outdated_at=None).get() == before
    assert not UnlinkedTerm.objects.exists()


def test_dispute_notes_are_experts_to_edit(edition, owner, expert_client):
    def notes(text):
        return " ".join(ask(owner, text, [edition.pk]).record.answer.notes)

    spread = "갑상선암 림프절 전이면 암진단비 나와요?"
    assert notes(spread).count("2023다250746") == 1
    DisputeNote.objects.update(enabled=False)
    add, note = (
        reverse("admin:answers_disputenote_add"),
        {"title": "가상", "text": "지어낸 분쟁입니다.", "enabled": "on"},
    )
    assert "질병 코드나 낱말" in expert_client.post(add, note).text
    assert "쓸 수 없는 표현" in expert_client.post(add, note | {"codes": "I60", "text": "무조건 나옵니다."}).text
    expert_client.post(add, note | {"codes": "I60~I69"})

    assert "지어낸 분쟁입니다. 약관 조항이 아닌 참고 정보입니다." in notes(SURE)
    assert "분쟁" not in notes(spread)


def test_a_question_in_a_customers_context_is_encrypted_and_still_flagged(edition, owner, expert_client):
    question = ask(owner, "뿌리샘병 진단이면 얼마?", [edition.pk], engine=lambda *a, **k: answer(*a, **k))
    with connection.cursor() as cursor:
        cursor.execute("SELECT text, shown FROM answers_question")
        assert "뿌리샘" not in str(cursor.fetchall())

    expert_client.post(reverse("admin:knowledge_diseasename_add"), {"name": "뿌리샘병", "codes": "E05"})
    assert Question.objects.exclude(outdated_at=None).get().text == question.text


def test_the_queue_shows_a_follow_up_after_the_question_that_it_grew_from(edition, owner, expert_client):
    question = ask(owner, SURE, [edition.pk])
    for text in ("그럼 4년 뒤면?", "그럼 5년 뒤면?"):
        question = ask(owner, text, [edition.pk], follows=question)
    actions.flag(owner, question, "다시 봐 주세요")
    assert f"{SURE} → 그럼 5년 뒤면?" in expert_client.get(reverse(QUEUE)).text
