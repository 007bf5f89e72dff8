"""Saving answers as Markdown files."""

import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from answers.conversations.markdown import conversation_document, turn_document
from answers.conversations.models import SavedFile, Turn
from answers.conversations.results import Result
from common.refusal import Refusal
from knowledge.library.models import Level
from knowledge.search.config import embedding_config

logger = logging.getLogger(__name__)


def save(turn: Turn, *, whole: bool) -> Result:
    """The turn's own result, or else the last answer before it; a term's four levels make four files."""
    said = turn.conversation.turns.filter(number__lt=turn.number).select_related("question")
    turns = [turn] if turn.answering_steps and not whole else [*said, turn]
    answered = [each for each in turns if each.answering_steps]
    if not answered:
        return Result(_("저장할 내용이 없습니다."))
    if whole:
        held = turns if turn.answering_steps else turns[:-1]
        documents = {"": conversation_document(held)}
    else:
        held = answered[-1:]
        levelled = any(step.result and step.result.levels for step in held[0].steps)
        documents = {level: turn_document(held[0], level) for level in (Level.values if levelled else [""])}
    _store(turn, held, documents)
    return Result(_("파일 {count}개를 저장했습니다.").format(count=len(documents)))


def _store(turn: Turn, held: Sequence[Turn], documents: dict[str, str]) -> None:
    """All of them or none."""
    with transaction.atomic():
        number = turn.conversation.next_number("last_save")
    now = timezone.localtime()
    stem = f"{now:%Y%m%d_%H%M%S}_response_{number}"
    files = [
        *((SavedFile(name=f"{stem}{level and '_'}{level}.md", level=level), text) for level, text in documents.items()),
        (SavedFile(name=f"{stem}.log", is_run_record=True), _log(turn, held)),
        (SavedFile(name=f"{stem}.settings.json", is_run_record=True), _settings(turn)),
    ]
    written = []
    try:
        for saved, text in files:
            content = ContentFile(text.encode())
            written.append(
                default_storage.save(f"conversations/{now:%Y%m%d}/{turn.conversation_id}/{saved.name}", content)
            )
            saved.turn, saved.file, saved.size = turn, written[-1], content.size
        with transaction.atomic():
            for saved, _text in files:
                saved.save()
                saved.holds.add(*held)
    except Exception as error:
        logger.exception("Conversation %s could not be saved", turn.conversation_id)
        for name in written:
            with suppress(Exception):
                default_storage.delete(name)
        message = _("저장소에 쓰지 못해 파일을 저장하지 못했습니다. 잠시 뒤에 '저장해줘'라고 다시 요청해 주세요.")
        raise Refusal("storage_failed", message) from error


def _log(turn: Turn, held: Sequence[Turn]) -> str:
    """How each turn ran, without what was said in it."""
    lines = []
    for each in dict.fromkeys([*held, turn]):
        opening = f"{timezone.localtime(each.said_at):%Y-%m-%dT%H:%M:%S%z} turn {each.number}"
        lines.append(f"{opening} routed by {each.routed_by}: {each.reason}")
        lines += [
            f"{opening} {step.tool} {step.status} {step.elapsed_ms} ms {step.error}".strip() for step in each.steps
        ]
    return "\n".join([*lines, f"{timezone.localtime():%Y-%m-%dT%H:%M:%S%z} turn {turn.number} save_file", ""])


def _settings(turn: Turn) -> str:
    embedding = embedding_config()
    used = {
        "conversation": turn.conversation_id,
        "turn": turn.number,
        "difficulty": turn.conversation.difficulty,
        "editions": turn.editions,
        "patterns": Path(settings.ROUTER_PATTERNS).name or "built-in",
        "models": [endpoint["model"] for endpoint in settings.LLM_ENDPOINTS],
        "embedding_model": embedding and Path(embedding.model).name,
    }
    return json.dumps(used, ensure_ascii=False, indent=2) + "\n"
