"""Names for clauses and coverages that outlive a reading: section title, article and a hash of the text."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from knowledge.indemnity.rules import IndemnityCover
from knowledge.memory_reader import MemoryReader
from knowledge.reader import EditionInfo, PolicyReader
from knowledge.rules.coverage import Coverage
from knowledge.rules.rulebook import Rulebook
from policies.structure.tree import Clause, Tree

Benefit = Coverage | IndemnityCover


@dataclass(frozen=True, slots=True)
class Anchor:
    section: str
    article: str
    text: str  # a hash of the clause
    article_text: str  # and of its whole article, which still matches when paragraphs are divided differently
    copy: int = 0  # which of the article's clauses with these very words


def digest(*parts: object) -> str:
    """Spacing does not count: it is what readings differ in most."""
    return hashlib.sha256("|".join("".join(str(part).split()) for part in parts).encode()).hexdigest()[:20]


class Anchors:
    """Of one reading of an edition."""

    def __init__(self, reader: PolicyReader) -> None:
        self.reader = reader
        copies: Counter[str] = Counter()
        self._section_names = {}
        for section in reader.sections():
            name = "".join(f"{section.group}/{section.title}".split())
            copies[name] += 1
            self._section_names[section.id] = f"{name}/{copies[name]}"
        self._sections = {name: section for section, name in self._section_names.items()}
        self._clauses: dict[tuple[str, str], dict[str, list[str]]] = {}  # ids by article and hash
        self.keys: dict[str, str] = {}  # by coverage id
        for named in (reader.coverage_names(), reader.indemnity()):
            for each in named:
                name = digest(self._section_names.get(each.section), each.name)
                copies[name] += 1
                self.keys[each.id] = digest(name, copies[name])

    def of(self, clause: str) -> Anchor | None:
        passage = self.reader.passage(clause)
        if passage is None:
            return None
        texts = digest(passage.clause.full_text), digest(passage.article.full_text)
        anchor = Anchor(self._section_names[passage.section.id], _heading(passage.article), *texts)
        return replace(anchor, copy=self._same_words(anchor).index(clause))

    def find(self, anchor: Anchor) -> str | None:
        """The id that the clause has in this reading."""
        if same := self._same_words(anchor):
            return same[min(anchor.copy, len(same) - 1)]
        return next((each.id for each in self._articles(anchor) if digest(each.full_text) == anchor.article_text), None)

    def _articles(self, anchor: Anchor) -> list[Clause]:
        articles = self.reader.articles(self._sections.get(anchor.section, ""))
        return [article for article in articles if _heading(article) == anchor.article]

    def _same_words(self, anchor: Anchor) -> list[str]:
        if (place := (anchor.section, anchor.article)) not in self._clauses:
            by_text = defaultdict(list)
            for clause in (clause for article in self._articles(anchor) for clause in article.walk()):
                by_text[digest(clause.full_text)].append(clause.id)
            self._clauses[place] = by_text
        return self._clauses[place].get(anchor.text, [])

    def benefits_in(self, anchor: Anchor) -> list[Benefit]:
        section = self._sections.get(anchor.section, "")
        return [
            *self.reader.coverages([section]),
            *(each for each in self.reader.indemnity() if each.section == section),
        ]


def anchors_in(tree: Tree, rulebook: Rulebook) -> Anchors:
    """Of a reading that is not in the graph yet."""
    return Anchors(MemoryReader(EditionInfo(0, "", ""), tree, rulebook))


def _heading(article: Clause) -> str:
    return "".join(f"{article.label}{article.title}".split())
