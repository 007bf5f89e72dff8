"""Comparing a generation in the graph with the one that SQL would give now."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from knowledge.graph import kcd, schema
from knowledge.graph.blueprint import Blueprint, Node, uid
from knowledge.graph.connection import cypher

# Written between editions, when they are compared or dated, and not by a blueprint.
_LATER_EDGES = {"REPLACES", "OVERLAPS_WITH", "CONFLICTS_WITH", "COMPETES_WITH", "COMPARED_WITH"}


def differences(blueprint: Blueprint) -> Iterator[str]:
    """The labels of the nodes and the types of the edges that differ."""
    for node in schema.NODES:
        if node is not schema.Product and _held_nodes(node, blueprint) != _planned_nodes(node, blueprint):
            yield node.__label__
        held, planned = _held_edges(node, blueprint), _planned_edges(node, blueprint)
        yield from sorted({kind for kind, *_rest in (held - planned) + (planned - held)})


def _planned_nodes(node: Node, blueprint: Blueprint) -> dict[str, dict[str, Any]]:
    return {row["uid"]: _comparable(row) for row in blueprint.nodes.get(node, ())}


def _held_nodes(node: Node, blueprint: Blueprint) -> dict[str, dict[str, Any]]:
    query = f"MATCH (n:{node.__label__} {{generation: $generation}}) RETURN properties(n)"
    return {row["uid"]: _comparable(row) for (row,) in cypher(query, generation=blueprint.generation)}


def _comparable(properties: dict[str, Any]) -> dict[str, Any]:
    """A code range is titled from the KCD as it was at the time, and the KCD may have been imported since."""
    from_kcd = ("name", "category") if "low" in properties else ()
    return {name: value for name, value in properties.items() if value is not None and name not in from_kcd}


def _planned_edges(node: Node, blueprint: Blueprint) -> Counter[tuple[Any, ...]]:
    return _counted(
        (getattr(node, relationship).definition["relation_type"], source, target, properties)
        for (owner, relationship), targets in blueprint.edges.items()
        if owner is node
        for source, links in targets.items()
        for target, properties in links
    )


def _held_edges(node: Node, blueprint: Blueprint) -> Counter[tuple[Any, ...]]:
    query = (
        f"MATCH (n:{node.__label__} {{generation: $generation}})-[edge]->(target) "
        "RETURN type(edge), n.uid, target.uid, properties(edge)"
    )
    return _counted(iter(cypher(query, generation=blueprint.generation)))


def _counted(edges: Iterator[Any]) -> Counter[tuple[Any, ...]]:
    return Counter(
        (kind, source, target, *sorted(_comparable(properties).items()))
        for kind, source, target, properties in edges
        if kind not in _LATER_EDGES and not target.startswith(uid(kcd.GENERATION, ""))
    )
