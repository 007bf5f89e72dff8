"""Coverage analysis, recommendations and the cost of replacing a contract."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import Q

from answers.contracts import analysis
from answers.contracts.analysis import Analysis, Row
from answers.contracts.held import HeldContract, Person
from answers.contracts.offers import Offer, Restart, offers, restarts
from answers.contracts.standards import INDEMNITY, standards
from answers.demo.catalogue import is_fictional
from customers.guidelines import guidelines_for
from customers.holdings import person_of
from customers.matching import editions_of
from customers.models import Contract, Customer
from knowledge.diseases import load_ontology
from knowledge.graph.reader import open_readers
from knowledge.models import Rule
from knowledge.reader import PolicyReader
from policies.models import Edition

PRODUCTS_COMPARED = 12  # for each gap: the newest that have such a benefit
OFFERS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Recommendation:
    row: Row
    offers: Sequence[Offer]
    compared: int


@dataclass(frozen=True, slots=True)
class Loss:
    name: str
    before_won: int
    after_won: int


@dataclass(frozen=True, slots=True)
class Replacement:
    contract: HeldContract
    losses: list[Loss]
    restarts: list[Restart]  # of the new product; or, with none chosen, those that this contract has been through


def analyse(customer: Customer) -> Analysis:
    """Raises `GraphUnavailable` when a matched edition cannot be read."""
    return _analyse(customer, person_of(customer))


def _analyse(customer: Customer, person: Person) -> Analysis:
    readers = readers_of(customer, [each.edition for each in person.contracts if each.edition])
    return analysis.analyse(person, readers, guidelines_for(customer), load_ontology(readers))


def readers_of(customer: Customer, ids: Sequence[int]) -> dict[int, PolicyReader]:
    editions = editions_of(customer.owner).filter(pk__in=ids)
    return {reader.edition.id: reader for reader in open_readers(editions, agency=customer.owner.agency_id)}


def recommend(customer: Customer) -> list[Recommendation]:
    """A person looking at their own cover gets the gaps and no products: recommending those is a planner's job."""
    person = person_of(customer)
    lacking = _analyse(customer, person).lacking
    if customer.is_self:
        return [Recommendation(row, (), 0) for row in lacking]
    editions = editions_of(customer.owner).filter(projection__isnull=False).order_by("version", "pk")
    newest = dict(editions.values_list("product", "pk"))
    candidates = {row.code: _selling(row.code, list(newest.values())) for row in lacking}
    readers = readers_of(customer, [pk for ids in candidates.values() for pk in ids])
    found = []
    for row in lacking:
        wanted = [each.name for each in row.scopes if each.total_won < row.needed_won]
        compared = [readers[pk] for pk in candidates[row.code]]
        best = offers(standards()[row.code], wanted, person.sex, compared)
        best.sort(key=lambda offer: is_fictional(offer.edition.insurer))  # the demo must not crowd out a real product
        found.append(Recommendation(row, best[:OFFERS_SHOWN], len(compared)))
    return found


def _selling(code: str, editions: list[int]) -> list[int]:
    having = Q(kind="indemnity") if code == INDEMNITY else Q(pk__in=[])
    for usual in standards()[code].usual:
        having |= Q(kind="coverage", data__contains=f'"standard_code":"{usual}"')
    with_rule = Rule.objects.filter(having, edition__in=editions).values("edition")
    newest = Edition.objects.filter(pk__in=with_rule).order_by("-version", "-pk")
    return list(newest.values_list("pk", flat=True)[:PRODUCTS_COMPARED])


def replacement(contract: Contract, new: Edition | None) -> Replacement:
    customer = contract.customer
    person = person_of(customer)
    held = next(each for each in person.contracts if each.key == contract.pk)
    without = replace(person, contracts=tuple(each for each in person.contracts if each is not held))
    after = {row.code: row.scopes for row in _analyse(customer, without).rows}
    losses = []
    for row in _analyse(customer, person).rows:
        cases: dict[tuple[int, int], list[str]] = {}
        for at, scope in enumerate(row.scopes):
            if (left := after[row.code][at].total_won if row.code in after else 0) < scope.total_won:
                cases.setdefault((scope.total_won, left), []).append(scope.name)
        losses += [
            Loss(row.name if len(names) == len(row.scopes) else f"{row.name}({'·'.join(names)})", *wons)
            for wons, names in cases.items()
        ]
    found = []
    for reader in readers_of(customer, [new.pk if new else held.edition or 0]).values():
        own = [each for rider in held.riders for each in rider.coverages_in(reader)]
        found = restarts(reader.edition.id, reader.coverages([each.id for each in reader.sections()]) if new else own)
    return Replacement(held, losses, found)
