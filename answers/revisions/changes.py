"""The difference between two editions, as the pages show it."""

from dataclasses import dataclass
from enum import StrEnum

from knowledge.reader import EditionInfo


class Change(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"


class Effect(StrEnum):
    """For the customer."""

    BETTER = "better"
    WORSE = "worse"
    UNCLEAR = "unclear"


@dataclass(frozen=True, slots=True)
class Piece:
    """A run of words. A clause's pieces, without the added or without the removed ones, give its two wordings."""

    text: str
    change: Change | None = None  # None: in both editions


@dataclass(frozen=True, slots=True)
class ClauseChange:
    change: Change
    pieces: tuple[Piece, ...]
    old: str = ""  # clause ids, each in its own edition
    new: str = ""
    old_place: str = ""  # 제4조(보험금의 지급사유) ②
    new_place: str = ""


@dataclass(frozen=True, slots=True)
class RuleChange:
    change: Change
    coverage: str  # its name
    aspect: str  # in Korean: 보장, 대상 질병, 면책기간, 지급액, 한도, 자기부담, 보상 제외, 납입면제
    before: str
    after: str
    meaning: str  # one plain sentence
    effect: Effect
    old: str = ""  # clause ids
    new: str = ""


@dataclass(frozen=True, slots=True)
class SectionChange:
    change: Change
    title: str
    old_title: str = ""  # only when it was renamed
    old: str = ""  # section ids
    new: str = ""
    rules: tuple[RuleChange, ...] = ()
    clauses: tuple[ClauseChange, ...] = ()  # none for a section that came or went whole


@dataclass(frozen=True, slots=True)
class EditionDiff:
    old: EditionInfo
    new: EditionInfo
    sections: tuple[SectionChange, ...]  # in the new edition's order, then the removed ones
    unchanged: int  # sections that differ in nothing but numbering and spacing
