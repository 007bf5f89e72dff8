"""Resolves citations to clauses. A miss is kept as a miss, never guessed."""

from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from policies.structure import words
from policies.structure.citations import Citation, Scope, find_citations
from policies.structure.directory import Directory
from policies.structure.template import Template
from policies.structure.tree import Clause, ClauseKind, Reference, ReferenceKind, Resolution, Section

_SAME_TITLE = 85
_RELATED_TITLE = 45  # citations shorten titles, and keep the old ones when an article is renamed


Found = tuple[Resolution, list[Clause]]
Path = tuple[Clause, ...]  # from an article down to a clause
_MISSING: Found = (Resolution.MISSING, [])


def find_references(directory: Directory, template: Template) -> tuple[Reference, ...]:
    references: list[Reference] = []
    for section in directory.sections:
        dotted = any(article.label[0].isdigit() for article in directory.articles(section)) or not directory.articles(
            section
        )
        for top in section.clauses:
            for path in _paths((top,)):
                citations = find_citations(path[-1].text, template.schedule_words, dotted=dotted)
                references += _references_in(directory, section, path, citations)
    return tuple(references)


def _paths(path: Path) -> Iterator[Path]:
    for child in path[-1].children:
        yield (*path, child)
        yield from _paths((*path, child))


def _references_in(
    directory: Directory, section: Section, path: Path, citations: Sequence[Citation]
) -> Iterator[Reference]:
    clause = path[-1]
    previous: list[Clause] = []
    for citation in citations:
        if citation.start == 0 and citation.end <= len(clause.label) + 1:
            continue
        where = (clause.id, citation.start, citation.end)
        resolution, targets = resolve(directory, section, path, citation)
        confirmed = bool(targets and (citation.title or citation.schedule))
        if resolution is Resolution.OUTSIDE or (not confirmed and _quotes_law(path)):
            yield Reference(*where, ReferenceKind.STATUTE, Resolution.OUTSIDE)
            previous = []
            continue
        kind = ReferenceKind.SCHEDULE if citation.schedule else ReferenceKind.ARTICLE
        if citation.through and len(previous) == len(targets) == 1:
            for between in clauses_between(directory, section, citation, path[0], previous[0], targets[0]):
                yield Reference(*where, kind, Resolution.RESOLVED, (between.id,))
        yield Reference(*where, kind, resolution, tuple(target.id for target in targets))
        previous = targets


def _quotes_law(path: Path) -> bool:
    clause = path[-1]
    if clause.kind is ClauseKind.ASIDE and any(
        mark in words.squeeze(clause.text[:40]) for mark in ("법규", "법령", "법제", "법」", "시행령", "규칙")
    ):
        return True
    spoken = [part.text for part in path[1:] if words.PLAIN.search(part.text) or words.POLITE.search(part.text)]
    return bool(spoken) and path[0].kind is ClauseKind.ARTICLE and not words.POLITE.search(spoken[-1])


def resolve(directory: Directory, section: Section, path: Path, citation: Citation) -> Found:
    if citation.scope is Scope.STATUTE:
        return Resolution.OUTSIDE, []
    if citation.schedule:
        return _schedule(directory, section, citation)
    if citation.article is None:
        found = _relative(directory, path, citation)
        if found[0] is not Resolution.RESOLVED and citation.otherwise:
            return resolve(directory, section, path, citation.otherwise)
        return found
    resolution, articles = _article(directory, section, path[0], citation)
    if citation.scope is Scope.AFTER_STATUTE and citation.article and not (articles and citation.title):
        return Resolution.OUTSIDE, []
    if len(articles) != 1 or not (citation.paragraph or citation.item):
        return resolution, articles
    # When the paragraph is not there the article is still the right place to look.
    parts = directory.parts.find(articles[0], citation)
    return resolution, parts if len(parts) == 1 else articles


def _article(directory: Directory, section: Section, citing: Clause, citation: Citation) -> Found:
    places = directory.places(section, citation)
    further: list[Section] = []
    if places and citation.scope is not Scope.MAIN:
        further = [*directory.parent(section), *directory.commons(section), *directory.mains(section)]
    numbered = [article for place in places for article in directory.numbered(place, citation.article)]
    if len(directory.numbered(section, citation.article)) > 1 and places == [section]:
        numbered = [directory.in_same_run(section, citing, numbered), *numbered]
    if not citation.title:
        if not numbered and citation.scope is Scope.UNSTATED:
            numbered = [article for place in further for article in directory.numbered(place, citation.article)]
            return (Resolution.AMBIGUOUS, numbered) if numbered else _MISSING
        return (Resolution.RESOLVED, numbered[:1]) if numbered else _MISSING

    return _titled_article(directory, citation, numbered, places, further)


def _titled_article(
    directory: Directory, citation: Citation, numbered: list[Clause], places: list[Section], further: list[Section]
) -> Found:
    """The number and the title should agree. When they do not, the title is believed."""

    def likeness(article: Clause) -> float:
        return fuzz.ratio(citation.title, directory.titles[article.id])

    nearest = max(numbered, key=likeness, default=None)
    if nearest and likeness(nearest) == 100:
        return Resolution.RESOLVED, [nearest]
    close = nearest is not None and likeness(nearest) >= _SAME_TITLE
    for place in [] if close else further:
        same = [article for article in directory.numbered(place, citation.article) if likeness(article) >= _SAME_TITLE]
        if same and not any(likeness(article) == 100 for own in places for article in directory.articles(own)):
            return Resolution.RESOLVED, same[:1]
    for place in places:
        titled = [a for a in directory.articles(place) if likeness(a) >= (100 if close else _SAME_TITLE + 5)]
        titled = [article for article in titled if likeness(article) == 100] or titled
        if titled:
            return (Resolution.BY_TITLE if len(titled) == 1 else Resolution.AMBIGUOUS), titled
    if nearest and (
        likeness(nearest) >= _RELATED_TITLE or fuzz.partial_ratio(citation.title, directory.titles[nearest.id]) >= 90
    ):
        return Resolution.RESOLVED, [nearest]
    for place in further:
        if titled := [article for article in directory.articles(place) if likeness(article) == 100]:
            return (Resolution.BY_TITLE if len(titled) == 1 else Resolution.AMBIGUOUS), titled
    return _MISSING


def _longest_title(directory: Directory, clauses: Sequence[Clause], following: str, resolution: Resolution) -> Found:
    titled = [
        clause for clause in clauses if len(title := directory.titles[clause.id]) > 1 and following.startswith(title)
    ]
    if not titled:
        return _MISSING
    return resolution, [max(titled, key=lambda clause: len(directory.titles[clause.id]))]


def _schedule(directory: Directory, section: Section, citation: Citation) -> Found:
    places = [*directory.places(section, citation), *directory.shared_schedules(section)]
    borrowed = [*directory.parent(section), *directory.commons(section), *directory.mains(section)]
    near, far = (
        [clause for place in group for clause in place.clauses if clause.kind is ClauseKind.SCHEDULE]
        for group in (places, borrowed)
    )

    def likeness(schedule: Clause) -> float:
        title = directory.titles[schedule.id]
        return fuzz.ratio(title[: len(citation.following)], citation.following[: len(title)])

    numbered = max((schedule for schedule in near if schedule.label == citation.schedule), key=likeness, default=None)
    has_number = citation.schedule[-1].isdigit()
    resolution, titled = _longest_title(
        directory, near, citation.following, Resolution.BY_TITLE if has_number else Resolution.RESOLVED
    )
    if numbered and not (titled and _is_other_title(directory, numbered, titled[0], citation.following)):
        return Resolution.RESOLVED, [numbered]
    if titled:
        return resolution, titled
    # Every section may have a 별표1, so another section's must agree in title as well.
    for schedule in far:
        if schedule.label == citation.schedule and (likeness(schedule) >= 70 or not near):
            return Resolution.RESOLVED, [schedule]
    if twins := [other for other in directory.schedules_near(section) if not other.label and likeness(other) == 100][
        :1
    ]:
        return Resolution.BY_TITLE, twins
    best = max(near, key=likeness, default=None)
    if best and not has_number and (likeness(best) >= 70 or len(near) == 1):
        return Resolution.RESOLVED, [best]
    return _longest_title(directory, far, citation.following, Resolution.BY_TITLE)


def _is_other_title(directory: Directory, numbered: Clause, titled: Clause, following: str) -> bool:
    own, other = directory.titles[numbered.id], directory.titles[titled.id]
    return not following.startswith(own) and other not in own


def _relative(directory: Directory, path: Path, citation: Citation) -> Found:
    """제1항 with no article: look outwards from the clause that says it."""
    for holder in path[:1] if citation.division else reversed(path):
        found = [
            part for part in directory.parts.find(holder, citation, deep=holder is path[0]) if part is not path[-1]
        ]
        if len(found) > 1 and citation.paragraph:
            # An article that prints variants counts from ① in each, and each speaks of its own.
            found = [part for part in found if _position(part) < _position(path[-1])][-1:] or found
        if found:
            return (Resolution.RESOLVED if len(found) == 1 else Resolution.AMBIGUOUS), found
    return _MISSING


def _position(clause: Clause) -> tuple[int, int]:
    return (clause.spans[0].page, clause.spans[0].start) if clause.spans else (clause.page, 0)


def clauses_between(
    directory: Directory, section: Section, citation: Citation, article: Clause, first: Clause, last: Clause
) -> Sequence[Clause]:
    """What 제3조부터 제6조까지 covers besides its two ends."""
    lists: list[Sequence[Clause]] = [part.children for part in article.walk()]
    if citation.names_article:
        for place in [*directory.places(section, citation), *directory.mains(section)]:
            lists.append(directory.articles(place))
            lists += [
                part.children for top in place.clauses if first.id.startswith(top.id + "-") for part in top.walk()
            ]
    for siblings in lists:
        ids = [sibling.id for sibling in siblings]
        if first.id in ids and last.id in ids:
            return [part for part in siblings[ids.index(first.id) + 1 : ids.index(last.id)] if part.label]
    return []
