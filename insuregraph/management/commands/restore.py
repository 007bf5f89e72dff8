from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from filelock import Timeout

from common.refusal import Refusal
from insuregraph.home import serving_lock
from insuregraph.launcher.children import run_command
from insuregraph.operations.backups import restore


class Command(BaseCommand):
    help = "Load a backup into the configured database and storage, then rebuild the graph. Stop the service first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="erase the users and policies that are there")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"{file} 파일이 없습니다.")
        try:
            with serving_lock(settings.HOME):
                summary = restore(file, replace=replace)
        except Timeout:
            raise CommandError("이 데이터 폴더로 실행 중입니다. 먼저 멈춘 뒤에 복원하세요.") from None
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        self.stdout.write(f"{summary}를 복원했습니다. 그래프를 다시 만듭니다…")
        self.stdout.flush()
        if not run_command("rebuild_graph"):
            raise CommandError("자료는 복원했지만 그래프를 만들지 못했습니다. rebuild_graph를 다시 실행하세요.")
