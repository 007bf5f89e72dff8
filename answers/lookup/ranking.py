"""From a question to its best excerpts: search finds the articles, and their parts are then weighed one by one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from answers.lookup.excerpts import Excerpt, excerpts_of, quoted_terms
from answers.lookup.query import Query
from answers.lookup.relevance import Weights, relevance, share_of, standing
from answers.lookup.scope import Scope
from knowledge.reader import ArticleText, PolicyReader
from knowledge.search.config import vector_weight
from knowledge.search.hybrid import closeness_of, search
from knowledge.search.keywords import Word, rarity
from knowledge.search.letters import letters
from policies.structure.tree import SectionKind

_ARTICLES, _TOPIC_ARTICLES, _DEFINING_ARTICLES = 24, 12, 4
_LEAST_RARITY = 0.12
_RUN = 5  # letters in a row that the question and an excerpt do not share by chance

# What is added to an excerpt's relevance, at most.
_MEANING = 0.5
_REPEATS_QUESTION = 0.15
_DEFINES = 0.5
_NAMED = 0.08

_TITLED_RIDER = 0.4  # added to the prior of a rider whose title has all of the question's words
_BORROWED = 0.85  # what remains for another section, when the question names a rider and no standard article
_BORROWED_FIGURE = 0.55  # and for the main contract, when it asks that rider's figure


@dataclass(frozen=True, slots=True)
class Candidate:
    excerpt: Excerpt
    score: float
    defines: str = ""  # the term that the question asks the meaning of, if this gives it


@dataclass(frozen=True, slots=True)
class Ranking:
    candidates: tuple[Candidate, ...]  # best first
    weights: Weights  # of the words and hints that the sections searched print
    absent: tuple[Word, ...]  # the words that they never print


def rank(reader: PolicyReader, query: Query, scope: Scope) -> Ranking:
    titles = {section.id: letters(section.title) for section in reader.sections()}
    riders = {section.id for section in reader.sections() if section.kind is SectionKind.RIDER}
    main = {section.id for section in reader.sections() if section.kind is SectionKind.MAIN}
    weights = _weights(query, scope, titles)
    priors = dict(scope.priors)
    for rider in () if scope.named else riders:
        priors[rider] += _TITLED_RIDER * share_of(weights, titles[rider])

    closeness, blend = closeness_of(reader.similarities(" ".join(query.text.split()), scope.articles)), vector_weight()
    hits = search(scope.articles, list(weights), closeness, vector_weight=blend, limit=_ARTICLES, priors=priors)
    known = [*_on_topic(query, scope, priors), *_of_rider(scope), *_defining(query, scope, priors)]
    articles = dict.fromkeys([*known, *(hit.article for hit in hits)])
    excerpts = [
        (article, excerpt)
        for article in articles
        if (passage := reader.passage(article.id))
        for excerpt in excerpts_of(passage)
    ]
    terms = _terms_meant(query, {name for _, excerpt in excerpts for name in excerpt.defines}, weights)
    repeats = _repeats(query, [excerpt for _, excerpt in excerpts])
    candidates = []
    for (article, excerpt), repeated in zip(excerpts, repeats, strict=True):
        named = article.section in scope.named
        defines = max(excerpt.defines & terms, key=len, default="")
        score = relevance(excerpt, article, query, weights, in_named_rider=named and article.section in riders)
        score += _MEANING * blend * closeness.get(article.id, 0) + _REPEATS_QUESTION * repeated + _NAMED * named
        score += _DEFINES * _is_about(defines, query, weights)
        if scope.named and not (named or query.topics or defines):
            score *= _BORROWED_FIGURE if query.figures and article.section in main else _BORROWED
        score *= priors[article.section] * standing(excerpt, query)
        score += _DEFINES * _asked_outright(defines, query)
        candidates.append(Candidate(excerpt, score, defines if query.definition else ""))
    order = {article.id: position for position, article in enumerate(scope.articles)}
    candidates.sort(key=lambda each: (-round(each.score, 3), order[each.excerpt.passage.article.id]))
    return Ranking(tuple(candidates), weights, tuple(word for word in query.words if word not in weights))


def _weights(query: Query, scope: Scope, titles: Mapping[str, str]) -> Weights:
    texts = [
        *dict.fromkeys(letters(article.text) for article in scope.articles),
        *map(titles.__getitem__, scope.priors),
    ]
    # A rider's name has set the scope, and says nothing about which of that rider's paragraphs is meant.
    spent = {word for word in query.naming if all(word.share_in(titles[each]) for each in scope.named)}
    searched = [word for word in (*query.words, *query.hints) if word not in spent] or query.hints
    rarities = {word: rarity(word, texts) for word in searched}
    return {word: word.weight * max(rare, _LEAST_RARITY) for word, rare in rarities.items() if rare < 1}


def _on_topic(query: Query, scope: Scope, priors: Mapping[str, float]) -> list[ArticleText]:
    """The standard articles of the question's topics, which it may not share a word with."""
    found: dict[str, ArticleText] = {}
    for article in sorted(scope.articles if query.topics else (), key=lambda article: -priors[article.section]):
        text = letters(article.text)
        if any(topic.settled_by(article.title, text) for topic in query.topics):
            found.setdefault(text, article)
        if len(found) == _TOPIC_ARTICLES:
            break
    return list(found.values())


def _defining(query: Query, scope: Scope, priors: Mapping[str, float]) -> list[ArticleText]:
    """Articles that define a phrase of the question. Many others may use it more often."""
    phrases = [re.escape(hint.forms[0]) for hint in query.hints if hint.whole]
    if not query.definition:
        return []
    defines = re.compile(f"(?:{'|'.join(phrases) or '(?!)'})이?(?:라함은|란)")
    found = [
        article
        for article in scope.articles
        if any(map(query.is_only_about, quoted_terms(article.text)))
        or (phrases and defines.search(letters(article.text)))
    ]
    return sorted(found, key=lambda article: -priors[article.section])[:_DEFINING_ARTICLES]


def _of_rider(scope: Scope) -> list[ArticleText]:
    """A rider is short enough to weigh whole."""
    own = [article for article in scope.articles if article.section in scope.named[:2]]
    return own if len(own) <= _ARTICLES else []


def _terms_meant(query: Query, defined: set[str], weights: Weights) -> set[str]:
    """The longest defined terms in the question; failing those, in the name of its rider, or made of its words."""
    printed = [
        word.forms[0] for word in weights if word.whole and word.forms[0] in query.rest and word not in query.naming
    ]
    terms = {name for name in defined if query.names(name.removesuffix("상태"))}
    # 중상해 is not 상해: a longer word of the question that the policy prints has a meaning of its own.
    terms = {name for name in terms if not any(word[1:] == name for word in printed)}
    if query.definition and not (terms or query.quoted):
        terms = {
            name
            for name in defined
            if len(name) > 1 and name in letters(query.text) and name not in query.asking.letters
        }
    if query.definition and not terms and len(query.words) > 1:  # a long term, called by some of its words
        terms = {name for name in defined if all(word.share_in(name) == 1 for word in query.words)}
    return {name for name in terms if not any(name != other and name in other for other in terms)}


def _asked_outright(term: str, query: Query) -> bool:
    """In quotation marks, or as all that "…가 뭐예요?" asks."""
    return query.definition and (query.is_only_about(term) or term in query.quoted)


def _is_about(term: str, query: Query, weights: Weights) -> float:
    """How far the question is about the term itself, and not about some rule that mentions it."""
    if not term:
        return 0
    share = share_of({word: weights[word] for word in query.words if word in weights}, term)
    return (0.4 + 0.6 * share if query.definition else 0.4 * share) * (0.5 if query.topics else 1)


def _repeats(query: Query, excerpts: Sequence[Excerpt]) -> list[float]:
    asked = query.asking.letters
    runs = {asked[start : start + _RUN] for start in range(len(asked) - _RUN + 1)}
    counts = [sum(run in excerpt.text for run in runs) for excerpt in excerpts]
    most = max([*counts, _RUN - 1])
    return [count / most for count in counts]
