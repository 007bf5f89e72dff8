"""What kind of thing a question asks for, by asking.yaml and topics.yaml. Everything here takes text in letters."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from knowledge.search.letters import letters


@dataclass(frozen=True, slots=True)
class Topic:
    title: re.Pattern[str]
    paragraphs: tuple[re.Pattern[str], ...]
    of_benefit: bool  # it differs from one benefit to the next
    in_lead: int  # how many of the paragraphs the opening line needs

    def settled_by(self, title: str, text: str) -> bool:
        return bool(self.title.search(letters(title))) and any(each.search(text) for each in self.paragraphs)


@cache
def _data(name: str) -> dict[str, Any]:
    data: dict[str, Any] = yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_text("utf-8"))
    return data


@cache
def _pattern(written: str) -> re.Pattern[str]:
    return re.compile(written)  # there are more of them than `re` keeps


def _applying(entries: list[dict[str, Any]], question: str) -> list[dict[str, Any]]:
    return [
        entry
        for entry in entries
        if _pattern(entry["ask"]).search(question) and not ("not" in entry and _pattern(entry["not"]).search(question))
    ]


def topics_of(question: str) -> tuple[Topic, ...]:
    return tuple(
        Topic(
            _pattern(entry["title"]),
            tuple(map(_pattern, entry["text"])),
            entry.get("benefit", False),
            entry.get("lead", 1),
        )
        for entry in _applying(_data("topics")["topics"], question)
    )


def figures_wanted(question: str) -> tuple[re.Pattern[str], ...]:
    return tuple(_pattern(entry["text"]) for entry in _applying(_data("asking")["figures"], question))


def beyond_terms(question: str) -> str:
    """Why no policy terms can answer it, or nothing."""
    return next((entry["say"] for entry in _applying(_data("asking")["beyond"], question)), "")


def asks_for(kind: str, question: str) -> re.Match[str] | None:
    """`kind` is definition, members, codes, exclusions, negative or difference."""
    return _pattern(_data("asking")[kind]).search(question)
