"""Asking a question. The pages and the `ask` command both come through here."""

import time
from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit, quota
from accounts.models import User
from accounts.plans import plan_of
from answers import hooks
from answers.drafting import Engine, draft_answer, engine_for
from answers.engine import answer
from answers.guards.phrases import load_phrasebook
from answers.models import Precedent, Question, Reliance
from answers.result import Answer, Status, Verdict
from answers.understanding.editions import choose_editions
from common.refusal import Refusal
from common.text import printable
from knowledge.graph.reader import edition_infos
from knowledge.reader import EditionInfo
from policies.models import Edition

LONGEST_QUESTION = 1000  # characters
QUESTIONS_PER_MINUTE = 20
MOST_EDITIONS = 10
MOST_FOLLOW_UPS = 10


class ProductNeeded(Refusal):
    """The question names no product that the asker can see, and none was chosen."""

    def __init__(self, choices: QuerySet[Edition]) -> None:
        message = (
            _("어느 상품에 대한 질문인지 알 수 없습니다. 상품을 고르거나 질문에 상품 이름을 넣어 주세요.")
            if choices.exists()
            else _("등록된 약관이 없습니다. 약관 파일을 먼저 올려 주세요.")
        )
        super().__init__("product_needed", message)
        self.choices = choices


def ask(
    user: User | None,
    text: str,
    editions: Collection[int] = (),
    follows: Question | None = None,
    *,
    files: Collection[str] = (),
    engine: Engine = answer,
) -> Question:
    """Answer a question and keep it with its answer.

    It is about `editions`, or else those of the question that it `follows`, or else the products that it names.
    `files` confines it to the documents of those names. With no user (the command line) it sees the shared catalogue
    and has no limits. Another `engine` is one that knows more than the text, such as a customer's contracts.
    """
    started = time.perf_counter()
    text = cleaned(text)
    if user is not None:
        _check_rate(user)
    earlier = _earlier(user, follows)
    inherited = {edition.id for edition in follows.record.editions} if follows else set()
    if follows is not None and engine is answer:
        engine = engine_for(follows)
    # A follow-up to a search of the catalogue has as many editions as that had.
    limited = engine is answer and not inherited.issuperset(editions)
    chosen = editions_for(user, text, set(editions) or inherited, limited=limited)
    agency = user.agency_id if user else None
    with quota.analysis(None if _clarifies(follows) else user) as spent:
        draft = draft_answer(text, chosen, earlier=earlier, files=files, engine=engine, agency=agency)
        question = Question(
            user=user,
            text=text,
            follows=follows,
            files=sorted(files),
            contextual=engine is not answer,
            facts=draft.facts,
        )
        precedent = Precedent.objects.find(draft.facts, agency)
        if precedent and _well_worded(precedent.question.record.answer):
            question.show(precedent.question.record)
        else:
            question.show(draft.shown)
            question.draft = None if user is None or draft.shown is draft.whole else draft.whole.to_json()
        question.elapsed_ms = round((time.perf_counter() - started) * 1000)
        with transaction.atomic():
            question.save()
            question.link(edition.id for edition in chosen)
            if user is not None:
                Reliance.objects.note(question, draft.relied_on)
                audit.record(user, "create", question)
            hooks.answer_saved(question)
        if question.status == Status.REFUSED:
            spent.waive()
    return question


def _well_worded(reviewed: Answer) -> bool:
    """A phrase may have been forbidden since a reviewer used it."""
    return not load_phrasebook().find(reviewed.lead, [each.quote for each in reviewed.citations])


def _clarifies(follows: Question | None) -> bool:
    """Whether this is the reply to a question that we asked back."""
    if follows is None or not (follows.verdict == Verdict.NEEDS_INPUT or follows.record.answer.choices):
        return False
    return not follows.follow_ups.exclude(status=Status.REFUSED).exists()


@transaction.atomic
def forget(questions: Iterable[Question]) -> None:
    """Erase questions and their follow-ups, with their reviews, precedents, regression cases and model replies."""
    doomed = Question.objects.filter(pk__in=[question.pk for question in questions]).with_follow_ups()
    hooks.questions_forgotten(list(doomed.defer("shown", "draft")))
    doomed.only("pk").delete()


def cleaned(text: str) -> str:
    text = " ".join(printable(text).split())
    if not text:
        raise Refusal("question_empty", _("질문을 입력해 주세요."))
    if len(text) > LONGEST_QUESTION:
        message = _("질문은 {limit:,}자까지 쓸 수 있습니다. 지금은 {length:,}자입니다.")
        raise Refusal("question_too_long", message.format(limit=LONGEST_QUESTION, length=len(text)))
    return text


def _check_rate(user: User) -> None:
    recent = Question.objects.asked_by(user).filter(asked_at__gt=timezone.now() - timedelta(minutes=1))
    if (count := recent.count()) < QUESTIONS_PER_MINUTE:
        return
    plan = plan_of(user)
    if count >= (limit := max(QUESTIONS_PER_MINUTE, plan.requests_per_minute if plan.api else 0)):
        message = _("질문은 1분에 {limit}번까지 할 수 있습니다. 잠시 뒤에 다시 물어봐 주세요.")
        raise Refusal("too_many_questions", message.format(limit=limit))


def _earlier(user: User | None, follows: Question | None) -> list[str]:
    if follows is None:
        return []
    if follows.user != user:
        raise Refusal("question_unknown", _("앞선 질문을 찾을 수 없습니다."))
    earlier = [question.text for question in (*follows.earlier(), follows)]
    if len(earlier) > MOST_FOLLOW_UPS:
        message = _("이어서 묻기는 {limit}번까지 할 수 있습니다. 새 질문으로 시작해 주세요.")
        raise Refusal("too_many_follow_ups", message.format(limit=MOST_FOLLOW_UPS))
    return earlier


def editions_for(user: User | None, text: str, chosen: set[int], *, limited: bool = True) -> list[EditionInfo]:
    visible = (Edition.objects.catalogue() if user is None else Edition.objects.visible_to(user)).order_by("pk")
    if len(chosen) > MOST_EDITIONS and user is not None and limited:
        message = _("상품은 한 번에 {limit}개까지 고를 수 있습니다.")
        raise Refusal("too_many_editions", message.format(limit=MOST_EDITIONS))
    if chosen:
        editions = edition_infos(visible.filter(pk__in=chosen))
        if len(editions) < len(chosen):
            raise Refusal("edition_unknown", _("고른 약관을 찾을 수 없습니다. 삭제되었거나 볼 수 없는 약관입니다."))
        return editions
    if named := choose_editions(text, edition_infos(visible)):
        return named
    raise ProductNeeded(visible.select_related("product__insurer").defer("quality", "created_at"))
