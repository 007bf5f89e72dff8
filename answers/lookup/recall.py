"""How often search alone puts the deciding article near the top, for each blend of keywords and vectors."""

from collections.abc import Sequence

from answers.lookup.query import read_query
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader
from knowledge.search.hybrid import closeness_of, search
from knowledge.search.letters import letters

WEIGHTS = (0.0, 0.3, 0.5, 0.7, 1.0)  # of the vectors
DEPTHS = (1, 3, 6)
_GRAM, _MOST_GRAMS = 4, 0.8  # a phrase is found when most of its runs of letters are: line order may differ


def places_found(
    question: str, phrases: Sequence[str], reader: PolicyReader, ontology: Ontology
) -> dict[float, int | None]:
    """By weight, the place from 1 of the first article that holds a phrase. Without vectors, only for weight 0."""
    articles, query = reader.article_texts(), read_query(question, ontology)
    closeness = closeness_of(reader.similarities(question, articles))
    places = {}
    for weight in WEIGHTS if closeness else WEIGHTS[:1]:
        hits = search(articles, (*query.words, *query.hints), closeness, vector_weight=weight, limit=max(DEPTHS))
        deciding = (
            place for place, hit in enumerate(hits, 1) if any(_holds(hit.article.text, each) for each in phrases)
        )
        places[weight] = next(deciding, None)
    return places


def _holds(text: str, phrase: str) -> bool:
    text, phrase = letters(text), letters(phrase)
    grams = [phrase[start : start + _GRAM] for start in range(max(len(phrase) - _GRAM + 1, 1))]
    return bool(phrase) and sum(gram in text for gram in grams) >= _MOST_GRAMS * len(grams)
