"""Contracts as forms, importers and the API hand them over. None means "not said": what is stored stays."""

from dataclasses import dataclass
from datetime import date

from answers.contracts.held import ExcludedPart


@dataclass(frozen=True, slots=True)
class RiderEntry:
    name: str
    insured_won: int | None = None
    monthly_premium_won: int | None = None
    status: str | None = None  # a `customers.models.Status`
    starts_on: date | None = None
    expires_on: date | None = None
    renews_on: date | None = None
    standard_code: str | None = None  # with it, `insured_won` is what this one benefit pays in full


@dataclass(frozen=True, slots=True)
class ContractEntry:
    insurer: str
    product: str
    contract_date: date | None = None
    number: str | None = None
    status: str | None = None
    expires_on: date | None = None
    monthly_premium_won: int | None = None
    pays_until: date | None = None
    reinstated_on: date | None = None
    renewed_on: date | None = None
    renews_on: date | None = None
    excluded_parts: tuple[ExcludedPart, ...] | None = None
    riders: tuple[RiderEntry, ...] | None = None  # all of them: a stored rider that is not listed is removed
