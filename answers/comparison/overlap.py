"""Where the coverages of several contracts meet: the same event, for some of the same diseases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, product

from knowledge.display.codes import with_name
from knowledge.display.indemnity import IndemnityCoverage
from knowledge.extraction.standard_codes import OTHER_CODE, standard_name
from knowledge.ontology.ontology import Ontology
from knowledge.rules.coverage import Coverage, Event
from knowledge.rules.diseases import DiseaseSet

# For these events a disease is all that two coverages need to share. Any others must be one standard coverage.
_DECIDED_BY_DISEASE = {
    Event.DIAGNOSIS: "진단",
    Event.SURGERY: "수술",
    Event.STAY: "입원",
    Event.VISIT: "통원",
    Event.DEATH: "사망",
}
_NO_DISEASES = DiseaseSet()
_MOST_NAMED = 4  # code ranges


@dataclass(frozen=True, slots=True)
class Ground:
    """What two coverages have in common."""

    title: str
    diseases: DiseaseSet = _NO_DISEASES  # none when the coverages name none
    shared: bool = False  # indemnity contracts divide one bill; fixed sums add up


@dataclass(frozen=True, slots=True)
class Meeting:
    ground: Ground
    coverages: tuple[tuple[Coverage, ...], ...]  # for each contract

    @property
    def names(self) -> list[str]:
        """The policies' own words for exactly these diseases."""
        terms = (term for own in self.coverages for coverage in own for term in coverage.terms)
        return list(dict.fromkeys(term.name for term in terms if term.diseases == self.ground.diseases))

    def describe_diseases(self, ontology: Ontology) -> str:
        """A few codes that no policy has a word for are named one by one."""
        diseases = self.ground.diseases
        if self.names or diseases.with_kinds or diseases.without_kinds or len(diseases.codes) > _MOST_NAMED:
            return str(diseases)
        return ", ".join(with_name(codes, ontology) for codes in diseases.codes)


_Pairs = Iterator[tuple[Ground, Sequence[Coverage], Sequence[Coverage]]]


def find_meetings(contracts: Sequence[Sequence[Coverage]]) -> list[Meeting]:
    """Indemnity first, since there a second contract adds little; then diagnoses, and the other events."""
    members: dict[Ground, list[dict[str, Coverage]]] = {}
    for (first, ours), (second, theirs) in combinations(enumerate(contracts), 2):
        for ground, own, other in chain(_indemnity_pairs(ours, theirs), _fixed_sum_pairs(ours, theirs)):
            sides = members.setdefault(ground, [{} for _ in contracts])
            sides[first] |= {coverage.id: coverage for coverage in own}
            sides[second] |= {coverage.id: coverage for coverage in other}
    return [Meeting(ground, tuple(tuple(side.values()) for side in sides)) for ground, sides in members.items()]


def _indemnity_pairs(ours: Sequence[Coverage], theirs: Sequence[Coverage]) -> _Pairs:
    for own, other in product(
        *([each for each in side if isinstance(each, IndemnityCoverage)] for side in (ours, theirs))
    ):
        one, two = own.cover, other.cover
        common = [_common(one.causes, two.causes), _common(one.settings, two.settings), _common(one.costs, two.costs)]
        if all(common) and one.abroad == two.abroad:
            yield Ground(" ".join(["해외"] * one.abroad + common + ["의료비"]), shared=True), [own], [other]


def _common(ours: Sequence[str], theirs: Sequence[str]) -> str:
    return "·".join(word for word in ours if word in theirs)


def _fixed_sum_pairs(ours: Sequence[Coverage], theirs: Sequence[Coverage]) -> _Pairs:
    own_kinds, other_kinds = _by_kind(ours), _by_kind(theirs)
    for title in (title for title in own_kinds if title in other_kinds):
        for (own, own_coverages), (other, other_coverages) in product(
            own_kinds[title].items(), other_kinds[title].items()
        ):
            if not (own or other):
                yield Ground(title), own_coverages, other_coverages
            elif _touch(own, other) and (both := own & other):
                yield Ground(title, both), own_coverages, other_coverages


def _by_kind(coverages: Sequence[Coverage]) -> dict[str, dict[DiseaseSet, list[Coverage]]]:
    kinds: dict[str, dict[DiseaseSet, list[Coverage]]] = {}
    for coverage in sorted(coverages, key=lambda coverage: list(Event).index(coverage.event)):
        diseases = coverage.diseases
        if isinstance(coverage, IndemnityCoverage) or (coverage.terms and not diseases):
            continue
        if diseases and coverage.event in _DECIDED_BY_DISEASE:
            title = _DECIDED_BY_DISEASE[coverage.event]
        elif coverage.standard_code not in ("", OTHER_CODE):
            title = standard_name(coverage.standard_code)
        else:
            continue
        kinds.setdefault(title, {}).setdefault(diseases, []).append(coverage)
    return kinds


def _touch(one: DiseaseSet, other: DiseaseSet) -> bool:
    """A quick test by KCD chapter, which rules out most pairs of two large policies."""
    return bool(one.with_kinds or other.with_kinds or _chapters(one) & _chapters(other))


def _chapters(diseases: DiseaseSet) -> set[int]:
    return {letter for code in diseases.codes for letter in range(ord(code.first[0]), ord(code.last[0]) + 1)}
