"""What kind of thing a question asks for, by asking.yaml and topics.yaml."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import yaml

from answers.understanding.morphemes import kiwi
from knowledge.search.letters import letters


@dataclass(frozen=True, slots=True)
class Topic:
    title: re.Pattern[str]
    paragraphs: tuple[re.Pattern[str], ...]
    of_benefit: bool  # it differs from one benefit to the next
    in_lead: int  # how many of the paragraphs the opening line needs
    rule: str = ""  # the kind of rule that settles it

    def settled_by(self, title: str, text: str) -> bool:
        return bool(self.title.search(letters(title))) and any(each.search(text) for each in self.paragraphs)

    def touched_by(self, title: str, text: str) -> bool:
        """Its article in other words, or its words in another article."""
        titled = self.title.pattern != "." and self.title.search(letters(title))
        return bool(titled) or any(each.search(text) for each in self.paragraphs)


class Asking:
    """Patterns run over the question's letters, but only from the start of a morpheme: 질환수술 has no 환수."""

    def __init__(self, text: str) -> None:
        own = [letters(char) for char in text]
        offsets = [0, *accumulate(map(len, own))]
        self.letters = "".join(own)
        self.places = [index for index, each in enumerate(own) for _ in each]  # of each letter in `text`
        self.tokens = kiwi().tokenize(text)
        digits = {index for index, letter in enumerate(self.letters) if letter.isdigit()}
        self.starts = sorted({offsets[token.start] for token in self.tokens} | digits)

    def wants(self, kind: str) -> bool:
        """`kind` is one of the single patterns in asking.yaml."""
        return _pattern(data("asking")[kind]).search(self.letters) is not None

    def kind_of_product(self) -> str:
        """치아 in 치아보험."""
        named = _pattern(data("asking")["product"]).search(self.letters)
        return named[1] if named else ""

    def topics(self) -> tuple[Topic, ...]:
        return tuple(
            Topic(
                _pattern(each["title"]),
                tuple(map(_pattern, each["text"])),
                each.get("benefit", False),
                each.get("lead", 1),
                each.get("rule", ""),
            )
            for each in self._applying(data("topics")["topics"])
        )

    def figures(self) -> tuple[re.Pattern[str], ...]:
        return tuple(_pattern(entry["text"]) for entry in self._applying(data("asking")["figures"]))

    def beyond_terms(self) -> str:
        """Why no policy terms can answer it, or nothing."""
        return next((entry["say"] for entry in self._applying(data("asking")["beyond"])), "")

    def _applying(self, entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
        def found(written: str) -> bool:
            return any(_pattern(written).match(self.letters, start) for start in self.starts)

        return [entry for entry in entries if found(entry["ask"]) and not ("not" in entry and found(entry["not"]))]


@cache
def data(name: str) -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_text("utf-8"))
    return loaded


@cache
def _pattern(written: str) -> re.Pattern[str]:
    return re.compile(written)  # there are more of them than `re` keeps
