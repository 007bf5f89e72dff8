"""Indemnity covers in the shape of coverages, so that one table, comparison and graph show both."""

from dataclasses import dataclass

from knowledge.indemnity.rules import Cost, IndemnityCover
from knowledge.rules.coverage import Coverage, Event, Exclusion, ExclusionKind

INDEMNITY = "실손"


@dataclass(frozen=True, slots=True, kw_only=True)
class IndemnityCoverage(Coverage):
    cover: IndemnityCover

    @property
    def groups(self) -> list[str]:
        """What it is compared under. Generations of 실손 cut the same bills into different covers."""
        cover = self.cover
        if cover.abroad:
            return [f"{INDEMNITY} 해외 {cause}" for cause in cover.causes]
        costs = [cost for cost in cover.costs if cost in (Cost.COVERED, Cost.UNCOVERED)]
        return [f"{INDEMNITY} {cause} {cost}" for cause in cover.causes for cost in costs] or [f"{INDEMNITY} 3대비급여"]


def as_coverage(cover: IndemnityCover) -> IndemnityCoverage:
    return IndemnityCoverage(
        id=cover.id,
        section=cover.section,
        name=cover.name,
        event=Event.OTHER,
        clauses=cover.clauses,
        trigger="",
        standard_code=INDEMNITY,
        # Most name diseases with a proviso, so codes alone would overstate them.
        exclusions=tuple(Exclusion(ExclusionKind.CIRCUMSTANCE, each.text, each.clause) for each in cover.exclusions),
        gaps=cover.gaps,
        ocr=cover.ocr,
        cover=cover,
    )
