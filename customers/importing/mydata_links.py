"""A customer's MyData consents: asking, keeping the tokens fresh, fetching and withdrawing."""

import secrets
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django_q.tasks import async_task

from accounts.links import absolute_url
from accounts.models import User
from common.encryption import decrypt, encrypt, fingerprint
from common.refusal import Refusal
from customers.importing.models import MyDataLink
from customers.importing.parsing.found import Found
from customers.importing.services.mydata import Client, ConsentEnded, Operator, Provider, Session, Tokens
from customers.importing.services.mydata_contracts import fetch_contracts
from customers.models import Customer

CONSENT_PATIENCE = timedelta(minutes=30)
_MARGIN = timedelta(minutes=2)


def providers() -> dict[str, Provider]:
    return {each["org_code"]: Provider(**each) for each in settings.MYDATA_PROVIDERS} if settings.MYDATA else {}


def ask_consent(customer: Customer, org_code: str, ci: str) -> str:
    """The address at which the customer consents. The CI is passed on and not kept."""
    state = secrets.token_hex(20)
    url = _client(org_code).consent_url(ci, state)
    asking = {"state": fingerprint(state), "asked_at": timezone.now()}
    MyDataLink.objects.update_or_create(customer=customer, org_code=org_code, defaults=asking)
    return url


def finish_consent(state: str, code: str) -> MyDataLink:
    """`state` works once, and stands in for a login: customers consent on their own phones."""
    waiting = MyDataLink.objects.filter(state=fingerprint(state), asked_at__gt=timezone.now() - CONSENT_PATIENCE)
    link = waiting.first()
    if link is None or not waiting.update(state=""):
        raise Refusal("mydata_state", _("만료되었거나 이미 쓴 동의 링크입니다. 처음부터 다시 요청해 주세요."))
    if not code:
        raise Refusal("mydata_declined", _("동의가 끝나지 않아 아무것도 가져오지 않습니다."))
    _keep(link, _client(link.org_code).exchange(code), fetched_at=None)
    return link


def fetch(link: MyDataLink) -> Found:
    client = _client(link.org_code)

    def renew() -> str:
        _keep(link, client.refresh(link.refresh_token))
        return link.access_token

    try:
        if not link.consented:
            raise ConsentEnded(client.provider.name)
        fresh = link.access_expires_at and link.access_expires_at > timezone.now() + _MARGIN
        api_type = "user-refresh" if link.fetched_at else "user-consent"
        session = Session(client, link.access_token if fresh else renew(), renew, api_type)
        found = fetch_contracts(session, link.customer.name)
    except ConsentEnded:
        MyDataLink.objects.filter(pk=link.pk).update(access_token="", refresh_token="", consent_expires_at=None)
        raise
    MyDataLink.objects.filter(pk=link.pk).update(fetched_at=timezone.now())
    return found


def withdraw(link: MyDataLink) -> None:
    """The consent stays until the insurer has confirmed its end, so that the user can try again."""
    if link.access_token:
        _client(link.org_code).revoke(link.access_token)
    link.delete()


def forget_links(customer: Customer) -> None:
    """Deleting a customer cannot wait for an insurer, so the worker revokes the tokens."""
    for link in customer.mydata_links.exclude(access_token=""):
        task = partial(async_task, f"{__name__}.revoke_sealed", link.org_code, encrypt(link.access_token))
        transaction.on_commit(task)
    customer.mydata_links.all().delete()


def forget_user(user: User) -> None:
    for customer in Customer.objects.visible_to(user).filter(mydata_links__isnull=False).distinct():
        forget_links(customer)


def revoke_sealed(org_code: str, sealed_token: str) -> None:
    _client(org_code).revoke(decrypt(sealed_token))


def export_links(user: User) -> dict[str, Any]:
    links = MyDataLink.objects.visible_to(user)
    return {"mydata_consents": list(links.values("customer_id", "org_code", "consent_expires_at", "fetched_at"))}


def _client(org_code: str) -> Client:
    if org_code not in providers():
        raise Refusal("mydata_settings", _("이 서버에 등록되지 않은 보험사입니다."))
    operator = Operator(**settings.MYDATA, redirect_uri=absolute_url(reverse("importing:mydata_callback")))
    return Client(operator, providers()[org_code])


def _keep(link: MyDataLink, tokens: Tokens, **more: None) -> None:
    now = timezone.now()
    changes: dict[str, Any] = {
        "access_token": tokens.access,
        "access_expires_at": now + timedelta(seconds=tokens.access_seconds),
        **more,
    }
    if tokens.refresh:
        changes["refresh_token"] = tokens.refresh
        changes["consent_expires_at"] = now + timedelta(seconds=tokens.refresh_seconds)
    # An update, so that a consent that was withdrawn meanwhile does not come back.
    MyDataLink.objects.filter(pk=link.pk).update(**changes)
    link.access_token = tokens.access
