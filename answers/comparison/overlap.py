"""Where the coverages of several contracts meet: the same event, for some of the same diseases."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from knowledge.extraction.standard_codes import OTHER_CODE
from knowledge.rules.coverage import Coverage, Event
from knowledge.rules.diseases import DiseaseSet

EVENT_NAMES = {
    Event.DIAGNOSIS: "진단",
    Event.SURGERY: "수술",
    Event.TREATMENT: "치료",
    Event.STAY: "입원",
    Event.VISIT: "통원",
    Event.DISABILITY: "장해",
    Event.CARE: "간병",
    Event.DEATH: "사망",
    Event.SURVIVAL: "생존",
    Event.OTHER: "그 밖의 사유",
}
# For these events a disease is all that two coverages need to share. Two treatments must also be of one kind.
_DECIDED_BY_DISEASE = (Event.DIAGNOSIS, Event.SURGERY, Event.STAY, Event.VISIT, Event.DEATH)


@dataclass(frozen=True, slots=True)
class Meeting:
    event: Event
    standard_code: str  # when it takes one to make them meet
    diseases: DiseaseSet  # empty when the coverages name no diseases
    coverages: tuple[tuple[Coverage, ...], ...]  # for each contract

    @property
    def names(self) -> list[str]:
        """The policies' own words for exactly these diseases."""
        terms = (term for own in self.coverages for coverage in own for term in coverage.terms)
        return list(dict.fromkeys(term.name for term in terms if term.diseases == self.diseases))


_Kind = tuple[Event, str]


def find_meetings(contracts: Sequence[Sequence[Coverage]]) -> list[Meeting]:
    """Diagnoses first, and within an event in the order in which the first contract prints them."""
    sorted_out = [_by_kind(coverages) for coverages in contracts]
    members: dict[tuple[_Kind, DiseaseSet], list[dict[str, Coverage]]] = {}
    for (first, ours), (second, theirs) in combinations(enumerate(sorted_out), 2):
        for kind in (kind for kind in ours if kind in theirs):
            for own, other in product(ours[kind], theirs[kind]):
                shared = own & other
                if shared or not (own or other):
                    sides = members.setdefault((kind, shared), [{} for _ in contracts])
                    sides[first] |= ours[kind][own]
                    sides[second] |= theirs[kind][other]
    meetings = (
        Meeting(event, code, diseases, tuple(tuple(side.values()) for side in sides))
        for ((event, code), diseases), sides in members.items()
    )
    return sorted(meetings, key=lambda meeting: list(Event).index(meeting.event))


def _by_kind(coverages: Iterable[Coverage]) -> dict[_Kind, dict[DiseaseSet, dict[str, Coverage]]]:
    kinds: dict[_Kind, dict[DiseaseSet, dict[str, Coverage]]] = {}
    for coverage in coverages:
        diseases = coverage.diseases
        by_disease = bool(diseases) and coverage.event in _DECIDED_BY_DISEASE
        unread = bool(coverage.terms) and not diseases
        if not unread and (by_disease or coverage.standard_code not in ("", OTHER_CODE)):
            kind = coverage.event, "" if by_disease else coverage.standard_code
            kinds.setdefault(kind, {}).setdefault(diseases, {})[coverage.id] = coverage
    return kinds
