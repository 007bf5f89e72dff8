"""Questions and answers as JSON: what the `ask` command reads and writes, and the API returns."""

import io
import json
import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from answers.actions import ProductNeeded
from answers.conversations.actions import say
from answers.conversations.markdown import result_markdown
from answers.conversations.models import Conversation, SavedFile, Turn
from answers.conversations.results import Status as StepStatus
from answers.conversations.routing.patterns import Tool
from answers.models import Question
from answers.result import Status
from answers.wording import DISCLAIMER
from common.refusal import Refusal
from policies.models import Document, Edition

logger = logging.getLogger(__name__)

PRODUCTS_OFFERED = 10


def answer_lines(lines: str) -> Iterator[dict[str, Any]]:
    """One result for each line that is not blank. No line can stop the others."""
    for number, line in enumerate(io.StringIO(lines, newline=None), 1):
        if not line.strip():
            continue
        asked: dict[str, Any] = {}
        try:
            asked = _parse(line, number)
            text, names = _fields(asked, number)
        except Refusal as refusal:
            result = refusal_fields(refusal) | _no_turn() | {"elapsed_ms": 0}
        else:
            result = answer_one(text, names)
        yield {"id": asked.get("id")} | result


def answer_one(
    text: str, file_names: Sequence[str], conversation: Conversation | None = None, difficulty: str = ""
) -> dict[str, Any]:
    started = time.perf_counter()
    try:
        files = documents_named(file_names, Edition.objects.catalogue())
        editions, names = {each.edition_id for each in files}, {each.name for each in files}
        turn = say(None, text, conversation, editions=editions or None, files=names, difficulty=difficulty)
        result = turn_fields(turn, {document.pk: name for document, name in files.items()})
    except Refusal as refusal:
        result = refusal_fields(refusal) | _no_turn()
    except Exception:
        logger.exception("A question could not be answered")
        result = refusal_fields(Refusal("internal_error", _("답변을 만드는 중에 오류가 났습니다."))) | _no_turn()
    return result | {"elapsed_ms": round((time.perf_counter() - started) * 1000)}


def _parse(line: str, number: int) -> dict[str, Any]:
    try:
        # NaN is not JSON, and could not be written back as an id.
        asked = json.loads(line, parse_constant=int)
    except (ValueError, RecursionError):
        asked = None
    if not isinstance(asked, dict):
        raise Refusal("bad_line", _("{number}번째 줄이 JSON 객체가 아닙니다.").format(number=number))
    return asked


def _fields(asked: dict[str, Any], number: int) -> tuple[str, list[str]]:
    text, names = asked.get("question"), asked.get("documents") or []
    if not isinstance(text, str):
        raise Refusal("bad_line", _('{number}번째 줄에 "question" 문자열이 없습니다.').format(number=number))
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        message = _('{number}번째 줄의 "documents"는 파일 이름의 목록이어야 합니다.')
        raise Refusal("bad_line", message.format(number=number))
    return text, names


def documents_named(names: Sequence[str], editions: QuerySet[Edition]) -> dict[Document, str]:
    """Each file with the name that citations give it: the one asked for, since a file may be ingested under several."""
    files: dict[Document, str] = {}
    for name in names:
        found = Document.objects.named(name).filter(edition__in=editions)
        if not found:
            raise Refusal("document_unknown", _("등록되지 않은 파일입니다: {name}").format(name=name))
        files |= {each: each.name for each in found} if name.lower().endswith(".zip") else {found[0]: name}
    return files


def answer_fields(question: Question, names: Mapping[int | None, str] | None = None) -> dict[str, Any]:
    record = question.record
    return {
        "status": str(question.status),
        "verdict": record.answer.verdict,
        "amount_won": record.answer.amount_won,
        "text": record.text,
        "confidence": question.confidence,
        "citations": [
            {
                "document": (names or {}).get(document_id, citation.document),
                "section": citation.section,
                "article": citation.article,
                "page": citation.page,
                "quote": citation.quote,
            }
            for citation, document_id in zip(record.answer.citations, record.document_ids, strict=True)
        ],
        "choices": [choice.reply for choice in record.answer.choices],
        "error": None,
    }


def refusal_fields(refusal: Refusal) -> dict[str, Any]:
    products = refusal.choices[:PRODUCTS_OFFERED] if isinstance(refusal, ProductNeeded) else []
    return {
        "status": Status.REFUSED,
        "verdict": None,
        "amount_won": None,
        "text": f"{refusal.message}\n\n{DISCLAIMER}",
        "confidence": 0.0,
        "citations": [],
        "choices": [f"{edition.insurer} {edition}" for edition in products],
        "error": refusal.code,
    }


def turn_fields(turn: Turn, names: Mapping[int | None, str] | None = None) -> dict[str, Any]:
    """Its question's answer comes first when it has one, whichever other tools ran."""
    shown = [*turn.answering_steps, *(step for step in turn.steps if step.tool is Tool.SAVE_FILE)]
    results = [step.result for step in shown if step.result]
    error = next((step.error for step in turn.steps if step.error), None)
    if turn.question:
        fields = answer_fields(turn.question, names)
        opening = fields["text"].removesuffix(DISCLAIMER).rstrip()
    else:
        done = all(step.status is StepStatus.DONE for step in turn.steps)
        cited = ("document", "section", "article", "page", "quote")
        opening = ""
        fields = {
            "status": Status.ANSWERED if done else Status.REFUSED,
            "verdict": None,
            "amount_won": None,
            "text": "",
            "confidence": float(done),
            "citations": [
                {name: getattr(each, name) for name in cited} for result in results for each in result.sources
            ],
            "choices": [],
        }
    if results:
        fields["text"] = "\n\n".join(filter(None, [opening, *map(result_markdown, results), DISCLAIMER]))
    return fields | {
        "error": error,
        "conversation": turn.conversation_id,
        "turn": turn.number,
        "request": turn.text,
        "route": {"by": turn.routed_by, "reason": turn.reason},
        "steps": [{"tool": each.tool, "status": each.status, "elapsed_ms": each.elapsed_ms} for each in turn.steps],
        "files": [file_fields(each) for each in turn.saved],
    }


def file_fields(saved: SavedFile) -> dict[str, Any]:
    return {
        "id": saved.pk,
        "name": saved.name,
        "level": saved.level or None,
        "size": saved.size,
        "path": saved.file.name,
    }


def conversation_fields(conversation: Conversation) -> dict[str, Any]:
    return {
        "id": conversation.pk,
        "title": conversation.title,
        "difficulty": conversation.difficulty,
        "started_at": timezone.localtime(conversation.started_at).isoformat(),
        "updated_at": timezone.localtime(conversation.updated_at).isoformat(),
    }


def _no_turn() -> dict[str, Any]:
    return {"conversation": None, "turn": None, "request": None, "route": None, "steps": [], "files": []}
