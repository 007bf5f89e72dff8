"""Predicates over typed facts. Each is true, false or unknown for a given claim."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from knowledge.rules.diseases import DiseaseSet
from policies.figures.periods import Period


class Fact(StrEnum):
    DISEASE = "disease"
    ELAPSED = "elapsed"  # from the contract date to the event
    RENEWED = "renewed"  # 갱신계약 or 최초계약
    VARIANT = "variant"  # 1종, 2형
    CAUSE = "cause"  # 상해 or 질병
    SEX = "sex"
    HOSPITAL = "hospital"
    ROOM = "room"  # 1인실, 2~3인실, 다인실
    PROCEDURE = "procedure"  # 수술, 항암방사선치료, 중환자실치료
    SURGERY_CLASS = "surgery_class"
    EARLIER_BENEFIT = "earlier_benefit"
    AGE = "age"
    STAY_DAYS = "stay_days"
    DISABILITY_RATE = "disability_rate"
    CARE_GRADE = "care_grade"
    GRADE = "grade"  # 부상등급 or 장해등급, in 급
    CIRCUMSTANCE = "circumstance"  # one of the vocabulary's, such as a school zone
    CDR = "cdr"
    BIRTH_WEIGHT = "birth_weight"
    CARER_HOURS = "carer_hours"
    CARER_DAILY_COST = "carer_daily_cost"
    SETTING = "setting"  # a time, place or service that the benefit is named for and no other fact explains
    LABEL = "label"  # a table heading that no other fact explains


@dataclass(frozen=True, slots=True)
class Condition:
    """One of: `values` (any of them), a number from `low` to `high`, a window `since` to `until`, `diseases`."""

    fact: Fact
    text: str  # as the planner reads it
    clause: str = ""
    values: tuple[str, ...] = ()
    negated: bool = False
    low: Decimal | None = None  # inclusive
    high: Decimal | None = None  # exclusive
    since: Period | None = None  # inclusive
    until: Period | None = None  # exclusive
    diseases: DiseaseSet | None = None
