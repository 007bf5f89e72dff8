"""What every importer hands to the preview."""

from dataclasses import dataclass, field
from datetime import date

from customers.entries import ContractEntry


@dataclass(frozen=True, slots=True)
class Remark:
    place: str  # 7행, or ‘가족’ 시트 7행; empty when it is about the whole
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.place else self.text


@dataclass(slots=True)
class Remarks:
    problems: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class FoundContract:
    entry: ContractEntry
    place: str = ""


@dataclass(frozen=True, slots=True)
class Person:
    name: str = ""  # empty when the source names nobody
    birth_date: date | None = None
    sex: str = ""
    phone: str = ""
    email: str = ""
    contracts: tuple[FoundContract, ...] = ()
    place: str = ""


@dataclass(frozen=True, slots=True)
class Found:
    people: tuple[Person, ...] = ()
    problems: tuple[Remark, ...] = ()  # nothing is imported while there is one
    notes: tuple[Remark, ...] = ()  # what was left out or worked out, for the user to check
