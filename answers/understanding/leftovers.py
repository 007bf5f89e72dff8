"""What a question says that nothing understood. A verdict must not be given over it."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from answers.understanding.morphemes import kiwi
from answers.understanding.utterance import USED, Utterance

# Their words, such as 남편, have already been read as the insured's sex or as a circumstance.
_ABOUT_RELATIVES = ("피보험자가 아닌 사람", "가족의 간병")


@dataclass(frozen=True, slots=True)
class Leftovers:
    unweighed: tuple[str, ...] = ()
    figures: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    denied: tuple[str, ...] = ()  # nouns that were said not to be so
    unfound: str = ""  # a benefit named for one of several products, which that product lacks


def find_leftovers(said: Utterance) -> Leftovers:
    unweighed = [
        name
        for name, pattern in _words()["unweighed"].items()
        if any(not said.denied(found.end) for found in said.find(pattern, whole=name in _ABOUT_RELATIVES))
    ]
    figures = re.findall(r"\d[\d,.]*[가-힣%A-Za-z]{0,2}", said.unused)
    unused = said.unused
    nouns = [token for token in _nouns(said.text) if USED not in unused[token.start : token.end]]
    return Leftovers(
        tuple(unweighed),
        tuple(figures),
        words=tuple(dict.fromkeys(token.form for token in nouns if not said.denied(token.end))),
        denied=tuple(dict.fromkeys(token.form for token in nouns if said.denied(token.end))),
    )


@cache
def short_names() -> dict[str, str]:
    return dict(_words()["short_names"])


def _nouns(text: str) -> list[Any]:
    return [
        token
        for token in kiwi().tokenize(text)
        if token.tag in ("NNG", "NNP", "SL") and len(token.form) > 1 and not _is_harmless(token.form.lower())
    ]


def _is_harmless(word: str) -> bool:
    return word in _harmless() or any(
        word[:cut] in _harmless() and _is_harmless(word[cut:]) for cut in range(2, len(word))
    )


@cache
def _harmless() -> frozenset[str]:
    return frozenset(_words()["harmless"].split())


@cache
def _words() -> dict[str, Any]:
    words: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("words.yaml").read_text("utf-8"))
    return words
