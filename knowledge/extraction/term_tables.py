"""Which code table a defined word means, and which rows of it."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from knowledge.extraction.accidents import is_accident_table
from knowledge.extraction.code_tables import listed_in, union
from knowledge.extraction.common_names import listed_words, share_by_name
from knowledge.extraction.definitions import Definition
from knowledge.extraction.edition import Edition
from knowledge.extraction.text import bare, own_words, plain
from knowledge.rules.diseases import DiseaseSet, Term
from policies.structure.tree import Clause, ClauseKind, Section

# The words that go with tables whose titles never hold them.
USUAL_TITLES = {
    "제자리암": "제자리의?(?:신생물|암종)",
    "상피내암": "상피내의?(?:신생물|암종)",
    "경계성종양": "행동양식불명(?:또는|및)미상의?신생물",
}


class TermTables:
    def __init__(self, edition: Edition, section: Section, definitions: Mapping[str, Sequence[Definition]]) -> None:
        self._edition = edition
        self._section = section
        self._definitions = definitions

    @cached_property
    def by_title(self) -> dict[str, Clause]:
        """A word that no article defines may still have a table of its own."""
        text = "".join(
            own_words(clause) for article in self._section.clauses[:8] for clause in article.walk(asides=False)
        )
        titled = (
            (bare(schedule.title).partition("분류표"), schedule)
            for schedule in self._edition.schedules_near(self._section)
        )
        return {
            name: schedule
            for (title, table, _), schedule in reversed(list(titled))
            for name in (title, *(word for word, usual in USUAL_TITLES.items() if re.fullmatch(usual, title)))
            if table and len(name) > 1 and name in text and name not in ("장해", "질병", "악성신생물", "악성신생물(암)")
        }

    def listed(self, table: Clause, name: str) -> DiseaseSet:
        """A table that several words point to is divided among them, unless it is named after this word."""
        codes, title = self._edition.code_table(table), bare(table.title)
        sharing = [
            other
            for other, (first, *_) in self._definitions.items()
            if "분류번호" not in first.body[0]
            and (other == name or not name.endswith("대상"))
            and table in self.of(first)
        ]
        if len(sharing) < 2 or title.startswith(f"{name}분류표") or (name == "암" and "악성신생물" in title):
            return codes.diseases
        narrows_the_other = len(sharing) == 2 and any(other in name for other in sharing if other != name)
        if grouped := codes.group(name, sharing):
            return grouped
        titled = [each for each in sharing if each in title and not any(each in other != each for other in sharing)]
        if len(titled) > 1:
            return share_by_name(codes.diseases, name, sharing)
        return codes.diseases if name in title or narrows_the_other else DiseaseSet()

    def rows_under(self, terms: tuple[Term, ...], words: list[str]) -> DiseaseSet:
        """The rows of the one term's table that stand under `words`. Empty unless each heads some."""
        if len(terms) != 1 or len(terms[0].clauses) < 2:
            return DiseaseSet()
        rows = [row for row in self._edition.clauses[terms[0].clauses[1]].walk() if len(row.cells) > 2]
        groups = [[row for row in rows if word in listed_words(plain(row.cells[0]))] for word in words]
        codes = union(listed_in(plain(row.cells[-1])) for group in groups for row in group)
        return codes & terms[0].diseases if all(groups) else DiseaseSet()

    def cited_by(self, definition: Definition) -> list[Clause]:
        sentence = definition.body[0].replace('"', "")
        tables: list[Clause] = []
        if re.search("분류표|별표|부표", sentence):
            cited = [
                target for target in self._edition.targets(definition.clause) if target.kind is ClauseKind.SCHEDULE
            ]
            cited = [table for table in cited if not is_accident_table(table)] or cited  # it only gives the cause
            named = [table for table in cited if bare(table.title).partition("분류표")[0] in sentence]
            near = [
                table
                for table in self._edition.schedules_near(self._section)
                if "분류표" in table.title and bare(table.title) in sentence
            ]
            longest = sorted(near, key=lambda table: -len(bare(table.title)))[:1]
            # One paragraph may define several words, each by a table of its own.
            numbered = [
                each for each in cited if each.label and re.search(rf"{re.escape(bare(each.label))}(?!-?\d)", sentence)
            ]
            first = (numbered or cited)[:1]
            tables = [table for table in named or first or longest if not bare(table.title).endswith("정의")]
        return tables

    def of(self, definition: Definition) -> list[Clause]:
        tables = self.cited_by(definition)
        if not tables and re.search("아래|다음", definition.body[0]):
            own = self._edition.code_table(definition.clause).diseases
            below = [target for part in definition.clause.walk(asides=False) for target in self._edition.targets(part)]
            tables = [definition.clause if own else definition.holder]
            if not self._edition.code_table(tables[0]).diseases and definition.name.endswith("대상"):
                tables = list({each.id: each for each in below if each.kind is ClauseKind.SCHEDULE}.values())
        return [table for table in tables if self._edition.code_table(table).diseases]
