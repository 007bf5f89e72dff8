"""All that a report shows, whole in itself, so that it reads the same whatever changes later."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from pydantic import TypeAdapter

from answers.contracts.analysis import Analysis
from answers.result import Answer


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    agency: str
    phone: str
    email: str
    registration_number: str
    verified: bool


@dataclass(frozen=True, slots=True)
class ContractLine:
    label: str
    contract_date: date | None
    status: str
    monthly_premium_won: int | None
    riders: tuple[tuple[str, int | None], ...]


@dataclass(frozen=True, slots=True)
class Scenario:
    question: str
    answer: Answer
    sources: tuple[str, ...]
    caution: str


@dataclass(frozen=True, slots=True)
class Snapshot:
    customer: str
    card: Card
    message: str
    analysis: Analysis
    contracts: tuple[ContractLine, ...]
    scenarios: tuple[Scenario, ...]
    disclaimers: tuple[str, ...]
    fictional: bool

    def to_json(self) -> dict[str, Any]:
        return dict(_ADAPTER.dump_python(self, mode="json"))

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Snapshot":
        return _ADAPTER.validate_python(stored)


_ADAPTER = TypeAdapter(Snapshot)
