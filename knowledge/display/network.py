"""Parts of an edition's graph as Cytoscape.js elements."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum

from knowledge.display.sources import Sources
from knowledge.display.summary import Aspect, summarise
from knowledge.rules.coverage import Coverage

LONGEST_LABEL = 48


class Kind(StrEnum):
    PRODUCT = "product"
    GROUP = "group"
    COVERAGE = "coverage"
    DISEASE = "disease"
    CONDITION = "condition"
    PAYMENT = "payment"
    EXCLUSION = "exclusion"
    CLAUSE = "clause"


_KINDS = {
    Aspect.AMOUNT: Kind.PAYMENT,
    Aspect.REDUCTION: Kind.PAYMENT,
    Aspect.DISEASES: Kind.DISEASE,
    Aspect.EXCLUSIONS: Kind.EXCLUSION,
}


class Network:
    def __init__(self) -> None:
        self._nodes: dict[str, dict[str, str]] = {}
        self._edges: dict[str, dict[str, str]] = {}

    def __bool__(self) -> bool:
        return bool(self._edges)

    def node(self, key: str, kind: Kind, text: str, **data: str) -> str:
        """`data` may hold `detail`, `url` (a page about it) and `more` (the drawing that centres on it)."""
        label = text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"
        identifier = f"{kind}:{key}"
        self._nodes.setdefault(identifier, {"id": identifier, "kind": kind.value, "label": label, "text": text, **data})
        return identifier

    def edge(self, source: str, target: str) -> None:
        identifier = f"{source}>{target}"
        self._edges.setdefault(identifier, {"id": identifier, "source": source, "target": target})

    def elements(self) -> dict[str, Sequence[dict[str, dict[str, str]]]]:
        return {
            "nodes": [{"data": data} for data in self._nodes.values()],
            "edges": [{"data": data} for data in self._edges.values()],
        }


def add_rules(
    network: Network,
    centre: str,
    coverage: Coverage,
    sources: Sources,
    *,
    term_urls: Mapping[str, str],
    clause_url: Callable[[str], str],
) -> None:
    """A coverage's rules, and the clauses that state them."""
    for aspect, lines in summarise(coverage).items():
        kind = _KINDS.get(Aspect(aspect), Kind.CONDITION)
        for line in lines:
            source = sources.get(line.clause)
            if source is None:
                continue
            more = term_urls.get(line.text, "") if kind is Kind.DISEASE else ""
            rule = network.node(f"{aspect}:{line.text}", kind, f"[{aspect}] {line.text}", detail=line.detail, more=more)
            clause = network.node(
                line.clause, Kind.CLAUSE, source.place, detail=source.quote, url=clause_url(line.clause)
            )
            network.edge(centre, rule)
            network.edge(rule, clause)
