"""A person's contract as the typed facts that the reasoning takes."""

from dataclasses import replace
from datetime import date

from dateutil.relativedelta import relativedelta

from answers.contracts.held import HeldContract, HeldRider, Person
from answers.understanding.facts import Facts, take_counts
from answers.understanding.timing import Moment, Role
from answers.understanding.utterance import Utterance
from knowledge.rules.conditions import Fact
from policies.figures.periods import Days, insurance_age


def moments_of(person: Person, contract: HeldContract, rider: HeldRider, day: date) -> tuple[Moment, ...]:
    """The certificate's dates, as they stood on `day`."""
    start = contract.start_of(rider)
    later = {Role.REINSTATED: contract.reinstated_on, Role.RENEWED: contract.renewed_on}
    dates = {
        Role.CONTRACT: start,
        Role.BORN: person.born,
        **{role: each for role, each in later.items() if each and (start or each) <= each <= day},
    }
    return tuple(Moment(0, role, Days.on(each)) for role, each in dates.items() if each)


def facts_of(said: Facts, person: Person, contract: HeldContract, rider: HeldRider, day: date) -> Facts:
    """What was said, with what the certificate knows better: sex, age, 종·형, 구좌 and earlier claims."""
    printed = Facts()
    take_counts(Utterance(f"{contract.label} {rider.name}"), printed)
    words = dict(said.words)
    if variant := printed.words.get(Fact.VARIANT):
        words[Fact.VARIANT] = variant
    if person.sex:
        words[Fact.SEX] = {person.sex}
    ages, start = said.ages, contract.start_of(rider)
    if person.born and start:
        ages = [insurance_age(person.born, start) + relativedelta(day, start).years]
    never_claimed = said.never_claimed or not any(claim.on <= day for claim in contract.claims)
    return replace(said, words=words, ages=ages, units=printed.units or said.units, never_claimed=never_claimed)
