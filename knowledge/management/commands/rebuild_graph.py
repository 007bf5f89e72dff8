from typing import Any

from django.core.management.base import BaseCommand, CommandError

from knowledge.actions import rebuild_edition, sweep_graph
from knowledge.graph.connection import graph_server
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.projection import project_kcd
from policies.models import Edition


class Command(BaseCommand):
    help = "Write the graph again from the database. Questions can be asked while it runs."

    def handle(self, *args: Any, **options: Any) -> None:
        editions = Edition.objects.filter(analysed=True).select_related("product__insurer")
        try:
            with graph_server():
                sweep_graph()
                project_kcd()
                for edition in editions:
                    rebuild_edition(edition)
                    self.stdout.write(f"{edition.insurer} {edition}")
        except GraphUnavailable as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"약관 {len(editions)}건의 그래프를 다시 만들었습니다.")
