"""From planners' words to the words that policies print, by thesaurus.yaml and the disease ontology."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from knowledge.ontology.entries import Disease
from knowledge.ontology.ontology import Ontology
from knowledge.search.keywords import Word
from knowledge.search.letters import letters

WEAK = 0.4  # the weight of a word that hints at the paragraph without having to be in it
_LONGEST_COMPOUND = 20
_MEASURES = frozenset("일액률율선치값수량표별상")  # endings, as in 재개일 and 상한선


@cache
def _data() -> dict[str, Any]:
    data: dict[str, Any] = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    return data


@cache
def filler() -> frozenset[str]:
    return frozenset(_data()["filler"].split())


@cache
def attributes() -> frozenset[str]:
    return frozenset(_data()["attributes"].split())


def only_asks(word: str) -> bool:
    """A word for the side of a thing that is asked about, or a compound of such words: 상한액, 자격요건."""
    if len(word) > _LONGEST_COMPOUND:
        return False
    known = attributes() | filler()
    return word in attributes() or any(
        word[:cut] in known and (word[cut:] in known or word[cut:] in _MEASURES or only_asks(word[cut:]))
        for cut in range(2, len(word))
    )


@cache
def _entries() -> list[tuple[re.Pattern[str], tuple[str, ...], float]]:
    return [
        (re.compile(entry["ask"]), tuple(map(letters, entry["terms"])), WEAK if entry.get("weak") else 1.0)
        for entry in _data()["words"]
    ]


def expansions(question: str) -> Iterator[tuple[int, int, Word]]:
    """Each known expression of a question in letters, with its start and end. Earlier entries come first."""
    for pattern, terms, weight in _entries():
        for match in pattern.finditer(question):
            yield match.start(), match.end(), Word(tuple(dict.fromkeys((match[0], *terms))), weight)


def disease_word(typed: str, disease: Disease, ontology: Ontology) -> Word:
    """중풍 is also searched as 뇌졸중, and 간암 as its official title and its code."""
    names = [disease.name, *(ontology.name_of(codes) for codes in disease.codes if len(disease.codes) == 1)]
    codes = [codes.first for codes in disease.codes if len(disease.codes) == 1 and codes.first == codes.last]
    whole = (0, len(letters(typed)))
    printed = [form for *span, word in expansions(letters(typed)) if tuple(span) == whole for form in word.forms]
    return Word(tuple(dict.fromkeys(letters(form) for form in (typed, *names, *codes, *printed) if form)))
