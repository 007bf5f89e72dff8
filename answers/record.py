"""An answer as it was shown, whole in itself, so that it reads the same after its policy is read again or removed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from pydantic import TypeAdapter

from answers.result import Answer, Finding, Verdict
from knowledge.display.catalogue import find_coverage
from knowledge.display.payout import Course, courses
from knowledge.reader import EditionInfo, PolicyReader
from policies.figures.codes import find_codes
from policies.structure.tree import Clause, Span

MOST_CHARTS = 4

Rows = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Record:
    answer: Answer
    text: str
    editions: tuple[EditionInfo, ...]
    document_ids: tuple[int | None, ...]  # one for each citation
    courses: tuple[Course, ...] = ()
    tables: tuple[Rows, ...] = ()  # one for each citation
    expert_rules: bool = False  # it rests on rules that an expert corrected or checked
    reviewed_on: date | None = None  # a reviewer approved or wrote it

    @property
    def editions_used(self) -> list[EditionInfo]:
        """Of several editions that were searched, the answer may rest on one."""
        used = {each.edition for each in self.answer.findings} | {each.edition for each in self.answer.citations}
        return [edition for edition in self.editions if edition.id in used or not used]

    def to_json(self) -> dict[str, Any]:
        return dict(_ADAPTER.dump_python(self, mode="json"))

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Record":
        return _ADAPTER.validate_python(stored)


_ADAPTER = TypeAdapter(Record)


def tables_behind(answer: Answer, readers: Sequence[PolicyReader]) -> tuple[Rows, ...]:
    """Each quote that holds a table, cut into its rows and cells; no rows for one that does not."""
    by_edition = {reader.edition.id: reader for reader in readers}
    tables = []
    for citation in answer.citations:
        passage = by_edition[citation.edition].passage(citation.clause)
        rows = tuple(_rows(passage.clause, set(citation.spans))) if passage else ()
        # A merged cell is printed once but repeated in each row that it reaches, so words are compared as sets.
        whole = {word for row in rows for cell in row for word in cell.split()} >= set(citation.quote.split())
        tables.append(rows if whole and any(len(row) > 1 for row in rows) else ())
    return tuple(tables)


def _rows(clause: Clause, quoted: set[Span]) -> Iterator[tuple[str, ...]]:
    if clause.spans and quoted.issuperset(clause.spans):
        if clause.cells and not clause.children:
            yield clause.cells
        else:
            yield (clause.text,)
    for child in clause.children:
        yield from _rows(child, quoted)


def courses_behind(answer: Answer, readers: Sequence[PolicyReader]) -> tuple[Course, ...]:
    """Payout over time for the first coverages of an answer, narrowed to the disease that was asked about."""
    by_edition = {reader.edition.id: reader for reader in readers}
    findings = [finding for finding in answer.findings if finding.coverage and finding.verdict is not Verdict.DISPUTED]
    several = len({finding.edition for finding in answer.findings}) > 1
    found = [
        _with_product(course, by_edition[finding.edition].edition) if several else course
        for finding in findings[:MOST_CHARTS]
        for course in _courses(finding, by_edition[finding.edition])
    ]
    return tuple(dict.fromkeys(found))[:MOST_CHARTS]


def _with_product(course: Course, edition: EditionInfo) -> Course:
    return replace(course, case=" · ".join(filter(None, [f"{edition.product} {edition.edition}".strip(), course.case])))


def _courses(finding: Finding, reader: PolicyReader) -> list[Course]:
    coverage = find_coverage(reader, finding.coverage)
    codes = [mention.codes for disease in finding.path[:1] for mention in find_codes(disease)]
    return courses(coverage, codes) if coverage else []
