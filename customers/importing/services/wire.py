"""What the two clients share: one way to call, and strict reading of what comes back."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from typing import Any

import httpx

from common.refusal import Refusal

Json = dict[str, Any]


@contextmanager
def talking_to(service: str) -> Iterator[None]:
    """Causes are not chained: they may quote a token, a password or a customer's data."""
    try:
        yield
    except httpx.TimeoutException:
        raise Refusal("service_timeout", f"{service}의 응답이 늦어 중단했습니다. 잠시 뒤 다시 시도해 주세요.") from None
    except (httpx.HTTPError, httpx.InvalidURL):
        raise Refusal("service_unavailable", f"{service}에 연결할 수 없습니다. 잠시 뒤 다시 시도해 주세요.") from None
    except (ValueError, KeyError, TypeError, AttributeError, ArithmeticError):
        raise Refusal("service_garbled", f"{service}의 응답을 해석할 수 없어 아무것도 가져오지 않았습니다.") from None


def day(written: str | None) -> date | None:
    """None for a missing day and for ‘for life’, which is written 종신 or 99991231."""
    if not written or written == "종신" or written.startswith(("9999", "0000")):
        return None
    return date.fromisoformat(re.sub(r"[-.]", "", written))


def won(written: str | None, unit: int = 1) -> int | None:
    return None if written in (None, "") else int(Decimal(str(written).replace(",", "")) * unit)
