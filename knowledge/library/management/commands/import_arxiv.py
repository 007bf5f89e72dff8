from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from common.refusal import Refusal
from knowledge.library.actions import import_from_arxiv
from knowledge.library.arxiv import MOST_RESULTS


class Command(BaseCommand):
    help = "Add arXiv papers to the shared library. Prints a line per paper."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("query", nargs="+", help="arXiv ids or addresses, or words to search for")
        parser.add_argument("--limit", type=int, default=10, choices=range(1, MOST_RESULTS + 1), metavar="N")

    def handle(self, *args: str, **options: Any) -> None:
        try:
            papers = import_from_arxiv(None, " ".join(options["query"]), options["limit"])
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        for paper, added in papers:
            self.stdout.write(f"{'added' if added else 'known'}\t{paper.origin}\t{paper.title}")
