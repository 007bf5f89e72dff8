"""Changing customers and contracts. Pages, importers and the API all come through here."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from answers.actions import forget
from answers.contracts.held import ExcludedPart
from common.refusal import Refusal
from common.text import printable
from customers import hooks
from customers.entries import ContractEntry, RiderEntry
from customers.matching import match_contracts
from customers.models import Contract, Customer, EarlierClaim, Match, Rider
from customers.validation import refuse_resident_number, save_checked
from knowledge.llm.ledger import forget_replies
from policies.structure.insurers import canonical_insurer

MOST_CONTRACTS = 50  # of a customer
MOST_RIDERS = 200  # of a contract
MOST_EXCLUDED_PARTS = 20


@dataclass(frozen=True, slots=True)
class Saved:
    created: list[Contract]
    updated: list[Contract]


@transaction.atomic
def save_customer(customer: Customer, *, consent: bool | None = None, health_consent: bool | None = None) -> Customer:
    """None leaves a consent as it is. Withdrawing the consent to health data erases that data."""
    if consent and customer.consented_at is None:
        customer.consented_at = timezone.now()
    if consent is False or customer.consented_at is None:
        message = _("개인정보 수집·이용 동의를 받아야 저장할 수 있습니다. 동의를 철회한 고객은 삭제해 주세요.")
        raise Refusal("consent_needed", message)
    if customer.birth_date and customer.birth_date > timezone.localdate():
        raise Refusal("invalid", _("생년월일이 오늘보다 뒤입니다."))
    if health_consent and customer.health_consented_at is None:
        customer.health_consented_at = timezone.now()
    elif health_consent is False and customer.health_consented_at is not None:
        _erase_health_data(customer)
    if customer.health_notes:
        require_health_consent(customer)
    action = "change" if customer.pk else "create"
    save_checked(customer)
    audit.record(customer.owner, action, customer)
    return customer


def own_profile(user: User) -> Customer | None:
    return Customer.objects.visible_to(user).filter(is_self=True).first()


def require_health_consent(customer: Customer) -> None:
    if customer.health_consented_at is None:
        message = _("병력, 부담보, 지급 이력은 건강정보 동의를 따로 받아야 저장할 수 있습니다.")
        raise Refusal("health_consent_needed", message)


def _erase_health_data(customer: Customer) -> None:
    customer.health_consented_at, customer.health_notes = None, ""
    customer.contracts.update(excluded_parts=[])
    EarlierClaim.objects.filter(contract__customer=customer).delete()
    _forget(customer)


@transaction.atomic
def delete_customer(customer: Customer) -> None:
    audit.record(customer.owner, "delete", customer)
    _forget(customer)
    customer.delete()


def delete_customers_of(user: User) -> None:
    for customer in Customer.objects.visible_to(user):
        delete_customer(customer)


def _forget(customer: Customer) -> None:
    hooks.customer_forgotten(customer)
    forget(customer.questions.all())
    forget_replies([f"customer:{customer.pk}"])


@transaction.atomic
def save_contracts(customer: Customer, entries: Sequence[ContractEntry], *, source: str) -> Saved:
    """Create each contract, or update the one that it is. All are saved or none."""
    Customer.objects.select_for_update().get(pk=customer.pk)  # two imports at once must not both create
    stored = list(customer.contracts.all())
    saved = Saved([], [])
    for entry in entries:
        contract = find_contract(stored, entry)
        if contract is None:
            stored.append(contract := Contract(customer=customer))
            saved.created.append(contract)
        elif contract not in (*saved.created, *saved.updated):
            saved.updated.append(contract)
        if len(stored) > MOST_CONTRACTS:
            message = _("계약은 고객 한 명에 {limit}건까지 넣을 수 있습니다.")
            raise Refusal("too_many_contracts", message.format(limit=MOST_CONTRACTS))
        contract.source = source
        update_contract(contract, entry)
    audit.record(customer.owner, "change", customer)
    return saved


def find_contract(stored: Sequence[Contract], entry: ContractEntry) -> Contract | None:
    """By its number; or, where a number is missing or partly hidden, by insurer, product and date."""
    number = _number(entry.number or "")
    same_insurer = [each for each in stored if _insurer(each.insurer) == _insurer(entry.insurer)]
    numbered = next((each for each in same_insurer if _number(each.number) == number), None)
    if numbered and number and "*" not in number:
        return numbered
    alike = [
        each
        for each in same_insurer
        if _letters(each.product) == _letters(entry.product) and _may_be_equal(_number(each.number), number)
    ]
    dated = [each for each in alike if each.contract_date == entry.contract_date]
    undated = [each for each in alike if None in (each.contract_date, entry.contract_date)]
    if len(dated or undated) > 1:
        message = _("'{product}' 계약이 여러 건이라 어느 것인지 알 수 없습니다. 증권번호와 계약일을 적어 주세요.")
        raise Refusal("contract_ambiguous", message.format(product=entry.product))
    return next(iter(dated or undated), None)


@transaction.atomic
def update_contract(contract: Contract, entry: ContractEntry, *, clear: bool = False) -> None:
    """With `clear`, as on a form that shows every field, what the entry leaves out is emptied."""
    number, identity = contract.number, _identity(contract)
    _copy(entry, contract, clear, skip=("riders", "excluded_parts"))
    if number and "*" in contract.number and not clear:
        contract.number = number
    if entry.excluded_parts is not None:
        contract.excluded_parts = _excluded_parts(contract.customer, entry.excluded_parts)
    if _identity(contract) != identity:
        contract.match = Match.MISSING  # what was confirmed was another product or date
    _check_dates(contract)
    save_checked(contract, entry.product)
    if entry.riders is not None:
        _save_riders(contract, entry.riders, clear)
    Customer.objects.note_change(contract)
    transaction.on_commit(lambda: match_contracts(contract.customer, [contract]))


def _identity(contract: Contract) -> tuple[object, ...]:
    return _insurer(contract.insurer), _letters(contract.product), contract.contract_date


def _check_dates(contract: Contract) -> None:
    for name in ("expires_on", "pays_until", "reinstated_on", "renewed_on", "renews_on"):
        if contract.contract_date and (day := getattr(contract, name)) and day < contract.contract_date:
            label = getattr(Contract, name).field.verbose_name
            message = _("{product} · {label}이 계약일보다 앞섭니다.")
            raise Refusal("invalid", message.format(product=contract.product[:40], label=label))


def _excluded_parts(customer: Customer, parts: Sequence[ExcludedPart]) -> list[dict[str, str | None]]:
    for each in parts:
        require_health_consent(customer)
        refuse_resident_number(each.part, _("부담보"))
        if not 0 < len(printable(each.part)) <= 100 or len(parts) > MOST_EXCLUDED_PARTS:
            message = _("부담보는 100자 이내로 {limit}개까지 넣을 수 있습니다.")
            raise Refusal("invalid", message.format(limit=MOST_EXCLUDED_PARTS))
    return [{"part": printable(each.part), "until": each.until.isoformat() if each.until else None} for each in parts]


def _save_riders(contract: Contract, entries: Sequence[RiderEntry], clear: bool) -> None:
    """A rider that keeps its name keeps its row, and with it its confirmed match and its claims."""
    if len(entries) > MOST_RIDERS:
        message = _("담보는 계약 하나에 {limit}개까지 넣을 수 있습니다.")
        raise Refusal("too_many_riders", message.format(limit=MOST_RIDERS))
    left = list(contract.riders.all())
    for entry in entries:
        rider = next((each for each in left if _letters(each.name) == _letters(entry.name)), None)
        if rider is not None:
            left.remove(rider)
        rider = rider or Rider(contract=contract)
        _copy(entry, rider, clear)
        save_checked(rider, entry.name)
    Rider.objects.filter(pk__in=[each.pk for each in left]).delete()


@transaction.atomic
def add_riders(contract: Contract, entries: Sequence[RiderEntry]) -> None:
    kept = [RiderEntry(name) for name in contract.riders.values_list("name", flat=True)]
    update_contract(contract, ContractEntry(contract.insurer, contract.product, riders=(*kept, *entries)))


def save_rider(rider: Rider, *, renamed: bool) -> None:
    if renamed:
        rider.section, rider.match = "", Match.MISSING
    save_checked(rider)
    Customer.objects.note_change(rider.contract)


def add_claim(claim: EarlierClaim) -> None:
    require_health_consent(claim.contract.customer)
    if not (claim.contract.contract_date or claim.occurred_on) <= claim.occurred_on <= timezone.localdate():
        raise Refusal("invalid", _("진단·치료일은 계약일과 오늘 사이여야 합니다."))
    save_checked(claim)
    Customer.objects.note_change(claim.contract)


@transaction.atomic
def delete_part(row: Contract | Rider | EarlierClaim) -> None:
    contract = row if isinstance(row, Contract) else row.contract
    audit.record(contract.customer.owner, "delete", row)
    Customer.objects.note_change(contract)
    row.delete()


def _copy(entry: Any, row: Contract | Rider, clear: bool, skip: Sequence[str] = ()) -> None:
    for name in (field.name for field in fields(entry) if field.name not in skip):
        if (value := getattr(entry, name)) is not None:
            setattr(row, name, value)
        elif clear and name != "standard_code":
            setattr(row, name, getattr(type(row), name).field.get_default())


def _letters(text: str) -> str:
    return "".join(printable(text).split()).upper()


def _insurer(name: str) -> str:
    return _letters(canonical_insurer(name) or name)


def _number(written: str) -> str:
    return "".join(each for each in written.upper() if each.isalnum() or each == "*")


def _may_be_equal(one: str, other: str) -> bool:
    if not one or not other:
        return True
    return len(one) == len(other) and all(a == b or "*" in (a, b) for a, b in zip(one, other, strict=True))
