"""The words in which people write contracts down."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import yaml


@cache
def words() -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    return loaded


def squeeze(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split()).lower()


def meaning(kind: str, text: str) -> Any:
    """The key under which a list of this kind holds the text, or None."""
    return next((key for key, written in words()[kind].items() if squeeze(text) in written), None)


def looks_like(pattern: str, text: str) -> bool:
    return bool(re.match(words()[pattern], text.strip("[]<>【】 "), re.IGNORECASE))


def same_name(written: str, name: str) -> bool:
    """Insurers hide letters of a name: 홍*동."""
    pattern = "".join("." if letter in "*○●◯" else re.escape(letter) for letter in squeeze(written))
    return bool(re.fullmatch(pattern, squeeze(name)))
