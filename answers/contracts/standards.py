"""Standard coverages, and what one benefit pays in each of their typical cases."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path

import yaml

from answers.contracts.standing import INJURIES
from answers.contracts.words import words
from answers.reasoning.claim import Claim, includes
from answers.reasoning.payout import moment_of, possible_payments
from answers.understanding.diagnosis import Diagnosis, Illness
from answers.understanding.facts import Facts
from answers.understanding.rider_names import core_of
from answers.understanding.timing import Elapsed, Moment, Role
from knowledge.extraction.standard_codes import standard_code
from knowledge.extraction.text import bare
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage, Event, Payment
from policies.figures.codes import CodeRange
from policies.figures.periods import Period

INDEMNITY = "indemnity"
# Benefits are measured at their full rate, after any reduction period.
_LATER = Moment(0, Role.DIAGNOSED, Elapsed(Period(36), Period(37), ""))
_STAY_DAYS = Decimal(10)


@dataclass(frozen=True, slots=True)
class TypicalCase:
    name: str
    code: str
    sex: str = ""
    pathology: str = ""
    rate: int = 0  # 장해지급률
    cdr: int = 0
    cost: str = ""

    @property
    def illness(self) -> Illness:
        return Illness(0, self.name, (CodeRange(self.code, self.code),), self.pathology, coded=True)

    @property
    def cause(self) -> str:
        return "상해" if includes(INJURIES, self.illness) else "질병"


@dataclass(frozen=True, slots=True)
class Standard:
    code: str
    name: str
    event: Event
    cases: tuple[TypicalCase, ...]
    usual: dict[str, list[str]]

    def cases_for(self, sex: str) -> list[TypicalCase]:
        return [each for each in self.cases if not each.sex or each.sex == (sex or each.sex)]


@cache
def standards() -> dict[str, Standard]:
    rows = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    return {
        row["code"]: Standard(
            row["code"],
            row["name"],
            Event(row["event"]),
            tuple(TypicalCase(**case) for case in row["cases"]),
            {
                code: [case["name"] for case in row["cases"]] if names == "all" else names
                for code, names in row["usual"].items()
            },
        )
        for row in rows
    }


def code_by_name(name: str) -> str:
    """For a certificate's line with no terms behind it."""
    text = re.sub(r"\([^()]*제외\)", "", bare(name))
    if re.search(words()["indemnity_name"], text):
        return INDEMNITY
    event = next((Event(each) for each, pattern in words()["events"].items() if re.search(pattern, text)), None)
    rates = "".join(re.findall(r"(?<![\d~])\d+%이상", text))
    return standard_code(re.sub("^갱신형?", "", core_of(text)) + rates, event, "") if event else ""


def typical_claim(standard: Standard, case: TypicalCase, facts: Facts) -> Claim:
    numbers = {Fact.STAY_DAYS: _STAY_DAYS, Fact.DISABILITY_RATE: Decimal(case.rate), Fact.CDR: Decimal(case.cdr)}
    said = {**facts.words, Fact.CAUSE: {case.cause}}
    if standard.event is Event.SURGERY:
        said[Fact.PROCEDURE] = {"수술"}
    typical = Facts(numbers, said, events={standard.event}, ages=facts.ages, never_claimed=True)
    return Claim(Diagnosis(case.illness), typical, (_LATER,), None, "")


def applies(coverage: Coverage, standard: Standard, claim: Claim) -> bool | None:
    """A benefit that also needs a certain hospital, treatment or accident does not count as this cover."""
    if coverage.event is not standard.event or coverage.follows_a_diagnosis:
        return False
    illness = claim.diagnosis.illness
    inside = includes(coverage.diseases, illness) if coverage.terms else standard.event is not Event.DIAGNOSIS
    conditions = [each for each in coverage.conditions if each.fact is not Fact.LABEL]
    truths = [(each, claim.holds(each, moment_of(coverage, claim))) for each in conditions]
    unknown_about_holder = (Fact.SEX, Fact.AGE, Fact.VARIANT)
    if inside is False or any(not truth and each.fact not in unknown_about_holder for each, truth in truths):
        return False
    if any(truth is False for _, truth in truths):
        return False
    by_criteria = any(term.criteria for term in coverage.terms) and not any(c.fact is Fact.CDR for c in conditions)
    return None if inside is None or by_criteria or any(truth is None for _, truth in truths) else True


def least_payment(coverage: Coverage, claim: Claim) -> Payment | None:
    """The lowest that the case may get; None when the amount cannot be trusted."""
    payments = possible_payments(coverage, claim)
    unsure = coverage.gaps or coverage.conflicts or coverage.amount_unsure or coverage.recurs
    if unsure or not payments or any(each.share is None or each.expense for each in payments):
        return None
    return min(payments, key=lambda each: each.share or 0)
