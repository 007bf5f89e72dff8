"""The compliance check, with today's phrase list and, where there is one, the customer's own terms."""

from collections.abc import Sequence

from answers.guards.phrases import load_phrasebook
from customers.coverage import readers_of
from customers.holdings import person_of
from customers.models import Customer
from customers.scripts.compliance import Mark, find_marks, find_omissions
from customers.scripts.limits import benefits_of, limits_for
from customers.scripts.models import Purpose, Script


def check_text(text: str, customer: Customer | None = None, quoted: Sequence[str] = ()) -> list[Mark]:
    limits = None
    if customer:
        person = person_of(customer)
        readers = readers_of(customer, [each.edition for each in person.contracts if each.edition])
        limits = limits_for(text, benefits_of(person, readers))
    marks = [*find_marks(text, load_phrasebook(), quoted), *find_omissions(text, limits)]
    return sorted(marks, key=lambda mark: (not mark.end, mark.start))


def check_script(script: Script, text: str) -> list[Mark]:
    quoted = [each.quote for each in script.citations]
    if script.purpose == Purpose.APPEAL:  # a letter to an insurer owes it no warnings
        return find_marks(text, load_phrasebook(), quoted)
    return check_text(text, script.customer, quoted)
