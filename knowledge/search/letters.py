"""Text as search compares it. Some files have no spaces and others break words, so spaces are dropped."""

import re
import unicodedata
from functools import lru_cache

_UNSEARCHED = re.compile(r"[^0-9a-z가-힣%.]|(?<!\d)\.|\.(?!\d)")
_NUMERALS = str.maketrans("ⅠⅡⅢⅣⅤ", "12345", "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳ㆍ")


@lru_cache(maxsize=20_000)
def letters(text: str) -> str:
    return _UNSEARCHED.sub("", unicodedata.normalize("NFKC", text.translate(_NUMERALS)).lower())


def pairs(text: str) -> set[str]:
    return {text[index : index + 2] for index in range(len(text) - 1)}


def likeness(one: set[str], other: set[str]) -> float:
    """The share of letter pairs that two texts have in common."""
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared) if shared else 0.0
