"""Edges between coverages of different editions with the same standard code, worked out on first use and kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from knowledge.extraction.standard_codes import OTHER_CODE
from knowledge.graph import schema
from knowledge.graph.blueprint import uid
from knowledge.graph.connection import cypher, exclusively, writing
from knowledge.graph.reader import GraphReader
from knowledge.graph.traversals import open_generation
from knowledge.ontology.seed import seed_ontology
from knowledge.rules.coverage import Coverage
from knowledge.rules.diseases import DiseaseSet

_CATEGORY = 100  # the width of a three-character code in `CodeRange.bounds`


class Conflict(StrEnum):
    SCOPE = "scope"  # they overlap, and each covers something that the other does not
    EXCLUSION = "exclusion"  # one expressly excludes a disease that the other covers


@dataclass(frozen=True, slots=True)
class Relation:
    reader: GraphReader
    coverage: Coverage
    overlap_pct: float
    conflict: Conflict | None
    competes: bool  # it is another insurer's


def related(reader: GraphReader, coverage_id: str, others: Sequence[GraphReader]) -> list[Relation]:
    """The like coverages in `others`, those that overlap most first."""
    graph = open_generation(reader.generation)
    numbers = [number for number, name in graph.coverage_names.items() if name.id == coverage_id]
    if not numbers:
        return []
    (coverage,) = graph.coverages(numbers[:1])
    if coverage.standard_code in ("", OTHER_CODE):
        return []
    node = uid(reader.generation, numbers[0])
    readers = {other.generation: other for other in others if other.generation != reader.generation}
    if readers.keys() - _compared(node):
        with exclusively():
            for generation in readers.keys() - _compared(node):
                _link(
                    node, coverage, readers[generation], readers[generation].edition.insurer != reader.edition.insurer
                )
    return _follow(node, readers)


def overlap_pct(one: Coverage, other: Coverage) -> float:
    """The KCD categories that both cover, of those that either does. A coverage without terms covers them all."""
    first, second = (_categories(each.diseases) if each.terms else _known_categories() for each in (one, other))
    return round(100 * len(first & second) / len(first | second), 1) if first | second else 0.0


def conflict_between(one: Coverage, other: Coverage) -> Conflict | None:
    for excluding, covering in ((one, other), (other, one)):
        excluded = (exclusion.diseases for exclusion in excluding.exclusions if exclusion.diseases)
        if any((diseases - excluding.diseases) & covering.diseases for diseases in excluded):
            return Conflict.EXCLUSION
    first, second = _categories(one.diseases), _categories(other.diseases)
    return Conflict.SCOPE if first & second and first - second and second - first else None


def _categories(diseases: DiseaseSet) -> frozenset[int]:
    """Numbers that the KCD leaves unused do not count, or C00~C97 would differ from the same codes listed by block."""
    bounds = (codes.bounds for codes in diseases.codes)
    touched = frozenset(each for low, high in bounds for each in range(low // _CATEGORY, (high - 1) // _CATEGORY + 1))
    return touched & _known_categories() or touched


@cache
def _known_categories() -> frozenset[int]:
    return frozenset(node.bounds[0] // _CATEGORY for node in seed_ontology().nodes() if node.first == node.last)


def _compared(node: str) -> set[str]:
    rows = cypher("MATCH (:Coverage {uid: $uid})-[:COMPARED_WITH]->(product:Product) RETURN product.uid", uid=node)
    return {generation for (generation,) in rows}


def _link(node: str, coverage: Coverage, other: GraphReader, competes: bool) -> None:
    rows = cypher(
        """
        MATCH (:Product {uid: $generation})-[:HAS_COVERAGE]->(coverage:Coverage {standard_code: $code})
        RETURN coverage.number
        """,
        generation=other.generation,
        code=coverage.standard_code,
    )
    numbers = [number for (number,) in rows]
    candidates = open_generation(other.generation).coverages(numbers)
    with writing():
        source = schema.Coverage.nodes.get(uid=node)
        for number, candidate in zip(numbers, candidates, strict=True):
            target = schema.Coverage.nodes.get(uid=uid(other.generation, number))
            share = overlap_pct(coverage, candidate)
            if share:
                source.overlaps.connect(target, {"overlap_pct": share})
            if conflict := conflict_between(coverage, candidate):
                source.conflicts.connect(target, {"overlap_pct": share, "conflict_type": conflict.value})
            if competes:
                source.competes.connect(target)
        source.compared.connect(schema.Product.nodes.get(uid=other.generation))


def _follow(node: str, readers: dict[str, GraphReader]) -> list[Relation]:
    rows = cypher(
        """
        MATCH (:Coverage {uid: $uid})-[edge:OVERLAPS_WITH|CONFLICTS_WITH|COMPETES_WITH]->(other:Coverage)
        WHERE other.generation IN $generations
        RETURN other.generation, other.number, max(edge.overlap_pct), max(edge.conflict_type), collect(type(edge))
        """,
        uid=node,
        generations=list(readers),
    )
    found = [
        Relation(
            readers[generation],
            open_generation(generation).coverages([number])[0],
            share or 0.0,
            Conflict(conflict) if conflict else None,
            "COMPETES_WITH" in edges,
        )
        for generation, number, share, conflict, edges in sorted(rows, key=lambda row: row[1])
    ]
    return sorted(found, key=lambda relation: (-relation.overlap_pct, relation.reader.edition.id))
