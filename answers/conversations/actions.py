"""Holding a conversation. The pages, the API and the `ask` command all come through here."""

import logging
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit, throttle
from accounts.models import User
from accounts.plans import plan_of
from answers.actions import MOST_EDITIONS, cleaned, forget
from answers.conversations import assistant
from answers.conversations.context import followed, products_of, replies_to
from answers.conversations.models import Conversation, SavedFile, Turn
from answers.conversations.results import Result, Status, Step
from answers.conversations.routing.patterns import SEARCHES, Tool
from answers.conversations.routing.router import route
from answers.conversations.saving import save
from answers.conversations.tools import library, policies, summaries
from answers.conversations.tools.run import Run
from answers.models import Question
from answers.understanding.editions import asks_across_catalogue
from common.refusal import Refusal
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.reader import edition_info

logger = logging.getLogger(__name__)

REQUESTS_PER_MINUTE = 40
MOST_TURNS = 200

_TOOLS: dict[Tool, Callable[[Run], Result | None]] = {
    Tool.ASK: policies.ask,
    Tool.COMPARE: policies.compare,
    Tool.SEARCH_POLICY: policies.search_policy,
    Tool.SEARCH_PAPER: library.search_paper,
    Tool.GLOSSARY: library.glossary,
    Tool.SUMMARIZE: summaries.summarize,
}
_FOR_THE_ASKER = ("product_needed", "query_empty")


def say(
    user: User | None,
    text: str,
    conversation: Conversation | None = None,
    *,
    editions: Collection[int] | None = None,
    files: Collection[str] = (),
    difficulty: str = "",
) -> Turn:
    """Serve a request, in a new conversation or one that the caller found through `visible_to`.

    Without `editions` the last turn's products stay in hand. When the request cannot begin, a `Refusal` is raised and
    nothing is stored; a failed search, and any later failure, is a step of the turn.
    """
    text = cleaned(text)
    if user is not None:
        limit = max(REQUESTS_PER_MINUTE, plan_of(user).requests_per_minute)
        throttle.limit(f"conversation:{user.pk}", limit, 60)
    run = _prepare(user, text, conversation, editions, files)
    steps: list[Step] = []
    for tool in run.route.tools:
        if tool is not Tool.SAVE_FILE:
            steps.append(_run(tool, run, steps))
    turn = _keep(run, steps, conversation, difficulty)
    if Tool.SAVE_FILE in run.route.tools:
        step = _timed(Tool.SAVE_FILE, partial(save, turn, whole=run.route.whole))
        turn.keep([*steps, replace(step, status=Status.DONE) if turn.files.exists() else step])
        Turn.objects.filter(pk=turn.pk).update(stored_steps=turn.stored_steps)
    return turn


@transaction.atomic
def delete_conversation(conversation: Conversation) -> None:
    """With its questions, their reviews and its files."""
    audit.record(conversation.user, "delete", conversation)
    questions = list(Question.objects.filter(turns__conversation=conversation))
    _erase(conversation.turns.all())
    forget(questions)


def forget_turns(questions: Sequence[Question]) -> None:
    _erase(Turn.objects.filter(question__in=questions))


def erase_user(user: User) -> None:
    _erase(Turn.objects.filter(conversation__user=user))


def _erase(turns: QuerySet[Turn]) -> None:
    conversations = set(turns.values_list("conversation", flat=True))
    assistant.forget(turns.values_list("text", flat=True))
    SavedFile.objects.filter(Q(turn__in=turns) | Q(holds__in=turns)).delete()
    turns.delete()
    Conversation.objects.filter(pk__in=conversations, turns=None).delete()


def _prepare(
    user: User | None,
    text: str,
    conversation: Conversation | None,
    editions: Collection[int] | None,
    files: Collection[str],
) -> Run:
    turns = conversation.turns.select_related("question").reverse() if conversation else Turn.objects.none()
    last, asked = turns.first(), turns.exclude(question=None).first()
    earlier = asked.question if asked else None
    products, chosen = products_of(user, text, editions, last)
    found = route(text, [edition_info(each) for each in products], replying=replies_to(text, earlier))
    if last and last.number >= MOST_TURNS and not (found.whole and last.number == MOST_TURNS):
        message = _("한 대화는 {limit}번까지 이어집니다. 새 대화를 시작해 주세요.")
        raise Refusal("conversation_full", message.format(limit=MOST_TURNS))
    follows = followed(found.question, earlier, products, chosen)
    before = next((turn.answering_steps[-1].result for turn in turns[:3] if turn.answering_steps), None)
    return Run(user, text, found, products, chosen, files, follows, before)


def _run(tool: Tool, run: Run, earlier: Sequence[Step]) -> Step:
    if tool is Tool.SUMMARIZE and earlier and earlier[-1].status is not Status.DONE:
        return Step(tool, Status.SKIPPED, 0)
    had_asked = run.question is not None
    step = _timed(tool, partial(_TOOLS[tool], run), opening=not earlier)
    if step.result:
        run.results.append(step.result)
    return replace(step, asked=run.question is not None and not had_asked)


def _timed(tool: Tool, work: Callable[[], Result | None], *, opening: bool = False) -> Step:
    started, error = time.perf_counter(), ""
    try:
        try:
            result = work()
        except GraphUnavailable as cause:
            raise Refusal("graph_unavailable", str(cause)) from cause
        status = Status.DONE if result is None or result.found else Status.EMPTY
    except Exception as failure:
        refusal = failure if isinstance(failure, Refusal) else None
        if opening and (tool not in SEARCHES or (refusal and refusal.code in _FOR_THE_ASKER)):
            raise
        if refusal is None:
            logger.exception("The tool %s failed", tool)
            refusal = Refusal("internal_error", _("처리하는 중에 오류가 났습니다. 잠시 뒤에 다시 요청해 주세요."))
        result, status, error = Result(refusal.message), Status.FAILED, refusal.code
    return Step(tool, status, round((time.perf_counter() - started) * 1000), result, error)


@transaction.atomic
def _keep(run: Run, steps: Sequence[Step], conversation: Conversation | None, difficulty: str) -> Turn:
    conversation = conversation or Conversation.objects.create(user=run.user)
    conversation.difficulty = difficulty or conversation.difficulty
    own = Conversation.objects.filter(pk=conversation.pk)
    if not own.update(difficulty=conversation.difficulty, updated_at=timezone.now()):
        raise Refusal("conversation_unknown", _("대화를 찾을 수 없습니다. 삭제된 대화입니다."))
    # Products that a paper's title or a term only seemed to name are not carried on.
    used = run.question is not None or not {Tool.SEARCH_PAPER, Tool.GLOSSARY} & set(run.route.tools)
    carried = run.chosen or (used and len(run.products) <= MOST_EDITIONS and not asks_across_catalogue(run.text))
    turn = Turn(
        conversation=conversation,
        number=conversation.next_number("last_turn"),
        text=run.text,
        editions=[each.pk for each in run.products] if carried else [],
        routed_by=run.route.by,
        reason=run.route.reason,
        question=run.question,
    )
    turn.keep(steps)
    turn.save()
    return turn
