from typing import Any

from django.core.management.base import BaseCommand, CommandError

from insuregraph.operations.audit import audit
from knowledge.graph.connection import graph_server


class Command(BaseCommand):
    help = "Recheck stored files against their hashes, quotes against their pages, and the graph against the database."

    def handle(self, *args: Any, **options: Any) -> None:
        with graph_server():
            report = audit()
        for note in report.notes:
            self.stdout.write(f"참고  {note}")
        for fault in report.faults:
            self.stdout.write(f"문제  {fault}")
        self.stdout.write("확인: " + ", ".join(f"{what} {count:,}개" for what, count in report.checked.items()))
        if report.faults:
            raise CommandError(f"문제 {len(report.faults):,}건을 찾았습니다.")
        self.stdout.write("문제가 없습니다.")
