"""A benefit and everything that decides it."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.diseases import DiseaseSet, Term
from policies.figures.periods import Period


class Event(StrEnum):
    DIAGNOSIS = "diagnosis"
    SURGERY = "surgery"
    TREATMENT = "treatment"
    STAY = "stay"
    VISIT = "visit"
    DISABILITY = "disability"
    CARE = "care"
    DEATH = "death"
    SURVIVAL = "survival"  # maturity and annuity
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Wait:
    period: Period | None  # None when the terms leave it to the certificate
    clause: str
    diseases: DiseaseSet | None = None  # None: whatever the disease
    waived_on_renewal: bool = False
    waived_under_age: int | None = None
    waived_for_injury: bool = False
    exception_clauses: tuple[str, ...] = ()  # other clauses that waive it
    restart_clause: str = ""  # says that reinstatement starts it again
    after: DiseaseSet | None = None  # it runs from an earlier diagnosis of one of these, and not from the contract


@dataclass(frozen=True, slots=True)
class Payment:
    """What is paid when all of `when` hold: `ratio` of the insured amount, or `won` for each `basis_won` of it."""

    clauses: tuple[str, ...]
    when: tuple[Condition, ...] = ()
    ratio: Decimal | None = None
    won: int | None = None
    basis_won: int | None = None  # with `won` and no basis, the sum is the same for every contract, or per 구좌
    per_unit: bool = False  # per 구좌
    times_disability_rate: bool = False
    reduced: bool = False  # a step of a reduction period
    extra: str = ""  # something more that is paid and not computed, such as a monthly income
    expense: str = ""  # the cost that is made good, such as 벌금액; the amount is then only its cap
    most_a_year: int | None = None  # when this row has a count limit of its own

    @property
    def share(self) -> Decimal | None:
        """Of the insured amount."""
        if self.won is not None and self.basis_won:
            return Decimal(self.won) / self.basis_won
        return self.ratio


class LimitKind(StrEnum):
    ONCE = "once"
    PER_YEAR = "per_year"
    DAYS = "days"  # per stay
    UNPAID_DAYS = "unpaid_days"  # the first days of a stay


@dataclass(frozen=True, slots=True)
class Limit:
    kind: LimitKind
    count: int
    text: str
    clause: str
    each: bool = False  # counted for each disease term on its own


class ExclusionKind(StrEnum):
    DISEASE = "disease"
    CIRCUMSTANCE = "circumstance"  # an item of the exclusions article
    CARVE_OUT = "carve_out"  # a sentence that narrows a definition or a benefit
    CAUSE = "cause"  # a cause that the table of accidents leaves out


@dataclass(frozen=True, slots=True)
class Exclusion:
    kind: ExclusionKind
    text: str  # what is left out, without spaces
    clause: str
    priority: int = 0  # 0 for the section's own, and one more for each 준용 on the way
    diseases: DiseaseSet | None = None
    exception: str = ""  # its proviso, without spaces
    lapses_after: Period | None = None  # suicide after two years
    about: tuple[Condition, ...] = ()  # what it speaks of in words, beside its codes


class Effect(StrEnum):
    LIMITS = "limits"  # it takes something away where its subjects hold
    ONLY = "only"  # it pays only where they hold
    AMOUNT = "amount"  # it changes how much is paid
    UNCLEAR = "unclear"  # a part of the granting sentence, which may cut either way
    QUALIFIES = "qualifies"  # it sets a case apart, and neither refuses nor caps anything
    WIDENS = "widens"  # it pays for more, so it can only overturn a refusal


@dataclass(frozen=True, slots=True)
class Proviso:
    """A sentence that no rule reads, with what it is known to speak of."""

    clause: str
    text: str  # without spaces
    effect: Effect
    about: tuple[Condition, ...] = ()


@dataclass(frozen=True, slots=True)
class Coverage:
    id: str
    section: str
    name: str
    event: Event
    clauses: tuple[str, ...]  # the sentence that grants it first
    trigger: str  # that sentence, without spaces
    standard_code: str = ""
    variant: str = ""
    terms: tuple[Term, ...] = ()  # any one of them; none when any illness or injury will do
    conditions: tuple[Condition, ...] = ()
    waits: tuple[Wait, ...] = ()
    payments: tuple[Payment, ...] = ()
    per_day: bool = False
    recurs: bool = False  # paid every month or year
    timed_by_diagnosis: bool = False  # a treatment benefit whose reduction goes by the date of diagnosis
    limits: tuple[Limit, ...] = ()
    exclusions: tuple[Exclusion, ...] = ()
    primary_site_clause: str = ""  # classifies a secondary cancer by where it began
    gaps: tuple[str, ...] = ()  # in Korean: what could not be read, and so forbids a verdict
    unaccounted: tuple[str, ...] = ()  # clauses that limit it and that no rule accounts for
    amount_unsure: bool = False  # one of those may change how much is paid
    conflicts: tuple[str, ...] = ()  # in Korean: where article, schedule and summary disagree
    confirmed: bool = False  # a second printing of its rule agrees
    ocr: bool = False
    counted_in: str = ""  # 회 or 개, when it is paid for each operation, visit or tooth
    merges_repeats: str = ""  # the clause that counts some repeated operations as one
    once_a_cause: str = ""  # the clause that pays once for one accident or illness, with no exception
    after_a_claim: str = ""  # a clause that says what an earlier claim does to it
    provisos: tuple[Proviso, ...] = ()  # the sentences of `unaccounted`, and those that widen cover

    @property
    def diseases(self) -> DiseaseSet:
        covered = DiseaseSet()
        for term in self.terms:
            covered |= term.diseases
        return covered

    @property
    def all_conditions(self) -> tuple[Condition, ...]:
        """Its own and those of its payments."""
        return (*self.conditions, *(condition for payment in self.payments for condition in payment.when))

    @property
    def facts(self) -> set[Fact]:
        return {each.fact for each in self.all_conditions}

    @property
    def treatments(self) -> set[str]:
        return {value for each in self.all_conditions if each.fact is Fact.PROCEDURE for value in each.values}

    @property
    def follows_a_diagnosis(self) -> bool:
        """Whether it is for a second diagnosis, and so waits from the first."""
        return any(wait.after is not None for wait in self.waits)

    @property
    def understood(self) -> bool:
        return not (self.gaps or self.unaccounted or self.conflicts)
