"""The word lists of indemnity claims."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from knowledge.indemnity.rules import Cost
from knowledge.ontology.entries import parse_codes
from knowledge.rules.diseases import DiseaseSet


@dataclass(frozen=True, slots=True)
class Topic:
    """Something that terms exclude in words; topics.yaml explains the fields."""

    name: str
    printed: str
    asked: str = ""
    codes: DiseaseSet = field(default_factory=DiseaseSet)
    cost: Cost | None = None
    item: bool = False
    condition: bool = False
    pays: bool = False
    spared: tuple[tuple[str, str], ...] = ()
    plainly: str = ""
    question: str = ""
    choices: tuple[str, ...] = ()


@cache
def words() -> dict[str, Any]:
    return _load("words.yaml")


@cache
def topics() -> dict[str, Topic]:
    return {entry["name"]: _topic(dict(entry)) for entry in _load("topics.yaml")}


def _topic(entry: dict[str, Any]) -> Topic:
    ask = entry.pop("ask", {})
    converted = {
        "codes": DiseaseSet.of(parse_codes(entry["codes"]) if "codes" in entry else ()),
        "cost": Cost(entry["cost"]) if "cost" in entry else None,
        "spared": tuple((way["asked"], way["printed"]) for way in entry.get("spared", ())),
        "question": ask.get("question", ""),
        "choices": tuple(ask.get("choices", ())),
    }
    return Topic(**(entry | converted))


def _load(name: str) -> Any:
    return yaml.safe_load(Path(__file__).with_name(name).read_text("utf-8"))
