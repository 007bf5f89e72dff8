"""The few excerpts that together answer a question, and how sure that is."""

import re
from collections.abc import Iterable, Iterator, Sequence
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
_RUNNER_UP, _NEAR, _CLOSE = 0.55, 0.7, 0.88  # shares of the best score
_WORTH_ADDING = 0.1  # of the question's weight
_SHORT = 450  # letters; a shorter answer has room for the next paragraph of its article
_REPEATS = 0.7  # likeness at which an excerpt says nothing new
_ABSENT, _ABSENT_ASIDE = 0.5, 0.15  # weights of a word that the policy never prints, in the last sentence and before it
_SENTENCE_END = re.compile(r"\. |(?<=는데) |(?<=인데) ")
_CONVINCING = 1.25  # a score that words strewn over a paragraph do not reach
_BENEFIT_MEANT = 0.45  # with a smaller share of the words, a standard rule may be that of another benefit
_WEAK, _WEAK_COST = 0.7, 0.6  # the relevance floor, and the confidence lost for each point of score below it
_ELSEWHERE = 0.5  # the most confidence for an excerpt on another subject
_OVERRIDES = re.compile(r"^[^.]{0,30}제 ?(\d+) ?항[^.]{0,25}불구하고")
_ANNOUNCES = re.compile("(?:다음|아래)[와과]같|아래[에의]|다음표")
_RULE_FIGURE = re.compile(r"(?<![제\d])\d+(?:영업일|개월|등급|[천백만]*원|[일년회세%])")
_CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"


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
    # The article already chosen is the likeliest to go on with the same subject.
    related.sort(key=lambda each: -each.score * (1 + _same_article(each.excerpt, best.excerpt) / 4))

    def above(share: float) -> list[Excerpt]:
        return [each.excerpt for each in related if each.score >= share * best.score]

    def add_first(excerpts: Iterable[Excerpt]) -> None:
        fresh = (each for each in excerpts if not any(_repeats(each, earlier) for earlier in chosen))
        if len(chosen) < _MOST_EXCERPTS and (excerpt := next(fresh, None)):
            chosen.append(excerpt)

    def lacks(pattern: re.Pattern[str]) -> bool:
        return not any(pattern.search(excerpt.full_text) for excerpt in chosen)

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
            add_first(each for each in above(_RUNNER_UP) if figure.search(each.full_text))
    for _ in range(2):
        near = [each for each in above(_RUNNER_UP) if _same_article(each, best.excerpt)] + above(_NEAR)
        add_first(each for each in near if _gain(each, chosen, query, ranking) >= _WORTH_ADDING)
    if best.defines:
        add_first(_schedules_cited(reader, best.excerpt, best.defines))
        add_first(each for each in above(_RUNNER_UP) if best.defines in each.defines)
        add_first(each for each in above(_CLOSE) if best.defines in each.text)
    add_first(_overriding(best.excerpt))
    add_first(_announced(best.excerpt))
    if not (query.topics or best.defines):
        add_first(each for each in above(_CLOSE) if not each.aside)
    for _ in range(2):
        if sum(len(each.full_text) for each in chosen) < _SHORT:
            siblings = [each for each in above(_NEAR) if _same_article(each, best.excerpt) and not each.aside]
            add_first(
                each
                for each in siblings
                if (_RULE_FIGURE.search(each.full_text) and not best.defines) or each in above(_CLOSE)
            )
    return Selection(tuple(chosen), _confidence(query, scope, ranking, chosen, best), best.defines, variants)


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


def _same_article(one: Excerpt, other: Excerpt) -> bool:
    return one.passage.article.id == other.passage.article.id


def _repeats(excerpt: Excerpt, earlier: Excerpt) -> bool:
    return excerpt.overlaps(earlier) or likeness(pairs(excerpt.full_text), pairs(earlier.full_text)) >= _REPEATS


def _speaks_to(excerpt: Excerpt, query: Query) -> bool:
    return any(word.share_in(excerpt.text) for word in query.words)


def _printed(word: Word, chosen: Sequence[Excerpt]) -> float:
    return max(max(presence(word, each), word.share_in(each.full_text)) for each in chosen)


def _gain(excerpt: Excerpt, chosen: Sequence[Excerpt], query: Query, ranking: Ranking) -> float:
    """The share of the question that only this excerpt speaks of. Outside the article, hints do not count."""
    words = ranking.weights if _same_article(excerpt, chosen[0]) else query.words
    gained = sum(
        ranking.weights.get(word, 0) * word.share_in(excerpt.text) for word in words if _printed(word, chosen) < 0.5
    )
    return gained / (sum(ranking.weights.values()) or 1)


def _schedules_cited(reader: PolicyReader, excerpt: Excerpt, term: str) -> Iterator[Excerpt]:
    """The part of a cited schedule that defines the term, or the whole of a short one."""
    own = {clause.id for clause in excerpt.clause.walk()}
    for reference in reader.references(excerpt.passage.article.id):
        target = reader.passage(reference.targets[0]) if reference.clause in own else None
        if target and target.clause.kind is ClauseKind.SCHEDULE:
            yield from (each for each in excerpts_of(target) if term in each.defines and each.clause.children)
            if len(target.clause.full_text) < 3 * _SHORT or term in letters(target.clause.title):
                yield Excerpt(target)


def _overriding(excerpt: Excerpt) -> Iterator[Excerpt]:
    """Paragraphs that begin "제1항에도 불구하고", when the excerpt is that 제1항."""
    path = excerpt.passage.path
    if len(path) > 1 and excerpt.clause.label and excerpt.clause.label in _CIRCLED:
        for sibling in path[-2].children:
            match = _OVERRIDES.match(sibling.text)
            if match and int(match[1]) == _CIRCLED.index(excerpt.clause.label) + 1 and "조" not in match[0]:
                yield Excerpt(Passage(excerpt.passage.section, (*path[:-1], sibling)))


def _announced(excerpt: Excerpt) -> Iterator[Excerpt]:
    """A box that holds what the paragraph announces with "다음과 같이"."""
    first = excerpt.clause.children[:1]
    if first and first[0].kind is ClauseKind.ASIDE and _ANNOUNCES.search(letters(excerpt.clause.text)):
        yield Excerpt(Passage(excerpt.passage.section, (*excerpt.passage.path, first[0])))


def _confidence(query: Query, scope: Scope, ranking: Ranking, chosen: Sequence[Excerpt], best: Candidate) -> float:
    """Mostly the share of the question's words that the deciding article and the other excerpts account for."""
    asked = letters(_SENTENCE_END.split(query.rest.strip(" ?."))[-1])
    weights = {
        word: ranking.weights.get(word, _ABSENT if word.forms[0] in asked else _ABSENT_ASIDE) for word in query.words
    } or dict(ranking.weights)
    together = [each for each in chosen if _same_article(each, chosen[0])]

    def found(word: Word) -> float:
        return min(max(_printed(word, together), 0.4 * _printed(word, chosen)) / 0.6, 1)

    share = sum(weight * found(word) for word, weight in weights.items()) / (sum(weights.values()) or 1)
    defined = any(each.defines and each.excerpt in chosen for each in ranking.candidates)
    settled = [
        topic
        for topic in query.topics
        if any(topic.settled_by(each.passage.article.title, each.text) for each in chosen)
    ]
    settled = [topic for topic in settled if not topic.of_benefit or share >= _BENEFIT_MEANT]
    figures = [any(figure.search(each.full_text) for each in chosen) for figure in query.figures]
    own = chosen[0].passage.section
    in_rider = own.kind is SectionKind.RIDER and own.id in scope.named
    confidence = 0.38 + 0.55 * share + 0.3 * bool(settled) + 0.15 * defined + 0.15 * in_rider
    if query.definition and not (settled or defined) and _lacks_phrase(query, ranking):
        confidence -= 0.25
    if figures and not any(figures):
        confidence -= 0.22
    if not settled:
        confidence -= _WEAK_COST * max(_WEAK - best.score, 0)
    if query.topics and not settled:
        confidence -= 0.08
    if all(topic.of_benefit for topic in settled) and _about_something_else(query, ranking, bool(settled), in_rider):
        confidence = min(confidence, _ELSEWHERE)
    sure = all(figures) and share >= 0.5 and (settled or defined or (share >= 0.95 and best.score >= _CONVINCING))
    return round(min(confidence, 0.95 if sure else 0.85), 2)


def _lacks_phrase(query: Query, ranking: Ranking) -> bool:
    """It asks the meaning of a compound whose parts the policy prints only apart."""
    phrases = [hint for hint in query.hints if hint.whole and hint not in query.naming]
    return bool(phrases) and not any(hint in ranking.weights for hint in phrases)


def _about_something_else(query: Query, ranking: Ranking, settled: bool, in_rider: bool) -> bool:
    """The subject is a disease or a thing that the sections searched never mention."""
    foreign = [word for word in ranking.absent if len(word.forms) == 1]  # the thesaurus knows none of them
    if query.diseases and not in_rider and all(word in ranking.absent for word in query.diseases):
        return True
    return (not in_rider and any(word.forms[0] in query.qualifiers for word in foreign)) or len(foreign) > (
        2 if settled else 1
    )
