from typing import Any

from django.core.management.base import BaseCommand, CommandError

from knowledge.graph.connection import graph_server
from knowledge.graph.errors import GraphUnavailable
from knowledge.search.config import embedding_config
from knowledge.search.embedders import EmbeddingError
from knowledge.search.tasks import embed_slice
from policies.models import Edition


class Command(BaseCommand):
    help = "Embed, here and now, whatever the current embedding model has not embedded yet."

    def handle(self, *args: Any, **options: Any) -> None:
        if embedding_config() is None:
            raise CommandError("INSUREGRAPH_EMBEDDING_MODEL에 임베딩 모델을 지정하세요.")
        editions = Edition.objects.filter(analysed=True).select_related("product__insurer")
        try:
            with graph_server():
                for edition in editions:
                    self.stdout.write(f"{edition.insurer} {edition}")
                    while missing := embed_slice(edition.pk):
                        self.stdout.write(f"  남은 조각 {missing}개")
        except (EmbeddingError, GraphUnavailable) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"약관 {len(editions)}건의 임베딩이 모두 준비되었습니다.")
