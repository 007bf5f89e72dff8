"""Reading one generation of an edition. A generation never changes, so what has been read is kept."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from knowledge.graph.blueprint import INCORPORATIONS, REFERENCES, SECTION, uid
from knowledge.graph.connection import cypher
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.generations import is_whole
from knowledge.indemnity.rules import IndemnityCover
from knowledge.reader import ArticleText, CoverageName
from knowledge.records import Kind, restore
from knowledge.rules.coverage import Coverage
from knowledge.rules.diseases import Term
from knowledge.rules.rulebook import Waiver
from policies.figures.codes import CodeRange
from policies.packing import unpack_clause
from policies.structure.tree import Clause, Incorporation, Reference, Section

KEPT_GENERATIONS = 24

_PARTS = """
    UNWIND $uids AS uid
    MATCH (coverage:Coverage {uid: uid})
    OPTIONAL MATCH (coverage)-[edge:COVERS|REQUIRES|HAS_PAYMENT_RULE|EXCLUDES]->(part)
"""

Path = tuple[Clause, ...]


class Generation:
    def __init__(self, generation: str) -> None:
        self.id = generation
        self._articles: dict[str, tuple[Clause, ...]] = {}
        self._paths: dict[str, Path] = {}
        self._references: dict[str, list[Reference]] = {}
        self._terms: dict[str, list[Term]] = {}
        self._coverages: dict[int, Any] = {}
        self._parts: dict[int, tuple[Kind, Any]] = {}

    @cached_property
    def _section_rows(self) -> list[list[Any]]:
        return self._query(
            """
            MATCH (:Product {uid: $generation})-[:HAS_SECTION]->(section:Section)
            RETURN section.data, section.clause_ids, section.unresolved ORDER BY section.position
            """
        )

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
            rows = self._query(
                """
                MATCH (:Section {uid: $uid})-[:HAS_CLAUSE]->(clause:Clause)
                RETURN clause.paragraphs ORDER BY clause.position
                """,
                uid=uid(self.id, section),
            )
            articles = tuple(unpack_clause(packed) for (packed,) in rows)
            self._index(articles, ())
            self._articles[section] = articles
        return self._articles[section]

    def path(self, clause: str) -> Path:
        self.articles(self.section_of[clause].id)
        return self._paths[clause]

    @cached_property
    def article_texts(self) -> list[ArticleText]:
        rows = self._query(
            """
            MATCH (:Product {uid: $generation})-[:HAS_SECTION]->(:Section)-[:HAS_CLAUSE]->(clause:Clause)
            RETURN clause.position, clause.key, clause.section, clause.title, clause.text
            """
        )
        return [ArticleText(*row[1:]) for row in sorted(rows)]

    def references(self, article: str) -> list[Reference]:
        if article not in self._references:
            rows = self._query(
                "MATCH (:Clause {uid: $uid})-[edge:REFERENCES]->(:Clause) RETURN edge.data", uid=uid(self.id, article)
            )
            self._references[article] = _in_order(each for (data,) in rows for each in REFERENCES.validate_json(data))
        return self._references[article]

    @cached_property
    def incorporations(self) -> list[Incorporation]:
        rows = self._query(
            """
            MATCH (:Product {uid: $generation})-[:HAS_SECTION]->(:Section)-[edge:INCORPORATES]->(:Section)
            RETURN edge.data
            """
        )
        return _in_order(each for row in (*rows, *self._section_rows) for each in INCORPORATIONS.validate_json(row[-1]))

    @cached_property
    def coverage_names(self) -> dict[int, CoverageName]:
        """By rule number, in printed order."""
        rows = self._query(
            """
            MATCH (:Product {uid: $generation})-[:HAS_COVERAGE]->(coverage:Coverage {type: 'fixed_sum'})
            RETURN coverage.number, coverage.key, coverage.section, coverage.name
            """
        )
        return {number: CoverageName(*names) for number, *names in sorted(rows)}

    def coverages_reaching(self, codes: Sequence[CodeRange]) -> list[int]:
        rows = self._query(
            """
            MATCH (codes:Disease {generation: $generation})
            WHERE any(asked IN $bounds WHERE codes.low < asked[1] AND asked[0] < codes.high)
            MATCH (codes)<-[:HAS_SUBTYPE]-(:Disease)<-[:COVERS]-(coverage:Coverage)
            RETURN DISTINCT coverage.number
            """,
            bounds=[list(code.bounds) for code in codes],
        )
        return sorted(number for (number,) in rows)

    def coverages(self, numbers: Sequence[int]) -> list[Coverage]:
        return self._assemble(numbers)

    @cached_property
    def indemnity(self) -> list[IndemnityCover]:
        rows = self._query(
            """
            MATCH (:Product {uid: $generation})-[:HAS_COVERAGE]->(coverage:Coverage {type: 'indemnity'})
            RETURN coverage.number
            """
        )
        return self._assemble(sorted(number for (number,) in rows))

    def _assemble(self, numbers: Sequence[int]) -> list[Any]:
        """Each is put together from the nodes that its edges lead to."""
        if uids := [uid(self.id, number) for number in numbers if number not in self._coverages]:
            shared = _PARTS + "WITH DISTINCT part WHERE part IS NOT NULL RETURN part.number, part.kind, part.data"
            for number, kind, data in self._query(shared, uids=uids):
                if number not in self._parts:
                    self._parts[number] = Kind(kind), restore(Kind(kind), data)
            own = "WITH coverage, collect(edge.order) AS orders, collect(part.number) AS parts "
            own += "RETURN coverage.number, coverage.kind, coverage.data, orders, parts"
            for number, kind, data, orders, parts in self._query(_PARTS + own, uids=uids):
                held = (self._parts[part] for part in _in_order(zip(orders, parts, strict=True)))
                self._coverages[number] = restore(Kind(kind), data, held)
        return [self._coverages[number] for number in numbers]

    def terms(self, section: str) -> list[Term]:
        if section not in self._terms:
            rows = self._query(
                "MATCH (:Section {uid: $uid})-[:DEFINES]->(term:Disease) RETURN term.data ORDER BY term.number",
                uid=uid(self.id, section),
            )
            self._terms[section] = [restore(Kind.TERM, data) for (data,) in rows]
        return self._terms[section]

    @cached_property
    def waivers(self) -> list[Waiver]:
        rows = self._query(
            """
            MATCH (:Product {uid: $generation})-[:WAIVES_PREMIUM]->(waiver:Condition)
            RETURN waiver.data ORDER BY waiver.number
            """
        )
        return [restore(Kind.WAIVER, data) for (data,) in rows]

    def _index(self, clauses: Sequence[Clause], above: Path) -> None:
        for clause in clauses:
            self._paths[clause.id] = path = (*above, clause)
            self._index(clause.children, path)

    def _query(self, query: str, **parameters: Any) -> list[list[Any]]:
        rows = cypher(query, generation=self.id, **parameters)
        # Checked afterwards: rows missing from a generation that is being removed would read as "not covered".
        if not is_whole(self.id):
            raise GraphUnavailable("읽는 동안 약관이 바뀌었습니다. 다시 시도해 주세요.")
        return rows


@lru_cache(maxsize=KEPT_GENERATIONS)
def open_generation(generation: str) -> Generation:
    return Generation(generation)


def _in_order(placed: Iterable[tuple[int, Any]]) -> list[Any]:
    return [each for _, each in sorted(placed, key=lambda pair: pair[0])]
