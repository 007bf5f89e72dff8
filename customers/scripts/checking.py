"""The compliance check, with today's phrase list and, where there is one, the customer's own terms."""

from collections.abc import Sequence

from answers.contracts.held import Person
from answers.guards.phrases import load_phrasebook
from customers.holdings import person_of
from customers.matching import editions_of
from customers.models import Customer
from customers.scripts.compliance import Mark, find_marks, find_omissions
from customers.scripts.limits import benefits_of, limits_for
from customers.scripts.models import Purpose, Script
from knowledge.graph.reader import open_readers
from knowledge.reader import PolicyReader


def check_text(text: str, customer: Customer | None = None, quoted: Sequence[str] = ()) -> list[Mark]:
    limits = None
    if customer:
        person = person_of(customer)
        limits = limits_for(text, benefits_of(person, readers_for(customer, person)))
    marks = [*find_marks(text, load_phrasebook(), quoted), *find_omissions(text, limits)]
    return sorted(marks, key=lambda mark: (not mark.end, mark.start))


def check_script(script: Script, text: str) -> list[Mark]:
    quoted = [each.quote for each in script.citations]
    if script.purpose == Purpose.APPEAL:  # a letter to an insurer owes it no warnings
        return find_marks(text, load_phrasebook(), quoted)
    return check_text(text, script.customer, quoted)


def readers_for(customer: Customer, person: Person) -> dict[int, PolicyReader]:
    editions = editions_of(customer.owner).filter(pk__in=[each.edition for each in person.contracts])
    return {reader.edition.id: reader for reader in open_readers(editions, agency=customer.owner.agency_id)}
