import sys
from getpass import getpass
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from policies.ingestion.actions import ingest_paths
from policies.management.console import find_files, print_outcomes, progress_bar
from policies.models import JobFile


class Command(BaseCommand):
    help = "Read policy files, or folders of them, into the shared catalogue."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--json", action="store_true", help="a JSON line per file, with its quality report")

    def handle(self, *args: Any, **options: Any) -> None:
        paths = find_files(options["paths"])
        with progress_bar(options["verbosity"]) as watch:
            files = ingest_paths(paths, watch, _ask_password if sys.stdin.isatty() else None)
        print_outcomes(files, self.stdout, as_json=options["json"])
        # A refusal is an answer about one file, and one file may fail; if nothing works, the fault is ours.
        if any(file.state == JobFile.State.FAILED for file in files) and all(file.turned_away for file in files):
            raise CommandError(_("파일을 하나도 처리하지 못했습니다."))


def _ask_password(name: str) -> str:
    return getpass("\n" + _("{name}의 비밀번호 (건너뛰려면 Enter): ").format(name=name))
