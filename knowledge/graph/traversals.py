"""Reading one generation of an edition. A generation never changes, so what has been read is kept."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from knowledge.graph.blueprint import INCORPORATIONS, REFERENCES, SECTION, uid
from knowledge.graph.connection import cypher
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.generations import whole_among
from knowledge.indemnity.rules import IndemnityCover
from knowledge.reader import ArticleText, CoverageName
from knowledge.records import Kind, restore
from knowledge.rules.coverage import Coverage
from knowledge.rules.diseases import Term
from knowledge.rules.rulebook import Waiver
from policies.figures.codes import CodeRange
from policies.packing import unpack_clause
from policies.structure.tree import Clause, Incorporation, Reference, Section

KEPT_GENERATIONS = 32
_KEPT_DISEASES = 32  # that were sought across a catalogue
_MOST_SECTIONS_SINGLY = 6

_CLAUSES = "MATCH (:Product {uid: $generation})-[:HAS_SECTION]->(:Section)-[:HAS_CLAUSE]->(clause:Clause)"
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
        self._parts: dict[str, tuple[Kind, Any]] = {}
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
            "coverage.number, coverage.type, coverage.key, coverage.section, coverage.name",
        )
        return sorted(rows)

    @cached_property
    def coverage_names(self) -> dict[int, CoverageName]:
        """By rule number, in printed order."""
        return {number: CoverageName(*names) for number, kind, *names in self._coverage_rows if kind == "fixed_sum"}

    def coverages_reaching(self, codes: Sequence[CodeRange]) -> list[int]:
        if (asked := tuple(codes)) not in self._reaching:
            numbers = [number for _, number in _reaching([self.id], codes)]
            _check_whole([self.id])
            self._reaching[asked] = numbers
        return self._reaching[asked]

    def coverages(self, numbers: Sequence[int]) -> list[Any]:
        if missing := [number for number in numbers if number not in self._coverages]:
            found = _assemble([uid(self.id, number) for number in missing], self._parts)
            _check_whole([self.id])
            self._coverages.update((number, found[uid(self.id, number)]) for number in missing)
        return [self._coverages[number] for number in numbers]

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
        rows = _rows(match, columns, generation=self.id, **parameters)
        _check_whole([self.id])
        return rows


@lru_cache(maxsize=KEPT_GENERATIONS)
def open_generation(generation: str) -> Generation:
    return Generation(generation)


def coverages_across(asked: str, catalogue: Sequence[str], codes: Sequence[CodeRange]) -> list[Coverage]:
    """Those of one generation that reach the codes. The same few queries fetch those of the whole catalogue."""
    kept = _kept_for(tuple(codes))
    if asked not in kept:
        missing = list({asked, *(generation for generation in catalogue if generation not in kept)})
        reached = _reaching(missing, codes)
        coverages = _assemble([uid(*each) for each in reached], {})
        _check_whole(missing)
        found: dict[str, list[Coverage]] = {generation: [] for generation in missing}
        for generation, number in reached:
            found[generation].append(coverages[uid(generation, number)])
        kept.update(found)
    return kept[asked]


@lru_cache(maxsize=_KEPT_DISEASES)
def _kept_for(_codes: tuple[CodeRange, ...]) -> dict[str, list[Coverage]]:
    return {}


def _reaching(generations: Sequence[str], codes: Sequence[CodeRange]) -> list[tuple[str, int]]:
    """Each coverage's generation and number."""
    rows = _rows(
        """
        UNWIND $generations AS generation
        MATCH (codes:Disease {generation: generation})
        WHERE any(asked IN $bounds WHERE codes.low < asked[1] AND asked[0] < codes.high)
        MATCH (codes)<-[:HAS_SUBTYPE]-(:Disease)<-[:COVERS]-(coverage:Coverage)
        WITH DISTINCT generation, coverage.number AS number
        """,
        "generation, number",
        generations=generations,
        bounds=[list(code.bounds) for code in codes],
    )
    return sorted((generation, number) for generation, number in rows)


def _assemble(uids: Sequence[str], parts: dict[str, tuple[Kind, Any]]) -> dict[str, Any]:
    """Each coverage by its uid, put together from the nodes that its edges lead to. Those are kept in `parts`."""
    shared = _PARTS + "WITH DISTINCT part WHERE part IS NOT NULL"
    for key, kind, data in _rows(shared, "part.uid, part.kind, part.data", uids=uids):
        if key not in parts:
            parts[key] = Kind(kind), restore(Kind(kind), data)
    own = _PARTS + "WITH coverage, collect(edge.order) AS orders, collect(part.uid) AS parts"
    rows = _rows(own, "coverage.uid, coverage.kind, coverage.data, orders, parts", uids=uids)
    return {
        key: restore(Kind(kind), data, (parts[part] for part in _in_order(zip(orders, held, strict=True))))
        for key, kind, data, orders, held in rows
    }


def _rows(match: str, columns: str, /, **parameters: Any) -> list[list[Any]]:
    """Sent as one record, since the driver spends more on each record than on what it holds."""
    return [row for (rows,) in cypher(f"{match} RETURN collect([{columns}])", **parameters) for row in rows]


def _check_whole(generations: Collection[str]) -> None:
    """Called after reading: rows missing from a generation that is being removed would read as "not covered"."""
    if not whole_among(generations).issuperset(generations):
        raise GraphUnavailable("읽는 동안 약관이 바뀌었습니다. 다시 시도해 주세요.")


def _in_order(placed: Iterable[tuple[int, Any]]) -> list[Any]:
    return [each for _, each in sorted(placed, key=lambda pair: pair[0])]
