"""From a question to its best excerpts: search finds the articles, and their parts are then weighed one by one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from answers.lookup.excerpts import Excerpt, excerpts_of
from answers.lookup.query import Query
from answers.lookup.scope import Scope
from answers.lookup.tables import looked_up
from knowledge.extraction.exclusions import EXCLUSIONS_TITLE
from knowledge.reader import ArticleText, PolicyReader
from knowledge.search.config import vector_weight
from knowledge.search.hybrid import closeness_of, search
from knowledge.search.keywords import Word, rarity
from knowledge.search.letters import letters
from policies.structure.tree import SectionKind

_DEFINITIONS = re.compile("정의")
_NOT_A_RULE = re.compile(r"^.{0,14}예시|\d{24}|향후관련법령|[한있된]다$")  # worked examples and quoted statutes
_GRANTS = re.compile("지급사유$|보상하는")
_ARTICLES = 24
_TOPIC_ARTICLES = 12
_STRETCH, _BESIDE = 160, 40  # letters
_RUN = 5  # letters in a row that the question and an excerpt do not share by chance
_LEAST_RARITY = 0.12

# How much a word counts when it stands only near the excerpt.
_IN_TITLE, _IN_LEAD_IN, _IN_ARTICLE = 0.75, 0.6, 0.2

# What each sign of relevance adds to the share of the question's words found.
_TITLE_ASKED = 0.2
_DEFINITIONS_TITLE = 0.12
_QUOTES_TERM = 0.08
_LOOKED_UP = 0.2
_FIGURE = 0.32
_TOPIC_TITLE, _TOPIC_PARAGRAPH = 0.15, 0.45
_DEFINES = 0.5
_REPEATS_QUESTION = 0.15
_OPENS = 0.04  # the first paragraph states the rule, and the rest qualify it
_GRANT = 0.04  # with nothing else to go by, a rider is about what it pays for
_MEANING = 0.5
_OWN_RIDER = 0.08
_TITLED_RIDER = 0.4  # added to its prior

# What remains of the score.
_BORROWED = 0.85  # of another section, when the question names a rider and no standard article
_ASIDE, _EXAMPLE, _UNASKED_EXCLUSION = 0.8, 0.7, 0.85


@dataclass(frozen=True, slots=True)
class Candidate:
    excerpt: Excerpt
    score: float
    defines: str = ""  # the term of the question whose meaning it gives


@dataclass(frozen=True, slots=True)
class Ranking:
    candidates: tuple[Candidate, ...]  # best first
    weights: Mapping[Word, float]  # of the question's words, and of the hints that the sections searched print
    absent: tuple[Word, ...]  # words that the sections searched never print


def rank(reader: PolicyReader, query: Query, scope: Scope) -> Ranking:
    titles = {section.id: letters(section.title) for section in reader.sections()}
    texts = list(dict.fromkeys(letters(article.text) for article in scope.articles))
    texts += [titles[section] for section in scope.priors]
    # A rider's name has set the scope, and says nothing about which of that rider's paragraphs is meant.
    spent = {word for word in query.naming if all(word.share_in(titles[each]) for each in scope.named)}
    searched = [word for word in (*query.words, *query.hints) if word not in spent] or query.hints
    rarities = {word: rarity(word, texts) for word in searched}
    weights = {word: word.weight * max(rare, _LEAST_RARITY) for word, rare in rarities.items() if rare < 1}
    absent = tuple(word for word in query.words if word not in weights)

    closeness = closeness_of(reader.similarities(" ".join(query.text.split()), scope.articles))
    blend = vector_weight()
    # A rider whose title has the question's words is as good as named.
    riders = {each.id for each in reader.sections() if each.kind is SectionKind.RIDER and not scope.named}
    priors = {
        section: prior + (_TITLED_RIDER * _share(weights, titles[section]) if section in riders else 0)
        for section, prior in scope.priors.items()
    }
    hits = search(scope.articles, list(weights), closeness, vector_weight=blend, limit=_ARTICLES, priors=priors)
    articles = dict.fromkeys([*_on_topic(query, scope, priors), *_of_rider(scope), *(hit.article for hit in hits)])
    excerpts = [
        (article, excerpt)
        for article in articles
        if (passage := reader.passage(article.id))
        for excerpt in excerpts_of(passage)
    ]
    terms = {name for _, excerpt in excerpts for name in excerpt.defines if query.names(name.removesuffix("상태"))}
    if query.definition and not terms:
        in_name = (name for _, excerpt in excerpts for name in excerpt.defines if len(name) > 1)
        terms = {name for name in in_name if name in letters(query.text)}
    terms = {name for name in terms if not any(name != other and name in other for other in terms)}
    asked = query.asking.letters
    runs = {asked[start : start + _RUN] for start in range(len(asked) - _RUN + 1)}
    repeated = [sum(run in excerpt.text for run in runs) for _, excerpt in excerpts]
    named_riders = {each.id for each in reader.sections() if each.kind is SectionKind.RIDER and each.id in scope.named}
    candidates = []
    for (article, excerpt), count in zip(excerpts, repeated, strict=True):
        defines = max(excerpt.defines & terms, key=len, default="")
        score = _relevance(
            excerpt, article, query, weights, article.section in named_riders
        ) + _MEANING * blend * closeness.get(article.id, 0)
        score += _REPEATS_QUESTION * count / max(*repeated, 4)
        if defines:
            # Only as far as the question is about that term, and not about some rule that mentions it.
            about = _share({word: weights[word] for word in query.words if word in weights}, defines)
            score += _DEFINES * (0.4 + 0.6 * about if query.definition else 0.4 * about) * (0.5 if query.topics else 1)
        score += _OWN_RIDER * (article.section in scope.named)
        score *= (
            _BORROWED if scope.named and article.section not in scope.named and not (query.topics or defines) else 1
        )
        score *= priors[article.section] * _variant_fit(excerpt, query)
        score *= (
            _EXAMPLE
            if _NOT_A_RULE.search(excerpt.text) and not looked_up(excerpt, query)
            else _ASIDE
            if excerpt.aside
            else 1
        )
        candidates.append(Candidate(excerpt, score, defines if query.definition else ""))
    order = {article.id: position for position, article in enumerate(scope.articles)}
    candidates.sort(key=lambda each: (-round(each.score, 3), order[each.excerpt.passage.article.id]))
    return Ranking(tuple(candidates), weights, absent)


def presence(word: Word, excerpt: Excerpt) -> float:
    """1 when the excerpt prints the word, less when only its surroundings do."""
    return max(word.share_in(excerpt.text), _around(word, excerpt))


def _around(word: Word, excerpt: Excerpt) -> float:
    passage = excerpt.passage
    if word.forms[0] in excerpt.variants:
        return 1.0
    return max(
        _IN_TITLE * word.share_in(letters(passage.article.title)),
        _IN_TITLE * word.share_in(letters(passage.section.title)) * (passage.section.kind is SectionKind.RIDER),
        _IN_LEAD_IN * word.share_in(excerpt.lead_in + ("" if excerpt.whole else excerpt.full_text)),
    )


def _relevance(
    excerpt: Excerpt, article: ArticleText, query: Query, weights: Mapping[Word, float], named: bool
) -> float:
    """`named`: it is in the rider that the question names, whose own rule on a topic may stand under any title."""
    title, whole = letters(article.title), letters(article.text)
    total = sum(weights.values()) or 1
    near = {word: max(_around(word, excerpt), _IN_ARTICLE * word.share_in(whole)) for word in weights}
    printed = [word for word in weights if word.share_in(excerpt.text)]

    def share(text: str) -> float:
        own = {word: word.share_in(text) for word in printed}
        return sum(weight * max(own.get(word, 0), near[word]) for word, weight in weights.items()) / total

    # Words that stand together count for more than words strewn over a long passage.
    stretches = [excerpt.text[start : start + _STRETCH] for start in range(0, len(excerpt.text), _STRETCH // 2)]
    score = (share(excerpt.text) + max(map(share, stretches), default=0)) / 2
    score *= 1 - min(len(excerpt.text), 1500) / 10_000
    score += _TITLE_ASKED * _asked_share(title, list(weights))
    score += _DEFINITIONS_TITLE * bool(query.definition and _DEFINITIONS.search(title))
    score += _QUOTES_TERM * any(map(query.names, excerpt.quoted))
    score += _LOOKED_UP * bool(looked_up(excerpt, query))
    if query.figures:
        beside = (_figure_beside(figure, excerpt, weights) for figure in query.figures)
        score += _FIGURE * sum(beside) / len(query.figures)
    bonuses = [0.0]
    for topic in query.topics:
        matched = [index for index, paragraph in enumerate(topic.paragraphs) if paragraph.search(excerpt.text)]
        titled = bool(topic.title.search(title) or (named and matched))
        deciding = _TOPIC_PARAGRAPH * (0.6 if matched[0] else 1) * (1 if titled else 0.5) if matched else 0
        bonuses.append(_TOPIC_TITLE * titled + deciding)
    score += _OPENS * (excerpt.clause.label in ("①", "❶"))
    score += _GRANT * bool(named and _GRANTS.search(title))
    if EXCLUSIONS_TITLE.search(title) and not query.negative and not max(bonuses):
        score *= _UNASKED_EXCLUSION
    return score + max(bonuses)


def _figure_beside(figure: re.Pattern[str], excerpt: Excerpt, weights: Mapping[Word, float]) -> float:
    """0 without a figure of the kind asked for; up to 1 as more of the question's words stand next to one."""
    text = excerpt.full_text
    stretches = (text[max(match.start() - _BESIDE, 0) : match.end() + _BESIDE // 2] for match in figure.finditer(text))
    return max((0.55 + 0.45 * _share(weights, stretch) for stretch in islice(stretches, 20)), default=0)


def _variant_fit(excerpt: Excerpt, query: Query) -> float:
    """Less for a rule printed for other variants than those asked about."""
    fit = 1.0
    for unit in {variant[-1] for variant in excerpt.variants} & {variant[-1] for variant in query.variants}:
        fit *= 1.1 if any(each in excerpt.variants for each in query.variants if each[-1] == unit) else 0.6
    return fit


def _of_rider(scope: Scope) -> list[ArticleText]:
    """A rider is short enough to weigh whole."""
    own = [article for article in scope.articles if article.section in scope.named[:2]]
    return own if len(own) <= _ARTICLES else []


def _on_topic(query: Query, scope: Scope, priors: Mapping[str, float]) -> list[ArticleText]:
    """The standard articles of the question's topics, which it may not share a word with."""
    found: dict[str, ArticleText] = {}
    for article in sorted(scope.articles if query.topics else (), key=lambda article: -priors[article.section]):
        title, text = letters(article.title), letters(article.text)
        if any(topic.title.search(title) and topic.paragraphs[0].search(text) for topic in query.topics):
            found.setdefault(text, article)
        if len(found) == _TOPIC_ARTICLES:
            break
    return list(found.values())


def _share(weights: Mapping[Word, float], text: str) -> float:
    return sum(weight * word.share_in(text) for word, weight in weights.items()) / (sum(weights.values()) or 1)


def _asked_share(title: str, words: Sequence[Word]) -> float:
    """How much of a title the question spells out."""
    covered = {
        start + offset
        for word in words
        for form in word.forms
        if (start := title.find(form)) >= 0
        for offset in range(len(form))
    }
    return len(covered) / len(title) if title else 0.0
