"""Reading one generation of an edition. A generation never changes, so what has been read is kept."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from knowledge.graph.blueprint import INCORPORATIONS, REFERENCES, SECTION, uid
from knowledge.graph.connection import cypher
from knowledge.graph.errors import GenerationGone
from knowledge.graph.generations import WHOLE
from knowledge.indemnity.rules import IndemnityCover
from knowledge.reader import ArticleText, CoverageName
from knowledge.records import Kind, restore
from knowledge.rules.diseases import Term
from knowledge.rules.rulebook import Waiver
from policies.figures.codes import CodeRange
from policies.packing import unpack_clause
from policies.structure.tree import Clause, Incorporation, Reference, Section

KEPT_GENERATIONS = 32
_MOST_SECTIONS_SINGLY = 6

_CLAUSES = "MATCH (:Product {uid: $generation})-[:HAS_SECTION]->(:Section)-[:HAS_CLAUSE]->(clause:Clause)"
_WITH_PARTS = """
    UNWIND $uids AS uid
    MATCH (coverage:Coverage {uid: uid})
    OPTIONAL MATCH (coverage)-[:COVERS|REQUIRES|HAS_PAYMENT_RULE|EXCLUDES]->(part)
    UNWIND [coverage, part] AS rule
    WITH DISTINCT rule WHERE rule IS NOT NULL
"""

_REACHING = """
    MATCH (codes:Disease {generation: $generation})
    WHERE any(asked IN $bounds WHERE codes.low < asked[1] AND asked[0] < codes.high)
    MATCH (codes)<-[:HAS_SUBTYPE]-(:Disease)<-[:COVERS]-(coverage:Coverage)
    WITH DISTINCT coverage.number AS number
"""

Path = tuple[Clause, ...]


class Generation:
    def __init__(self, generation: str) -> None:
        self.id = generation
        self._articles: dict[str, tuple[Clause, ...]] = {}
        self._paths: dict[str, Path] = {}
        self._references: dict[str, list[Reference]] = {}
        self._terms: dict[str, list[Term]] = {}
        self._rules: dict[int, tuple[Kind, Any]] = {}
        self._reaching: dict[tuple[CodeRange, ...], list[int]] = {}

    @cached_property
    def _section_rows(self) -> list[list[Any]]:
        rows = self._query(
            "MATCH (:Product {uid: $generation})-[:HAS_SECTION]->(section:Section)",
            "section.position, section.data, section.clause_ids, section.unresolved",
        )
        return [row[1:] for row in sorted(rows)]

    @cached_property
    def sections(self) -> dict[str, Section]:
        sections = (SECTION.validate_json(data) for data, _, _ in self._section_rows)
        return {section.id: section for section in sections}

    @cached_property
    def section_of(self) -> dict[str, Section]:
        """By clause id."""
        pairs = zip(self.sections.values(), self._section_rows, strict=True)
        return {clause: section for section, (_, clause_ids, _) in pairs for clause in clause_ids.split("\n") if clause}

    def articles(self, section: str) -> tuple[Clause, ...]:
        if section not in self._articles:
            articles = tuple(map(unpack_clause, _in_order(self._packed_articles(section))))
            self._index(articles, ())
            self._articles[section] = articles
        return self._articles[section]

    def _packed_articles(self, section: str) -> list[Any]:
        """A search visits many sections, and then one query for them all is quicker than one for each."""
        if len(self._articles) >= _MOST_SECTIONS_SINGLY:
            return self._all_packed.get(section, [])
        return self._query(
            "MATCH (:Section {uid: $uid})-[:HAS_CLAUSE]->(clause:Clause)",
            "clause.position, clause.paragraphs",
            uid=uid(self.id, section),
        )

    @cached_property
    def _all_packed(self) -> dict[str, list[Any]]:
        found: dict[str, list[Any]] = {}
        for section, *placed in self._query(_CLAUSES, "clause.section, clause.position, clause.paragraphs"):
            found.setdefault(section, []).append(placed)
        return found

    def path(self, clause: str) -> Path:
        self.articles(self.section_of[clause].id)
        return self._paths[clause]

    @cached_property
    def article_texts(self) -> list[ArticleText]:
        rows = self._query(_CLAUSES, "clause.position, clause.key, clause.section, clause.title, clause.text")
        return [ArticleText(*row[1:]) for row in sorted(rows)]

    def references(self, article: str) -> list[Reference]:
        if article not in self._references:
            rows = self._query(
                "MATCH (:Clause {uid: $uid})-[edge:REFERENCES]->(:Clause)", "edge.data", uid=uid(self.id, article)
            )
            self._references[article] = _in_order(each for (data,) in rows for each in REFERENCES.validate_json(data))
        return self._references[article]

    @cached_property
    def incorporations(self) -> list[Incorporation]:
        rows = self._query(
            "MATCH (:Product {uid: $generation})-[:HAS_SECTION]->(:Section)-[edge:INCORPORATES]->(:Section)",
            "edge.data",
        )
        return _in_order(each for row in (*rows, *self._section_rows) for each in INCORPORATIONS.validate_json(row[-1]))

    @cached_property
    def _coverage_rows(self) -> list[list[Any]]:
        rows = self._query(
            "MATCH (:Product {uid: $generation})-[:HAS_COVERAGE]->(coverage:Coverage)",
            "coverage.number, coverage.type, coverage.key, coverage.section, coverage.name, coverage.standard_code",
        )
        return sorted(rows)

    @cached_property
    def coverage_names(self) -> dict[int, CoverageName]:
        """By rule number, in printed order."""
        return {number: CoverageName(*names) for number, kind, *names in self._coverage_rows if kind == "fixed_sum"}

    def coverages_reaching(self, codes: Sequence[CodeRange]) -> list[int]:
        if (asked := tuple(codes)) not in self._reaching:
            rows = self._query(_REACHING, "number", bounds=[list(code.bounds) for code in codes])
            self._reaching[asked] = sorted(number for (number,) in rows)
        return self._reaching[asked]

    def coverages(self, numbers: Sequence[int]) -> list[Any]:
        if missing := [number for number in numbers if number not in self._rules]:
            self._assemble(missing)
        return [self._rules[number][1] for number in numbers]

    def _assemble(self, numbers: Sequence[int]) -> None:
        """Coverages are put together from the nodes that their edges lead to, which have lower numbers."""
        columns = "rule.number, rule.kind, rule.data, rule.parts"
        rows = self._query(_WITH_PARTS, columns, uids=[uid(self.id, number) for number in numbers])
        for number, kind, data, parts in sorted(rows):
            if number not in self._rules:
                self._rules[number] = Kind(kind), restore(Kind(kind), data, map(self._rules.__getitem__, parts or ()))

    @cached_property
    def indemnity(self) -> list[IndemnityCover]:
        return self.coverages([number for number, kind, *_ in self._coverage_rows if kind == "indemnity"])

    def terms(self, section: str) -> list[Term]:
        if section not in self._terms:
            rows = self._query(
                "MATCH (:Section {uid: $uid})-[:DEFINES]->(term:Disease)",
                "term.number, term.data",
                uid=uid(self.id, section),
            )
            self._terms[section] = [restore(Kind.TERM, data) for _, data in sorted(rows)]
        return self._terms[section]

    @cached_property
    def waivers(self) -> list[Waiver]:
        rows = self._query(
            "MATCH (:Product {uid: $generation})-[:WAIVES_PREMIUM]->(waiver:Condition)", "waiver.number, waiver.data"
        )
        return [restore(Kind.WAIVER, data) for _, data in sorted(rows)]

    def _index(self, clauses: Sequence[Clause], above: Path) -> None:
        for clause in clauses:
            self._paths[clause.id] = path = (*above, clause)
            self._index(clause.children, path)

    def _query(self, match: str, columns: str, **parameters: Any) -> list[list[Any]]:
        """Sent as one record, since the driver spends more on each record than on what it holds.

        The status is read last: rows missing from a generation that is being removed would read as "not covered".
        """
        query = (
            f"{match} WITH collect([{columns}]) AS found "
            "OPTIONAL MATCH (edition:Product {uid: $generation}) RETURN edition.status, found"
        )
        [(status, rows)] = cypher(query, generation=self.id, **parameters)
        if status != WHOLE:
            raise GenerationGone
        return list(rows)


@lru_cache(maxsize=KEPT_GENERATIONS)
def open_generation(generation: str) -> Generation:
    return Generation(generation)


def _in_order(placed: Iterable[tuple[int, Any]]) -> list[Any]:
    return [each for _, each in sorted(placed, key=lambda pair: pair[0])]
