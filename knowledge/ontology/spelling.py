"""Names reduced to the letters that matter, so that spacing, case and punctuation do not."""

import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import yaml

DATA = Path(__file__).parent / "data"
_IGNORED = frozenset("-‐–'’·ㆍ()[]")


@cache
def load_data(name: str) -> Any:
    """A data file with every scalar kept as text."""
    return yaml.load((DATA / name).read_text("utf-8"), getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def word_list(name: str) -> tuple[str, ...]:
    return tuple(load_data("words.yaml")[name].split())


def fold(text: str) -> tuple[str, list[int]]:
    """The letters of `text`, and where each stands in it."""
    places = [at for at, letter in enumerate(text) if letter == "\n" or not (letter.isspace() or letter in _IGNORED)]
    return "".join(text[at].lower()[0] for at in places), places


def key_of(name: str) -> str:
    return fold(" ".join(name.split()))[0]


def is_hangul(letter: str) -> bool:
    return "가" <= letter <= "힣"


def jamo(text: str) -> str:
    """Syllables taken apart into the keys that type them."""
    return unicodedata.normalize("NFD", text)
