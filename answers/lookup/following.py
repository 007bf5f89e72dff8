"""What an excerpt leans on: a term that it uses, a schedule that it cites, its box, the paragraph that overrides it."""

import re
from collections.abc import Iterator

from answers.lookup.excerpts import Excerpt, excerpts_of, is_diagram
from answers.lookup.prose import CIRCLED
from knowledge.reader import Passage, PolicyReader
from knowledge.search.letters import letters
from policies.structure.tree import ClauseKind

_SHORT_SCHEDULE = 1350  # characters
_OVERRIDES = re.compile(r"^[^.]{0,30}제 ?(\d+) ?항[^.]{0,25}불구하고")
_ANNOUNCES = re.compile("(?:다음|아래)[와과]같|아래[에의]|다음(?:표|에해당|에서정|의|각)")


def terms_used(excerpt: Excerpt) -> Iterator[Excerpt]:
    """Paragraphs of the same article that define a term which the excerpt uses and does not explain."""
    for other in excerpts_of(Passage(excerpt.passage.section, excerpt.passage.path[:1])):
        if not other.aside and any(len(term) > 2 and term in excerpt.text for term in other.defines - excerpt.defines):
            yield other


def schedules_cited(reader: PolicyReader, excerpt: Excerpt, term: str) -> Iterator[Excerpt]:
    """The part of a cited schedule that defines the term, or the whole of a short one."""
    own = {clause.id for clause in excerpt.clause.walk()}
    for reference in reader.references(excerpt.passage.article.id):
        target = reader.passage(reference.targets[0]) if reference.clause in own else None
        if target and target.clause.kind is ClauseKind.SCHEDULE:
            yield from (each for each in excerpts_of(target) if term in each.defines and each.clause.children)
            if len(target.clause.full_text) < _SHORT_SCHEDULE or term in letters(target.clause.title):
                yield Excerpt(target)


def overriding(excerpt: Excerpt) -> Iterator[Excerpt]:
    """Paragraphs that begin "제1항에도 불구하고", when the excerpt is that 제1항."""
    path = excerpt.passage.path
    if len(path) > 1 and excerpt.clause.label and excerpt.clause.label in CIRCLED:
        for sibling in path[-2].children:
            match = _OVERRIDES.match(sibling.text)
            if match and int(match[1]) == CIRCLED.index(excerpt.clause.label) + 1 and "조" not in match[0]:
                yield Excerpt(Passage(excerpt.passage.section, (*path[:-1], sibling)))


def announced(excerpt: Excerpt) -> Iterator[Excerpt]:
    """A box that holds what the paragraph announces with "다음과 같이" or "다음에 해당하는"."""
    first = excerpt.clause.children[:1]
    if (
        first
        and first[0].kind is ClauseKind.ASIDE
        and not is_diagram(first[0])
        and _ANNOUNCES.search(letters(excerpt.clause.text))
    ):
        yield Excerpt(Passage(excerpt.passage.section, (*excerpt.passage.path, first[0])))
