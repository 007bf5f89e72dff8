"""Looks up the sections, articles and schedules of an edition as a citation names them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from policies.structure import words
from policies.structure.citations import Citation, Scope
from policies.structure.headings import Number
from policies.structure.parts import PartFinder
from policies.structure.tree import Clause, ClauseKind, Section, SectionKind

_LABEL = re.compile(r"제?(\d+)(?:-(\d+))?조?(?:의(\d+))?")
_RIDER_WORD = re.compile("(?:추가)?(?:특별약관|추가약관|특약)|무배당")


def label_number(label: str) -> Number | None:
    found = _LABEL.match(label)
    return (int(found[1]), int(found[2] or 0), int(found[3] or 0)) if found else None


class Directory:
    def __init__(self, sections: Sequence[Section]) -> None:
        self.sections = [section for section in sections if section.binding]
        self.titles = {
            clause.id: words.letters(clause.title) for section in self.sections for clause in section.clauses
        }
        self.parts = PartFinder()
        self._place = {section.id: place for place, section in enumerate(self.sections)}
        self._names = {section.id: _RIDER_WORD.sub("", words.letters(section.title)) for section in self.sections}
        self._by_kind: dict[SectionKind, list[Section]] = defaultdict(list)
        self._numbered: dict[tuple[str, Number | None], list[Clause]] = defaultdict(list)
        for section in self.sections:
            self._by_kind[section.kind].append(section)
            for article in self.articles(section):
                self._numbered[section.id, label_number(article.label)].append(article)

    def articles(self, section: Section) -> list[Clause]:
        return [clause for clause in section.clauses if clause.kind is ClauseKind.ARTICLE and clause.label]

    def numbered(self, section: Section, number: Number | None) -> list[Clause]:
        return self._numbered.get((section.id, number), [])

    def in_same_run(self, section: Section, citing: Clause, twins: Sequence[Clause]) -> Clause:
        """Of articles with one number, the one in the same count from 제1조 as the citing article."""
        runs, run = {}, 0
        for clause in section.clauses:
            run += label_number(clause.label) == (1, 0, 0)
            runs[clause.id] = run
        return min(twins, key=lambda twin: abs(runs[twin.id] - runs.get(citing.id, 0)))

    def mains(self, section: Section) -> list[Section]:
        """The main contract that governs a section: its general terms first, then its benefits."""
        return self._governing(SectionKind.MAIN, section)

    def commons(self, section: Section) -> list[Section]:
        """The shared articles printed nearest above a section first."""
        place = self._place[section.id]
        found = self._governing(SectionKind.COMMON, section)
        return sorted(found, key=lambda other: (self._place[other.id] > place, abs(self._place[other.id] - place)))

    def shared_schedules(self, section: Section) -> list[Section]:
        place = self._place[section.id]
        found = self._by_kind[SectionKind.SCHEDULES]
        return sorted(found, key=lambda other: (other.file != section.file, self._place[other.id] < place))

    def schedules_near(self, section: Section) -> Iterator[Clause]:
        """The schedules of the riders printed around a section: twins share one, printed behind either."""
        place = self._place[section.id]
        for other in [*self.sections[place + 1 : place + 4], *reversed(self.sections[max(place - 3, 0) : place])]:
            yield from (clause for clause in other.clauses if clause.kind is ClauseKind.SCHEDULE)

    def _governing(self, kind: SectionKind, section: Section) -> list[Section]:
        found = [
            other
            for other in self._by_kind[kind]
            if other.group == section.group or not (other.group and section.group)
        ]
        return [other for other in found if other.file == section.file] or found

    def named(self, section: Section, text: str) -> list[Section]:
        """The rider whose name `text` ends with; of twins, the one printed nearest above."""
        text = _RIDER_WORD.sub("", text)
        place = self._place[section.id]
        riders = [other for other in self._by_kind[SectionKind.RIDER] if other.group == section.group]
        exact = [other for other in riders if self._names[other.id] and text.endswith(self._names[other.id])]
        if exact:
            return [
                min(
                    exact,
                    key=lambda other: (
                        -len(self._names[other.id]),
                        (place - self._place[other.id]) % len(self.sections),
                    ),
                )
            ]
        near = [
            other
            for other in riders
            if other is not section and fuzz.ratio(text[-len(self._names[other.id]) :], self._names[other.id]) >= 88
        ]
        return near if len(near) == 1 else []

    def parent(self, section: Section) -> list[Section]:
        """The rider that a 추가특별약관 adds to: the nearest one above that is not itself an addition."""
        if "추가" not in section.title:
            return []
        above = reversed(self.sections[: self._place[section.id]])
        found = next((other for other in above if not re.search(r"추가\s?(?:특별)?약관|추가$", other.title)), None)
        return [found] if found and found.kind is SectionKind.RIDER else []

    def places(self, section: Section, citation: Citation) -> list[Section]:
        """Where a citation in `section` may point, likeliest first."""
        if citation.scope is Scope.MAIN:
            return self.mains(section)
        if citation.scope is Scope.COMMON:
            return [*self.commons(section), section, *self.mains(section)]
        if citation.scope is Scope.NAMED:
            itself = section.kind is not SectionKind.MAIN or citation.named.endswith("보험")
            return self.named(section, citation.named) or [*self.parent(section), *([section] if itself else [])]
        if section.kind is SectionKind.SCHEDULES:
            return [section, *self.mains(section)]
        return [section]
