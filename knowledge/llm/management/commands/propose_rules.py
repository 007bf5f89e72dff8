from collections import Counter
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from knowledge.graph.connection import graph_server
from knowledge.graph.errors import GraphUnavailable
from knowledge.llm.client import configured
from knowledge.llm.tasks import propose_slice
from policies.models import Edition


class Command(BaseCommand):
    help = "Ask the language model, here and now, about every clause that extraction left unread."

    def handle(self, *args: Any, **options: Any) -> None:
        if not configured():
            raise CommandError("INSUREGRAPH_LLM_API_KEY나 INSUREGRAPH_LLM_BASE_URL에 언어 모델을 지정하세요.")
        try:
            with graph_server():
                for edition in Edition.objects.filter(analysed=True).select_related("product__insurer"):
                    tally = _propose_all(edition)
                    self.stdout.write(
                        f"{edition.insurer} {edition}: 규칙 보완 {tally['applied']}건, "
                        f"전문가에게 넘김 {tally['queued']}건, 쓸 수 있는 응답 없음 {tally['unanswered']}건"
                    )
        except GraphUnavailable as error:
            raise CommandError(str(error)) from error


def _propose_all(edition: Edition) -> Counter[str]:
    last, total = propose_slice(edition)
    while last:
        last, tally = propose_slice(edition, last)
        total += tally
    return total
