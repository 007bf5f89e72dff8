"""A model says which words of a sentence set a condition. Rules then read what those words mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, Field

from knowledge.extraction.code_tables import codes_in, union
from knowledge.extraction.text import plain
from knowledge.extraction.windows import BOUND, windows_in
from knowledge.ontology.ontology import Ontology
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.diseases import DiseaseSet, Term
from knowledge.vocabulary import hospitals
from policies.figures.codes import find_codes
from policies.figures.periods import Period, find_periods


class ProposedCondition(BaseModel):
    words: str = Field(max_length=300)
    months: int | None = Field(ge=0, le=2000)
    days: int | None = Field(ge=0, le=50_000)
    codes: list[str] = Field(max_length=100)


@cache
def frames() -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("frames.yaml").read_text("utf-8"))
    return loaded


def consists_of(text: str, patterns: str) -> bool:
    return not re.sub("|".join(sorted(patterns.split(), key=len, reverse=True)), "", text)


def typed_condition(words: str, terms: Sequence[Term], ontology: Ontology) -> Condition | None:
    """None unless the words are a period from the contract, diseases or hospitals, and nothing besides."""
    around, windows = frames()["around"], windows_in(words)
    if len(windows) == 1 and re.match("(?:보험)?계약|가입", words):
        return windows[0] if consists_of(BOUND.sub("", words), around["elapsed"]) else None
    if kinds := hospitals().find(words):
        names = tuple(dict.fromkeys(each.name for each in kinds))
        whole = consists_of(_without(words, [(each.start, each.end) for each in kinds]), around["hospital"])
        exact = all(words[each.start : each.end] == each.name for each in kinds)  # planners' looser words are not
        return Condition(Fact.HOSPITAL, ", ".join(names), values=names) if whole and exact else None
    diseases, rest = _diseases(words, terms, ontology)
    if diseases and consists_of(rest, around["disease"]):
        return Condition(Fact.DISEASE, str(diseases), diseases=diseases)
    return None


def opposite(condition: Condition) -> Condition:
    return replace(condition, text=f"{condition.text} 이외", negated=True)


def condition_conflicts(condition: ProposedCondition, terms: Sequence[Term], ontology: Ontology) -> Iterator[str]:
    words = plain(condition.words)
    printed = [each.period for each in find_periods(words)]
    said = Period(condition.months or 0, condition.days or 0)
    if said != Period() and said not in printed:
        yield f"모델은 {said}, 규칙은 {', '.join(map(str, printed)) or '기간 없음'}"
    found, claimed = _diseases(words, terms, ontology)[0], codes_in(", ".join(condition.codes))
    if claimed and claimed.codes != found.codes:
        yield f"모델은 {claimed}, 규칙은 {found or '질병코드 없음'}"


def _diseases(words: str, terms: Sequence[Term], ontology: Ontology) -> tuple[DiseaseSet, str]:
    """The policy's own terms come before common names, and printed codes replace the names beside them."""
    named = []
    for term in sorted(terms, key=lambda each: -len(each.name)):
        # 유방암 ends in the term 암 and does not mean it.
        words, count = re.subn(f"(?:^|[^가-힣]|또는|및|이나|[과와]){re.escape(term.name)}", ",", words)
        if count and (term.criteria or not term.complete):
            return DiseaseSet(), words
        named += [term.diseases] * count
    printed = find_codes(words)
    words = _without(words, [(each.start, each.end) for each in printed])
    common = [each for each in ontology.find(words) if not each.disease.pathology]
    codes = [each.codes for each in printed] or [code for each in common for code in each.disease.codes]
    return union([*named, DiseaseSet.of(codes)]), _without(words, [(each.start, each.end) for each in common])


def _without(text: str, spans: Sequence[tuple[int, int]]) -> str:
    for start, end in sorted(spans, reverse=True):
        text = f"{text[:start]},{text[end:]}"
    return text
