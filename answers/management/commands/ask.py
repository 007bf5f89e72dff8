import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from answers.batch import answer_lines, answer_one, conversation_fields, file_fields, turn_fields
from answers.conversations.actions import delete_conversation
from answers.conversations.downloads import write_zip
from answers.conversations.models import Conversation, Difficulty, SavedFile
from common.refusal import Refusal
from common.text import decode
from knowledge.actions import start_graph
from knowledge.graph.errors import GraphUnavailable


class Command(BaseCommand):
    help = "Serve one request, or a file of them, from the shared catalogue and library. Prints JSON lines."

    def add_arguments(self, parser: ArgumentParser) -> None:
        action = parser.add_mutually_exclusive_group(required=True)
        action.add_argument("question", nargs="?", help="a question or request in Korean")
        action.add_argument("--batch", metavar="FILE", help='JSON lines of {"id", "question", "documents"}; - is stdin')
        action.add_argument("--list", nargs="?", const="", metavar="WORDS", help="list conversations, or search them")
        action.add_argument("--show", type=int, metavar="ID", help="print a conversation's turns")
        action.add_argument("--export", type=int, metavar="ID", help="write its saved files to conversation_ID.zip")
        action.add_argument("--delete", type=int, metavar="ID", help="delete a conversation and its files")
        parser.add_argument(
            "--document", action="append", default=[], metavar="NAME", help="confine one question to this ingested file"
        )
        parser.add_argument("--conversation", type=int, metavar="ID", help="go on with this conversation")
        parser.add_argument(
            "--difficulty", choices=Difficulty.values, default="", help="the level of terms shown first"
        )

    def handle(self, *args: str, **options: Any) -> None:
        if options["batch"] and options["document"]:
            raise CommandError(_('--batch에서는 --document 대신 각 줄의 "documents"에 파일 이름을 적어 주세요.'))
        if options["question"] is None and (options["conversation"] is not None or options["difficulty"]):
            raise CommandError(_("--conversation과 --difficulty는 질문 하나와 함께 씁니다."))
        # Whatever a library prints must not land among the answers.
        with redirect_stdout(sys.stderr):
            asking = options["batch"] is not None or options["question"] is not None
            for line in _answers(options) if asking else _history(options):
                self._write(line)

    def _write(self, result: dict[str, Any]) -> None:
        # A lone surrogate, which JSON input can hold, goes out as the escape that it came in as.
        self.stdout.write(json.dumps(result, ensure_ascii=False).encode(errors="backslashreplace").decode())
        self.stdout.flush()


def _answers(options: dict[str, Any]) -> Iterator[dict[str, Any]]:
    conversation = None if options["conversation"] is None else _conversation(options["conversation"])
    with suppress(GraphUnavailable):  # each question then says so on its own line
        start_graph()
    if options["batch"] is not None:
        yield from answer_lines(_read(options["batch"]))
    else:
        yield {"id": None} | answer_one(options["question"], options["document"], conversation, options["difficulty"])


def _history(options: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if options["list"] is not None:
        yield from map(
            conversation_fields, Conversation.objects.visible_to(None).mentioning(options["list"]).iterator()
        )
    elif options["show"] is not None:
        yield from map(turn_fields, _conversation(options["show"]).turns.all())
    elif options["export"] is not None:
        files = list(SavedFile.objects.filter(turn__conversation=_conversation(options["export"])))
        _export(files, Path(f"conversation_{options['export']}.zip"))
        yield from map(file_fields, files)
    else:
        delete_conversation(_conversation(options["delete"]))
        yield {"deleted": options["delete"]}


def _conversation(pk: int) -> Conversation:
    if conversation := Conversation.objects.visible_to(None).filter(pk=pk).first():
        return conversation
    raise CommandError(_("명령줄에서 시작한 대화 가운데 {number}번은 없습니다.").format(number=pk))


def _export(files: list[SavedFile], path: Path) -> None:
    if not files:
        raise CommandError(_("저장한 파일이 없습니다."))
    try:
        with path.open("wb") as target:
            write_zip(files, target)
    except (OSError, Refusal) as error:
        raise CommandError(_("{name}에 쓰지 못했습니다: {cause}").format(name=path, cause=error)) from error


def _read(name: str) -> str:
    try:
        content = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise CommandError(
            _("질문 파일을 열 수 없습니다: {name} ({cause})").format(name=name, cause=error.strerror)
        ) from error
    try:
        return decode(content)
    except Refusal:
        # One damaged line must not cost the others their answers.
        return content.decode("utf-8-sig", errors="replace")
