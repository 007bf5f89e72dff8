"""What one indemnity benefit (보장종목) pays of a medical bill."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from knowledge.rules.diseases import DiseaseSet
from policies.figures.money import write_ratio, write_won
from policies.figures.periods import Period


class Cause(StrEnum):
    ILLNESS = "질병"
    INJURY = "상해"


class Setting(StrEnum):
    STAY = "입원"
    VISIT = "통원"


class Cost(StrEnum):
    COVERED = "급여"  # the patient's share of what national health insurance covers
    UNCOVERED = "비급여"
    ROOM = "상급병실료 차액"
    MANUAL = "도수·체외충격파·증식치료"
    INJECTION = "비급여 주사료"
    MRI = "비급여 MRI"


SPECIAL_COSTS = (Cost.MANUAL, Cost.INJECTION, Cost.MRI)  # 3대비급여


class Facility(StrEnum):
    CLINIC = "의원"
    HOSPITAL = "병원"
    GENERAL = "종합병원"
    TERTIARY = "상급종합병원"
    PHARMACY = "약국"


@dataclass(frozen=True, slots=True)
class Copay:
    """The patient bears `first_won`, and of the rest the larger of `least_won` and `ratio`."""

    clauses: tuple[str, ...]
    costs: tuple[Cost, ...]  # added together before the deduction
    settings: tuple[Setting, ...]
    facilities: tuple[Facility, ...] = ()  # none: wherever the treatment was
    plan: str = ""  # 표준형, 선택형
    first_won: int = 0
    least_won: int = 0
    ratio: Decimal = Decimal(0)
    uncovered_ratio: Decimal | None = None  # when 비급여 has a ratio of its own
    national_rate: bool = False  # never less than national health insurance's own co-payment rate
    per_act: bool = False  # each treatment of one visit is deducted from on its own
    borrowed: bool = False  # unreadable here, and taken from the twin benefit for the other cause

    @property
    def formula(self) -> str:
        share = write_ratio(self.ratio) if self.ratio else ""
        if self.uncovered_ratio is not None:
            share = f"급여 {write_ratio(self.ratio)} + 비급여 {write_ratio(self.uncovered_ratio)}"
        rivals = [
            write_won(self.least_won) if self.least_won else "",
            share,
            "건강보험 본인부담률" * self.national_rate,
        ]
        rivals = [rival for rival in rivals if rival]
        larger = f"{', '.join(rivals)} 중 큰 금액" if len(rivals) > 1 else "".join(rivals)
        if self.first_won:
            return write_won(self.first_won) + (f" + 나머지의 {larger}" if larger else "")
        return larger or "없음"

    @property
    def text(self) -> str:
        where = "·".join(self.facilities or self.settings)
        return " ".join(filter(None, [self.plan, "·".join(self.costs), where, "자기부담", self.formula]))


class CapKind(StrEnum):
    TOTAL = "보상한도"  # a year's, or one illness's
    PER_VISIT = "통원 1회 한도"
    PER_STAY = "입원 1회 한도"
    ROOM_PER_DAY = "상급병실료 1일 평균 한도"
    OUT_OF_POCKET = "입원 자기부담 연간 상한"
    COUNT = "횟수 한도"
    UNPROVEN_COUNT = "호전 확인 없이 보상하는 횟수"
    DAYS = "보상 기간"  # from the onset, the accident or the first day of a stay


@dataclass(frozen=True, slots=True)
class Cap:
    kind: CapKind
    size: int  # won, times or days
    clause: str
    costs: tuple[Cost, ...] = ()  # none: the whole cover
    facilities: tuple[Facility, ...] = ()
    chosen: bool = False  # the certificate may show less
    split: bool = False  # the certificate divides it between visits and prescriptions
    with_insured_won: int | None = None  # applies to contracts of this insured amount

    @property
    def text(self) -> str:
        unit = {CapKind.COUNT: "회", CapKind.UNPROVEN_COUNT: "회", CapKind.DAYS: "일"}.get(self.kind)
        size = f"{self.size}{unit}" if unit else write_won(self.size)
        tier = f"가입금액 {write_won(self.with_insured_won)}이면" if self.with_insured_won else ""
        chosen = "이내에서 가입한 금액" if self.chosen else ""
        kind = "처방조제 1건 한도" if Facility.PHARMACY in self.facilities else self.kind
        return " ".join(filter(None, [tier, "·".join(self.costs), kind, size, chosen]))


@dataclass(frozen=True, slots=True)
class CostExclusion:
    """One item of the exclusions. Its texts have no spaces."""

    text: str
    clause: str
    lead_in: str = ""  # the sentence that it is listed under
    exception: str = ""
    diseases: DiseaseSet = field(default_factory=DiseaseSet)
    spared: DiseaseSet = field(default_factory=DiseaseSet)  # named by the exception
    spared_if_covered: bool = False  # the exception is for 급여 only
    uncovered_only: bool = False
    within: Period | None = None  # from the contract date


@dataclass(frozen=True, slots=True)
class Uninsured:
    """The share paid when national health insurance did not apply."""

    ratio: Decimal
    clause: str
    deducts_for: tuple[Setting, ...] = ()


@dataclass(frozen=True, slots=True)
class IndemnityCover:
    id: str
    section: str
    name: str
    clauses: tuple[str, ...]  # the sentence that grants it
    causes: tuple[Cause, ...]
    settings: tuple[Setting, ...]
    costs: tuple[Cost, ...]
    abroad: bool = False
    on_a_trip: bool = False  # only for what began during an insured journey
    severe: bool | None = None  # only for, or never for, 산정특례 diseases
    copays: tuple[Copay, ...] = ()
    caps: tuple[Cap, ...] = ()
    exclusions: tuple[CostExclusion, ...] = ()
    uninsured: Uninsured | None = None
    no_pharmacy_clause: str = ""
    twin_room_clause: str = ""  # a better room than a two-bed one counts as a two-bed one
    sold_with_won: int | None = None  # the limit that tells it from the same benefit sold with another
    without_specials: bool = False  # leaves 3대비급여 to a benefit of its own
    exempt_drugs_clause: str = ""  # moves injected anticancer drugs and antibiotics to the ordinary cover
    sharing_clauses: tuple[str, ...] = ()
    shares_by_formula: bool = False  # the largest eligible cost less the smallest deduction
    gaps: tuple[str, ...] = ()  # in Korean: what could not be read, and so forbids an amount
    ocr: bool = False

    @property
    def understood(self) -> bool:
        return not self.gaps
