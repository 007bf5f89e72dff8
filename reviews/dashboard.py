"""The figures of the dashboard: an agency's own for its reviewers, the whole service's for platform experts."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from statistics import median
from typing import Any

from django.conf import settings
from django.db.models import Count, Min, Q, QuerySet, Sum
from django.utils import timezone

from accounts.models import User
from answers.models import STATUS_NAMES, Question
from knowledge.corrections.actions import agency_of
from knowledge.llm.ledger import spent_this_month
from knowledge.llm.models import ModelCall
from reviews.models import Rating, Review
from reviews.ratings import EVERY, net_promoter_score

PERIOD = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class Share:
    label: str
    count: int
    of: int

    @property
    def percent(self) -> int | None:
        return round(100 * self.count / self.of) if self.of else None


def measure(user: User) -> dict[str, Any]:
    now, agency = timezone.now(), agency_of(user)
    reviews = Review.objects.visible_to(user)
    questions = Question.objects.filter(asked_at__gte=now - PERIOD).exclude(user=None)
    ratings = Rating.objects.filter(rated_at__gte=now - EVERY).exclude(score=None)
    if agency:
        questions, ratings = questions.filter(user__agency=agency), ratings.filter(user__agency=agency)
    decided = reviews.filter(decided_at__gte=now - PERIOD).exclude(question=None)
    waits = [(end - start).total_seconds() for start, end in decided.values_list("created_at", "decided_at") if end]
    scores = [score for score in ratings.values_list("score", flat=True) if score is not None]
    return {
        "queue": reviews.open().aggregate(
            size=Count("pk"),
            answers=Count("question"),
            oldest=Min("created_at"),
            late=Count("pk", filter=Q(created_at__lt=now - timedelta(days=1))),
        ),
        "median_wait_hours": median(waits) / 3600 if waits else None,
        **_accuracy(decided),
        **_answers(questions),
        "ratings": len(scores),
        "nps": net_promoter_score(scores),
        "model": None if agency else _model_use(now - PERIOD),
    }


def _accuracy(decided: QuerySet[Review]) -> dict[str, Any]:
    """How often the first draft was right, in all and in each band of confidence."""
    rows = list(decided.exclude(first_draft_right=None).values_list("confidence", "first_draft_right"))
    bands = []
    for name, (high, low) in zip(STATUS_NAMES.values(), pairwise((2, *settings.CONFIDENCE_BANDS, -1)), strict=True):
        own = [right for confidence, right in rows if low <= (confidence or 0) < high]
        bands.append(Share(str(name), own.count(True), len(own)))
    return {"accuracy": Share("", sum(band.count for band in bands), len(rows)), "bands": bands}


def _answers(questions: QuerySet[Question]) -> dict[str, Any]:
    counts = dict(questions.order_by().values_list("status").annotate(Count("pk")))
    total = sum(counts.values())
    times = questions.order_by("elapsed_ms").values_list("elapsed_ms", flat=True)
    return {
        "questions": total,
        "statuses": [Share(str(name), counts.get(status, 0), total) for status, name in STATUS_NAMES.items()],
        "median_ms": times[(total - 1) // 2] if total else None,
        "slow_ms": times[total * 95 // 100] if total else None,
    }


def _model_use(since: datetime) -> dict[str, Any]:
    calls = ModelCall.objects.filter(called_at__gte=since).values("model").order_by("model")
    return {
        "spent": spent_this_month(),
        "budget": settings.LLM_MONTHLY_BUDGET,
        "models": calls.annotate(calls=Count("pk"), tokens=Sum("input_tokens") + Sum("output_tokens"), usd=Sum("cost")),
    }
