"""An extractive summary: the sentences that best stand for a reference, in their own order."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from knowledge.library.query import searched
from knowledge.library.text import sentences
from knowledge.search.letters import likeness

_SHORTEST, _LONGEST = 20, 400  # characters of a sentence worth quoting
_SAME_POINT = 0.45
_OPENING, _TITLED = 0.5, 1.0  # extra weight for coming early, and for the title's words


def key_sentences(title: str, passages: Sequence[str], count: int) -> list[tuple[int, str]]:
    """Each with the index of its passage."""
    every = [(index, each) for index, text in enumerate(passages) for each in sentences(text)]
    whole = [each for each in every if _SHORTEST <= len(each[1]) <= _LONGEST and each[1].endswith(".")] or every
    terms = [_terms(text) for _, text in whole]
    spread, titled = Counter(term for own in terms for term in own), _terms(title)

    def weight(at: int) -> float:
        # A term that recurs marks the subject, unless it is in nearly every sentence.
        central = sum(math.log(spread[term]) * math.log(len(terms) / spread[term]) for term in terms[at])
        boost = 1 + _OPENING / math.sqrt(at + 1) + _TITLED * len(terms[at] & titled) / (len(titled) or 1)
        return (1 + central / math.sqrt(len(terms[at]) or 1)) * boost

    chosen: list[int] = []
    for at in sorted(range(len(whole)), key=weight, reverse=True):
        if len(chosen) < count and all(likeness(terms[at], terms[other]) < _SAME_POINT for other in chosen):
            chosen.append(at)
    return [whole[at] for at in sorted(chosen)]


def _terms(text: str) -> set[str]:
    """English words, and the first two syllables of Korean ones, which leaves their endings out."""
    return {*re.findall(r"%\w{4,}%", searched(text)), *re.findall(r"(?<![가-힣])[가-힣]{2}", text)}
