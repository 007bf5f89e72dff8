"""Questions in a customer's context."""

import re
from functools import partial

from django.db import transaction
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from answers.actions import ask, cleaned, forget
from answers.contracts.engine import answer_for
from answers.drafting import Engine
from answers.models import Question
from common.refusal import Refusal
from customers.holdings import person_of
from customers.models import Customer
from customers.validation import refuse_resident_number


def ask_about(user: User, customer: Customer, text: str, follows: Question | None = None) -> Question:
    """Answer over all of the customer's contracts. The caller has checked that the customer is the user's."""
    text = cleaned(text)
    refuse_resident_number(text, _("질문"))
    if len(customer.name) > 1:  # the name stays out of the stored question, the review queue and any model
        text = re.sub(rf"(?<![가-힣]){re.escape(customer.name)} ?(?:고객님?|님|씨|(?=[ ,이가은는]))", "고객", text)
    person = person_of(customer)
    editions = {each.edition for each in person.contracts if each.edition}
    if not editions:
        message = _("약관에 연결된 계약이 없어 답할 수 없습니다. 계약을 넣고 약관 연결을 확인해 주세요.")
        raise Refusal("no_matched_contract", message)
    question = ask(user, text, editions, follows, engine=partial(answer_for, person))
    with transaction.atomic():
        if still_there := Customer.objects.select_for_update().filter(pk=customer.pk).exists():
            customer.questions.add(question)
    if not still_there:
        forget([question])
        raise Refusal("customer_deleted", _("그 사이에 삭제된 고객입니다."))
    return question


def engine_of(question: Question) -> Engine | None:
    customer = question.customers.first()
    return partial(answer_for, person_of(customer, timezone.localdate(question.asked_at))) if customer else None


def link_follow_up(question: Question) -> None:
    if question.follows:
        question.customers.add(*question.follows.customers.all())


def answer_panel(request: HttpRequest, question: Question) -> str:
    customer = question.customers.filter(owner=request.user.pk).first() if question.contextual else None
    context = {"customer": customer, "question": question}
    return render_to_string("customers/_answer_panel.html", context, request) if customer else ""
