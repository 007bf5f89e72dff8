"""The few excerpts that together answer a question."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from answers.lookup.confidence import confidence_in
from answers.lookup.excerpts import Excerpt
from answers.lookup.following import announced, overriding, schedules_cited, terms_used
from answers.lookup.query import Query
from answers.lookup.ranking import Candidate, Ranking
from answers.lookup.relevance import presence
from answers.lookup.scope import Scope
from knowledge.reader import PolicyReader
from knowledge.search.letters import letters, likeness, pairs
from policies.structure.tree import ClauseKind, SectionKind

_MOST_EXCERPTS = 4
_RUNNER_UP, _NEAR, _ALSO, _CLOSE = 0.55, 0.7, 0.75, 0.88  # shares of the best score
_BEHIND_TOPIC = 0.5
_WORTH_ADDING, _MUCH_MISSING = 0.1, 0.35  # of the question's weight
_WORDS_LOST = 1.5  # a standard article that lacks more of the question's words is about something else
_SHORT = 450  # letters; a shorter answer has room for the next paragraph of its article
_ROOMY = 600  # letters; and for a runner-up
_REPEATS = 0.7  # likeness at which an excerpt says nothing new
RULE_FIGURE = re.compile(r"(?<![제\d])\d+(?:영업일|개월|등급|[천백만]*원|[일년회세%])")


@dataclass(frozen=True, slots=True)
class Selection:
    excerpts: tuple[Excerpt, ...]  # the deciding one first
    confidence: float
    term: str = ""  # in letters, when the answer is its definition
    variants: tuple[tuple[str, Excerpt], ...] = ()  # when the question asks for several (1종과 7종), each one's own


def select(reader: PolicyReader, query: Query, scope: Scope, ranking: Ranking, best: Candidate) -> Selection:
    variants = _by_variant(query, ranking, best)
    chosen = list(dict.fromkeys(excerpt for _, excerpt in variants)) or [best.excerpt]
    related = [each for each in ranking.candidates if _applies_with(each.excerpt, best.excerpt, scope)]
    if query.topics and not (best.defines or query.codes or any(topic.of_benefit for topic in query.topics)):
        # A disease in a question about a standard article only tells the story.
        related = [each for each in related if "분류표" not in each.excerpt.passage.article.title]
    # The article already chosen is the likeliest to go on with the same subject.
    related.sort(key=lambda each: -each.score * (1 + each.excerpt.shares_article(best.excerpt) / 4))

    def above(share: float) -> list[Excerpt]:
        return [each.excerpt for each in related if each.score >= share * best.score]

    def add_first(excerpts: Iterable[Excerpt]) -> None:
        fresh = (each for each in excerpts if not any(_repeats(each, earlier) for earlier in chosen))
        if len(chosen) < _MOST_EXCERPTS and (excerpt := next(fresh, None)):
            chosen.append(excerpt)

    def lacks(pattern: re.Pattern[str]) -> bool:
        return not any(pattern.search(excerpt.full_text) for excerpt in chosen)

    def on_subject(excerpt: Excerpt) -> bool:
        """A standard article's figure is in that article or in a schedule, and not in the next rule that has one."""
        titles = [letters(each.passage.article.title) for each in (best.excerpt, excerpt)]
        return excerpt.passage.article.kind is ClauseKind.SCHEDULE or all(
            topic.title.search(titles[1]) for topic in query.topics[:1] if topic.title.search(titles[0])
        )

    if best.excerpt.passage.section.id not in scope.named:
        own = (each for each in above(_RUNNER_UP) if each.passage.section.id in scope.named)
        add_first(each for each in own if _speaks_to(each, query))  # a rider's own rule prevails over a borrowed one
    for topic in query.topics:
        titled = [each for each in above(0.2) if topic.title.search(letters(each.passage.article.title))]
        for paragraph in topic.paragraphs:
            if lacks(paragraph):
                add_first(each for each in titled if paragraph.search(each.text) and not each.aside)
    for figure in query.figures:
        if lacks(figure):
            add_first(each for each in above(_RUNNER_UP) if figure.search(each.full_text) and on_subject(each))
    for code in query.codes:
        if not any(code in each.full_text for each in chosen):
            add_first(each for each in above(_RUNNER_UP) if code in each.text)
    for _ in range(2):
        near = [each for each in above(_RUNNER_UP) if each.shares_article(best.excerpt)] + above(_NEAR)
        add_first(each for each in near if _gain(each, chosen, query, ranking) >= _WORTH_ADDING)
    if query.topics:  # the standard wording has won by its topic, and may lack what else was asked
        add_first(each for each in above(_BEHIND_TOPIC) if _gain(each, chosen, query, ranking) >= _MUCH_MISSING)
    if best.defines:
        add_first(announced(best.excerpt))
        if "용어" not in best.excerpt.passage.article.title:
            add_first(terms_used(best.excerpt))
        add_first(schedules_cited(reader, best.excerpt, best.defines))
        add_first(each for each in above(_RUNNER_UP) if best.defines in each.defines)
        add_first(each for each in above(_CLOSE) if best.defines in each.text)
    add_first(overriding(best.excerpt))
    add_first(box for each in tuple(chosen) for box in announced(each))
    if not (query.topics or best.defines):
        add_first(each for each in above(_CLOSE) if not each.aside)
    for _ in range(2):
        if sum(len(each.full_text) for each in chosen) < _SHORT:
            siblings = [each for each in above(_NEAR) if each.shares_article(best.excerpt) and not each.aside]
            add_first(
                each
                for each in siblings
                if (RULE_FIGURE.search(each.full_text) and not best.defines) or each in above(_CLOSE)
            )
    confidence = confidence_in(chosen, best.score, query, scope, ranking)
    if not (variants or best.defines):
        chosen.sort(key=lambda each: not _decides(each, best.excerpt, query, scope))
    return Selection(tuple(chosen), confidence, best.defines, variants)


def runners_up(selection: Selection, ranking: Ranking, scope: Scope) -> tuple[Excerpt, ...]:
    """Paragraphs that nearly won. A short answer that is not sure shows them too."""
    shown = list(selection.excerpts)
    for each in ranking.candidates:
        full = len(shown) > _MOST_EXCERPTS or sum(len(excerpt.full_text) for excerpt in shown) > _ROOMY
        if full or each.score < _ALSO * ranking.candidates[0].score or len(shown) > len(selection.excerpts) + 1:
            break
        if _applies_with(each.excerpt, shown[0], scope) and not any(_repeats(each.excerpt, seen) for seen in shown):
            shown.append(each.excerpt)
    return tuple(shown[len(selection.excerpts) :])


def restatements(selection: Selection, ranking: Ranking, scope: Scope) -> list[Excerpt]:
    """Other articles and tables that give the same figure for the same thing. They are cited and not shown."""
    best = selection.excerpts[0]
    figures = set(RULE_FIGURE.findall(best.full_text))
    return [
        each.excerpt
        for each in ranking.candidates
        if each.score >= _RUNNER_UP * ranking.candidates[0].score
        and not (each.excerpt.aside or each.excerpt.shares_article(best))
        and _applies_with(each.excerpt, best, scope)
        and figures & set(RULE_FIGURE.findall(each.excerpt.full_text))
    ][:2]


def _decides(excerpt: Excerpt, best: Excerpt, query: Query, scope: Scope) -> bool:
    """A standard article on the topic goes before one that only shares more words with the question."""
    section, title = excerpt.passage.section, excerpt.passage.article.title
    if excerpt is best and section.kind is SectionKind.RIDER and section.id in scope.named:
        return True
    if (
        excerpt is not best
        and sum(presence(word, best) - presence(word, excerpt) for word in query.words) > _WORDS_LOST
    ):
        return False
    return any(topic.settled_by(title, excerpt.text) for topic in query.topics)


def _by_variant(query: Query, ranking: Ranking, best: Candidate) -> tuple[tuple[str, Excerpt], ...]:
    rivals = [each for each in query.variants if sum(other[-1] == each[-1] for other in query.variants) > 1]
    close = [each.excerpt for each in ranking.candidates if each.score >= _NEAR * best.score]
    found = [(variant, next((each for each in close if variant in each.variants), None)) for variant in rivals]
    return tuple((variant, excerpt) for variant, excerpt in found if excerpt)


def _applies_with(excerpt: Excerpt, best: Excerpt, scope: Scope) -> bool:
    """One rider's rule is never completed from another rider, nor one variant's from another."""
    section, own = excerpt.passage.section, best.passage.section
    if excerpt.heading and best.heading and excerpt.heading != best.heading:
        return False
    if section.id == own.id or section.kind is SectionKind.SCHEDULES:
        return True
    if section.kind is SectionKind.RIDER:
        return section.id in scope.chain and not (own.id in scope.named and section.id in scope.named)
    return section.kind is not own.kind and section.group in ("", own.group)


def _repeats(excerpt: Excerpt, earlier: Excerpt) -> bool:
    return excerpt.overlaps(earlier) or likeness(pairs(excerpt.full_text), pairs(earlier.full_text)) >= _REPEATS


def _speaks_to(excerpt: Excerpt, query: Query) -> bool:
    return any(word.share_in(excerpt.text) for word in query.words)


def _gain(excerpt: Excerpt, chosen: Sequence[Excerpt], query: Query, ranking: Ranking) -> float:
    """The share of the question that only this excerpt speaks of. Outside the article, hints do not count."""
    words = ranking.weights if excerpt.shares_article(chosen[0]) else query.words
    gained = sum(
        ranking.weights.get(word, 0) * word.share_in(excerpt.text) for word in words if presence(word, *chosen) < 0.5
    )
    return gained / (sum(ranking.weights.values()) or 1)
