"""What a planner may not say, and what may not be left unsaid."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from answers.guards.phrasebook import Phrasebook

KINDS = {
    "phrase": "금지 표현",
    "inducement": "특별이익",
    "cancelling": "해지 권유",
    "superlative": "근거 없는 비교",
    "misstated": "약관과 다름",
    "omission": "빠진 설명",
}
_SENTENCE = re.compile(r"(?:[^.!?\n]|\.(?=\d))+")
_CLAUSE_END = re.compile(r"지만|는데|대신에|,(?!\d)")
_EXAMPLES = 2


@dataclass(frozen=True, slots=True)
class Limit:
    """A wait, a reduction or an exclusion of a benefit that the customer holds."""

    kind: str
    benefit: str
    text: str
    contract: str = ""
    edition: int = 0
    clause: str = ""


@dataclass(frozen=True, slots=True)
class Mark:
    kind: str
    advice: str
    start: int = 0  # an omission has no place
    end: int = 0

    @property
    def name(self) -> str:
        return KINDS[self.kind]


def find_marks(text: str, phrasebook: Phrasebook, quoted: Sequence[str] = ()) -> list[Mark]:
    """What is said and must not be. Words quoted from the clauses in `quoted` are exempt."""
    marks = [
        Mark("phrase", f"{hit.reason} {_remedy(hit.replacement)}".strip(), hit.start, hit.end)
        for hit in phrasebook.find(text, quoted)
    ]
    for rule in _conduct()["rules"]:
        for start, end, rest in find_spans(text, "|".join(rule["patterns"]), quoted):
            if not re.search(rule["unless"], rest):
                marks.append(Mark(rule["kind"], rule["advice"], start, end))
    return sorted(marks, key=lambda mark: mark.start)


def find_omissions(text: str, limits: Sequence[Limit] | None) -> list[Mark]:
    """`limits` is None when the terms are not known; then every kind of limit must be spoken of."""
    letters = _letters(text)
    if not re.search(_conduct()["promise"], letters):
        return []
    marks = []
    for kind, words in _conduct()["limits"].items():
        own = [each for each in limits or () if each.kind == kind]
        if limits is not None and not own:
            continue
        examples = " / ".join(list(dict.fromkeys(f"{each.benefit}: {each.text}" for each in own))[:_EXAMPLES])
        denials = [span for span in find_spans(text, words["denied"]) if not re.search("아[니닙닌]", span[2])]
        if own and denials:
            marks += [
                Mark("misstated", f"약관에 {words['name']} 조항이 있습니다. {examples}", *at[:2]) for at in denials
            ]
        elif not re.search(words["said"], letters):
            advice = examples or "해당하는 약관에 있다면 함께 알려야 합니다."
            marks.append(Mark("omission", f"{words['name']} 설명이 없습니다. {advice}"))
    return marks


def find_spans(text: str, pattern: str, quoted: Sequence[str] = ()) -> Iterator[tuple[int, int, str]]:
    """Where the pattern is, however it is spaced, with its clause from there on, which may take it back."""
    quotes = [_letters(each) for each in quoted]
    for sentence in _SENTENCE.finditer(text):
        pieces = [_letters(letter) for letter in sentence[0]]
        places = [sentence.start() + at for at, piece in enumerate(pieces) for _ in piece]
        letters = "".join(pieces)
        if len(letters) > 20 and any(letters.strip('“”"') in quote for quote in quotes):
            continue
        for found in re.finditer(pattern, letters):
            rest = _CLAUSE_END.split(letters[found.end() :])[0]
            yield places[found.start()], places[found.end() - 1] + 1, rest


def pieces_of(text: str, marks: Sequence[Mark]) -> list[tuple[str, int]]:
    """The text in runs, each with the number of its mark, or 0."""
    pieces, done = [], 0
    for number, mark in enumerate(marks, 1):
        if mark.end > done:
            pieces += [(text[done : mark.start], 0), (text[max(done, mark.start) : mark.end], number)]
            done = mark.end
    return [*pieces, (text[done:], 0)]


def _remedy(replacement: str | None) -> str:
    if replacement is None:
        return "문장을 고쳐 쓰세요."
    return f"이렇게 바꿔 보세요: ‘{replacement}’" if replacement else "이 말을 빼세요."


def _letters(text: str) -> str:
    return re.sub(r"[\s\u200b-\u200f\ufeff]", "", unicodedata.normalize("NFKC", text))


@cache
def _conduct() -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("conduct.yaml").read_text("utf-8"))
    return loaded
