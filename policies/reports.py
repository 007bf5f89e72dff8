"""An edition's quality and a file's outcome, as people and programs read them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from policies import hooks
from policies.models import Edition, JobFile, Page
from policies.reading.pages import Origin

# What a well-read policy reaches.
TARGETS = {"placed_share": 0.99, "found_share": 0.98, "resolved_share": 0.97}


@dataclass(frozen=True, slots=True)
class Share:
    value: float
    met: bool

    def __str__(self) -> str:
        return f"{int(self.value * 1000 + 1e-6) / 10:g}%"  # rounded down: 99.96% is not all


def shares(quality: Mapping[str, Any]) -> dict[str, Share]:
    return {name: Share(quality[name], quality[name] >= target) for name, target in TARGETS.items() if name in quality}


def unread_pages(edition: Edition) -> dict[str, str]:
    """File names, each with its unread pages as ranges: "3~7, 12"."""
    runs: dict[str, list[list[int]]] = {}
    pages = Page.objects.filter(document__edition=edition, origin=Origin.UNREAD)
    for name, number in [] if edition.complete else pages.values_list("document__name", "number"):
        ranges = runs.setdefault(name, [])
        if ranges and ranges[-1][1] == number - 1:
            ranges[-1][1] = number
        else:
            ranges.append([number, number])
    return {
        name: ", ".join(f"{first}~{last}" if last > first else str(first) for first, last in ranges)
        for name, ranges in runs.items()
    }


def outcome_json(file: JobFile) -> dict[str, Any]:
    outcome: dict[str, Any] = {"file": file.name, "status": file.state}
    if file.turned_away or file.document is None:
        return outcome | {"code": file.code, "message": file.message}
    edition = file.document.edition
    facts = {fact.key: fact.value for facts in hooks.edition_facts(edition) for fact in facts}
    return outcome | {
        "pages": file.document.page_count,
        "sha256": file.sha256,
        "edition_id": edition.pk,
        "insurer": edition.insurer.name,
        "product": edition.name,
        "edition": edition.version,
        "complete": edition.complete,
        "unread_pages": unread_pages(edition).get(file.document.name, ""),
        "template": edition.template,
        "quality": edition.quality | facts,
    }


def outcome_line(file: JobFile) -> str:
    head = f"{file.name}: {file.get_state_display()}"
    if file.turned_away or file.document is None:
        return f"{head} [{file.code}] {file.message}"
    edition = file.document.edition
    line = f"{head} #{edition.pk} {edition.insurer} {edition}, " + _("{pages}쪽").format(pages=file.document.page_count)
    if unread := unread_pages(edition).get(file.document.name):
        advice = _("읽지 못한 쪽: {pages}. OCR(Tesseract kor 등)을 갖춘 뒤 `reread {id}`를 실행하세요.")
        line += ". " + advice.format(pages=unread, id=edition.pk)
    return line
