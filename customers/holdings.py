"""A customer's rows as the plain data that `answers.contracts` takes."""

from collections import Counter
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _

from answers.contracts.held import ExcludedPart, HeldContract, HeldRider, PaidClaim, Person
from customers.matching import editions_of, match_contracts
from customers.models import Contract, Customer, Match, Rider, Sex, Status

_SEXES = {Sex.MALE.value: "남성", Sex.FEMALE.value: "여성"}


def person_of(customer: Customer, today: date | None = None) -> Person:
    match_contracts(customer)
    contracts = list(customer.contracts.prefetch_related("riders", "claims"))
    readable = set(editions_of(customer.owner).filter(contracts__in=contracts).values_list("pk", flat=True))
    labels = _labels(contracts)
    held = tuple(_contract(each, labels[each.pk], each.edition_id in readable) for each in contracts)
    return Person(today or timezone.localdate(), held, customer.birth_date, _SEXES.get(customer.sex, ""))


def excluded_parts(contract: Contract) -> tuple[ExcludedPart, ...]:
    return tuple(
        ExcludedPart(each["part"], date.fromisoformat(each["until"]) if each["until"] else None)
        for each in contract.excluded_parts
    )


def _labels(contracts: list[Contract]) -> dict[int, str]:
    """Two contracts of one product are told apart by their dates, or else by their order."""
    labels = {each.pk: str(each) for each in contracts}
    for suffix in (lambda each, _at: f"{each.contract_date or ''}", lambda _each, at: f"{at}"):
        counts = Counter(labels.values())
        for at, each in enumerate(contracts, 1):
            if counts[labels[each.pk]] > 1 and (mark := suffix(each, at)):
                labels[each.pk] += f"({mark})"
    return labels


def _contract(contract: Contract, label: str, readable: bool) -> HeldContract:
    usable = contract.settled and readable
    unmatched = contract.match_note or _("약관을 지금 읽을 수 없습니다.")
    if contract.match == Match.UNSURE:
        unmatched = _("어느 약관인지 확인이 필요합니다. {note}").format(note=contract.match_note)
    return HeldContract(
        key=contract.pk,
        label=label,
        edition=contract.edition_id if usable else None,
        unmatched="" if usable else unmatched,
        contract_date=contract.contract_date,
        riders=tuple(_rider(each, usable) for each in contract.riders.all()),
        ended=_ended(contract),
        expires_on=contract.expires_on,
        reinstated_on=contract.reinstated_on,
        renewed_on=contract.renewed_on,
        renews_on=contract.renews_on,
        pays_until=contract.pays_until,
        monthly_premium_won=contract.monthly_premium_won,
        excluded_parts=excluded_parts(contract),
        claims=tuple(
            PaidClaim(each.disease, each.occurred_on, each.rider_id, each.paid_won, each.days)
            for each in contract.claims.all()
        ),
    )


def _rider(rider: Rider, usable: bool) -> HeldRider:
    unsure = rider.match == Match.UNSURE
    return HeldRider(
        key=rider.pk,
        name=rider.name,
        insured_won=rider.insured_won,
        section=rider.section if usable and rider.settled else "",
        coverages=tuple(rider.coverages),
        unmatched=_("약관의 어느 담보인지 확인이 필요합니다.") if unsure else _("약관에서 이 담보를 찾지 못했습니다."),
        ended=_ended(rider),
        starts_on=rider.starts_on,
        expires_on=rider.expires_on,
        renews_on=rider.renews_on,
        standard_code=rider.standard_code,
    )


def _ended(row: Contract | Rider) -> str:
    return "" if row.status == Status.ACTIVE else str(row.get_status_display())
