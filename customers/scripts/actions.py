from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from accounts.throttle import limit
from answers.guards.phrases import load_phrasebook
from answers.models import Question
from answers.result import Status, Verdict
from common.refusal import Refusal
from customers.coverage import analyse, readers_of
from customers.holdings import person_of
from customers.models import Contract, Customer
from customers.scripts import composing
from customers.scripts.limits import benefits_of
from customers.scripts.models import CITATIONS, Purpose, Script
from customers.scripts.rewording import reword, subject_of
from customers.validation import refuse_resident_number
from knowledge.llm.ledger import forget_replies

SCRIPTS_AN_HOUR = 60


def settled_questions(customer: Customer) -> QuerySet[Question]:
    """A script never says more than an answer that was given, and still stands."""
    return customer.questions.filter(
        status__in=[Status.ANSWERED, Status.CAUTION],
        verdict__in=[Verdict.PAYABLE, Verdict.NOT_PAYABLE, Verdict.DISPUTED],
        outdated_at=None,
    )


def write_script(
    customer: Customer,
    purpose: Purpose,
    *,
    objection: str = "",
    question: Question | None = None,
    contract: Contract | None = None,
    reason: str = "",
    by_model: bool = False,
) -> Script:
    """A claim needs a question, and an appeal a question and a contract. The template stands if the model fails."""
    limit(f"script:{customer.owner_id}", SCRIPTS_AN_HOUR, 3600)
    refuse_resident_number(reason, _("부지급 사유"))
    if question is None:
        parts = composing.consultation(_material(customer), purpose, objection)
    elif contract is None:
        parts = composing.claim_guide(customer.name, question.record)
    else:
        parts = composing.appeal_letter(_material(customer), question.record, contract.pk, reason)
    model = ""
    if by_model:
        parts, model = reword(parts, str(purpose.label), customer, load_phrasebook())
    text, citations = composing.written_out(parts)
    cited = CITATIONS.dump_python(citations, mode="json")
    with transaction.atomic():
        if still_there := Customer.objects.select_for_update().filter(pk=customer.pk).exists():
            script = customer.scripts.create(purpose=purpose, question=question, text=text, cited=cited, model=model)
            audit.record(customer.owner, "create", script)
    if not still_there:
        forget_replies([subject_of(customer)])
        raise Refusal("customer_deleted", _("그 사이에 삭제된 고객입니다."))
    return script


def edit_script(script: Script, text: str) -> None:
    refuse_resident_number(text, _("스크립트"))
    Script.objects.filter(pk=script.pk).update(text=text)
    audit.record(script.customer.owner, "change", script)


def forget_scripts(customer: Customer) -> None:
    customer.scripts.all().delete()
    forget_replies([subject_of(customer)])


def export_scripts(user: User) -> dict[str, Any]:
    scripts = Script.objects.visible_to(user)
    return {
        "scripts": [
            {"customer_id": each.customer_id, "purpose": each.purpose, "text": each.exported} for each in scripts
        ]
    }


def _material(customer: Customer) -> composing.Material:
    person = person_of(customer)
    if not person.contracts:
        raise Refusal("no_contracts", _("계약을 먼저 넣어 주세요. 스크립트는 고객의 계약과 약관으로 만듭니다."))
    readers = readers_of(customer, [each.edition for each in person.contracts if each.edition])
    return composing.Material(customer.name, person, analyse(customer), benefits_of(person, readers), readers)
