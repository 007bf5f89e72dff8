import json
import sys
from argparse import ArgumentParser
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes
from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from answers.batch import answer_lines, answer_one
from knowledge.actions import start_graph
from knowledge.graph.errors import GraphUnavailable

ENCODINGS = ["utf_8", "utf_16", "cp949"]


class Command(BaseCommand):
    help = "Answer one question, or a file of them, from the shared catalogue. Prints one JSON line per question."

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("question", nargs="?", help="a question in Korean")
        source.add_argument("--batch", metavar="FILE", help='JSON lines of {"id", "question", "documents"}; - is stdin')
        parser.add_argument(
            "--document", action="append", default=[], metavar="NAME", help="confine one question to this ingested file"
        )

    def handle(self, *args: str, **options: Any) -> None:
        if options["batch"] and options["document"]:
            raise CommandError(_('--batch에서는 --document 대신 각 줄의 "documents"에 파일 이름을 적어 주세요.'))
        # Whatever a library prints must not land among the answers.
        with redirect_stdout(sys.stderr):
            with suppress(GraphUnavailable):  # each question then says so on its own line
                start_graph()
            if options["batch"]:
                for result in answer_lines(_read(options["batch"])):
                    self._write(result)
            else:
                self._write({"id": None} | answer_one(options["question"], options["document"]))

    def _write(self, result: dict[str, Any]) -> None:
        # A lone surrogate, which JSON input can hold, goes out as the escape that it came in as.
        self.stdout.write(json.dumps(result, ensure_ascii=False).encode(errors="backslashreplace").decode())
        self.stdout.flush()


def _read(name: str) -> str:
    try:
        content = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise CommandError(
            _("질문 파일을 열 수 없습니다: {name} ({cause})").format(name=name, cause=error.strerror)
        ) from error
    decoded = from_bytes(content, cp_isolation=ENCODINGS, threshold=1.0).best()
    # One damaged line must not cost the others their answers.
    return content.decode("utf-8-sig", errors="replace") if decoded is None else str(decoded)
