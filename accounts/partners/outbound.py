"""Posting to an address that a user chose, without letting it reach our own network."""

import socket
import threading
from collections.abc import Mapping
from functools import cache
from ipaddress import IPv6Address, ip_address

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from common.refusal import Refusal

SECONDS = 10.0  # for the whole exchange
_ADDRESSES_TRIED = 3
_tls = cache(httpx.create_ssl_context)  # slow to make


def is_public(written: str) -> bool:
    address = ip_address(written)
    if isinstance(address, IPv6Address):
        if inner := address.ipv4_mapped or address.sixtofour:
            return is_public(str(inner))
        if address.is_site_local:
            return False
    return address.is_global and not (address.is_multicast or address.is_reserved)


def resolve(host: str) -> list[str]:
    return list(dict.fromkeys(str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)))


def check_url(written: str) -> tuple[httpx.URL, list[str]]:
    """The URL and the addresses that it stands for now, every one of them allowed."""
    try:
        url = httpx.URL(written)
        valid = url.scheme in ("http", "https") and url.host and not url.userinfo and 0 < (url.port or 1) < 65536
    except (httpx.InvalidURL, ValueError):
        valid = False
    if not valid:
        raise Refusal("url_invalid", _("https://example.com/hooks 꼴의 주소를 아이디와 비밀번호 없이 적어 주세요."))
    try:
        addresses = resolve(url.raw_host.decode())
    except (OSError, ValueError):
        raise Refusal("host_unknown", _("이 주소의 서버를 찾을 수 없습니다.")) from None
    if not settings.WEBHOOKS_ALLOW_PRIVATE:
        if not all(map(is_public, addresses)):
            raise Refusal("address_private", _("내부망 주소로는 보낼 수 없습니다. 인터넷에서 닿는 주소를 적어 주세요."))
        if url.scheme != "https":
            raise Refusal("https_needed", _("https:// 주소만 쓸 수 있습니다."))
    return url, addresses


def post(written: str, content: bytes, headers: Mapping[str, str]) -> int:
    """The response's status. Its body is not read, and no redirect or proxy is followed.

    The connection goes to an address that was checked, not to the name, which might now resolve elsewhere.
    """
    url, addresses = check_url(written)
    with httpx.Client(verify=_tls(), trust_env=False, timeout=httpx.Timeout(SECONDS, connect=SECONDS / 3)) as client:
        deadline = threading.Timer(SECONDS, client.close)  # a time-out alone restarts with every byte that drips in
        deadline.start()
        try:
            for address in addresses[:_ADDRESSES_TRIED]:
                request = client.build_request(
                    "POST",
                    url.copy_with(host=address),
                    content=content,
                    headers={**headers, "Host": url.netloc.decode()},
                    extensions={"sni_hostname": url.raw_host.decode()},
                )
                try:
                    return client.send(request, stream=True).status_code
                except (httpx.ConnectError, httpx.ConnectTimeout):
                    continue
        except (httpx.HTTPError, RuntimeError):  # the latter from a client that the deadline has closed
            raise Refusal("no_answer", _("서버가 %d초 안에 응답하지 않았습니다.") % SECONDS) from None
        finally:
            deadline.cancel()
    raise Refusal("not_connected", _("서버에 연결하지 못했습니다. 주소와 인증서를 확인해 주세요."))
