"""Word lists that policies and questions share, from vocabulary.yaml."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml


@dataclass(frozen=True, slots=True)
class WordMention:
    start: int
    end: int
    name: str


@dataclass(frozen=True, slots=True)
class Cause:
    """A cause of injury that tables of accidents treat specially. vocabulary.yaml explains the fields."""

    name: str
    spoken: str = "(?!)"
    codes: str = ""
    certain: str = "(?!)"
    ordinary: bool = False
    part: str = ""
    part_name: str = ""
    unsure: str = "(?!)"


class Kinds:
    """Names with their patterns and the wider kinds that each belongs to."""

    def __init__(self, entries: dict[str, dict[str, Any]]) -> None:
        self._names = list(entries)
        self._wider = {name: entry.get("is", []) for name, entry in entries.items()}
        self._pattern = re.compile("|".join(f"({entry['pattern']})" for entry in entries.values()))

    def find(self, text: str) -> list[WordMention]:
        return [
            WordMention(match.start(), match.end(), self._names[(match.lastindex or 1) - 1])
            for match in self._pattern.finditer(text)
        ]

    def without(self, text: str) -> str:
        return self._pattern.sub("", text)

    def with_wider(self, name: str) -> set[str]:
        return {name}.union(*(self.with_wider(wider) for wider in self._wider.get(name, ())))


@cache
def _data() -> dict[str, Any]:
    data: dict[str, Any] = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    return data


@cache
def procedures() -> Kinds:
    return Kinds(_data()["procedures"])


@cache
def hospitals() -> Kinds:
    return Kinds(_data()["hospitals"])


@cache
def rooms() -> Kinds:
    return Kinds(_data()["rooms"])


@cache
def accident_causes() -> tuple[Cause, ...]:
    return tuple(Cause(name, **entry) for name, entry in _data()["causes"].items())


def meets_criteria(term: str, question: str) -> bool | None:
    """None when the question does not say, or the term is not one that every insurer defines alike."""
    for word, wordings in _data()["criteria"].items():
        for side, pattern in wordings.items() if word in term else ():
            if re.search(pattern, question):
                return bool(side == "met")
    return None


def names_a_mishap(text: str) -> bool:
    return re.search(_data()["mishaps"], text) is not None


def notifiable_first_class() -> str:
    return str(_data()["first_class_infections"])


def spoken_circumstances(text: str) -> list[WordMention]:
    return [
        WordMention(match.start(), match.end(), name)
        for name, entry in _data()["circumstances"].items()
        for match in re.finditer(entry["spoken"], text)
    ]


def prints_circumstance(text: str, name: str) -> bool:
    return re.search(_data()["circumstances"][name]["printed"], text) is not None


def printed_circumstances(text: str) -> list[str]:
    return [name for name in _data()["circumstances"] if prints_circumstance(text, name)]


def is_treatment(circumstance: str) -> bool:
    return bool(_data()["circumstances"][circumstance].get("treatment"))


def is_minor(circumstance: str) -> bool:
    return bool(_data()["circumstances"][circumstance].get("minor"))


def is_by_a_driver(circumstance: str) -> bool:
    return bool(_data()["circumstances"][circumstance].get("by_a_driver"))


def printed_operations(question: str) -> list[str]:
    """Patterns for the operations that a question names in everyday words."""
    return [printed for spoken, printed in _data()["operations"].items() if re.search(spoken, question)]


def unusual_words(name: str) -> list[str]:
    """What is left of a benefit's name without the words that any benefit might have."""
    letters = procedures().without(hospitals().without(re.sub(r"[^가-힣]", "", name)))
    return [word for word in re.split("|".join(_data()["ordinary"].split()), letters) if len(word) > 1]
