"""Mail goes through Django's SMTP client to a real server on this machine."""

import email
import email.policy
import socket
import ssl
from contextlib import ExitStack

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.urls import reverse

from accounts import mail
from accounts.notifications import notify, send_due_mail
from tests.accounts.environment import settings_with

HOST = "127.0.0.1"
ADDRESS = "garam@example.com"


class Mailbox:
    def __init__(self):
        self.received, self.refusal = [], None

    async def handle_DATA(self, server, session, envelope):
        if self.refusal:
            return self.refusal
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


def authenticate(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"me@example.com", b"p/w"), handled=False)


@pytest.fixture
def point_at(monkeypatch, settings):
    """Points the product at a free port, and returns it."""

    def point_at(scheme, login=""):
        with socket.create_server((HOST, 0)) as free:
            port = free.getsockname()[1]
        for name, value in settings_with(monkeypatch, MAIL_URL=f"{scheme}://{login}{HOST}:{port}").items():
            if name.startswith("EMAIL_"):
                setattr(settings, name, value)
        return port

    return point_at


@pytest.fixture
def serve(point_at, monkeypatch, tmp_path):
    def serve(scheme, password="p%2Fw", *, trusted=True, offers_tls=True):
        authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(HOST).configure_cert(tls)
        (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        options = {"smtp": {"tls_context": tls}, "smtps": {"ssl_context": tls}}.get(scheme, {}) if offers_tls else {}
        server = Controller(
            Mailbox(),
            HOST,
            point_at(scheme, f"me%40example.com:{password}@"),
            server_hostname="localhost",
            ready_timeout=60,
            authenticator=authenticate,
            auth_require_tls=False,
            **options,
        )
        server.start()
        running.callback(server.stop)
        return server.handler

    with ExitStack() as running:
        yield serve


@pytest.mark.parametrize("scheme", ["smtp", "smtps", "smtp+plain"])
def test_korean_mail_arrives_as_written(serve, scheme):
    mailbox = serve(scheme)
    assert mail.send(ADDRESS, "검토가 끝났습니다\r\nBcc: other@example.com", "첫 줄\n.\n끝 줄")
    (message,) = mailbox.received
    assert (message["To"], message["Bcc"]) == (ADDRESS, None)
    subject = message["Subject"].lstrip()  # a long header is folded onto its second line
    assert subject == "[InsureGraph] 검토가 끝났습니다 Bcc: other@example.com"
    assert message.get_content().splitlines() == ["첫 줄", ".", "끝 줄"]


@pytest.mark.parametrize(
    ("scheme", "fault"),
    [
        ("smtp", {"password": "wrong"}),
        ("smtp", {"offers_tls": False}),
        ("smtp", {"trusted": False}),
        ("smtps", {"trusted": False}),
    ],
)
def test_nothing_is_sent_with_a_wrong_password_or_without_trusted_tls(serve, scheme, fault):
    mailbox = serve(scheme, **fault)
    assert not mail.send(ADDRESS, "제목", "본문")
    assert mailbox.received == []


def test_a_silent_server_is_given_up_on(point_at, settings):
    with socket.create_server((HOST, point_at("smtp"))):
        settings.EMAIL_TIMEOUT = 0.05
        assert not mail.send(ADDRESS, "제목", "본문")


def test_a_notification_that_the_server_put_off_arrives_later_and_once(serve, member):
    mailbox = serve("smtp")
    mailbox.refusal = "451 Try again later"
    notify([member], "제목", "/")
    send_due_mail()
    assert mailbox.received == []
    mailbox.refusal = None
    send_due_mail()
    send_due_mail()
    assert [message["To"] for message in mailbox.received] == [member.email]


def test_the_page_says_that_the_server_is_down(point_at, client, member):
    point_at("smtp")
    page = client.post(reverse("account_reset_password"), {"email": member.email}, follow=True)
    assert "메일 서버에 연결하지 못했습니다" in page.text
