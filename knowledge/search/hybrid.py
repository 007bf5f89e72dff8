"""Blend keyword and vector scores over articles that are already scoped, and pick a varied few."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush

from knowledge.reader import ArticleText
from knowledge.search.keywords import Word, keyword_scores
from knowledge.search.letters import letters, likeness, pairs

FLOOR = 0.08  # of the blended score; below it an article shares next to nothing with the question
_VARIETY = 0.25  # MMR: how much being like an earlier hit counts against relevance
_POOL = 6  # MMR chooses among this many candidates for each hit
_OUTSTANDING = 4  # standard deviations above the mean similarity that count as a perfect match


@dataclass(frozen=True, slots=True)
class Hit:
    article: ArticleText
    score: float


def search(
    articles: Sequence[ArticleText],
    words: Sequence[Word],
    closeness: Mapping[str, float],
    *,
    vector_weight: float,
    limit: int,
    priors: Mapping[str, float] | None = None,
) -> list[Hit]:
    """`closeness` is by article and `priors` by section. With no closeness the keywords decide alone."""
    keywords = keyword_scores(words, [(letters(article.title), letters(article.text)) for article in articles])
    weight = vector_weight if closeness else 0.0
    hits = []
    for article, keyword in zip(articles, keywords, strict=True):
        blended = (1 - weight) * keyword + weight * closeness.get(article.id, 0.0)
        if blended >= FLOOR:
            hits.append(Hit(article, blended * (priors or {}).get(article.section, 1.0)))
    distinct: dict[str, Hit] = {}
    for hit in sorted(hits, key=lambda hit: -hit.score):
        distinct.setdefault(letters(hit.article.text), hit)
    return _varied(list(distinct.values())[: limit * _POOL], limit)


def closeness_of(similarities: Mapping[str, float]) -> dict[str, float]:
    """Every model has its own range of cosines, so measure how far each article stands out from the rest."""
    spread = statistics.pstdev(similarities.values()) if similarities else 0
    if not spread:
        return {}
    mean = statistics.fmean(similarities.values())
    return {key: min(max((value - mean) / spread / _OUTSTANDING, 0), 1) for key, value in similarities.items()}


def _varied(hits: list[Hit], limit: int) -> list[Hit]:
    """Maximal marginal relevance: riders repeat each other, and near copies would fill every place.

    `hits` come best first.
    """
    if not hits:
        return []
    # A candidate's worth only falls as hits are chosen, so it is compared with them only when it comes to the top.
    queue = [(-(1 - _VARIETY) * hit.score / hits[0].score, at, 0, 0.0) for at, hit in enumerate(hits)]
    grams = cache(lambda at: pairs(letters(hits[at].article.text)[:600]))
    chosen: list[int] = []
    while queue and len(chosen) < limit:
        _, at, compared, redundancy = heappop(queue)
        if compared == len(chosen):
            chosen.append(at)
            continue
        redundancy = max(redundancy, *(likeness(grams(at), grams(other)) ** 2 for other in chosen[compared:]))
        worth = (1 - _VARIETY) * hits[at].score / hits[0].score - _VARIETY * redundancy
        heappush(queue, (-worth, at, len(chosen), redundancy))
    return [hits[at] for at in chosen]
