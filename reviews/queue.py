"""How items reach the queue, and who is told."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notifications import notify
from accounts.plans import agency_plan
from answers.models import Question
from answers.result import Status
from knowledge.corrections.anchors import digest
from knowledge.models import Correction, Rule
from reviews.models import Review, ReviewQuerySet

Reason = Review.Reason


def agency_reviewers(agency: int) -> list[User]:
    plan = agency_plan(agency)
    return list(User.objects.managers_of(agency)) if plan and plan.own_review_queue else []


def queue_if_doubtful(question: Question) -> None:
    if question.user is not None and question.status == Status.IN_REVIEW:
        queue_answer(question, question.user, Reason.DOUBTFUL)


def queue_answer(question: Question, asker: User, reason: str, remark: str = "") -> Review:
    own = agency_reviewers(asker.agency_id)
    draft = question.whole_record
    review = Review(
        reason=reason,
        remark=remark,
        agency_id=asker.agency_id if own else None,
        question=question,
        confidence=draft.answer.confidence,
        first_draft=draft.to_json(),
        draft=draft.to_json(),
        drafted_at=question.reviewed_at or question.asked_at,
        facts=question.facts,
    )
    # The decision on the first will settle this one too.
    repeated = reason == Reason.DOUBTFUL and twins_of(review).exists()
    review.save()
    question.awaits_review = True
    question.save(update_fields=["awaits_review"])
    if not repeated:
        _announce(review, own)
    return review


def twins_of(review: Review) -> ReviewQuerySet:
    """Doubtful answers to the same facts that wait in the same queue."""
    facts = review.question.facts if review.question else ""
    waiting = Review.objects.open().filter(agency=review.agency_id, reason=Reason.DOUBTFUL, question__facts=facts)
    return waiting.exclude(pk=review.pk) if facts else waiting.none()


def queue_rule(rule: Rule, remark: str, correction: Correction | None) -> None:
    """Always for the platform's experts. A doubt is raised once; a correction that is edited updates its item."""
    about = Review.objects.filter(edition=rule.edition_id, key=rule.key)
    if correction is None:
        reason, facts = Reason.DOUBTED_RULE, digest(remark)
        if about.filter(facts=facts).exists():
            return
    else:
        reason, facts = Reason.AGENCY_RULE if correction.agency_id else Reason.MODEL_RULE, ""
        # Whoever held it has to look again.
        if about.open().filter(correction=correction).update(remark=remark, reviewer=None, drafted_at=timezone.now()):
            return
    told = Review.objects.open().filter(edition=rule.edition_id, reason=reason).exists()
    review = Review.objects.create(
        reason=reason,
        remark=remark,
        edition_id=rule.edition_id,
        key=rule.key,
        name=rule.name,
        correction=correction,
        facts=facts,
    )
    if not told:  # one reading may raise hundreds
        _announce(review, [])


def _announce(review: Review, own: list[User]) -> None:
    title = _("검토할 항목이 있습니다: {reason}").format(reason=review.get_reason_display())
    notify(own or User.objects.experts(), title, review.get_absolute_url())


def hand_back_orphans() -> None:
    """An agency that has lost its reviewers, or its plan, must not leave planners waiting for ever."""
    for agency in set(Review.objects.open().exclude(agency=None).values_list("agency", flat=True)):
        if not agency_reviewers(agency):
            with transaction.atomic():
                waiting = Review.objects.open().filter(agency=agency)
                if first := waiting.first():
                    waiting.update(agency=None, reviewer=None)
                    _announce(first, [])
