"""The nodes and edges. docs/graph.md draws them."""

from typing import Any

from neomodel import (
    ArrayProperty,
    FloatProperty,
    IntegerProperty,
    RelationshipTo,
    StringProperty,
    StructuredNode,
    StructuredRel,
)

Edges = Any  # a definition on the class, which neomodel swaps for a manager on each node


class Covers(StructuredRel):
    confidence = FloatProperty()


class Excludes(StructuredRel):
    priority = IntegerProperty()


class Carrying(StructuredRel):
    data = StringProperty()  # the references or 준용 sentences that make the edge, as JSON


class Overlaps(StructuredRel):
    overlap_pct = FloatProperty()


class Conflicts(Overlaps):
    conflict_type = StringProperty()


class Replaces(StructuredRel):
    replaced_date = StringProperty()


class Projected(StructuredNode):
    __abstract_node__ = True

    uid = StringProperty(unique_index=True)
    generation = StringProperty(index=True)


class Rule(Projected):
    """The projection of one `knowledge.models.Rule` row."""

    __abstract_node__ = True

    number = IntegerProperty()
    kind = StringProperty()
    name = StringProperty()
    data = StringProperty()


class Product(Projected):
    """One edition. Its uid is its generation."""

    edition_id = IntegerProperty()
    product_id = IntegerProperty(index=True)
    name = StringProperty()
    insurer = StringProperty()
    version = StringProperty()
    launch_date = StringProperty()
    status = StringProperty()  # building, whole, or removing
    format = IntegerProperty()  # `knowledge.graph.generations.FORMAT`

    sections = RelationshipTo("Section", "HAS_SECTION")
    coverages = RelationshipTo("Coverage", "HAS_COVERAGE")
    offers = RelationshipTo("Offers", "HAS_OFFERS")
    waivers = RelationshipTo("Condition", "WAIVES_PREMIUM")
    replaces: Edges = RelationshipTo("Product", "REPLACES", model=Replaces)


class Section(Projected):
    position = IntegerProperty()
    name = StringProperty()
    data = StringProperty()
    clause_ids = StringProperty()  # of everything in it, one a line
    unresolved = StringProperty()  # its 준용 sentences whose source the edition lacks, as JSON

    clauses = RelationshipTo("Clause", "HAS_CLAUSE")
    terms = RelationshipTo("Disease", "DEFINES")
    incorporates = RelationshipTo("Section", "INCORPORATES", model=Carrying)


class Clause(Projected):
    """An article or schedule. A node for each paragraph and item would make projection ten times slower."""

    position = IntegerProperty()
    key = StringProperty()
    section = StringProperty()
    article = StringProperty()
    title = StringProperty()
    page = IntegerProperty()
    text = StringProperty()
    paragraphs = StringProperty()  # the whole subtree with its spans, as `policies.packing` writes it

    references = RelationshipTo("Clause", "REFERENCES", model=Carrying)


class Disease(Rule):
    """A KCD code or range; or a policy's own term. Subtypes lead from a term to its ranges and into the KCD."""

    code = StringProperty()
    category = StringProperty()  # the title of its KCD chapter
    low = IntegerProperty()  # `CodeRange.bounds`
    high = IntegerProperty()

    subtypes = RelationshipTo("Disease", "HAS_SUBTYPE")
    defined_in = RelationshipTo("Clause", "DEFINED_IN")


class Condition(Rule):
    based_on = RelationshipTo("Clause", "BASED_ON")


class Exclusion(Rule):
    based_on = RelationshipTo("Clause", "BASED_ON")


class PaymentRule(Rule):
    based_on = RelationshipTo("Clause", "BASED_ON")


class Coverage(Rule):
    key = StringProperty()
    section = StringProperty()
    standard_code = StringProperty()
    type = StringProperty()  # fixed_sum or indemnity
    event = StringProperty()
    variant = StringProperty()
    parts = ArrayProperty(IntegerProperty())  # the numbers of the rules that its edges lead to, in order

    covers = RelationshipTo("Disease", "COVERS", model=Covers)
    excludes = RelationshipTo("Exclusion", "EXCLUDES", model=Excludes)
    requires = RelationshipTo("Condition", "REQUIRES")
    payment_rules = RelationshipTo("PaymentRule", "HAS_PAYMENT_RULE")
    defined_in = RelationshipTo("Clause", "DEFINED_IN")
    overlaps: Edges = RelationshipTo("Coverage", "OVERLAPS_WITH", model=Overlaps)
    conflicts: Edges = RelationshipTo("Coverage", "CONFLICTS_WITH", model=Conflicts)
    competes: Edges = RelationshipTo("Coverage", "COMPETES_WITH")
    compared: Edges = RelationshipTo("Product", "COMPARED_WITH")  # the three edges above exist towards that edition


class Offers(Projected):
    """The edition's coverages in outline, so that a search of the catalogue reads one node of each edition."""

    data = StringProperty()  # as `knowledge.offers` packs them


class Embedding(StructuredNode):
    """Of one chunk of an edition's text. It outlives generations; `knowledge.search.graph_vectors` writes it."""

    uid = StringProperty(unique_index=True)
    edition_id = IntegerProperty(index=True)
    content = StringProperty(index=True)
    vector = ArrayProperty(FloatProperty())


# Product is last, because removal goes in this order and finds what is left of a generation by its Product.
NODES: tuple[type[Projected], ...] = (
    Coverage,
    Condition,
    Exclusion,
    PaymentRule,
    Disease,
    Clause,
    Section,
    Offers,
    Product,
)


def index_statements() -> dict[str, str]:
    """By name. neomodel's own `install_labels` cannot be run twice on ArcadeDB."""
    statements = {}
    nodes: list[type[StructuredNode]] = [*NODES, Embedding]
    for node in nodes:
        for name, definition in node.defined_properties(aliases=False, rels=False).items():
            index, pattern = f"{node.__label__}_{name}", f"IF NOT EXISTS FOR (n:{node.__label__})"
            if definition.unique_index:
                statements[index] = f"CREATE CONSTRAINT {index} {pattern} REQUIRE n.{name} IS UNIQUE"
            elif definition.index:
                statements[index] = f"CREATE INDEX {index} {pattern} ON (n.{name})"
    return statements
