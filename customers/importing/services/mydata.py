"""The MyData insurance API (금융분야 마이데이터 표준 API, 보험 업권): consent, tokens and calls."""

import secrets
import ssl
import string
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urljoin, urlsplit

import httpx

from common.refusal import Refusal
from customers.importing.services.wire import Json, talking_to

PAGE_SIZE = 500
PAUSES = (0.5, 2.0)  # seconds before each retry
_MOST_PAGES = 50
_MOST_SECONDS = 120  # for one whole fetch
_TIMEOUT = httpx.Timeout(20, connect=5)
_OK, _UNCHANGED, _BAD_TOKEN = "00000", "00001", "40101"
_PASSING = ("50001", "50002", "50003", "50004", "50005", "50006", "50007")
_CAUSES = {
    ("40102", "40103", "40303"): "이 서버의 등록 정보(IP, 인증서, 기관 코드)를 받지 않습니다. 운영자에게 알려 주세요.",
    ("40403",): "이 고객의 정보가 없습니다.",
    ("40302", "42901"): "조회 횟수를 제한했습니다. 잠시 뒤 다시 시도해 주세요.",
    ("50008", "50009"): "점검 중이거나 조회할 수 없는 시간입니다. 나중에 다시 시도해 주세요.",
}


@dataclass(frozen=True, slots=True)
class Operator:
    """This installation, as it is registered at the 종합포털."""

    org_code: str
    client_id: str
    client_secret: str = field(repr=False)
    redirect_uri: str
    version: str = "v2"
    certificate: str = ""  # a PEM file with the key, for mutual TLS


@dataclass(frozen=True, slots=True)
class Provider:
    org_code: str
    name: str
    url: str


@dataclass(frozen=True, slots=True)
class Tokens:
    access: str = field(repr=False)
    access_seconds: int
    refresh: str = field(default="", repr=False)  # a refresh brings no new one
    refresh_seconds: int = 0


class ConsentEnded(Refusal):
    def __init__(self, insurer: str) -> None:
        super().__init__(
            "mydata_consent_ended", f"{insurer} 전송 동의가 끝났거나 철회되었습니다. 다시 동의받아 주세요."
        )


class Unavailable(Refusal):
    """The insurer has no such data for this contract, or may not give it."""


class Client:
    def __init__(self, operator: Operator, provider: Provider) -> None:
        self.operator, self.provider = operator, provider
        tls = ssl.create_default_context()
        try:
            if operator.certificate:
                tls.load_cert_chain(operator.certificate)
        except OSError:
            raise Refusal("mydata_settings", "마이데이터 인증서를 읽을 수 없습니다. 운영자에게 알려 주세요.") from None
        self.tls = tls
        self.deadline = time.monotonic() + _MOST_SECONDS

    def consent_url(self, ci: str, state: str) -> str:
        """Where the customer goes to consent. The CI travels in a header, so the server makes this call."""
        query = {
            "org_code": self.provider.org_code,
            "response_type": "code",
            "client_id": self.operator.client_id,
            "redirect_uri": self.operator.redirect_uri,
            "app_scheme": self.operator.redirect_uri,
            "state": state,
        }
        with talking_to(self.provider.name):
            response = self.send("GET", "/oauth/2.0/authorize", {"x-user-ci": ci}, params=query)
            location = urljoin(self.provider.url, response.headers.get("Location", ""))
            parts = urlsplit(location)
        if response.status_code != 302 or parts.scheme not in ("https", "http") or "error" in parse_qs(parts.query):
            raise Refusal("mydata_refused", f"{self.provider.name}: 동의 요청을 받지 않았습니다. CI를 확인해 주세요.")
        return location

    def exchange(self, code: str) -> Tokens:
        return self._tokens(grant_type="authorization_code", code=code, redirect_uri=self.operator.redirect_uri)

    def refresh(self, refresh_token: str) -> Tokens:
        return self._tokens(grant_type="refresh_token", refresh_token=refresh_token)

    def revoke(self, token: str) -> None:
        """A token that the insurer no longer knows counts as revoked."""
        with talking_to(self.provider.name):
            self._oauth("revoke", token=token).raise_for_status()

    def _tokens(self, **grant: str) -> Tokens:
        with talking_to(self.provider.name):
            response = self._oauth("token", **grant)
            if response.status_code >= 500:
                response.raise_for_status()
            body = response.json()
            if body.get("error") == "invalid_grant":
                raise ConsentEnded(self.provider.name)
            if "error" in body:
                message = f"{self.provider.name}: 인증을 거절했습니다({body['error']:.40}). 운영자에게 알려 주세요."
                raise Refusal("mydata_refused", message)
            lasts = int(body.get("refresh_token_expires_in", 0))
            return Tokens(body["access_token"], int(body["expires_in"]), body.get("refresh_token", ""), lasts)

    def _oauth(self, action: str, **form: str) -> httpx.Response:
        form |= {"client_id": self.operator.client_id, "client_secret": self.operator.client_secret}
        return self.send("POST", f"/oauth/2.0/{action}", {}, data=form | {"org_code": self.provider.org_code})

    def send(self, method: str, path: str, headers: dict[str, str], **content: Json) -> httpx.Response:
        if time.monotonic() > self.deadline:
            raise httpx.TimeoutException("the whole fetch took too long")
        serial = "".join(secrets.choice(string.ascii_uppercase + string.digits) for _ in range(14))
        headers = headers | {"x-api-tran-id": f"{self.operator.org_code}M{serial}"}
        with httpx.Client(verify=self.tls, timeout=_TIMEOUT) as http:
            return http.request(method, self.provider.url.rstrip("/") + path, headers=headers, **content)  # type: ignore[arg-type]


@dataclass(slots=True)
class Session:
    """Data calls under one consent. `renew` is asked for a new token when the insurer turns one down."""

    client: Client
    token: str = field(repr=False)
    renew: Callable[[], str]
    api_type: str  # user-consent or user-refresh

    def pages(self, method: str, resource: str, key: str, **request: str) -> Iterator[Json]:
        """A page may be short or empty; only the absence of `next_page` ends the list."""
        position = {"search_timestamp": "0"}
        for _ in range(_MOST_PAGES):
            body = self._call(method, resource, request | position)
            yield from body.get(key) or ()
            if not body.get("next_page"):
                return
            position = {"next_page": body["next_page"]}
        raise ValueError("the pages do not end")

    def detail(self, resource: str, **request: str) -> Json:
        return self._call("POST", resource, request | {"search_timestamp": "0"})

    def _call(self, method: str, resource: str, request: Json) -> Json:
        name, renewed, pauses = self.client.provider.name, False, list(PAUSES)
        path = f"/{self.client.operator.version}/insu/{resource}"
        content = {"params" if method == "GET" else "json": request | {"org_code": self.client.provider.org_code}}
        while True:
            headers = {"Authorization": f"Bearer {self.token}", "x-api-type": self.api_type}
            response = self.client.send(method, path, headers, **content)
            is_json = response.status_code < 500 or "json" in response.headers.get("Content-Type", "")
            body: Json = response.json() if is_json else {"rsp_code": _PASSING[0]}
            code = body["rsp_code"]
            if code in (_OK, _UNCHANGED):
                return body
            if code == _BAD_TOKEN and not renewed:
                self.token, renewed = self.renew(), True
            elif code in _PASSING and pauses:
                time.sleep(pauses.pop(0))
            elif code in (_BAD_TOKEN, "40104", "40106"):
                raise ConsentEnded(name)
            elif code in ("40105", "40305", "40402"):
                raise Unavailable("mydata_unavailable", f"{name}: 요청한 정보를 제공하지 않습니다({code}).")
            else:
                known = (cause for codes, cause in _CAUSES.items() if code in codes)
                cause = next(known, "조회에 실패했습니다. 잠시 뒤 다시 시도해 주세요.")
                raise Refusal("mydata_failed", f"{name}: {cause} ({code:.10})")
