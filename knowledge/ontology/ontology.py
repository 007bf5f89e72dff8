"""The ontology: names resolved to codes, and codes placed in the KCD hierarchy."""

from collections.abc import Iterable
from functools import cached_property

from knowledge.ontology.entries import Disease, DiseaseMention, Entry, UnknownWord
from knowledge.ontology.matching import Matcher
from knowledge.ontology.spelling import key_of
from policies.figures.codes import CodeRange


class Ontology:
    def __init__(self, entries: Iterable[Entry], base: "Ontology | None" = None) -> None:
        self._own = tuple(entries)
        self._base = base

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self._base.entries + self._own if self._base else self._own

    def extended(self, entries: Iterable[Entry]) -> "Ontology":
        """With more names. They may retitle a code, but never change what a known word means."""
        return Ontology(entries, self)

    def find(self, text: str) -> list[DiseaseMention]:
        """The diseases named in `text`, in order. Written codes are found by `find_codes`, not here."""
        return self._matcher.find(text)

    def unknown_words(self, text: str) -> list[UnknownWord]:
        """Words that look like a disease and are not known: they are asked about, never guessed."""
        return self._matcher.unknown_words(text)

    def name_of(self, codes: CodeRange) -> str:
        """The official title, else a name for exactly these codes, else the title of a subdivision's category."""
        category = CodeRange(codes.first[:3], codes.last[:3])
        within_category = self._titles.get(category, "") if category.first == category.last else ""
        return self._titles.get(codes) or self._lay_names.get(codes) or within_category

    def nodes(self) -> list[CodeRange]:
        """Every chapter, block, category and subdivision, each after its parents."""
        return list(self._parent)

    def parents(self, codes: CodeRange) -> list[CodeRange]:
        """The nodes that contain `codes`, from the nearest to the chapter."""
        if codes not in self._parent:
            return [node for node in reversed(self._parent) if node.contains(codes)]
        parent = self._parent[codes]
        return [parent, *self.parents(parent)] if parent else []

    def children(self, codes: CodeRange) -> list[CodeRange]:
        """The widest nodes inside `codes`."""
        return [
            node
            for node, parent in self._parent.items()
            if node != codes
            and codes.contains(node)
            and (parent in (None, codes) or not codes.contains(parent or codes))
        ]

    @cached_property
    def _titles(self) -> dict[CodeRange, str]:
        own = {entry.codes[0]: entry.name for entry in self._own if entry.official}
        inherited = self._base._titles if self._base else {}
        return inherited | own if own else inherited

    @cached_property
    def _lay_names(self) -> dict[CodeRange, str]:
        plain = [entry for entry in self._own if len(entry.codes) == 1 and not entry.pathology]
        own = {entry.codes[0]: entry.name for entry in reversed(plain)}
        return own | self._base._lay_names if self._base else own

    @cached_property
    def _parent(self) -> dict[CodeRange, CodeRange | None]:
        if self._base and self._titles is self._base._titles:
            return self._base._parent
        parent: dict[CodeRange, CodeRange | None] = {}
        open_nodes: list[CodeRange] = []
        for node in sorted(self._titles, key=lambda codes: (codes.bounds[0], -codes.bounds[1])):
            while open_nodes and not open_nodes[-1].contains(node):
                open_nodes.pop()
            parent[node] = open_nodes[-1] if open_nodes else None
            open_nodes.append(node)
        return parent

    @cached_property
    def _matcher(self) -> Matcher:
        base = self._base._matcher if self._base else None
        diseases: dict[str, Disease] = {}
        for entry in self._own:
            key = key_of(entry.name)
            if base is None:
                diseases.setdefault(key, Disease(entry.name, entry.codes, entry.pathology))
            elif len(key) > 1 and key not in base.diseases:
                # An added name that is given to several codes may mean any of them.
                earlier = diseases[key].codes if key in diseases else ()
                diseases[key] = Disease(entry.name, _widest({*earlier, *entry.codes}), entry.pathology)
        return Matcher(diseases, base)


def _widest(ranges: set[CodeRange]) -> tuple[CodeRange, ...]:
    return tuple(sorted(one for one in ranges if not any(other != one and other.contains(one) for other in ranges)))
