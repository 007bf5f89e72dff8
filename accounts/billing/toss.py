"""The Toss Payments billing API. A billing key is part of the URL, so no URL may reach a log or an exception."""

import logging
import re
from datetime import datetime
from functools import cache
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
from django.conf import settings
from pydantic import AliasPath, BaseModel, Field, ValidationError

NEEDS_NEW_CARD = frozenset(
    {
        "INVALID_CARD_EXPIRATION",
        "INVALID_STOPPED_CARD",
        "INVALID_CARD_LOST_OR_STOLEN",
        "INVALID_BILL_KEY_REQUEST",
        "ALREADY_REMOVED_BILLING_KEY",
    }
)
_NOT_TAKEN_UP = (401, 408, 409, 429)  # say nothing about the request itself
_CONNECT_SECONDS = 5
_KEY_IN_URL = re.compile(r"(/v1/billing/)(?!authorizations/)[^\s\"]+")
_tls = cache(httpx.create_ssl_context)  # slow to make


class TossError(Exception):
    def __init__(self, code: str, message: str = "") -> None:
        super().__init__(code)
        self.code = code
        self.message = message


class Rejected(TossError):
    """Toss declined the request."""


class Broken(TossError):
    """Toss failed part-way. It may have acted, and it will repeat this error to the same Idempotency-Key."""


class NoAnswer(TossError):
    """Nothing is known. The same request may be sent again."""


class IssuedKey(BaseModel):
    billing_key: str = Field(validation_alias="billingKey", min_length=1, repr=False)
    number: str = Field("", validation_alias=AliasPath("card", "number"))  # masked by Toss


class Charge(BaseModel):
    """Toss's Payment object."""

    payment_key: str = Field(validation_alias="paymentKey")
    status: str
    total: int = Field(validation_alias="totalAmount")
    balance: int = Field(validation_alias="balanceAmount")
    approved_at: datetime | None = Field(None, validation_alias="approvedAt")
    receipt_url: str | None = Field(None, validation_alias=AliasPath("receipt", "url"))
    code: str = Field("", validation_alias=AliasPath("failure", "code"))
    message: str = Field("", validation_alias=AliasPath("failure", "message"))

    @property
    def taken(self) -> bool:
        """Money was taken, whether or not it has been given back since."""
        return self.status in ("DONE", "CANCELED", "PARTIAL_CANCELED")

    @property
    def failed(self) -> bool:
        return self.status in ("ABORTED", "EXPIRED")

    @property
    def refunded(self) -> int:
        return self.total - self.balance


Shape = TypeVar("Shape", bound=BaseModel)


def configured() -> bool:
    return bool(settings.TOSS_CLIENT_KEY and settings.TOSS_SECRET_KEY)


def issue_key(auth_key: str, customer_key: str, once: str) -> IssuedKey:
    body = {"authKey": auth_key, "customerKey": customer_key}
    return _read(IssuedKey, _call("POST", "/v1/billing/authorizations/issue", body, once))


def delete_key(billing_key: str) -> None:
    _call("DELETE", f"/v1/billing/{quote(billing_key, safe='=')}")


def charge(billing_key: str, customer_key: str, order_id: str, order_name: str, won: int) -> Charge:
    body = {"customerKey": customer_key, "amount": won, "orderId": order_id, "orderName": order_name[:100]}
    return _read(Charge, _call("POST", f"/v1/billing/{quote(billing_key, safe='=')}", body, order_id))


def cancel(payment_key: str, won: int, reason: str, once: str) -> Charge:
    body = {"cancelReason": reason, "cancelAmount": won}
    return _read(Charge, _call("POST", f"/v1/payments/{quote(payment_key, safe='')}/cancel", body, once))


def find_order(order_id: str) -> Charge | None:
    """None only when Toss itself says that there is no such order."""
    try:
        return _read(Charge, _call("GET", f"/v1/payments/orders/{order_id}"))
    except Rejected as error:
        if error.code.startswith("NOT_FOUND"):
            return None
        raise NoAnswer(error.code) from None


def hide_billing_keys(record: logging.LogRecord) -> bool:
    """A filter for httpx's logger, which writes every URL at INFO."""
    record.msg, record.args = _KEY_IN_URL.sub(r"\1…", record.getMessage()), ()
    return True


def _call(method: str, path: str, body: dict[str, Any] | None = None, once: str = "") -> bytes:
    if not configured():
        raise NoAnswer("NO_KEYS")
    try:
        response = httpx.request(
            method,
            settings.TOSS_API_URL.rstrip("/") + path,
            json=body,
            verify=_tls(),
            auth=(settings.TOSS_SECRET_KEY, ""),
            headers={"Idempotency-Key": once} if once else {},
            timeout=httpx.Timeout(settings.TOSS_SECONDS, connect=_CONNECT_SECONDS),
        )
    except httpx.HTTPError as error:
        raise NoAnswer(type(error).__name__) from None
    if response.is_success:
        return response.content
    try:
        said = response.json()
        code, message = str(said["code"])[:100], str(said.get("message", ""))[:300]
    except (ValueError, KeyError, TypeError):  # a gateway's page, not Toss's word
        raise NoAnswer(f"HTTP_{response.status_code}") from None
    if response.status_code in _NOT_TAKEN_UP:
        raise NoAnswer(code, message)
    raise (Rejected if response.is_client_error else Broken)(code, message)


def _read(shape: type[Shape], content: bytes) -> Shape:
    try:
        return shape.model_validate_json(content)
    except ValidationError:  # which would quote the body
        raise NoAnswer("UNREADABLE") from None
