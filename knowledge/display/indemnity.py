"""Indemnity covers in the shape of coverages, so that one table, comparison and graph show both."""

from dataclasses import dataclass

from knowledge.indemnity.rules import SPECIAL_COSTS, IndemnityCover
from knowledge.rules.coverage import Coverage, Event, Exclusion, ExclusionKind

GROUP_PREFIX = "실손"


@dataclass(frozen=True, slots=True, kw_only=True)
class IndemnityCoverage(Coverage):
    """Its `standard_code` is no 신정원 code but the name of the covers that it is compared with."""

    cover: IndemnityCover


def as_coverage(cover: IndemnityCover) -> IndemnityCoverage:
    special = set(cover.costs) <= set(SPECIAL_COSTS)
    kind = "해외" if cover.abroad else "3대비급여" if special else "·".join(cover.causes)
    return IndemnityCoverage(
        id=cover.id,
        section=cover.section,
        name=cover.name,
        event=Event.OTHER,
        clauses=cover.clauses,
        trigger="",
        standard_code=f"{GROUP_PREFIX} {kind}",
        # Most name diseases with a proviso, so codes alone would overstate them.
        exclusions=tuple(Exclusion(ExclusionKind.CIRCUMSTANCE, each.text, each.clause) for each in cover.exclusions),
        gaps=cover.gaps,
        ocr=cover.ocr,
        cover=cover,
    )
