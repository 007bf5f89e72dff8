"""Rechecking what is stored: files against hashes, quotes against spans, and the graph against SQL. It changes none."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from django.apps import apps
from django.core.files.storage import default_storage
from django.utils import timezone

from answers.models import Question
from common.locks import lock
from insuregraph.models import Installation
from insuregraph.operations.tables import referenced_files
from knowledge.graph.connection import exclusively
from knowledge.graph.generations import generations, is_whole
from knowledge.graph.projection import blueprint_of
from knowledge.graph.verifying import differences
from knowledge.models import Correction, Projection
from policies.ingestion.pipeline import EDITIONS_LOCK
from policies.models import Document, Edition, Page
from policies.packing import unpack_clause
from policies.structure.tree import Span

_REBUILD = "rebuild_graph로 고칠 수 있습니다."


@dataclass
class Report:
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # worth knowing, but what normal use can leave
    checked: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Report") -> None:
        self.faults += other.faults
        self.notes += other.notes
        self.checked.update(other.checked)


def audit() -> Report:
    """Runs beside everything else. What looks wrong is looked at again with writers kept out."""
    report = _audit_files()
    for pk in list(Edition.objects.order_by("pk").values_list("pk", flat=True)):
        found = _audit_edition(pk)
        if found.faults:
            with lock(EDITIONS_LOCK), exclusively():
                found = _audit_edition(pk)
        report.add(found)
    report.add(_audit_answers())
    with exclusively():
        if unused := generations() - set(Projection.objects.values_list("generation", flat=True)):
            report.notes.append(f"쓰지 않는 그래프 세대 {len(unused)}개가 남아 있습니다. 작업자가 곧 지웁니다.")
    Installation.objects.update(audited_at=timezone.now(), audit_faults=len(report.faults))
    return report


def _audit_files() -> Report:
    report = Report()
    hashes = dict(Document.objects.values_list("original", "sha256"))
    for model, pk, name in referenced_files(apps):
        report.checked["파일"] += 1
        fault = _file_fault(name, hashes.get(name))
        if fault and model._base_manager.filter(pk=pk).exists():
            report.faults.append(f"{model._meta.verbose_name} {pk}: {name} {fault} 백업에서 되살리세요.")
    return report


def _file_fault(name: str, sha256: str | None) -> str:
    try:
        with default_storage.open(name) as stream:
            if sha256 and hashlib.file_digest(stream, "sha256").hexdigest() != sha256:
                return "파일의 내용이 올릴 때와 다릅니다."
    except FileNotFoundError:
        return "파일이 저장소에 없습니다."
    return ""


def _audit_edition(pk: int) -> Report:
    report = Report()
    if (edition := Edition.objects.filter(pk=pk).first()) is None:
        return report
    subject = f"약관 {pk} ({edition})"
    for document in edition.documents.all():
        astray = _clauses_astray(document, report.checked)
        if astray:
            place = f"{subject}: {document.name}의 조항 {len(astray)}개({astray[0]} 등)"
            report.faults.append(f"{place}가 쪽의 글자와 다릅니다. reread로 고칠 수 있습니다.")
    if not edition.analysed:
        report.notes.append(f"{subject}: 분석이 끝나지 않았습니다.")
    elif Correction.objects.filter(edition=edition, pending=True).exists():
        report.notes.append(f"{subject}: 고친 규칙을 반영하는 중이라 그래프는 비교하지 않았습니다.")
    else:
        report.checked["약관의 그래프"] += 1
        fault = _graph_fault(edition)
        if fault and not Correction.objects.filter(edition=edition, pending=True).exists():
            report.faults.append(f"{subject}: {fault} {_REBUILD}")
    return report


def _clauses_astray(document: Document, checked: Counter[str]) -> list[str]:
    pages = _pages_of(document.pk)
    astray = []
    articles = document.edition.articles.filter(section__document=document)
    for key, subtree in list(articles.values_list("key", "subtree")):
        clauses = [clause for clause in unpack_clause(subtree).walk() if clause.spans]
        checked["조항"] += len(clauses)
        if any(_letters(clause.quote) != _letters_at(clause.spans, pages) for clause in clauses):
            astray.append(key)
    return astray


def _graph_fault(edition: Edition) -> str:
    generation = Projection.objects.filter(edition=edition).values_list("generation", flat=True).first()
    if not (generation and is_whole(generation)):
        return "그래프에 없습니다."
    differing = list(differences(blueprint_of(edition, generation)))
    return f"그래프가 데이터베이스와 다릅니다({', '.join(differing)})." if differing else ""


def _audit_answers() -> Report:
    """An answer keeps its quote when its policy is read again, so a quote that has moved is no fault."""
    report, moved = Report(), []
    pages_of = lru_cache(maxsize=32)(_pages_of)
    for question in Question.objects.only("shown").iterator(200):
        record = question.record
        for citation, document in zip(record.answer.citations, record.document_ids, strict=False):
            if document and (pages := pages_of(document)):
                report.checked["답변의 인용"] += 1
                if _letters(citation.quote) != _letters_at(citation.spans, pages):
                    moved.append(question.pk)
    if moved:
        report.notes.append(
            f"답변의 인용 {len(moved)}개(질문 {moved[0]} 등)가 지금 쪽의 그 자리에 없습니다. "
            "약관을 다시 읽었다면 정상입니다."
        )
    return report


def _pages_of(document: int) -> dict[int, str]:
    return dict(Page.objects.filter(document=document).values_list("number", "text"))


def _letters_at(spans: Iterable[Span], pages: Mapping[int, str]) -> str:
    return _letters("".join(pages.get(span.page, "")[span.start : span.end] for span in spans))


def _letters(text: str) -> str:
    """Wrapped lines are joined in a clause, and nothing else is changed."""
    return "".join(text.split())
