"""The KCD hierarchy, which all editions share. Their code ranges lead into it."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from knowledge.ontology.ontology import Ontology
from policies.figures.codes import CodeRange

GENERATION = "kcd"


class Hierarchy:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self.nodes = ontology.nodes()  # in order of position, each before its subdivisions
        self._bounds = [node.bounds for node in self.nodes]

    def within(self, codes: CodeRange) -> Iterator[CodeRange]:
        """The widest nodes inside `codes`, which is just `codes` when it is a node."""
        low, high = codes.bounds
        index = bisect_left(self._bounds, low, key=lambda bounds: bounds[0])
        while index < len(self.nodes) and self._bounds[index][0] < high:
            if self._bounds[index][1] <= high:
                yield self.nodes[index]
                index = bisect_left(self._bounds, self._bounds[index][1], key=lambda bounds: bounds[0])
            else:
                index += 1

    def properties(self, codes: CodeRange) -> dict[str, Any]:
        low, high = codes.bounds
        return {"code": str(codes), "name": self._ontology.name_of(codes) or str(codes), "low": low, "high": high}

    def parents(self, node: CodeRange) -> list[CodeRange]:
        return self._ontology.parents(node)


@lru_cache(maxsize=1)
def hierarchy_of(ontology: Ontology) -> Hierarchy:
    return Hierarchy(ontology)
