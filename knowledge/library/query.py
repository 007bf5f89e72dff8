"""A library query as search words, in Korean and English."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from knowledge.search.keywords import Word
from knowledge.search.letters import letters
from knowledge.search.thesaurus import expansions

_MOST_WORDS = 12
_LONGEST_PHRASE = 3  # words
_LATIN = re.compile(r"[a-z][a-z0-9]*")
_PLURAL = re.compile(r"(?<=[a-z]{2}[^siu])s$")


def marked(text: str) -> str:
    """Search ignores spaces, which suits Korean. English words are fenced, so that RAG is not found in coverage."""
    folded = unicodedata.normalize("NFKC", text).lower()
    return _LATIN.sub(lambda word: f"%{_PLURAL.sub('', word[0])}%", folded)


def searched(text: str) -> str:
    return letters(marked(text))


def query_words(query: str) -> list[Word]:
    """One for each thing asked about, in every known wording of it."""
    typed = re.findall(r"[가-힣]+|[a-z0-9]+", unicodedata.normalize("NFKC", query).lower())
    typed = [each for each in typed if each not in _filler() and not re.fullmatch(_data()["particles"], each)]
    words: list[Word] = []
    while typed and len(words) < _MOST_WORDS:
        runs = (n for n in range(min(_LONGEST_PHRASE, len(typed)), 1, -1) if _form(typed[:n]) in _same())
        length = next(runs, 1)
        form, typed = _form(typed[:length]), typed[length:]
        printed = [each for start, end, word in expansions(form) if end - start == len(form) for each in word.forms]
        words.append(Word(tuple(dict.fromkeys([form, *_same().get(form, ()), *printed]))))
    return list(dict.fromkeys(words))


def _form(words: list[str]) -> str:
    whole = searched(" ".join(words))
    return whole if whole in _same() else re.sub(rf"(?:(?<=..)|(?<=^암))(?:{_data()['particles']})$", "", whole)


@cache
def _data() -> dict[str, Any]:
    data: dict[str, Any] = yaml.safe_load((Path(__file__).parent / "data" / "words.yaml").read_text("utf-8"))
    return data


@cache
def _filler() -> frozenset[str]:
    return frozenset(_data()["filler"].split())


@cache
def _same() -> dict[str, tuple[str, ...]]:
    groups = [tuple(map(searched, group)) for group in _data()["same"]]
    return {form: group for group in groups for form in group}
