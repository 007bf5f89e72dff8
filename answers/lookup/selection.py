"""The few excerpts that together answer a question, and how sure that is."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from answers.lookup.excerpts import Excerpt, excerpts_of
from answers.lookup.query import Query
from answers.lookup.ranking import Candidate, Ranking, presence
from answers.lookup.scope import Scope
from knowledge.reader import Passage, PolicyReader
from knowledge.search.keywords import Word
from knowledge.search.letters import letters, likeness, pairs
from policies.structure.tree import ClauseKind, SectionKind

_MOST_EXCERPTS = 4
_RUNNER_UP, _CLOSE = 0.5, 0.85  # of the best score: enough to add something missing, and enough by itself
_WORTH_ADDING = 0.12  # of the question's weight
_REPEATS = 0.7  # likeness at which an excerpt says nothing new
_OVERRIDES = re.compile(r"^[^.]{0,30}제 ?(\d+) ?항[^.]{0,25}불구하고")
_CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"


@dataclass(frozen=True, slots=True)
class Selection:
    excerpts: tuple[Excerpt, ...]  # the deciding one first
    confidence: float
    term: str = ""  # in letters, when the answer is its definition


def select(reader: PolicyReader, query: Query, scope: Scope, ranking: Ranking, best: Candidate) -> Selection:
    chosen = [best.excerpt]
    related = [each for each in ranking.candidates if _applies_with(each.excerpt, best.excerpt, scope)]

    def add(excerpts: Iterator[Excerpt]) -> None:
        for excerpt in excerpts:
            if len(chosen) < _MOST_EXCERPTS and not any(_repeats(excerpt, earlier) for earlier in chosen):
                chosen.append(excerpt)
                return

    def having(test: Callable[[Excerpt], object], share: float) -> Iterator[Excerpt]:
        fitting = [each for each in related if each.score >= share * best.score and test(each.excerpt)]
        # The article already chosen is the likeliest to go on with the same subject.
        return (
            each.excerpt
            for each in sorted(
                fitting, key=lambda each: -each.score * (1 + _same_article(each.excerpt, best.excerpt) / 4)
            )
        )

    if best.defines:
        add(_schedules_cited(reader, best.excerpt, best.defines))
        add(
            having(
                lambda excerpt: best.defines in excerpt.defines and _is_schedule(excerpt) != _is_schedule(best.excerpt),
                _RUNNER_UP,
            )
        )
    for topic in query.topics:
        if any(paragraph.search(excerpt.text) for paragraph in topic.paragraphs for excerpt in chosen):
            for paragraph in topic.paragraphs:
                if not any(paragraph.search(excerpt.full_text) for excerpt in chosen):
                    add(
                        having(
                            lambda excerpt: (
                                paragraph.search(excerpt.text)
                                and topic.title.search(letters(excerpt.passage.article.title))
                            ),
                            0.2,
                        )
                    )  # noqa: B023
    for figure in query.figures:
        if not any(figure.search(excerpt.full_text) for excerpt in chosen):
            add(having(lambda excerpt: figure.search(excerpt.full_text), _RUNNER_UP))  # noqa: B023
    for _ in range(2):
        gains = [
            (_gain(each.excerpt, chosen, ranking), each) for each in related if each.score >= _RUNNER_UP * best.score
        ]
        gains.sort(key=lambda pair: -pair[0] * pair[1].score ** 2)
        add(each.excerpt for gain, each in gains if gain >= _WORTH_ADDING)
    add(_overriding(best.excerpt))
    if not query.topics and not best.defines:
        add(having(lambda excerpt: not excerpt.aside, _CLOSE))
        add(having(lambda excerpt: _same_article(excerpt, best.excerpt) and not excerpt.aside, _CLOSE))
    return Selection(tuple(chosen), _confidence(query, ranking, chosen, best), best.defines)


def _applies_with(excerpt: Excerpt, best: Excerpt, scope: Scope) -> bool:
    """One rider's rule is never completed from another rider."""
    section, own = excerpt.passage.section, best.passage.section
    if section.id == own.id or section.kind is SectionKind.SCHEDULES:
        return True
    if section.kind is SectionKind.RIDER:
        return section.id in scope.chain and not (own.id in scope.named and section.id in scope.named)
    return section.kind is not own.kind and section.group in ("", own.group)


def _same_article(one: Excerpt, other: Excerpt) -> bool:
    return one.passage.article.id == other.passage.article.id


def _is_schedule(excerpt: Excerpt) -> bool:
    return excerpt.passage.article.kind is ClauseKind.SCHEDULE


def _repeats(excerpt: Excerpt, earlier: Excerpt) -> bool:
    return excerpt.overlaps(earlier) or likeness(pairs(excerpt.full_text), pairs(earlier.full_text)) >= _REPEATS


def _gain(excerpt: Excerpt, chosen: Sequence[Excerpt], ranking: Ranking) -> float:
    def printed(word: Word) -> float:
        return max(max(presence(word, each), word.share_in(each.full_text)) for each in chosen)

    gained = sum(
        weight * word.share_in(excerpt.text) for word, weight in ranking.weights.items() if printed(word) < 0.5
    )
    return gained / (sum(ranking.weights.values()) or 1)


def _schedules_cited(reader: PolicyReader, excerpt: Excerpt, term: str) -> Iterator[Excerpt]:
    """The schedule that a definition points to, from its opening sentence or else whole."""
    own = {clause.id for clause in excerpt.clause.walk()}
    for reference in reader.references(excerpt.passage.article.id):
        target = reader.passage(reference.targets[0]) if reference.clause in own else None
        if target and target.clause.kind is ClauseKind.SCHEDULE:
            defining = [each for each in excerpts_of(target) if term in each.defines and each.clause.children]
            yield from defining or [Excerpt(target)]


def _overriding(excerpt: Excerpt) -> Iterator[Excerpt]:
    """Paragraphs that begin "제1항에도 불구하고", when the excerpt is that 제1항."""
    path = excerpt.passage.path
    if len(path) > 1 and excerpt.clause.label and excerpt.clause.label in _CIRCLED:
        for sibling in path[-2].children:
            match = _OVERRIDES.match(sibling.text)
            if match and int(match[1]) == _CIRCLED.index(excerpt.clause.label) + 1 and "조" not in match[0]:
                yield Excerpt(Passage(excerpt.passage.section, (*path[:-1], sibling)))


def _confidence(query: Query, ranking: Ranking, chosen: Sequence[Excerpt], best: Candidate) -> float:
    def found(word: Word) -> float:
        return max(min(max(presence(word, each), word.share_in(each.full_text)) / 0.6, 1) for each in chosen)

    weights = {word: ranking.weights.get(word, 0.6) for word in query.words}
    if not weights:
        weights = dict(ranking.weights)
    share = sum(weight * found(word) for word, weight in weights.items()) / (sum(weights.values()) or 1)
    on_topic = any(
        paragraph.search(excerpt.text) and topic.title.search(letters(excerpt.passage.article.title))
        for topic in query.topics
        for paragraph in topic.paragraphs
        for excerpt in chosen
    )
    has_figures = all(any(figure.search(each.full_text) for each in chosen) for figure in query.figures)
    confidence = 0.45 + 0.5 * share + 0.25 * on_topic + 0.12 * bool(best.defines)
    if query.figures and not any(figure.search(each.full_text) for figure in query.figures for each in chosen):
        confidence -= 0.15
    if not on_topic and any(word in ranking.absent for word in query.diseases):
        confidence = min(confidence, 0.5)
    return round(min(confidence, 0.95 if has_figures and share >= 0.5 else 0.85), 2)
