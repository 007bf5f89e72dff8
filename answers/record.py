"""An answer as it was shown, whole in itself, so that it reads the same after its policy is read again or removed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from answers.result import Answer, Finding, Verdict
from knowledge.display.catalogue import find_coverage
from knowledge.display.payout import Course, courses
from knowledge.reader import EditionInfo, PolicyReader
from policies.figures.codes import find_codes

MOST_CHARTS = 4


@dataclass(frozen=True, slots=True)
class Record:
    answer: Answer
    text: str
    editions: tuple[EditionInfo, ...]
    document_ids: tuple[int | None, ...]  # one for each citation
    courses: tuple[Course, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return dict(_ADAPTER.dump_python(self, mode="json"))

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Record":
        return _ADAPTER.validate_python(stored)


_ADAPTER = TypeAdapter(Record)


def courses_behind(answer: Answer, readers: Sequence[PolicyReader]) -> tuple[Course, ...]:
    """Payout over time for the first coverages of an answer, narrowed to the disease that was asked about."""
    by_edition = {reader.edition.id: reader for reader in readers}
    findings = [finding for finding in answer.findings if finding.coverage and finding.verdict is not Verdict.DISPUTED]
    found = [course for finding in findings[:MOST_CHARTS] for course in _courses(finding, by_edition[finding.edition])]
    return tuple(dict.fromkeys(found))[:MOST_CHARTS]


def _courses(finding: Finding, reader: PolicyReader) -> list[Course]:
    coverage = find_coverage(reader, finding.coverage)
    codes = [mention.codes for disease in finding.path[:1] for mention in find_codes(disease)]
    return courses(coverage, codes) if coverage else []
