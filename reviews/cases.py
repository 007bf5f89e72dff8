"""Decided reviews as regression cases and as examples for fine-tuning."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from django.db.models import Max

from answers.drafting import redraft
from answers.models import Precedent, Question
from answers.result import Answer
from answers.wording import is_withheld, text_of
from common.masking import mask
from common.refusal import Refusal
from knowledge.corrections.actions import Correctable
from knowledge.corrections.patches import Patch, bind
from knowledge.graph.errors import GraphUnavailable
from knowledge.records import clauses_of
from reviews.describing import describe_changes
from reviews.models import Review, ReviewQuerySet
from reviews.rules import rule_under


class Result(StrEnum):
    RIGHT = "right"  # the rules alone give the reviewer's answer
    PRECEDENT = "precedent"  # they do not, but the planner gets it
    WITHHELD = "withheld"
    WRONG = "wrong"  # a planner would be shown something else
    SKIPPED = "skipped"


@dataclass(frozen=True, slots=True)
class Outcome:
    review: int
    result: Result
    detail: str = ""


def _cases(reviews: ReviewQuerySet) -> Iterator[Review]:
    """Of several decisions on one question, the last; and the corrections that were approved and still hold."""
    last = Review.objects.decided().exclude(question=None).values("question").annotate(last=Max("pk")).values("last")
    answers = reviews.filter(pk__in=last)
    rules = reviews.filter(state=Review.State.APPROVED, correction__isnull=False)
    return (answers | rules).select_related("question__user", "correction").order_by("pk").iterator()


def evaluate(reviews: ReviewQuerySet) -> Iterator[Outcome]:
    for review in _cases(reviews):
        try:
            yield _replay(review, review.question) if review.question else _recheck(review)
        except (Refusal, GraphUnavailable) as error:
            yield Outcome(review.pk, Result.SKIPPED, str(error))


def _replay(review: Review, question: Question) -> Outcome:
    expected, draft = review.record.answer, redraft(question)
    given = draft.shown.answer
    if not is_withheld(given) and _agrees(given, expected):
        return Outcome(review.pk, Result.RIGHT)
    if precedent := Precedent.objects.find(draft.facts, question.agency_id):
        given = precedent.question.record.answer
        if _agrees(given, expected):
            return Outcome(review.pk, Result.PRECEDENT)
    if is_withheld(given):
        return Outcome(review.pk, Result.RIGHT if is_withheld(expected) else Result.WITHHELD)
    detail = f"expected {expected.verdict} {expected.amount_won}, got {given.verdict} {given.amount_won}"
    return Outcome(review.pk, Result.WRONG, detail)


def _agrees(given: Answer, expected: Answer) -> bool:
    """An answer with no verdict is judged by whether it quotes the reviewer's first clause."""
    quoted = any(each.quote == wanted.quote for each in given.citations for wanted in expected.citations[:1])
    same = (given.verdict, given.amount_won) == (expected.verdict, expected.amount_won)
    return same and (expected.verdict is not None or quoted)


def _recheck(review: Review) -> Outcome:
    """The shared correction that came of it must still find its coverage and clauses."""
    if (rule := rule_under(review)) is None:
        return Outcome(review.pk, Result.WRONG, "its coverage is no longer found")
    target = Correctable(rule)
    if target.correction is None or not target.correction.active:
        return Outcome(review.pk, Result.SKIPPED, "the correction was switched off")
    bound = bind(Patch.from_json(target.correction.patch), target.anchors)
    if bound is None or bound.detached:
        return Outcome(review.pk, Result.WITHHELD, "its clauses are no longer found")
    return Outcome(review.pk, Result.RIGHT)


def training_lines(reviews: ReviewQuerySet) -> Iterator[str]:
    """In the chat format that fine-tuning services take. What was asked about a stored customer is left out."""
    for review in _cases(reviews):
        example = _answer_example(review, review.question) if review.question else _rule_example(review)
        if example:
            contents = (json.dumps(each, ensure_ascii=False) for each in example)
            turns = [
                {"role": role, "content": each} for role, each in zip(("user", "assistant"), contents, strict=True)
            ]
            yield json.dumps({"messages": turns}, ensure_ascii=False)


def _answer_example(review: Review, question: Question) -> tuple[Any, Any] | None:
    if question.contextual:
        return None
    # Notes repeat words of the question out of their sentence, where a name can no longer be told.
    answer = replace(review.record.answer, notes=())
    names = [question.user.name] if question.user and question.user.name else []
    asked = "\n".join(each.text for each in (*question.earlier(), question))
    clauses = [{"article": f"{each.section} {each.article}", "text": each.quote} for each in answer.citations]
    given = {"verdict": answer.verdict, "amount_won": answer.amount_won, "text": mask(text_of(answer), names)}
    return {"question": mask(asked, names), "clauses": clauses}, given


def _rule_example(review: Review) -> tuple[Any, Any] | None:
    rule = rule_under(review)
    if rule is None or review.correction is None:
        return None
    anchors = Correctable(rule).anchors
    bound = bind(Patch.from_json(review.correction.patch), anchors)
    if bound is None or bound.detached:
        return None
    cited = [*(clause for _kind, each in bound.changes.rules() for clause in clauses_of(each))]
    passages = filter(None, map(anchors.reader.passage, dict.fromkeys([*cited, *bound.changes.harmless_clauses])))
    clauses = [{"article": each.place, "text": each.clause.full_text} for each in passages]
    return {"coverage": rule.name, "clauses": clauses}, describe_changes(bound.changes)
