import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from answers.lookup.recall import DEPTHS, places_found
from common.refusal import Refusal
from common.text import decode
from knowledge.diseases import load_ontology
from knowledge.graph.connection import graph_server
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.reader import open_readers
from knowledge.search.embedders import EmbeddingError
from knowledge.search.tasks import embed_slice
from policies.models import Document, Edition


class Command(BaseCommand):
    help = "Measure keyword, vector and blended recall on cases whose documents are in the shared catalogue."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("cases", type=Path, help='JSON lines: {"question", "evidence": [{"document", "phrase"}]}')

    def handle(self, *args: Any, cases: Path, **options: Any) -> None:
        places: dict[float, list[int | None]] = defaultdict(list)
        by_edition: dict[Edition, list[tuple[str, list[str]]]] = defaultdict(list)
        for question, name, phrases in _read(cases):
            if document := Document.objects.named(name).filter(edition__in=Edition.objects.catalogue()).first():
                by_edition[document.edition].append((question, phrases))
        if not by_edition:
            raise CommandError("사례의 문서 가운데 공용 목록에 들어 있는 것이 없습니다. ingest로 먼저 넣으세요.")
        try:
            with graph_server():
                for edition, own in by_edition.items():
                    while embed_slice(edition.pk):
                        pass
                    (reader,), ontology = open_readers([edition]), load_ontology([edition.pk])
                    for question, phrases in own:
                        for weight, place in places_found(question, phrases, reader, ontology).items():
                            places[weight].append(place)
        except (EmbeddingError, GraphUnavailable) as error:
            raise CommandError(str(error)) from error
        self.stdout.write("\t".join(["vector weight", "questions", *(f"top {depth}" for depth in DEPTHS)]))
        for weight, found in places.items():
            shares = (sum(place is not None and place <= depth for place in found) / len(found) for depth in DEPTHS)
            self.stdout.write("\t".join([str(weight), str(len(found)), *(f"{share:.0%}" for share in shares)]))


def _read(path: Path) -> Iterator[tuple[str, str, list[str]]]:
    """Each question with each of its documents and that document's deciding phrases."""
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise CommandError(f"사례 파일을 열지 못했습니다: {path} ({error.strerror})") from error
    except Refusal as refusal:
        raise CommandError(refusal.message) from refusal
    for number, line in enumerate(text.splitlines(), 1):
        phrases: dict[str, list[str]] = defaultdict(list)
        try:
            case = json.loads(line) if line.strip() else {"evidence": []}
            for evidence in case["evidence"]:
                phrases[str(evidence["document"])].append(str(evidence["phrase"]))
            own = [(str(case["question"]), name, each) for name, each in phrases.items()]
        except (ValueError, KeyError, TypeError) as error:
            raise CommandError(f"{number}번째 줄이 question과 evidence가 있는 JSON이 아닙니다.") from error
        yield from own
