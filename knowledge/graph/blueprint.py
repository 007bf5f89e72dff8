"""The nodes and edges of one generation of an edition, worked out before anything is written."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from knowledge.graph import kcd, schema
from knowledge.offers import offers_in, pack_offers
from knowledge.records import Kind, Record, clauses_of
from knowledge.rules.diseases import PATHOLOGY_KINDS
from policies.figures.codes import CodeRange
from policies.packing import pack_clause
from policies.structure.tree import Incorporation, Reference, Section, Tree

Node = type[schema.Projected]
Targets = dict[
    str, list[tuple[str, dict[str, Any]]]
]  # by the source's uid: each target's uid, and the edge's properties

NODE_OF: dict[Kind, Node] = {
    Kind.COVERAGE: schema.Coverage,
    Kind.TERM: schema.Disease,
    Kind.CONDITION: schema.Condition,
    Kind.WAIT: schema.Condition,
    Kind.LIMIT: schema.Condition,
    Kind.WAIVER: schema.Condition,
    Kind.PAYMENT: schema.PaymentRule,
    Kind.EXCLUSION: schema.Exclusion,
    Kind.INDEMNITY: schema.Coverage,
    Kind.COPAY: schema.PaymentRule,
    Kind.CAP: schema.Condition,
    Kind.COST_EXCLUSION: schema.Exclusion,
}
_EDGE_TO: dict[Node, str] = {
    schema.Disease: "covers",
    schema.Condition: "requires",
    schema.PaymentRule: "payment_rules",
    schema.Exclusion: "excludes",
}

OFFERS = "offers"  # the key of that node
SECTION = TypeAdapter(Section)
# Each with its place in the edition, so that those read from several edges can be put back in printed order.
REFERENCES = TypeAdapter(list[tuple[int, Reference]])
INCORPORATIONS = TypeAdapter(list[tuple[int, Incorporation]])


def uid(generation: str, key: object) -> str:
    return f"{generation}:{key}"


class Blueprint:
    """`edges` is keyed by a node class and the name of one of its relationships."""

    def __init__(self, generation: str, tree: Tree, records: Sequence[Record], hierarchy: kcd.Hierarchy) -> None:
        self.generation = generation
        self.nodes: dict[Node, list[dict[str, Any]]] = defaultdict(list)
        self.edges: dict[tuple[Node, str], Targets] = defaultdict(dict)
        self._hierarchy = hierarchy
        self._article_of: dict[str, str] = {}
        self._ranges: dict[CodeRange, str] = {}
        self._sections = {section.id: section for section in tree.sections if section.binding}
        self._add_sections(tree.incorporations)
        self._add_references(tree.references)
        for record in records:
            self._add_rule(record, records)
        self._add_offers(records)

    def _node(self, node: Node, name: object, /, **properties: Any) -> str:
        self.nodes[node].append({"uid": self._uid(name), "generation": self.generation, **properties})
        return self._uid(name)

    def _edge(self, node: Node, relationship: str, source: str, target: str, **properties: Any) -> None:
        self.edges[node, relationship].setdefault(source, []).append((target, properties))

    def _uid(self, key: object) -> str:
        return uid(self.generation, key)

    def _add_sections(self, incorporations: Sequence[Incorporation]) -> None:
        unresolved = defaultdict(list)
        for place, each in enumerate(incorporations):
            if each.source in self._sections:
                data = INCORPORATIONS.dump_json([(place, each)]).decode()
                self._edge(schema.Section, "incorporates", self._uid(each.section), self._uid(each.source), data=data)
            else:
                unresolved[each.section].append((place, each))
        for position, section in enumerate(self._sections.values()):
            held = {clause.id: article.id for article in section.clauses for clause in article.walk()}
            self._article_of |= held
            node = self._node(
                schema.Section,
                section.id,
                position=position,
                name=section.title,
                data=SECTION.dump_json(replace(section, clauses=())).decode(),
                clause_ids="\n".join(held),
                unresolved=INCORPORATIONS.dump_json(unresolved[section.id]).decode(),
            )
            self._edge(schema.Product, "sections", self.generation, node)
            self._add_articles(section)

    def _add_articles(self, section: Section) -> None:
        for article in section.clauses:
            node = self._node(
                schema.Clause,
                article.id,
                position=len(self.nodes[schema.Clause]),
                key=article.id,
                section=section.id,
                article=article.label,
                title=article.title,
                page=article.page,
                text=article.full_text,
                paragraphs=pack_clause(article),
            )
            self._edge(schema.Section, "clauses", self._uid(section.id), node)

    def _add_references(self, references: Sequence[Reference]) -> None:
        between = defaultdict(list)
        for place, each in enumerate(references):
            if len(each.targets) == 1 and each.clause in self._article_of and each.targets[0] in self._article_of:
                between[self._article_of[each.clause], self._article_of[each.targets[0]]].append((place, each))
        for (source, target), held in between.items():
            data = REFERENCES.dump_json(held).decode()
            self._edge(schema.Clause, "references", self._uid(source), self._uid(target), data=data)

    def _add_rule(self, record: Record, records: Sequence[Record]) -> None:
        rule, label = record.rule, NODE_OF[record.kind]
        own = {"parts": list(record.parts), **_coverage_properties(record)} if label is schema.Coverage else {}
        node = self._node(
            label,
            record.number,
            number=record.number,
            kind=record.kind.value,
            name=record.name,
            data=record.data,
            **own,
        )
        source = "defined_in" if label in (schema.Coverage, schema.Disease) else "based_on"
        for article in dict.fromkeys(self._article_of.get(clause) for clause in clauses_of(rule)):
            if article is not None:
                self._edge(label, source, node, self._uid(article))
        for part in (records[number] for number in dict.fromkeys(record.parts)):
            relationship = _EDGE_TO[NODE_OF[part.kind]]
            self._edge(label, relationship, node, self._uid(part.number), **_part_properties(part))
        if label is schema.Coverage:
            self._edge(schema.Product, "coverages", self.generation, node)
        elif record.kind is Kind.WAIVER:
            self._edge(schema.Product, "waivers", self.generation, node)
        elif record.kind is Kind.TERM:
            if record.listed:
                self._edge(schema.Section, "terms", self._uid(rule.section), node)
            kinds = (PATHOLOGY_KINDS[kind] for kind in rule.diseases.with_kinds)
            for codes in dict.fromkeys((*rule.diseases.codes, *kinds)):
                self._edge(schema.Disease, "subtypes", node, self._range(codes))

    def _add_offers(self, records: Sequence[Record]) -> None:
        coverages = (each.rule for each in records if each.kind is Kind.COVERAGE)
        offers = offers_in(each for each in coverages if each.section in self._sections)
        node = self._node(schema.Offers, OFFERS, data=pack_offers(offers))
        self._edge(schema.Product, "offers", self.generation, node)

    def _range(self, codes: CodeRange) -> str:
        if codes not in self._ranges:
            node = self._ranges[codes] = self._node(schema.Disease, codes, **self._hierarchy.properties(codes))
            for inside in self._hierarchy.within(codes):
                self._edge(schema.Disease, "subtypes", node, uid(kcd.GENERATION, inside))
        return self._ranges[codes]


def _coverage_properties(record: Record) -> dict[str, str]:
    coverage = record.rule
    if record.kind is Kind.INDEMNITY:
        return {"key": coverage.id, "section": coverage.section, "type": "indemnity"}
    return {
        "key": coverage.id,
        "section": coverage.section,
        "standard_code": coverage.standard_code,
        "type": "fixed_sum",
        "event": coverage.event.value,
        "variant": coverage.variant,
    }


def _part_properties(part: Record) -> dict[str, float]:
    if part.kind is Kind.TERM:
        return {"confidence": 1.0 if part.rule.complete else 0.5}
    return {"priority": getattr(part.rule, "priority", 0)} if NODE_OF[part.kind] is schema.Exclusion else {}
