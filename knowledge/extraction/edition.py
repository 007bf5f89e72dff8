"""Ways through an edition's tree that every extractor needs."""

import re
from collections.abc import Iterator
from functools import cached_property

from knowledge.extraction.code_tables import CodeTable, read_code_table
from knowledge.extraction.text import bare
from policies.structure.tree import Clause, ClauseKind, Reference, Section, SectionKind, Tree


class Edition:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.sections = {section.id: section for section in tree.sections if section.binding}
        self._references: dict[str, list[Reference]] = {}
        for reference in tree.references:
            if len(reference.targets) == 1:
                self._references.setdefault(reference.clause, []).append(reference)
        self._tables: dict[str, CodeTable] = {}

    @cached_property
    def clauses(self) -> dict[str, Clause]:
        return {
            clause.id: clause
            for section in self.sections.values()
            for article in section.clauses
            for clause in article.walk()
        }

    def targets(self, clause: Clause) -> list[Clause]:
        ids = dict.fromkeys(reference.targets[0] for reference in self._references.get(clause.id, ()))
        return [self.clauses[target] for target in ids if target in self.clauses]

    def code_table(self, clause: Clause) -> CodeTable:
        if clause.id not in self._tables:
            self._tables[clause.id] = read_code_table(clause)
        return self._tables[clause.id]

    def schedules_near(self, section: Section) -> list[Clause]:
        """The section's own schedules, then those printed once for its file."""
        return [*schedules(section), *self._shared_schedules.get(section.file, ())]

    def borrowed(self, section: Section) -> list[tuple[int, Section, frozenset[str]]]:
        """The section, then what it borrows through 준용: how many steps away, and which articles it leaves out."""
        chain: list[tuple[int, Section, frozenset[str]]] = [(0, section, frozenset())]
        for steps, borrower, excepted in chain:
            for borrowing in self._borrowings.get(borrower.id, ()):
                source = self.sections.get(borrowing[0])
                if source and all(source is not known for _, known, _ in chain):
                    chain.append((steps + 1, source, excepted | frozenset(borrowing[1])))
        return chain

    def lends_words_to(self, section: Section) -> list[Section]:
        """What it borrows from. A rider with no 준용 article still speaks in the words of the only main contract."""
        if section.id in self._borrowings or section.kind is not SectionKind.RIDER:
            return [source for _, source, _ in self.borrowed(section)[1:]]
        return self.mains if len(self.mains) == 1 else []

    @cached_property
    def mains(self) -> list[Section]:
        return [each for each in self.sections.values() if each.kind is SectionKind.MAIN]

    @cached_property
    def _borrowings(self) -> dict[str, list[tuple[str, tuple[str, ...]]]]:
        found: dict[str, list[tuple[str, tuple[str, ...]]]] = {}
        for borrowing in self.tree.incorporations:
            found.setdefault(borrowing.section, []).append((borrowing.source or "", borrowing.excepted))
        return found

    @cached_property
    def _shared_schedules(self) -> dict[str, list[Clause]]:
        found: dict[str, list[Clause]] = {}
        for section in self.sections.values():
            if all(clause.kind is not ClauseKind.ARTICLE for clause in section.clauses):
                found.setdefault(section.file, []).extend(schedules(section))
        return found


def schedules(section: Section) -> list[Clause]:
    return [clause for clause in section.clauses if clause.kind is ClauseKind.SCHEDULE]


def articles_titled(section: Section, title: re.Pattern[str]) -> list[Clause]:
    return [
        clause for clause in section.clauses if clause.kind is ClauseKind.ARTICLE and title.search(bare(clause.title))
    ]


def prose(article: Clause, *, asides: bool = False) -> Iterator[Clause]:
    """The paragraphs and items of an article."""
    for clause in article.walk(asides=asides):
        if clause.text and clause is not article and clause.kind is not ClauseKind.ROW:
            yield clause
