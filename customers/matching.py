"""Ties contracts to editions and riders to their terms. What a person confirmed is left alone."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from answers.contracts.matching import Target, match_edition, match_rider, targets_in
from common.refusal import Refusal
from customers.models import Contract, Customer, Match, Rider
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.reader import edition_info, open_readers
from knowledge.reader import EditionInfo, PolicyReader
from policies.models import Edition

_UNMATCHED = {"section": "", "coverages": [], "matched_name": "", "match": Match.MISSING}


def editions_of(user: User) -> QuerySet[Edition]:
    return Edition.objects.visible_to(user).select_related("product__insurer")


def match_contracts(customer: Customer, contracts: Iterable[Contract] | None = None) -> None:
    """Safe to repeat, and repeated whenever contracts are read, since editions come and go."""
    editions = editions_of(customer.owner).in_bulk()
    catalogue = [edition_info(edition) for edition in editions.values()]
    contracts = list(customer.contracts.all() if contracts is None else contracts)
    for contract in contracts:
        _match_edition(contract, catalogue)
    tied = {each.pk: editions[each.edition_id] for each in contracts if each.settled and each.edition_id in editions}
    readers = _readable(set(tied.values()), customer.owner.agency_id)
    riders: dict[int, list[Rider]] = {}
    for rider in Rider.objects.filter(contract__in=tied).select_related("contract"):
        riders.setdefault(tied[rider.contract_id].pk, []).append(rider)
    for reader in readers:
        with suppress(GraphUnavailable):
            _match_riders(riders.get(reader.edition.id, []), reader)


def _readable(editions: Collection[Edition], agency: int | None) -> list[PolicyReader]:
    """One edition that cannot be read must not keep the others from being matched."""
    try:
        return [*open_readers(editions, agency=agency)]
    except GraphUnavailable:
        return [reader for each in editions for reader in _readable([each], agency)] if len(editions) > 1 else []


def _match_edition(contract: Contract, catalogue: Sequence[EditionInfo]) -> None:
    # An edition that is being read again is out of the catalogue for a while, and comes back.
    if contract.match == Match.CONFIRMED and (contract.edition_id or contract.match_note):
        return
    found = match_edition(contract.insurer, contract.product, contract.contract_date, catalogue)
    match = Match.SURE if found.sure else Match.UNSURE if found.edition else Match.MISSING
    if found.edition or not (contract.match == Match.SURE and contract.edition and not contract.edition.ready):
        _tie(contract, found.edition, match, found.note)


def _tie(contract: Contract, edition: int | None, match: str, note: str) -> None:
    if (contract.edition_id, contract.match, contract.match_note) == (edition, match, note):
        return
    with transaction.atomic():
        if contract.edition_id != edition or edition is None:
            contract.riders.update(**_UNMATCHED)
        contract.edition_id, contract.match, contract.match_note = edition, match, note
        Contract.objects.filter(pk=contract.pk).update(edition=edition, match=match, match_note=note)
        Customer.objects.note_change(contract)


def _match_riders(riders: Iterable[Rider], reader: PolicyReader) -> None:
    targets = targets_in(reader)
    known = {each.id for each in reader.sections()} | {each.id for each in reader.coverage_names()}
    known |= {each.id for each in reader.indemnity()}
    for rider in riders:
        if rider.match == Match.CONFIRMED and (not rider.section or known >= {rider.section, *rider.coverages}):
            continue
        target, sure = match_rider(rider.name, reader, targets, one_benefit=bool(rider.standard_code))
        _point(rider, target, Match.SURE if sure else Match.UNSURE if target else Match.MISSING)


def _point(rider: Rider, target: Target | None, match: str) -> None:
    found = {"section": target.section, "coverages": [*target.coverages], "matched_name": target.name} if target else {}
    values = _UNMATCHED | found | {"match": match}
    if any(getattr(rider, name) != value for name, value in values.items()):
        Rider.objects.filter(pk=rider.pk).update(**values)
        Customer.objects.note_change(rider.contract)


def confirm_edition(contract: Contract, edition: int | None) -> None:
    """None: the edition is none of those that we have."""
    if edition is not None and not editions_of(contract.customer.owner).filter(pk=edition).exists():
        raise Refusal("edition_unknown", _("고른 약관을 찾을 수 없습니다."))
    _tie(contract, edition, Match.CONFIRMED, "" if edition else _("맞는 약관이 등록되어 있지 않습니다."))
    match_contracts(contract.customer, [contract])


def reader_of(contract: Contract) -> PolicyReader | None:
    owner = contract.customer.owner
    editions = editions_of(owner).filter(pk=contract.edition_id or 0) if contract.settled else []
    return next(iter(open_readers(editions, agency=owner.agency_id)), None)


def targets_for(rider: Rider) -> dict[str, Target]:
    """What the rider may stand for, by the key that forms and the API use. The present suggestion is among them."""
    reader = reader_of(rider.contract)
    targets = targets_in(reader) if reader else []
    if reader and rider.section:
        targets.append(Target(rider.matched_name, rider.section, tuple(rider.coverages), rider.name))
    return {each.key: each for each in reversed(targets)}


def confirm_rider(rider: Rider, key: str) -> None:
    """An empty key: the terms have no such rider."""
    target = targets_for(rider).get(key)
    if key and target is None:
        raise Refusal("coverage_unknown", _("고른 담보를 이 계약의 약관에서 찾을 수 없습니다."))
    _point(rider, target, Match.CONFIRMED)
