"""Every importer ends here: what it found is previewed, then saved whole or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from accounts import audit
from accounts.models import User
from common.refusal import Refusal
from customers.actions import find_contract, save_contracts, save_customer
from customers.entries import ContractEntry
from customers.importing.models import DRAFT_LIFE, Draft, Source
from customers.importing.parsing.found import Found, Person, Remark
from customers.importing.parsing.values import quoted
from customers.importing.parsing.words import same_name, squeeze
from customers.models import Customer

MOST_PEOPLE = 100


@dataclass(frozen=True, slots=True)
class ContractPreview:
    entry: ContractEntry
    updates: bool
    dropped: list[str]  # stored riders that the import no longer lists


@dataclass(frozen=True, slots=True)
class PersonPreview:
    name: str
    person: Person
    is_new: bool
    lacks_health_consent: bool
    contracts: list[ContractPreview] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Preview:
    people: list[PersonPreview]
    notes: Sequence[Remark]


@dataclass(slots=True)
class Imported:
    customers: list[Customer] = field(default_factory=list)
    created: int = 0
    updated: int = 0


class Rejected(Refusal):
    """Carries every problem, so that the user fixes them in one go."""

    def __init__(self, problems: Sequence[Remark]) -> None:
        super().__init__("import_rejected", _("고칠 곳이 %d군데 있어 아무것도 저장하지 않았습니다.") % len(problems))
        self.problems = problems


_PREVIEW = TypeAdapter(Preview)


def draft_import(user: User, customer: Customer | None, source: Source, found: Found) -> Draft:
    if found.problems:
        raise Rejected(found.problems)
    if not found.people:
        raise Refusal("import_empty", " ".join([_("가져올 계약이 없습니다."), *map(str, found.notes[:5])]))
    found = _only_for(customer, found, source) if customer else found
    if len(found.people) > MOST_PEOPLE:
        raise Refusal("import_too_many", _("한 번에 고객 %d명까지 가져올 수 있습니다.") % MOST_PEOPLE)
    draft = Draft(owner=user, customer=customer, source=source)
    # A rehearsal meets every check that the real import will meet.
    with transaction.atomic():
        _imported, people = _save(draft, found.people, health_consent=True)
        transaction.set_rollback(True)
    draft.content = _PREVIEW.dump_python(Preview(people, list(found.notes)), mode="json")
    draft.save()
    return draft


def preview_of(draft: Draft) -> Preview:
    return _PREVIEW.validate_python(draft.content)


@transaction.atomic
def confirm_import(draft: Draft, *, consent: bool, health_consent: bool) -> Imported:
    """Without the consent to health data, excluded parts are left out."""
    previews = preview_of(draft).people
    if not consent and any(each.is_new for each in previews):
        raise Refusal("consent_needed", _("새 고객은 개인정보 수집·이용 동의를 받아야 저장할 수 있습니다."))
    User.objects.select_for_update().get(pk=draft.owner_id)  # two imports at once must not both create a customer
    if not Draft.objects.filter(pk=draft.pk).delete()[0]:
        raise Refusal("import_done", _("이미 가져온 내용입니다."))
    imported, _previews = _save(draft, [each.person for each in previews], health_consent=health_consent)
    for customer in imported.customers:
        audit.record(draft.owner, "import", customer)
    return imported


def forget_drafts(customer: Customer) -> None:
    """A draft of several people may name the customer too."""
    Draft.objects.filter(owner=customer.owner_id).exclude(
        customer__in=Customer.objects.exclude(pk=customer.pk)
    ).delete()


def remove_old_drafts() -> None:
    Draft.objects.filter(created_at__lt=timezone.now() - DRAFT_LIFE).delete()


def _only_for(customer: Customer, found: Found, source: Source) -> Found:
    own = [person for person in found.people if not person.name or _is(person, customer)]
    others = [person for person in found.people if person not in own]
    if source == Source.CERTIFICATE and others:
        text = _("피보험자가 %s(으)로 적혀 있습니다. 이 고객의 계약이 맞는지 확인하세요.") % quoted(others[0].name)
        return Found(found.people, notes=(Remark("", text), *found.notes))
    if not own:
        text = _("이름이나 생년월일이 %s 님과 다릅니다. 파일이나 등록된 정보를 고쳐 주세요.") % customer.name
        raise Rejected([Remark(person.place, text) for person in others])
    skipped = (Remark(person.place, _("다른 사람의 계약이어서 가져오지 않습니다.")) for person in others)
    return Found(tuple(own), notes=(*skipped, *found.notes))


def _is(person: Person, customer: Customer) -> bool:
    births = {person.birth_date, customer.birth_date} - {None}
    return same_name(person.name, customer.name) and len(births) < 2


def _save(draft: Draft, people: Sequence[Person], *, health_consent: bool) -> tuple[Imported, list[PersonPreview]]:
    known = Customer.objects.visible_to(draft.owner)
    known = known.filter(pk=draft.customer_id) if draft.customer_id else known
    stored = list(known)
    imported, previews, problems = Imported(), [], []
    for person in people:
        try:
            customer = stored[0] if draft.customer_id else _customer_for(person, stored, draft.owner)
            has_health_data = any(each.entry.excluded_parts for each in person.contracts)
            lacks_consent = has_health_data and customer.health_consented_at is None
            previews.append(preview := PersonPreview(customer.name, person, customer.pk is None, lacks_consent))
            for name in ("birth_date", "sex", "phone", "email"):
                setattr(customer, name, getattr(customer, name) or getattr(person, name))
            save_customer(customer, consent=True, health_consent=(lacks_consent and health_consent) or None)
        except Refusal as refusal:
            problems.append(Remark(person.place, refusal.message))
            continue
        imported.customers.append(customer)
        touched: set[int] = set()
        for found in person.contracts:
            entry = found.entry if customer.health_consented_at else replace(found.entry, excluded_parts=None)
            try:
                preview.contracts.append(_save_contract(customer, entry, draft.source, touched))
            except Refusal as refusal:
                problems.append(Remark(found.place, refusal.message))
        imported.updated += sum(each.updates for each in preview.contracts)
        imported.created += sum(not each.updates for each in preview.contracts)
    if problems:
        raise Rejected(problems)
    return imported, previews


def _customer_for(person: Person, stored: Sequence[Customer], owner: User) -> Customer:
    if not person.name:
        raise Refusal(
            "import_unnamed", _("누구의 계약인지 알 수 없습니다. ‘고객명’을 적거나 고객 화면에서 가져오세요.")
        )
    same = [each for each in stored if _is(person, each)]
    same = [each for each in same if person.birth_date and each.birth_date == person.birth_date] or same
    if len(same) > 1:
        message = _("%s 고객이 여럿입니다. 생년월일을 적거나 그 고객의 화면에서 가져오세요.") % quoted(person.name)
        raise Refusal("import_ambiguous", message)
    return same[0] if same else Customer(owner=owner, name=person.name)


def _save_contract(customer: Customer, entry: ContractEntry, source: str, touched: set[int]) -> ContractPreview:
    before = find_contract(list(customer.contracts.all()), entry)
    if before and before.pk in touched:
        message = _("%s 계약이 두 번 나옵니다. 다른 계약이라면 증권번호나 계약일을 적어 주세요.")
        raise Refusal("contract_repeated", message % quoted(entry.product))
    listed = {squeeze(rider.name) for rider in entry.riders or ()}
    held = before.riders.all() if before and entry.riders is not None else ()
    dropped = [rider.name for rider in held if squeeze(rider.name) not in listed]
    saved = save_contracts(customer, [entry], source=source)
    touched.update(contract.pk for contract in (*saved.created, *saved.updated))
    return ContractPreview(entry, before is not None, dropped)
