"""One claim under one contract, and whether a condition holds for it: true, false or None for unknown."""

import math
import re
from dataclasses import dataclass
from datetime import date

from answers.reasoning.printed import Printed
from answers.understanding.diagnosis import Diagnosis, Illness
from answers.understanding.facts import Facts
from answers.understanding.figures import Measure
from answers.understanding.timing import Elapsed, Moment, Role
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.diseases import INJURIES, PATHOLOGY_KINDS, DiseaseSet, Share
from knowledge.vocabulary import procedures
from policies.figures.periods import Days, Period, insurance_age

# A kind is assumed absent unless it is named, except these, which are too common to assume away.
_MUST_ASK = ("중증갑상선암", "초기갑상선암")
_RULES_OUT = {"비중증갑상선암": "중증갑상선암", "중증갑상선암": "초기갑상선암", "초기갑상선암": "중증갑상선암"}
_SHORTEST_TERM = Period(12)


@dataclass(frozen=True, slots=True)
class Claim:
    diagnosis: Diagnosis
    facts: Facts
    moments: tuple[Moment, ...]
    insured_won: int | None
    text: str  # the question without spaces, for headings that only its own words can match
    unexplained: tuple[str, ...] = ()  # its words that nothing understood
    denied: tuple[str, ...] = ()  # and those of them that were said not to be so
    measures: tuple[Measure, ...] = ()
    printed: Printed | None = None

    def when(self, *roles: Role) -> Days | Elapsed | None:
        """For the first of these roles that was given. A follow-up replaces what came before it."""

        def rank(moment: Moment) -> tuple[int, int, int, float]:
            when = moment.when
            if isinstance(when, Days):
                return moment.turn, -roles.index(moment.role), 2 + moment.weight, 0
            vagueness = when.under.nominal_days - when.least.nominal_days if when.under else math.inf
            return moment.turn, -roles.index(moment.role), moment.weight, -vagueness

        # "1년 안 됐으니" only comments on a time given elsewhere in the question.
        given = [each for each in self.moments if each.role in roles]
        exact = [each for each in given if isinstance(each.when, Days) or each.when.least != Period()]
        best = max(
            [each for each in given if each in exact or all(each.turn > other.turn for other in exact)],
            key=rank,
            default=None,
        )
        return best.when if best else None

    def day_of(self, role: Role) -> Days | None:
        when = self.when(role)
        return when if isinstance(when, Days) else None

    @property
    def event_time(self) -> Days | Elapsed | None:
        return self.when(Role.DIAGNOSED, Role.TREATED)

    @property
    def renewed(self) -> bool:
        said = "갱신" in self.facts.words.get(Fact.RENEWED, ()) or re.search("(?<!비)갱신(?:이?후에|된뒤)", self.text)
        return bool(said or self.when(Role.RENEWED))

    @property
    def reinstated(self) -> bool:
        relative = any(isinstance(each.when, Elapsed) and each.when.since is Role.REINSTATED for each in self.moments)
        return relative or self.when(Role.REINSTATED) is not None

    @property
    def treatments(self) -> set[str]:
        return self.facts.words.get(Fact.PROCEDURE, set())

    @property
    def exact_age(self) -> bool:
        """A 14-year-old may have a 보험나이 of 15."""
        return bool(re.search("보험나이|세미만", self.text)) or self.facts.unborn or self.when(Role.BORN) is not None

    @property
    def age_at_contract(self) -> int | None:
        born, contract = self.day_of(Role.BORN), self.day_of(Role.CONTRACT)
        if born and contract:
            return insurance_age(born.last, contract.first)
        return 0 if self.facts.unborn else self.facts.ages[0] if self.facts.ages else None

    def missing_dates(self, since: Role = Role.CONTRACT) -> str:
        """What to ask for when the time from `since` to the event is not known."""
        origin = "부활일" if since is Role.REINSTATED else "계약일"
        start, event = self.day_of(since), self.when(Role.DIAGNOSED, Role.TREATED)
        if start and start.exact and not (isinstance(event, Days) and event.exact):
            return "진단·치료일"
        return origin if isinstance(event, Days) and event.exact and not start else f"{origin}과 진단·치료일"

    def has_passed(self, period: Period, at: Days | Elapsed | None, since: Role = Role.CONTRACT) -> bool | None:
        """Whether `period`, counted from the contract or the reinstatement, was over at that moment."""
        start = self.day_of(since)
        if isinstance(at, Days):
            return _known(at.first >= period.after(start.last), at.last < period.after(start.first)) if start else None
        if at is None and len(self.facts.ages) == 2 and since is Role.CONTRACT:
            years = self.facts.ages[1] - self.facts.ages[0]
            at = Elapsed(Period(max(0, years - 1) * 12), Period((years + 1) * 12), "")
        if at and at.since is Role.EARLIER and since is Role.CONTRACT:
            return True if at.least.nominal_days >= period.nominal_days else None  # the contract is older still
        if at is None or at.since is not since:
            return (
                True
                if self.renewed and since is Role.CONTRACT and period.nominal_days <= _SHORTEST_TERM.nominal_days
                else None
            )

        def position(length: Period) -> float:
            return length.after(start.first).toordinal() if start and start.exact else length.nominal_days

        return _known(
            position(at.least) >= position(period), at.under is not None and position(at.under) <= position(period)
        )

    def first_day_after(self, period: Period, since: Role) -> date | None:
        start = self.day_of(since)
        return period.after(start.first) if start and start.exact else None

    def holds(self, condition: Condition, at: Days | Elapsed | None) -> bool | None:
        truth = self._holds(condition, at)
        return truth if truth is None else truth != condition.negated

    def _holds(self, condition: Condition, at: Days | Elapsed | None) -> bool | None:
        fact = condition.fact
        if fact is Fact.ELAPSED:
            begun = self.has_passed(condition.since, at) if condition.since else True
            over = self.has_passed(condition.until, at) if condition.until else False
            return _known(begun is True and over is False, begun is False or over is True)
        if fact is Fact.DISEASE:
            return includes(condition.diseases or DiseaseSet(), self.diagnosis.illness)
        if fact is Fact.RENEWED:
            return self.renewed == ("갱신" in condition.values)
        if fact is Fact.EARLIER_BENEFIT:
            return _known(self.diagnosis.claimed_before, self.facts.never_claimed)
        if fact is Fact.SETTING:
            return self.facts.criteria_met or self.facts.stated_condition
        if fact is Fact.CIRCUMSTANCE:
            name = condition.values[0]
            return _known(
                name in self.facts.circumstances | self.facts.suffered, name in self.facts.denied.get(fact, ())
            )
        if fact is Fact.LABEL:
            return True if condition.values[0] in self.text else None
        if condition.values:
            return self._has_word(condition)
        number = self.facts.numbers.get(fact, self._age_at(at) if fact is Fact.AGE else None)
        if number is None:
            return None
        return (condition.low is None or number >= condition.low) and (
            condition.high is None or number < condition.high
        )

    def _age_at(self, at: Days | Elapsed | None) -> int | None:
        if (born := self.day_of(Role.BORN)) and isinstance(at, Days):
            return insurance_age(born.last, at.first)
        return self.facts.ages[-1] if self.facts.ages else None

    def _had_surgery_alone(self, wanted: set[str]) -> bool:
        operations = any("수술" in procedures().with_wider(name) or "수술" in name for name in wanted)
        return not operations and re.search("수술만(?:했|하고|받)", self.text) is not None

    def _has_word(self, condition: Condition) -> bool | None:
        fact, wanted = condition.fact, set(condition.values)
        said = self.facts.words.get(fact, set())
        if fact is Fact.CAUSE and not said and (illness := self.diagnosis.illness):
            said = {"상해"} if INJURIES.share_of(illness.codes) is Share.ALL else {"질병"}
        if fact is Fact.VARIANT:
            said = {word for word in said if word[-1] == condition.values[0][-1]}
        if said & wanted or (fact is Fact.PROCEDURE and any(len(name) > 4 and name in self.text for name in wanted)):
            return True
        if wanted <= self.facts.denied.get(fact, set()):
            return False
        # Having had one treatment does not rule out another, and some university hospitals are 상급종합병원.
        open_ended = (
            (fact is Fact.PROCEDURE and not self._had_surgery_alone(wanted))
            or ("대학병원" in said and "상급종합병원" in wanted)
            or ("특실" in said and "1인실" in wanted)
            or ("교통" in wanted and "상해" in said)
        )
        return False if said and not open_ended else None


def includes(diseases: DiseaseSet, illness: Illness | None) -> bool | None:
    if illness is None:
        return None
    singled_out = (*diseases.with_kinds, *diseases.without_kinds)
    if illness.pathology in singled_out:
        return illness.pathology in diseases.with_kinds
    for kind in singled_out:
        if (
            kind in _MUST_ASK
            and _RULES_OUT.get(illness.pathology) != kind
            and any(PATHOLOGY_KINDS[kind].overlaps(code) for code in illness.codes)
        ):
            return None
    share = diseases.share_of(illness.codes)
    return _known(share is Share.ALL, share is Share.NONE)


def _known(true: bool, false: bool) -> bool | None:
    return True if true else False if false else None
