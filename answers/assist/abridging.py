"""Whether a model's sentence says no more and no less than the sentence of the terms that it stands for."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import yaml

from answers.guards.figures import figures_in
from answers.understanding.morphemes import kiwi

_GOVERNED = 2  # words before a turn
_CONTENT = ("NN", "NR", "VV", "VA", "VX", "VCN", "XR", "XPN", "MAG", "SL", "SH")
_FIGURE = "#"
_STRANGE = re.compile(r"[^\w\s%.,·ㆍ:;~()\[\]\"'“”‘’「」『』/-]")


def is_abridgement(text: str, source: str) -> bool:
    """Its words are the source's, in their order, with every figure, condition and negation and the last verb."""
    if set(_STRANGE.findall(text)) - set(source):
        return False
    words, original = _words(text), _words(source)
    required = {len(original) - 1}
    for index, word in enumerate(original):
        if word in _listed("turns") or word.startswith(_FIGURE):
            required.update(range(max(0, index - _GOVERNED), index + 1))
    matched = {0}  # how many of `words` can have been used up by now
    for index, word in enumerate(original):
        further = {count + 1 for count in matched if words[count : count + 1] == (word,)}
        matched = further if index in required else matched | further
    return bool(words) and len(words) in matched


def share_of_subject(question: str, texts: Sequence[str], fewest: int) -> float:
    """Of the nouns of the question, counted as at least `fewest`, the share that the texts have."""
    nouns = {each.form for each in kiwi().tokenize(question) if each.tag in ("NNG", "NNP") and len(each.form) > 1}
    nouns -= _listed("asking")
    joined = "".join("".join(texts).split())
    return sum(noun in joined for noun in nouns) / max(len(nouns), fewest)


@lru_cache(maxsize=512)
def _words(text: str) -> tuple[str, ...]:
    figures = figures_in(text)
    placed = [(each.start, f"{_FIGURE}{each.unit}{each.value}") for each in figures]
    for token in kiwi().tokenize(text):
        in_figure = any(each.start <= token.start < each.start + len(each.written) for each in figures)
        telling = token.form in _listed("turns") or (
            token.tag.startswith(_CONTENT) and token.form not in _listed("plain")
        )
        if telling and not in_figure:
            placed.append((token.start, token.form))
    return tuple(word for _, word in sorted(placed, key=lambda each: each[0]))


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(yaml.safe_load(Path(__file__).with_name("words.yaml").read_text("utf-8"))[name].split())
