"""What a person holds, as plain data."""

from dataclasses import dataclass
from datetime import date

from knowledge.indemnity.rules import IndemnityCover
from knowledge.reader import PolicyReader
from knowledge.rules.coverage import Coverage
from policies.figures.money import whole_won


@dataclass(frozen=True, slots=True)
class HeldRider:
    key: int
    name: str
    insured_won: int | None = None
    section: str = ""  # empty while it is not tied to the terms for certain
    coverages: tuple[str, ...] = ()  # none: every benefit of the section
    unmatched: str = ""  # in Korean: why there is no section
    ended: str = ""  # 실효, 해지, 만기·소멸
    starts_on: date | None = None
    expires_on: date | None = None
    renews_on: date | None = None
    standard_code: str = ""  # given by a registry, whose amount is what the one benefit pays in full

    def insured_for(self, coverage: Coverage) -> int | None:
        """The amount that the terms take their share of."""
        if not (self.standard_code and self.insured_won):
            return self.insured_won
        shares = {each.share for each in coverage.payments if not each.reduced}
        return whole_won(self.insured_won / share) if len(shares) == 1 and (share := shares.pop()) else None

    def coverages_in(self, reader: PolicyReader) -> list[Coverage]:
        found = reader.coverages([self.section]) if self.section else ()
        return [each for each in found if not self.coverages or each.id in self.coverages]

    def indemnity_in(self, reader: PolicyReader) -> list[IndemnityCover]:
        found = [each for each in reader.indemnity() if each.section == self.section]
        return [each for each in found if not self.coverages or each.id in self.coverages]


@dataclass(frozen=True, slots=True)
class PaidClaim:
    disease: str
    on: date
    rider: int | None = None  # `HeldRider.key`
    paid_won: int | None = None
    days: int | None = None


@dataclass(frozen=True, slots=True)
class ExcludedPart:
    """부담보."""

    part: str  # a body part, a disease or KCD codes
    until: date | None = None  # the last excluded day; None for the whole term


@dataclass(frozen=True, slots=True)
class HeldContract:
    key: int
    label: str  # tells it from the person's other contracts
    edition: int | None = None  # None while it is not tied to an edition for certain
    unmatched: str = ""  # in Korean: why there is no edition
    contract_date: date | None = None
    riders: tuple[HeldRider, ...] = ()
    ended: str = ""
    expires_on: date | None = None
    reinstated_on: date | None = None
    renewed_on: date | None = None
    renews_on: date | None = None
    pays_until: date | None = None
    monthly_premium_won: int | None = None
    excluded_parts: tuple[ExcludedPart, ...] = ()
    claims: tuple[PaidClaim, ...] = ()

    def start_of(self, rider: HeldRider) -> date | None:
        return rider.starts_on or self.contract_date

    def end_of(self, rider: HeldRider) -> date | None:
        return rider.expires_on or self.expires_on

    def riders_held(self, day: date) -> list[HeldRider]:
        return [each for each in self.riders if not (self.ended or each.ended or (self.end_of(each) or day) < day)]


@dataclass(frozen=True, slots=True)
class Person:
    today: date
    contracts: tuple[HeldContract, ...]
    born: date | None = None
    sex: str = ""  # 남성 or 여성, as conditions name them
