"""Writing and removing generations. The caller holds the writer lock."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from knowledge.graph import kcd, schema
from knowledge.graph.blueprint import Blueprint, Node, Targets, uid
from knowledge.graph.connection import cypher, writing

BUILDING, WHOLE, REMOVING = "building", "whole", "removing"
# Raise it when readers need something that older generations lack. Those are then written again at their first use.
FORMAT = 1
BATCH = 1000
_MOST_SOUGHT = 50  # for more, a scan of all editions is quicker than the index


def write_generation(blueprint: Blueprint) -> None:
    """In many small transactions, which keep the server's memory flat. Readers see none of them until it is whole."""
    with writing():
        schema.Product(uid=blueprint.generation, generation=blueprint.generation, status=BUILDING, format=FORMAT).save()
    for node, rows in blueprint.nodes.items():
        _write_rows(f"UNWIND $rows AS row CREATE (n:{node.__label__}) SET n = row", rows)
    for (node, relationship), targets in blueprint.edges.items():
        _write_edges(node, relationship, targets)
    _set_status(blueprint.generation, WHOLE)


def write_kcd(hierarchy: kcd.Hierarchy) -> None:
    """In place, since editions have edges into it."""
    rows = []
    subtypes: Targets = defaultdict(list)
    for node in hierarchy.nodes:
        parents = hierarchy.parents(node)
        chapter = hierarchy.properties([node, *parents][-1])["name"]
        key = uid(kcd.GENERATION, node)
        rows.append({"uid": key, "generation": kcd.GENERATION, "category": chapter, **hierarchy.properties(node)})
        for parent in parents[:1]:
            subtypes[uid(kcd.GENERATION, parent)].append((key, {}))
    held = cypher("MATCH (n:Disease {generation: $generation}) RETURN n.uid", generation=kcd.GENERATION)
    _delete(schema.Disease, {key for (key,) in held} - {row["uid"] for row in rows})
    _write_rows("UNWIND $rows AS row MERGE (n:Disease {uid: row.uid}) SET n = row", rows)
    _write_rows("UNWIND $rows AS row MATCH (:Disease {uid: row.uid})-[edge:HAS_SUBTYPE]->() DELETE edge", rows)
    _write_edges(schema.Disease, "subtypes", subtypes)


def has_kcd() -> bool:
    query = "MATCH (:Disease {generation: $generation})-[:HAS_SUBTYPE]->() RETURN 1 LIMIT 1"
    return bool(cypher(query, generation=kcd.GENERATION))


def _write_rows(query: str, rows: Sequence[Any]) -> None:
    for batch in _batches(rows):
        with writing():
            cypher(query, rows=batch)


def _write_edges(node: Node, relationship: str, targets: Targets) -> None:
    declared = getattr(node, relationship)
    declared.lookup_node_class()
    edge = declared.definition
    query = (
        f"UNWIND $rows AS row MATCH (source:{node.__label__} {{uid: row[0]}}) "
        f"UNWIND row[1] AS link MATCH (target:{edge['node_class'].__label__} {{uid: link[0]}}) "
        f"CREATE (source)-[edge:{edge['relation_type']}]->(target)" + (" SET edge = link[1]" if edge["model"] else "")
    )
    _write_rows(query, list(targets.items()))


def remove_generation(generation: str) -> None:
    _set_status(generation, REMOVING)
    for node in schema.NODES:
        held = cypher(f"MATCH (n:{node.__label__} {{generation: $generation}}) RETURN n.uid", generation=generation)
        _delete(node, (key for (key,) in held))


def _delete(node: Node, uids: Iterable[str]) -> None:
    _write_rows(f"UNWIND $rows AS uid MATCH (n:{node.__label__} {{uid: uid}}) DETACH DELETE n", list(uids))


def generations() -> set[str]:
    return {generation for (generation,) in cypher("MATCH (product:Product) RETURN product.uid")}


def is_whole(generation: str) -> bool:
    return bool(whole_among([generation]))


def whole_among(generations: Collection[str]) -> set[str]:
    few = len(generations) <= _MOST_SOUGHT
    match = "UNWIND $uids AS uid MATCH (product:Product {uid: uid})" if few else "MATCH (product:Product)"
    query = (
        f"{match} WITH product WHERE product.status = $whole AND product.format = $format RETURN collect(product.uid)"
    )
    rows = cypher(query, uids=list(generations) if few else [], whole=WHOLE, format=FORMAT)
    return {generation for (found,) in rows for generation in found}.intersection(generations)


def _set_status(generation: str, status: str) -> None:
    with writing():
        cypher("MATCH (product:Product {uid: $uid}) SET product.status = $status", uid=generation, status=status)


def _batches(rows: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (rows[start : start + BATCH] for start in range(0, len(rows), BATCH))
