"""How well one excerpt fits a question. About 1 for all of its words; other signs add to that."""

import re
from collections.abc import Mapping
from itertools import islice

from answers.lookup.asking import Topic
from answers.lookup.excerpts import Excerpt
from answers.lookup.prose import CIRCLED
from answers.lookup.query import Query
from answers.lookup.tables import looked_up
from knowledge.extraction.exclusions import EXCLUSIONS_TITLE
from knowledge.reader import ArticleText
from knowledge.search.keywords import Word
from knowledge.search.letters import letters
from policies.structure.tree import ClauseKind, SectionKind

Weights = Mapping[Word, float]

_NOT_A_RULE = re.compile(r"^.{0,14}예시|\d{24}|향후관련법령|[한있된]다$")  # worked examples and quoted statutes
_DEFINING = re.compile("정의|의범위$|의종류$")
_LISTING = re.compile("(.{2,}?)의?(?:범위|종류|유형|형태)등?")
_GRANTS = re.compile("지급사유$|보상하는")
_LATE_INTEREST = re.compile("적립이율")  # this schedule names every benefit and decides none
_ASKS_INTEREST = re.compile("이자|이율|금리|지연|늦")
_CHANGE_OF_LAW = re.compile("법[령률].{0,3}개정")  # it repeats a benefit's words and decides nothing about it
_ASKS_CHANGE = re.compile("법|제도|개정|폐지|바[뀌뀐꿔]|변경|없어")
_STRETCH, _BESIDE = 160, 40  # letters
_HUGE = 5000  # letters; such a schedule has almost any word somewhere

# How much a word counts when it stands only near the excerpt.
_IN_TITLE, _IN_LEAD_IN, _IN_ARTICLE = 0.75, 0.6, 0.2

# What each sign adds.
_TITLE_ASKED = 0.2
_DEFINITIONS_TITLE = 0.12
_QUOTES_TERM = 0.08
_LOOKED_UP = 0.2
_FIGURE = 0.32
_TOPIC_TITLE, _TOPIC_PARAGRAPH = 0.15, 0.45
_OPENS = 0.04  # the first paragraph states the rule, and the rest qualify it
_LATER = 0.007  # less for each paragraph before it
_GRANT = 0.04  # with nothing else to go by, a rider is about what it pays for

# What remains of the score.
_ASIDE, _EXAMPLE, _UNASKED_EXCLUSION, _UNASKED_SCHEDULE = 0.8, 0.7, 0.85, 0.7
_OWN_VARIANT, _OTHER_VARIANT = 1.1, 0.6


def relevance(excerpt: Excerpt, article: ArticleText, query: Query, weights: Weights, *, in_named_rider: bool) -> float:
    title, whole = letters(article.title), letters(article.text)
    score = _words_found(excerpt, whole, weights)
    score += _TITLE_ASKED * _spelled_out(title, weights)
    score += _DEFINITIONS_TITLE * bool(query.definition and _DEFINING.search(title))
    score += _DEFINITIONS_TITLE * (query.definition and _lists_subject(title, query))
    score += _QUOTES_TERM * _term_fit(excerpt, query)
    score += _LOOKED_UP * bool(looked_up(excerpt, query))
    score += sum(_FIGURE * figure_beside(each, excerpt, weights) / len(query.figures) for each in query.figures)
    score += _OPENS * (excerpt.clause.label in ("①", "❶"))
    score -= _LATER * max(CIRCLED.find(excerpt.clause.label or "-"), 0)
    score += _GRANT * bool(in_named_rider and _GRANTS.search(title))
    standard = max((_as_standard(topic, title, excerpt, in_named_rider) for topic in query.topics), default=0)
    if len(whole) > _HUGE and excerpt.passage.article.kind is ClauseKind.SCHEDULE and not share_of(weights, title):
        score *= _UNASKED_SCHEDULE
    if EXCLUSIONS_TITLE.search(title) and not (query.negative or standard):
        score *= _UNASKED_EXCLUSION
    if _LATE_INTEREST.search(title) and not _ASKS_INTEREST.search(query.asking.letters):
        score *= _UNASKED_SCHEDULE
    if _CHANGE_OF_LAW.search(title) and not _ASKS_CHANGE.search(query.asking.letters):
        score *= _UNASKED_SCHEDULE
    if "용어" in title and query.topics and not (standard or query.definition):
        score *= _UNASKED_SCHEDULE
    return score + standard


def standing(excerpt: Excerpt, query: Query) -> float:
    """A factor: less for a box or an example, and for a rule printed for other variants than those asked about."""
    factor = _ASIDE if excerpt.aside else 1.0
    if _NOT_A_RULE.search(excerpt.text) and not looked_up(excerpt, query):
        factor = _EXAMPLE
    for unit in {variant[-1] for variant in excerpt.variants} & {variant[-1] for variant in query.variants}:
        own = any(each in excerpt.variants for each in query.variants if each[-1] == unit)
        factor *= _OWN_VARIANT if own else _OTHER_VARIANT
    return factor


def presence(word: Word, *excerpts: Excerpt) -> float:
    """1 when one of the excerpts prints the word, less when only its surroundings do."""
    return max(max(word.share_in(each.full_text), _around(word, each)) for each in excerpts)


def share_of(weights: Weights, text: str) -> float:
    return sum(weight * word.share_in(text) for word, weight in weights.items()) / (sum(weights.values()) or 1)


def _lists_subject(title: str, query: Query) -> bool:
    """비용의 범위, when the question asks which 비용."""
    listing = _LISTING.fullmatch(title)
    return listing is not None and listing[1] in query.asking.letters


def _term_fit(excerpt: Excerpt, query: Query) -> int:
    """1 when it quotes a term of the question, and -1 when only a narrower one: 제자리암 for 암."""
    if any(map(query.names, excerpt.quoted)):
        return 1
    return -any(term.endswith(word.forms[0]) for term in excerpt.quoted for word in query.words)


def _around(word: Word, excerpt: Excerpt) -> float:
    passage = excerpt.passage
    if word.forms[0] in excerpt.variants:
        return 1.0
    return max(
        _IN_TITLE * word.share_in(letters(passage.article.title)),
        _IN_TITLE * word.share_in(letters(passage.section.title)) * (passage.section.kind is SectionKind.RIDER),
        _IN_LEAD_IN * word.share_in(excerpt.lead_in + ("" if excerpt.whole else excerpt.full_text)),
    )


def _words_found(excerpt: Excerpt, article: str, weights: Weights) -> float:
    """Words that stand together count for more than words strewn over a long passage."""
    near = {word: max(_around(word, excerpt), _IN_ARTICLE * word.share_in(article)) for word in weights}
    printed = [(word, weight, near[word]) for word, weight in weights.items() if word.share_in(excerpt.text)]
    nearby, total = sum(weight * near[word] for word, weight in weights.items()), sum(weights.values()) or 1

    def share(text: str) -> float:
        return (nearby + sum(weight * max(word.share_in(text) - known, 0) for word, weight, known in printed)) / total

    starts = range(0, len(excerpt.text) if printed else 1, _STRETCH // 2)
    stretches = [excerpt.text[start : start + _STRETCH] for start in starts]
    length_penalty = min(len(excerpt.text), 1500) / 10_000
    return (share(excerpt.text) + max(map(share, stretches), default=0)) / 2 * (1 - length_penalty)


def _as_standard(topic: Topic, title: str, excerpt: Excerpt, in_named_rider: bool) -> float:
    """A rider's own rule on a topic may stand under any title."""
    matched = [index for index, paragraph in enumerate(topic.paragraphs) if paragraph.search(excerpt.text)]
    titled = bool(topic.title.search(title) or (in_named_rider and matched))
    deciding = (0.6 if matched[0] else 1) * (1 if titled else 0.5) if matched else 0
    return _TOPIC_TITLE * titled + _TOPIC_PARAGRAPH * deciding


def figure_beside(figure: re.Pattern[str], excerpt: Excerpt, weights: Weights) -> float:
    """0 without a figure of the kind asked for; up to 1 as more of the question's words stand next to one."""
    text = excerpt.full_text
    stretches = (text[max(match.start() - _BESIDE, 0) : match.end() + _BESIDE // 2] for match in figure.finditer(text))
    return max((0.55 + 0.45 * share_of(weights, stretch) for stretch in islice(stretches, 20)), default=0)


def _spelled_out(title: str, weights: Weights) -> float:
    """The share of a title's letters that the question's words cover."""
    covered = {
        start + offset
        for word in weights
        for form in word.forms
        if (start := title.find(form)) >= 0
        for offset in range(len(form))
    }
    return len(covered) / len(title) if title else 0.0
