from dataclasses import replace

import pytest

from knowledge.graph import relations
from knowledge.graph.reader import open_readers
from knowledge.graph.relations import Conflict, conflict_between, overlap_pct, related
from knowledge.rules.diseases import DiseaseSet
from policies.figures.codes import CodeRange


@pytest.fixture
def covering(rulebook):
    def build(written):
        coverage = rulebook.coverages[0]
        diseases = DiseaseSet.of(map(CodeRange.parse, written.split()))
        return replace(coverage, terms=(replace(coverage.terms[0], diseases=diseases),), exclusions=())

    return build


@pytest.mark.parametrize(
    ("one", "other", "share", "conflict"),
    [
        ("I60~I62", "I60~I69", 30, None),
        ("I60~I62", "I62~I63", 25, Conflict.SCOPE),
        ("I60~I62", "I21", 0, None),
        ("C25~C31", "C25~C26 C30~C31", 100, None),  # the KCD has no C27 to C29
    ],
)
def test_overlap_is_counted_in_kcd_categories(covering, one, other, share, conflict):
    assert overlap_pct(covering(one), covering(other)) == overlap_pct(covering(other), covering(one)) == share
    assert conflict_between(covering(one), covering(other)) == conflict


def test_like_coverages_are_linked_once_and_only_among_those_given(add_edition, rulebook, covering, monkeypatch):
    wider = replace(rulebook, coverages=(covering("C00~C97"), *rulebook.coverages[1:]))
    own, later, rival = open_readers(
        [add_edition(), add_edition("2026-01"), add_edition(insurer="다른생명", rules=wider)]
    )
    found = related(own, "m:1", [own, rival, later])
    assert [(each.reader, each.coverage.id, each.conflict, each.competes) for each in found] == [
        (later, "m:1", None, False),
        (rival, "m:1", Conflict.EXCLUSION, True),
    ]
    assert found[0].overlap_pct == 100 > found[1].overlap_pct > 90

    monkeypatch.delattr(relations, "_link")
    assert related(own, "m:1", [rival]) == found[1:]
    assert related(own, "r:2", [rival]) == related(own, "unknown", [rival]) == []
