"""The words of an edition, for the few facts that are weighed against its text and not against a rule."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from knowledge.extraction.text import plain
from knowledge.reader import PolicyReader
from policies.structure.tree import SectionKind


@dataclass(frozen=True, slots=True)
class Printed:
    reader: PolicyReader
    section: str

    def text_of(self, clause: str) -> str:
        passage = self.reader.passage(clause)
        return plain(passage.clause.full_text) if passage else ""

    def clauses(self, word: str, pattern: str) -> Iterator[tuple[str, re.Match[str]]]:
        """Those that match in the section, then in the main contract and the schedules. `word` narrows it."""
        shared = [each.id for each in self.reader.sections() if each.kind is not SectionKind.RIDER]
        for section in dict.fromkeys((self.section, *shared)):
            yield from self.clauses_in(section, word, pattern)

    def clauses_in(self, section: str, word: str, pattern: str) -> Iterator[tuple[str, re.Match[str]]]:
        for article in self.reader.articles(section):
            for clause in article.walk():
                if word in "".join(clause.text.split()) and (match := re.search(pattern, plain(clause.text))):
                    yield clause.id, match
