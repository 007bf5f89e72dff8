from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from common.outages import raise_if_outage
from insuregraph.operations.backups import back_up


class Command(BaseCommand):
    help = "Write the database, the stored files and the secret key to one ZIP file. The service may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="must not exist yet")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file}이(가) 이미 있습니다. 새 파일 이름을 지정하세요.")
        if file.resolve().is_relative_to(settings.MEDIA_ROOT):
            raise CommandError(f"{settings.MEDIA_ROOT} 안에는 백업을 둘 수 없습니다.")
        try:
            summary = back_up(file)
        except OSError as error:
            raise_if_outage(error)
            raise CommandError(f"{file}에 백업하지 못했습니다: {error.strerror} ({error.filename})") from error
        for name in summary.missing:
            self.stderr.write(f"저장소에 없어 담지 못한 파일: {name}")
        self.stdout.write(f"{file}에 {summary}를 백업했습니다. 비밀 키가 들어 있으니 안전한 곳에 보관하세요.")
        if summary.missing:
            raise CommandError(f"파일 {len(summary.missing)}개가 빠졌습니다. audit 명령으로 확인하세요.")
