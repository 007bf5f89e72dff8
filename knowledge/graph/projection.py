"""Keeping the graph in step with SQL: write a new generation, point at it, then remove the old one."""

import secrets
from collections.abc import Sequence

from common.queries import listed
from knowledge.corrections.anchors import anchors_in
from knowledge.corrections.patches import Patch, bind, corrected_rulebook
from knowledge.diseases import load_ontology
from knowledge.graph import schema
from knowledge.graph.blueprint import Blueprint
from knowledge.graph.connection import cypher, exclusively, writing
from knowledge.graph.errors import GenerationGone, GraphUnavailable
from knowledge.graph.generations import (
    generations,
    has_kcd,
    remove_generation,
    whole_among,
    write_generation,
    write_kcd,
)
from knowledge.graph.kcd import hierarchy_of
from knowledge.models import Correction, Projection, Rule
from knowledge.records import Record, flatten, restore_records, rulebook_of
from policies.models import Edition
from policies.structure.tree import Tree
from policies.trees import load_tree


def project(edition: Edition, tree: Tree, records: Sequence[Record]) -> str:
    hierarchy = hierarchy_of(load_ontology())

    def plan(corrections: Sequence[Correction]) -> Blueprint:
        return Blueprint(secrets.token_hex(6), tree, _with_corrections(tree, records, corrections), hierarchy)

    corrections = _shared_corrections(edition)
    blueprint = plan(corrections)
    with exclusively():
        if _versions(latest := _shared_corrections(edition)) != _versions(corrections):
            corrections, blueprint = latest, plan(latest)
        if not has_kcd():
            write_kcd(hierarchy)
        try:
            write_generation(blueprint)
            Projection.objects.update_or_create(edition=edition, defaults={"generation": blueprint.generation})
            for each in corrections:
                if each.pending:
                    Correction.objects.filter(pk=each.pk, updated_at=each.updated_at).update(pending=False)
            describe_edition(edition)
        finally:
            remove_unused()
    return blueprint.generation


def _shared_corrections(edition: Edition) -> list[Correction]:
    return list(Correction.objects.filter(edition=edition, agency=None))


def _versions(corrections: Sequence[Correction]) -> dict[int, object]:
    return {each.pk: each.updated_at for each in corrections}


def _with_corrections(tree: Tree, records: Sequence[Record], corrections: Sequence[Correction]) -> Sequence[Record]:
    patches = [Patch.from_json(each.patch) for each in corrections if each.active]
    if not patches:
        return records
    anchors = anchors_in(tree, rulebook := rulebook_of(records))
    return flatten(corrected_rulebook(rulebook, [bind(patch, anchors) for patch in patches]))


def project_saved(edition: Edition) -> str:
    """From the rows alone."""
    return project(edition, load_tree(edition), _saved_records(edition))


def blueprint_of(edition: Edition, generation: str) -> Blueprint:
    """What `project_saved` would write now."""
    tree = load_tree(edition)
    records = _with_corrections(tree, _saved_records(edition), _shared_corrections(edition))
    return Blueprint(generation, tree, records, hierarchy_of(load_ontology()))


def _saved_records(edition: Edition) -> Sequence[Record]:
    return restore_records(Rule.objects.filter(edition=edition).values("number", "kind", "data", "parts", "listed"))


def project_kcd() -> None:
    with exclusively():
        write_kcd(hierarchy_of(load_ontology()))


def current_generation(edition: Edition) -> str:
    return current_generations([edition.pk])[0]


def current_generations(editions: Sequence[int]) -> list[str]:
    """Mends the graph on the way if its folder was lost or the engine was changed."""
    whole = _whole_generations(editions)
    return [whole.get(edition) or _mend(edition) for edition in editions]


def _mend(pk: int) -> str:
    with exclusively():
        if generation := _whole_generations([pk]).get(pk):
            return generation
        if (edition := Edition.objects.filter(pk=pk).first()) is None:
            raise GenerationGone
        if not edition.analysed:  # its clauses and rules may not match
            raise GraphUnavailable(f"‘{edition}’의 분석이 끝나지 않았습니다. 잠시 뒤에 다시 시도해 주세요.")
        return project_saved(edition)


def _whole_generations(editions: Sequence[int]) -> dict[int, str]:
    pointers = Projection.objects.filter(edition__in=listed(editions))
    pointed = dict(pointers.values_list("generation", "edition"))
    return {pointed[generation]: generation for generation in whole_among(pointed)} if pointed else {}


def remove_unused() -> None:
    """Every generation that SQL does not point at: replaced, deleted, or left half-built by a crash."""
    with exclusively():
        for generation in generations() - set(Projection.objects.values_list("generation", flat=True)):
            products = _products_of(generation)
            remove_generation(generation)
            _chain(products)


def describe_edition(edition: Edition) -> None:
    """Copy the edition's names to its node, and put it in its place among its product's editions."""
    with exclusively():
        for generation in Projection.objects.filter(edition=edition).values_list("generation", flat=True):
            earlier_products = _products_of(generation)
            facts = {
                "edition_id": edition.pk,
                "product_id": edition.product_id,
                "name": edition.name,
                "insurer": edition.insurer.name,
                "version": edition.version,
                "launch_date": edition.version and f"{edition.version}-01",
            }
            with writing():
                cypher("MATCH (product:Product {uid: $uid}) SET product += $facts", uid=generation, facts=facts)
            _chain({edition.product_id, *earlier_products})


def replaced_edition(edition: Edition) -> Edition | None:
    """The edition that this one took over from; whoever may see this one may see it."""
    rows = cypher(
        "MATCH (:Product {uid: $uid})-[:REPLACES]->(earlier:Product) RETURN earlier.edition_id",
        uid=current_generation(edition),
    )
    return Edition.objects.filter(pk__in=[pk for (pk,) in rows]).first()


def _products_of(generation: str) -> set[int]:
    product = schema.Product.nodes.get_or_none(uid=generation)
    return {product.product_id} if product and product.product_id else set()


def _chain(products: set[int]) -> None:
    """REPLACES is worked out afresh from the dates, so editions can arrive in any order."""
    for product in products:
        pointers = Projection.objects.filter(edition__product=product).select_related("edition")
        dated = list(pointers.exclude(edition__version="").order_by("-edition__version", "-edition"))
        with writing():
            cypher("MATCH (:Product {product_id: $product})-[edge:REPLACES]->() DELETE edge", product=product)
            nodes = {node.uid: node for node in schema.Product.nodes.filter(product_id=product)}
            dated = [pointer for pointer in dated if pointer.generation in nodes]
            for later in dated:
                if earlier := next((each for each in dated if _may_replace(later.edition, each.edition)), None):
                    node = nodes[later.generation]
                    node.replaces.connect(nodes[earlier.generation], {"replaced_date": node.launch_date})


def _may_replace(later: Edition, earlier: Edition) -> bool:
    same_audience = not later.shared and later.agency_id is not None and later.agency_id == earlier.agency_id
    return earlier.version < later.version and (earlier.shared or same_audience)
