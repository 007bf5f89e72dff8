"""Keyword scores: BM25 over runs of letters, so that neither spacing nor the splitting of compounds matters."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from knowledge.search.letters import pairs

_SATURATION, _LENGTH_PENALTY = 1.2, 0.5  # BM25's k1 and b
_TITLE_COUNTS = 3  # a word in the title is worth this many in the text
_SHORTEST_COMPOUND = 4  # letters; a longer word also matches by most of its letter pairs
_MOST_PAIRS = 0.65


@dataclass(frozen=True, slots=True)
class Word:
    """One thing asked about, in each way that a policy might print it. The first form is what was typed."""

    forms: tuple[str, ...]
    weight: float = 1.0
    whole: bool = False  # no credit for a part of it

    def count_in(self, text: str) -> float:
        return sum(text.count(form) for form in self.forms) or self._partly_in(text)

    def share_in(self, text: str) -> float:
        for form in self.forms:  # called some ten thousand times for a question, so no generator
            if form in text:
                return 1.0
        return self._partly_in(text)

    def _partly_in(self, text: str) -> float:
        typed = self.forms[0]
        if self.whole or len(typed) < _SHORTEST_COMPOUND or len(self.forms) > 1 or not typed.isalpha():
            return 0.0
        own = pairs(typed)
        share = sum(pair in text for pair in own) / len(own)
        return share / 2 if share >= _MOST_PAIRS else 0.0


def rarity(word: Word, texts: Sequence[str]) -> float:
    """Inverse document frequency, from 0 to 1; exactly 1 when no text has the word."""
    found = sum(word.share_in(text) > 0 for text in texts)
    return math.log((len(texts) + 1.5) / (found + 0.5)) / math.log((len(texts) + 1.5) / 0.5)


def keyword_scores(words: Sequence[Word], documents: Sequence[tuple[str, str]]) -> list[float]:
    """For each (title, text), in letters, from 0 to 1."""
    distinct = list(dict.fromkeys(documents))
    texts = [text for _, text in distinct]
    usual_length = sum(map(len, texts)) / max(len(texts), 1) or 1
    weights = [word.weight * rarity(word, texts) for word in words]
    scores = {}
    for title, text in distinct:
        damping = _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * min(len(text) / usual_length, 4))
        counts = [word.count_in(text) + _TITLE_COUNTS * word.share_in(title) for word in words]
        scores[title, text] = sum(
            weight * count / (count + damping) for weight, count in zip(weights, counts, strict=True)
        ) / (sum(weights) or 1)
    return [scores[document] for document in documents]
