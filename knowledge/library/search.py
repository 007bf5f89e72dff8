"""Hybrid search over the references that a user may see."""

import math
import operator
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import reduce

from django.db.models import Case, Q, QuerySet, When
from django.db.models.functions import Coalesce

from accounts.models import User
from knowledge.library.models import Passage, Reference
from knowledge.library.query import marked, query_words, searched
from knowledge.library.vectors import similarities
from knowledge.reader import ArticleText
from knowledge.search import hybrid
from knowledge.search.config import vector_weight
from knowledge.search.keywords import Word

# The relevance floor. A passage, with its title, holds this share of one wording's words...
_LEAST_SHARE = 0.6
# ...or its vector is this close, and also stands far out from all the others.
_LEAST_COSINE = 0.5
_CANDIDATES = 400
_ABSTRACT_PRIOR = 1.3
_PASSAGES_SHOWN = 2


@dataclass(frozen=True, slots=True)
class Found:
    reference: Reference
    passages: tuple[Passage, ...]


def search_library(
    user: User | None, wordings: Sequence[str], *, categories: Collection[str] = (), limit: int = 5
) -> list[Found]:
    """`wordings` are ways of putting one query, the user's own first. A passage counts by its best."""
    references = Reference.objects.visible_to(user)
    scope = Passage.objects.filter(
        reference__in=references.filter(category__in=categories) if categories else references
    )
    queries = [words for words in map(query_words, wordings) if words]
    if not queries:
        return []
    cosines = similarities(wordings[0], scope)
    closeness = hybrid.closeness_of(cosines)
    close = [int(key) for key, value in closeness.items() if value == 1 and cosines[key] >= _LEAST_COSINE]
    best: dict[Passage, float] = {}
    for words in queries:
        passages = {str(each.pk): each for each in _candidates(scope, words, close[:_CANDIDATES])}
        hits = hybrid.search(
            [_article(each) for each in passages.values()],
            words,
            closeness,
            vector_weight=vector_weight(),
            limit=limit * _PASSAGES_SHOWN * 3,
            priors={"abstract": _ABSTRACT_PRIOR},
        )
        # By rank and not by score, which would undo the variety that MMR chose.
        for rank, hit in enumerate(hits, 1):
            passage = passages[hit.article.id]
            best[passage] = max(best.get(passage, 0), 1 / rank)
    grouped: dict[Reference, list[Passage]] = {}
    for passage in sorted(best, key=lambda passage: -best[passage]):
        grouped.setdefault(passage.reference, []).append(passage)
    forms = {form for words in queries for word in words for form in word.forms}
    return [Found(reference, _telling(own, forms)) for reference, own in grouped.items()][:limit]


def _telling(passages: Sequence[Passage], forms: Collection[str]) -> tuple[Passage, ...]:
    """Under a matching title every passage counts, but only those that hold a word are worth showing."""
    own = [each for each in passages if any(form in searched(each.text) for form in forms)]
    return tuple(own[:_PASSAGES_SHOWN] or passages[:1])


def _candidates(scope: QuerySet[Passage], words: Sequence[Word], close: Sequence[int]) -> list[Passage]:
    """Abstracts first, so that one long document that repeats its subject cannot crowd the others out."""
    holds = [reduce(operator.or_, (Q(searched__contains=form) for form in word.forms)) for word in words]
    held = reduce(operator.add, (Case(When(each, then=1), default=0) for each in holds))
    enough = Q(held__gte=math.ceil(_LEAST_SHARE * len(words))) | Q(pk__in=close)
    found = scope.alias(held=held, in_body=Coalesce("page", 0)).filter(enough)
    found = found.order_by("-held", "in_body", "-id").select_related("reference")
    return list(found.defer("searched", "vector", "reference__abstract")[:_CANDIDATES])


def _article(passage: Passage) -> ArticleText:
    heading = marked(f"{passage.reference.title} {passage.reference.authors}")
    return ArticleText(str(passage.pk), "body" if passage.page else "abstract", heading, marked(passage.text))
