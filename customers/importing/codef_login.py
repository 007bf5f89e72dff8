"""A customer's sign-in to 내보험다보여. Between its rounds the request lives in the page, sealed, and nowhere else."""

import json
import time
from dataclasses import dataclass

from cryptography.fernet import InvalidToken
from django.conf import settings
from django.utils.translation import gettext as _

from common.encryption import decrypt, encrypt
from common.refusal import Refusal
from customers.importing.parsing.found import Found
from customers.importing.services import codef
from customers.importing.services.codef_contracts import read_contracts
from customers.importing.services.wire import Json
from customers.models import Customer


@dataclass(frozen=True, slots=True)
class Check:
    kind: str  # as `Challenge.answer_field`
    picture: str
    sealed: str


def sign_in(customer: Customer, **login: str) -> Found | Check:
    return _send(customer, codef.first_request(_account(), name=customer.name, **login))


def answer_check(customer: Customer, sealed: str, answer: str) -> Found | Check:
    try:
        state = json.loads(decrypt(sealed))
        current = state["customer"] == customer.pk and time.time() < state["until"]
    except (InvalidToken, ValueError, KeyError, TypeError):
        current = False
    if not current:
        raise Refusal("codef_expired", _("인증 시간이 지났습니다. 처음부터 다시 시도해 주세요."))
    return _send(customer, state["request"] | {state["kind"]: "1" if state["kind"] == "simpleAuth" else answer})


def _send(customer: Customer, request: Json) -> Found | Check:
    reply = codef.send(_account(), request)
    if not isinstance(reply, codef.Challenge):
        return read_contracts(reply, customer.name, customer.birth_date)
    until = time.time() + codef.ANSWER_SECONDS
    state = {"customer": customer.pk, "until": until, "kind": reply.answer_field, "request": reply.request}
    return Check(reply.answer_field, reply.picture, encrypt(json.dumps(state)))


def _account() -> codef.Account:
    if not settings.CODEF:
        raise Refusal("codef_settings", _("이 서버에는 내보험다보여 연결이 설정되어 있지 않습니다."))
    return codef.Account(**settings.CODEF)
