from dataclasses import dataclass

from knowledge.indemnity.rules import IndemnityCover
from knowledge.rules.conditions import Condition
from knowledge.rules.coverage import Coverage
from knowledge.rules.diseases import Term


@dataclass(frozen=True, slots=True)
class Waiver:
    """One event after which no more premiums are due."""

    section: str
    clause: str
    terms: tuple[Term, ...] = ()
    conditions: tuple[Condition, ...] = ()


@dataclass(frozen=True, slots=True)
class Rulebook:
    """The rules of one edition."""

    coverages: tuple[Coverage, ...] = ()
    terms: tuple[Term, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    indemnity: tuple[IndemnityCover, ...] = ()
