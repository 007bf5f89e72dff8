"""내보험다보여 (credit4u) through CODEF, with its two-way check."""

import base64
import json
import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote_plus

import httpx
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.serialization import load_der_public_key

from common.refusal import Refusal
from customers.importing.services.wire import Json, talking_to

SERVICE = "내보험다보여"
ANSWER_SECONDS = 170  # the longest that CODEF waits for the customer
_PATH = "/v1/kr/insurance/0001/credit4u/contract-info"
_TIMEOUT = httpx.Timeout(ANSWER_SECONDS + 10, connect=5)
_PICTURE = re.compile(r"data:image/(?:png|jpe?g|gif);base64,[A-Za-z0-9+/=\s]+")


@dataclass(frozen=True, slots=True)
class Account:
    url: str
    token_url: str
    client_id: str
    client_secret: str = field(repr=False)
    public_key: str  # base64 DER


@dataclass(frozen=True, slots=True)
class Challenge:
    """What the customer must do before the request is sent again."""

    answer_field: str  # secureNo, smsAuthNo or simpleAuth
    picture: str  # a data URI, for secureNo
    request: Json = field(repr=False)


def first_request(
    account: Account, *, user_id: str, password: str, name: str, identity: str, telecom: str, phone: str
) -> Json:
    """From here on the password exists only under CODEF's key."""
    try:
        key = load_der_public_key(base64.b64decode(account.public_key))
    except ValueError:
        key = None
    if not isinstance(key, rsa.RSAPublicKey):
        raise Refusal("codef_settings", "CODEF 공개 키 설정이 올바르지 않습니다. 운영자에게 알려 주세요.")
    return {
        "organization": "0001",
        "id": user_id,
        "password": base64.b64encode(key.encrypt(password.encode(), padding.PKCS1v15())).decode(),
        "type": "0",
        "userName": name,
        "identity": identity,
        "telecom": telecom,
        "phoneNo": phone,
        "timeout": str(ANSWER_SECONDS),
    }


def send(account: Account, request: Json) -> Json | Challenge:
    with talking_to(SERVICE), httpx.Client(timeout=_TIMEOUT) as http:
        for _ in range(2):  # once more with a new token
            headers = {"Authorization": f"Bearer {_token(http, account)}", "Content-Type": "application/json"}
            content = quote(json.dumps(request, ensure_ascii=False))
            response = http.post(account.url.rstrip("/") + _PATH, content=content, headers=headers)
            if response.status_code != 401:
                break
        if response.status_code == 401 or response.status_code >= 500:
            response.raise_for_status()
        body = json.loads(unquote_plus(response.text))
        result, data = body["result"], body.get("data") or {}
        # The code of a two-way reply has changed over the years; the flag has not.
        if isinstance(data, dict) and data.get("continue2Way") is True:
            return _challenge(request, data)
        if result["code"] != "CF-00000":
            cause = " ".join(filter(None, [result.get("message"), result.get("extraMessage")]))
            raise Refusal("codef_refused", f"{SERVICE}: {cause:.200} ({result['code']:.10})")
        if not isinstance(data, dict):
            raise TypeError
        return data


def _token(http: httpx.Client, account: Account) -> str:
    form = {"grant_type": "client_credentials", "scope": "read"}
    response = http.post(account.token_url, data=form, auth=(account.client_id, account.client_secret))
    if response.status_code in (400, 401):
        raise Refusal("codef_settings", "CODEF가 이 서버의 인증 정보를 받지 않습니다. 운영자에게 알려 주세요.")
    return str(response.raise_for_status().json()["access_token"])


def _challenge(request: Json, data: Json) -> Challenge:
    asked = data.get("extraInfo") or {}
    picture = asked.get("reqSecureNo") or ""
    if picture and not _PICTURE.fullmatch(picture):
        raise ValueError("not a picture")
    answer_field = "secureNo" if picture else "smsAuthNo" if "reqSMSAuthNo" in asked else "simpleAuth"
    if data.get("method") == "simpleAuth":
        answer_field = "simpleAuth"
    thread = {name: data[name] for name in ("jobIndex", "threadIndex", "jti", "twoWayTimestamp")}
    return Challenge(answer_field, picture, request | {"is2Way": True, "twoWayInfo": thread})
