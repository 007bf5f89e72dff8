"""Asking users now and then whether they would recommend the service."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from answers.models import Question
from common.refusal import Refusal
from reviews.models import Rating, Review
from reviews.writing import plain_text

QUESTIONS_FIRST = 5
EVERY = timedelta(days=90)
LONGEST_COMMENT = 500
SCORES = range(11)


def rating_is_due(user: User) -> bool:
    return not _recent(user).exists() and Question.objects.asked_by(user)[QUESTIONS_FIRST - 1 :].exists()


@transaction.atomic
def rate(user: User, score: int | None, comment: str = "") -> None:
    """A user has one voice in a period, so rating again replaces it. With no score they pass for that period."""
    if score is not None and score not in SCORES:
        raise Refusal("score_invalid", _("0점부터 10점 사이에서 골라 주세요."))
    comment = plain_text(comment, LONGEST_COMMENT)
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if score is not None or not _recent(user).exists():
        _recent(user).delete()
        Rating.objects.create(user=user, score=score, comment=comment)


def _recent(user: User) -> QuerySet[Rating]:
    return Rating.objects.filter(user=user, rated_at__gt=timezone.now() - EVERY)


def net_promoter_score(scores: Sequence[int]) -> int | None:
    """The share of 9s and 10s less the share of 0 to 6, in points."""
    return round(100 * sum((score >= 9) - (score <= 6) for score in scores) / len(scores)) if scores else None


def export_feedback(user: User) -> dict[str, Any]:
    requests = Review.objects.filter(question__user=user).exclude(remark="")
    return {
        "ratings": [
            {"rated_at": each.rated_at.isoformat(), "score": each.score, "comment": each.comment}
            for each in Rating.objects.filter(user=user)
        ],
        "review_requests": [
            {"asked_at": at.isoformat(), "reason": remark, "state": state}
            for at, remark, state in requests.values_list("created_at", "remark", "state")
        ],
    }
