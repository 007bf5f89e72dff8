"""Whether a model's sentence says no more and no less than the sentence of the terms that it stands for."""

import re
from collections.abc import Sequence
from functools import lru_cache

from answers.guards.figures import figures_in
from answers.understanding.morphemes import kiwi

# What turns or narrows a sentence. None may be dropped, and neither may the words that it applies to.
_TURNS = frozenset(
    "않 아니 아니하 안 못 못하 없 말 제외 불구 다만 단 그러나 경우 때 한하 한 한도 만 최초 또는 및 "
    "이상 이하 미만 초과 이내 이전 이후 전 후 내 외 이외 부터 까지 면 으면 다면 라면".split()
)
_GOVERNED = 2  # words before a turn
_PLAIN = frozenset("것 수 등 이 그 하 되 해석 약관 따르".split())  # a sentence may add or drop these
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
        if word in _TURNS or word.startswith(_FIGURE):
            required.update(range(max(0, index - _GOVERNED), index + 1))
    matched = {0}  # how many of `words` can have been used up by now
    for index, word in enumerate(original):
        further = {count + 1 for count in matched if words[count : count + 1] == (word,)}
        matched = further if index in required else matched | further
    return bool(words) and len(words) in matched


def share_of_subject(question: str, texts: Sequence[str]) -> float:
    """Of the nouns of the question, the share that the texts have."""
    nouns = {each.form for each in kiwi().tokenize(question) if each.tag in ("NNG", "NNP") and len(each.form) > 1}
    joined = "".join("".join(texts).split())
    return sum(noun in joined for noun in nouns) / len(nouns) if nouns else 0.0


@lru_cache(maxsize=512)
def _words(text: str) -> tuple[str, ...]:
    figures = figures_in(text)
    placed = [(each.start, f"{_FIGURE}{each.unit}{each.value}") for each in figures]
    for token in kiwi().tokenize(text):
        in_figure = any(each.start <= token.start < each.start + len(each.written) for each in figures)
        telling = token.form in _TURNS or (token.tag.startswith(_CONTENT) and token.form not in _PLAIN)
        if telling and not in_figure:
            placed.append((token.start, token.form))
    return tuple(word for _, word in sorted(placed, key=lambda each: each[0]))
