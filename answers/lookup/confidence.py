"""How sure it is that the chosen excerpts answer the question. `answers.wording` withholds below 0.75."""

import re
from collections.abc import Sequence

from answers.lookup.excerpts import Excerpt
from answers.lookup.query import Query
from answers.lookup.ranking import Ranking
from answers.lookup.relevance import figure_beside, presence
from answers.lookup.scope import Scope
from knowledge.search.keywords import Word
from knowledge.search.letters import letters
from policies.structure.tree import SectionKind

_SENTENCE_END = re.compile(r"\. |(?<=는데) |(?<=인데) ")
_DEFINING = re.compile("정의|용어|분류표")
_ABSENT, _ABSENT_ASIDE = 0.5, 0.15  # weights of a word that the policy never prints, in the last sentence and before it
_BENEFIT_MEANT = 0.45  # with a smaller share of the words, a standard rule may be that of another benefit
_MOST = 0.78  # `figure_beside` with over half of the words
_WEAK = 0.7  # the relevance floor
_CONVINCING = 1.25  # a score that words strewn over a paragraph do not reach
_THIN = 0.5  # of the weight of a word that only one article prints
_ELSEWHERE, _UNSURE, _LIKELY, _SURE = 0.5, 0.7, 0.85, 0.95  # ceilings


def confidence_in(chosen: Sequence[Excerpt], score: float, query: Query, scope: Scope, ranking: Ranking) -> float:
    """`score` is that of the first excerpt."""
    outright = query.definition and any(map(query.is_only_about, chosen[0].defines))
    share = 1.0 if outright else _share_accounted_for(chosen, query, ranking)
    section = chosen[0].passage.section
    in_rider = section.id in scope.named and (section.kind is SectionKind.RIDER or not query.words)
    settled = [
        topic
        for topic in query.topics
        if any(topic.settled_by(each.passage.article.title, each.text) for each in chosen)
        and (not topic.of_benefit or in_rider or share >= _BENEFIT_MEANT)
    ]
    defined = any(each.defines and each.excerpt in chosen for each in ranking.candidates)
    figures = [_gives(figure, chosen, query, ranking) for figure in query.figures]

    confidence = 0.38 + 0.55 * share + 0.3 * bool(settled) + 0.15 * defined + 0.15 * in_rider
    confidence -= 0.22 * (bool(figures) and not any(figures))
    if not settled:
        confidence -= 0.6 * max(_WEAK - score, 0) + 0.1 * bool(query.topics)
    if not (settled or defined):
        confidence -= 0.2 * any(not presence(compound, *chosen) for compound in query.compounds)
        confidence -= 0.25 * (query.definition and not query.asking.wants("terms") and _lacks_phrase(query, ranking))
    if all(topic.of_benefit for topic in settled) and _has_foreign_subject(query, ranking, bool(settled), in_rider):
        confidence = min(confidence, _ELSEWHERE)
    if not defined and _misses_topic(chosen, query):
        confidence = min(confidence, _ELSEWHERE)
    if not (settled or defined or in_rider) and _is_thin(chosen[0], query, ranking):
        confidence = min(confidence, _UNSURE)
    if all(topic.of_benefit for topic in settled) and not defined and _misses_subject(chosen, query, ranking):
        confidence = min(confidence, _UNSURE)
    if query.figures and not (settled or defined or in_rider) and _strays(chosen[0], scope):
        confidence = min(confidence, _UNSURE)
    if query.asking.wants("rate") and not any(figures):
        confidence = min(confidence, _UNSURE)  # the terms have the rule and leave its rate to another document
    sure = all(figures) and share >= 0.5 and (settled or defined or (share >= 0.95 and score >= _CONVINCING))
    return round(min(confidence, _SURE if sure else _LIKELY), 2)


def _strays(excerpt: Excerpt, scope: Scope) -> bool:
    """A figure asked of a rider, found in the main contract."""
    section = excerpt.passage.section
    return bool(scope.named) and section.kind is SectionKind.MAIN and section.id not in scope.named


def _gives(figure: re.Pattern[str], chosen: Sequence[Excerpt], query: Query, ranking: Ranking) -> bool:
    """Outside the deciding article, a figure counts only when the question's words stand beside it."""
    weights = {word: ranking.weights[word] for word in query.words if word in ranking.weights}
    return any(
        figure.search(each.full_text)
        if each.shares_article(chosen[0])
        else figure_beside(figure, each, weights) > _MOST
        for each in chosen
    )


def is_incidental(chosen: Sequence[Excerpt], query: Query, scope: Scope) -> bool:
    """The question's words occur there in passing: no title, defined term or standard rule is about them."""

    def about(excerpt: Excerpt) -> bool:
        section, title = excerpt.passage.section, excerpt.passage.article.title
        rider = section.title if section.kind is SectionKind.RIDER else ""
        headings = letters(rider + title) + "".join(excerpt.defines)
        return (
            bool(rider and section.id in scope.named)
            or any(topic.settled_by(title, excerpt.text) for topic in query.topics)
            or any(word.share_in(headings) and excerpt.shares_article(chosen[0]) for word in query.words)
        )

    return bool(query.words) and not any(map(about, chosen))


def _is_thin(excerpt: Excerpt, query: Query, ranking: Ranking) -> bool:
    """Any article may use a common word, or mention a term without defining it. Then its title must be about them."""
    title = letters(excerpt.passage.article.title)
    if query.quoted and all(phrase in excerpt.text for phrase in query.quoted):
        return False
    if query.asking.wants("meaning") and excerpt.defines and query.words:
        return not any(word.share_in(each) for word in query.words for each in (title, *excerpt.defines))
    if query.asking.wants("meaning") and not _DEFINING.search(title):
        return not any(word.share_in(title) for word in query.words)
    common = sum(ranking.weights.get(word, 0) for word in query.words) < _THIN
    return common and not any(word.share_in(title + "".join(excerpt.defines)) for word in ranking.weights)


def _misses_subject(chosen: Sequence[Excerpt], query: Query, ranking: Ranking) -> bool:
    """However well the rest fits, a telling part of the very thing asked about is not there."""
    return any(
        word.forms[0] in query.subject and ranking.weights.get(word, 1) >= _THIN and not presence(word, *chosen)
        for word in query.words
    )


def _misses_topic(chosen: Sequence[Excerpt], query: Query) -> bool:
    """It asks about a standard article, and what was found only shares some words with the question."""
    standard = [topic for topic in query.topics if not topic.of_benefit]
    return bool(standard) and not any(
        topic.touched_by(each.passage.article.title, each.full_text if each.shares_article(chosen[0]) else "")
        for topic in standard
        for each in chosen
    )


def _share_accounted_for(chosen: Sequence[Excerpt], query: Query, ranking: Ranking) -> float:
    """Of the question's words. One that only another article than the deciding one has counts less."""
    asked = letters(_SENTENCE_END.split(query.rest.strip(" ?."))[-1])
    deciding = [each for each in chosen if each.shares_article(chosen[0])]

    def weight(word: Word) -> float:
        return ranking.weights.get(word, _ABSENT if word.forms[0] in asked else _ABSENT_ASIDE)

    def found(word: Word) -> float:
        return min(max(presence(word, *deciding), 0.4 * presence(word, *chosen)) / 0.6, 1)

    words = query.words or tuple(ranking.weights)
    return sum(weight(word) * found(word) for word in words) / (sum(map(weight, words)) or 1)


def _lacks_phrase(query: Query, ranking: Ranking) -> bool:
    """It asks the meaning of a compound whose parts the policy prints only apart."""
    phrases = [hint for hint in query.hints if hint.whole and hint not in query.naming]
    return bool(phrases) and not any(hint in ranking.weights for hint in phrases)


def _has_foreign_subject(query: Query, ranking: Ranking, settled: bool, in_rider: bool) -> bool:
    """It is about a disease or a thing that the sections searched never mention."""
    foreign = [word for word in ranking.absent if len(word.forms) == 1]  # the thesaurus knows none of them
    if len(foreign) > (2 if settled else 1):
        return True
    unknown_disease = bool(query.diseases) and all(word in ranking.absent for word in query.diseases)
    return not in_rider and (unknown_disease or any(word.forms[0] in query.qualifiers for word in foreign))
