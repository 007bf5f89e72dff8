from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from common.refusal import Refusal
from knowledge.diseases import replace_names
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.projection import project_kcd
from knowledge.models import DiseaseName
from knowledge.ontology.master import LARGEST_BYTES, read_master


class Command(BaseCommand):
    help = "Import the official list of disease codes (상병마스터 CSV) in place of an earlier import."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--revision", default="", help="such as KCD-9; needed unless a title row states it")

    def handle(self, *args: Any, file: Path, revision: str, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                master = read_master(opened.read(LARGEST_BYTES + 1), revision)
        except OSError as error:
            raise CommandError(f"{file} 파일을 열 수 없습니다: {error.strerror}") from error
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        for problem in master.problems:
            self.stderr.write(problem)
        replace_names(DiseaseName.Source.KCD, master.entries)
        codes = sum(entry.official for entry in master.entries)
        self.stdout.write(
            f"{master.revision}: 코드 {codes:,}개, 이름 {len(master.entries):,}개를 가져왔습니다. "
            f"읽지 못한 행은 {len(master.problems):,}개입니다."
        )
        try:
            project_kcd()
        except GraphUnavailable as error:
            raise CommandError(f"{error} 그래프에는 rebuild_graph로 반영하세요.") from error
