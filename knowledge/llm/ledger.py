"""What models were asked, what it cost, and the replies that need not be paid for again."""

import logging
from collections.abc import Iterable
from datetime import timedelta
from decimal import Decimal
from itertools import islice

from django.conf import settings
from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from common.encryption import fingerprint
from knowledge.llm.endpoint import MOST_OUTPUT_TOKENS, UNREACHABLE, Endpoint, Outcome, Request, Response
from knowledge.llm.models import CachedReply, ModelCall, ReplySubject

logger = logging.getLogger(__name__)

REPLIES_KEPT = timedelta(days=30)
FAILURES_BEFORE_REST, REST = 3, timedelta(minutes=1)
_BATCH = 500


def spent_this_month() -> Decimal:
    first = timezone.localtime().replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    return ModelCall.objects.filter(called_at__gte=first).aggregate(sum=Sum("cost"))["sum"] or Decimal(0)


def can_afford(endpoint: Endpoint, input_tokens: int) -> bool:
    return spent_this_month() + endpoint.cost(input_tokens, MOST_OUTPUT_TOKENS) <= settings.LLM_MONTHLY_BUDGET


def reserve(endpoint: Endpoint, request: Request) -> ModelCall | None:
    """Books the most that the request can cost before it looks at the total, so parallel calls see each other."""
    most = endpoint.cost(request.estimated_tokens, MOST_OUTPUT_TOKENS)
    call = ModelCall.objects.create(purpose=request.name, model=endpoint.model, cost=most)
    if spent_this_month() > settings.LLM_MONTHLY_BUDGET:
        call.delete()
        logger.warning("%s was not asked: this month's budget is spent", endpoint.model)
        return None
    return call


def settle(call: ModelCall, endpoint: Endpoint, response: Response, outcome: Outcome) -> None:
    call.outcome = outcome.value
    call.input_tokens, call.output_tokens = response.input_tokens, response.output_tokens
    call.cost = endpoint.cost(response.input_tokens, response.output_tokens)
    call.elapsed_ms = max(0, round((timezone.now() - call.called_at).total_seconds() * 1000))
    call.save()


def is_resting(endpoint: Endpoint) -> bool:
    """A service that keeps failing is left alone for a while, or every planner would wait for its time-out."""
    recent = ModelCall.objects.filter(model=endpoint.model, called_at__gt=timezone.now() - REST)
    outcomes = recent.exclude(outcome=Outcome.PENDING).values_list("outcome", flat=True)[:FAILURES_BEFORE_REST]
    return sum(outcome in UNREACHABLE for outcome in outcomes) == FAILURES_BEFORE_REST


def cached_reply(key: str) -> str | None:
    fresh = CachedReply.objects.filter(key=key, saved_at__gt=timezone.now() - REPLIES_KEPT)
    return fresh.values_list("content", flat=True).first()


@transaction.atomic
def keep_reply(key: str, content: str, about: Iterable[str]) -> None:
    CachedReply.objects.filter(key=key, saved_at__lte=timezone.now() - REPLIES_KEPT).delete()
    CachedReply.objects.bulk_create([CachedReply(key=key, content=content)], ignore_conflicts=True)
    subjects = [ReplySubject(reply_id=key, fingerprint=fingerprint(subject)) for subject in about]
    ReplySubject.objects.bulk_create(subjects, ignore_conflicts=True)


def drop_old_replies() -> None:
    CachedReply.objects.filter(saved_at__lte=timezone.now() - REPLIES_KEPT).only("key").delete()


def forget_replies(about: Iterable[str]) -> None:
    """Erase every cached reply that `complete` was told is about one of these."""
    subjects = map(fingerprint, about)
    while batch := list(islice(subjects, _BATCH)):
        CachedReply.objects.filter(subjects__fingerprint__in=batch).only("key").delete()
