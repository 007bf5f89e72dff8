"""Asking for a review, and deciding one. The admin and the API both come through here."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit, throttle
from accounts.models import User
from accounts.notifications import notify
from answers.drafting import redraft
from answers.models import Precedent, Question, Reliance
from answers.record import Record
from answers.result import Verdict
from answers.wording import text_of
from common.refusal import Refusal
from reviews import hooks
from reviews.models import Review
from reviews.queue import queue_answer, twins_of
from reviews.rules import decide_rule
from reviews.writing import checked_words, plain_text, written_answer

LONGEST_REMARK = 1000  # characters
FLAGS_PER_HOUR = 30

State = Review.State


def flag(user: User, question: Question, reason: str) -> Review:
    """A planner doubts an answer. If it is being reviewed already, the reviewer gets their words too."""
    if question.user_id != user.pk:
        raise Refusal("question_unknown", _("질문을 찾을 수 없습니다."))
    if not (reason := plain_text(reason, LONGEST_REMARK)):
        raise Refusal("reason_empty", _("어느 부분이 이상한지 적어 주세요."))
    throttle.limit(f"flag:{user.pk}", FLAGS_PER_HOUR, 3600)
    with transaction.atomic():
        current = Question.objects.select_for_update().get(pk=question.pk)
        review = current.reviews.open().first()
        if review is None:
            review = queue_answer(current, user, Review.Reason.FLAGGED, reason)
        elif reason not in review.remark:
            review.remark = f"{review.remark}\n{reason}".strip()[-3 * LONGEST_REMARK :]
            review.save(update_fields=["remark"])
    question.awaits_review = True
    return review


def take(user: User, review: Review) -> None:
    """One conditional update, so of two reviewers only one gets the item."""
    own = Review.objects.visible_to(user).filter(pk=review.pk)
    if not own.free_for(user).update(reviewer=user, taken_at=timezone.now()):
        if (current := own.first()) is None:
            raise Refusal("review_unknown", _("검토 항목을 찾을 수 없습니다."))
        if not current.is_open:
            raise Refusal("review_finished", _("이미 처리된 항목입니다."))
        raise Refusal("review_taken", _("다른 검토자가 먼저 맡은 항목입니다."))
    review.reviewer = user


def release(user: User, review: Review) -> None:
    Review.objects.open().filter(pk=review.pk, reviewer=user).update(reviewer=None, taken_at=None)


def recompute(user: User, review: Review) -> None:
    """The draft under today's rules, as the asker would get it."""
    take(user, review)
    if (question := review.question) is None:
        return
    started = timezone.now()
    draft = redraft(question)
    with transaction.atomic():
        take(user, review)
        Review.objects.filter(pk=review.pk).update(draft=draft.whole.to_json(), facts=draft.facts, drafted_at=started)
        Reliance.objects.note(question, draft.relied_on)


@transaction.atomic
def approve(user: User, review: Review, note: str = "") -> None:
    review = _held(user, review)
    if review.question is None:
        _close(review, State.APPROVED)
        decide_rule(user, review, accepted=True)
        return
    if review.is_stale:
        raise Refusal("draft_stale", _("초안을 만든 뒤에 규칙이 바뀌었습니다. 현재 규칙으로 다시 계산해 주세요."))
    if review.record.answer.faults:
        raise Refusal("draft_faulty", _("출처나 표현 검사에 걸린 초안은 승인할 수 없습니다. 답을 직접 써 주세요."))
    note = checked_words(plain_text(note, LONGEST_REMARK), review.question, review.record)
    _settle(review, State.APPROVED, review.record, note)


def reject(
    user: User,
    review: Review,
    verdict: Verdict | None = None,
    amount_won: int | None = None,
    text: str = "",
    clauses: Sequence[tuple[int, str]] | None = None,
) -> None:
    """An answer is rejected with the right one. `clauses` are edition and clause ids; by default, the draft's."""
    record = review.question and written_answer(review.question, review.record, verdict, amount_won, text, clauses)
    with transaction.atomic():
        review = _held(user, review)
        if record:
            _settle(review, State.REJECTED, record, "")
        else:
            _close(review, State.REJECTED)
            decide_rule(user, review, accepted=False)


def _held(user: User, seen: Review) -> Review:
    """Taking locks the row until the transaction ends."""
    take(user, seen)
    review = Review.objects.select_related("question", "correction").get(pk=seen.pk)
    if review.drafted_at != seen.drafted_at:
        raise Refusal("draft_changed", _("보고 있던 내용이 그 사이에 바뀌었습니다. 다시 확인해 주세요."))
    return review


def _close(review: Review, state: str) -> None:
    review.state, review.decided_at = state, timezone.now()
    review.save()
    audit.record(review.reviewer, "change", review)


def _settle(review: Review, state: str, record: Record, note: str) -> None:
    assert review.question is not None
    assert review.reviewer is not None
    answer = replace(record.answer, confidence=1.0)
    record = replace(record, answer=answer, text=text_of(answer), reviewed_on=timezone.localdate())
    twins = twins_of(review).free_for(review.reviewer).select_for_update(of=["self"]).select_related("question")
    for twin in [each for each in twins if not each.remark]:
        twin.reviewer, twin.draft = review.reviewer, review.draft
        _deliver(twin, state, record, "", counted=False)
    _deliver(review, state, record, note, counted=True)
    if review.facts and not review.question.withheld:
        Precedent.objects.filter(facts=review.facts, agency=review.agency_id).delete()
        Precedent.objects.create(facts=review.facts, question=review.question, agency_id=review.agency_id)


def _deliver(review: Review, state: str, record: Record, note: str, *, counted: bool) -> None:
    question, first, final = review.question, Record.from_json(review.first_draft).answer, record.answer
    assert question is not None
    same = (first.verdict, first.amount_won) == (final.verdict, final.amount_won)
    right = same and (state == State.APPROVED or final.verdict is not None)
    review.decision, review.first_draft_right = record.to_json(), right if counted else None
    _close(review, state)
    question.precedents.all().delete()
    question.show(record)
    question.draft = question.outdated_at = None
    question.awaits_review, question.reviewed_at, question.reviewer_note = False, review.decided_at, note
    question.save()
    if question.user:
        title = _("전문가가 답변을 확인했습니다") if right else _("전문가가 답변을 바로잡았습니다")
        notify([question.user], title, question.get_absolute_url())
    transaction.on_commit(partial(hooks.review_finished, question), robust=True)
