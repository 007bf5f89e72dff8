"""Nothing here is sent anywhere but to the test's own server: names are resolved by a stand-in."""

import base64
import hashlib
import hmac
import json
import ssl
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from accounts.models import Notification
from accounts.partners import outbound, webhooks
from accounts.partners.models import Delivery, Event, Webhook
from common.refusal import Refusal
from reviews import actions
from reviews.models import Review
from tests.local_server import LocalServer, QuietHandler

NAME = "partner.test"


class Receiver(QuietHandler):
    def do_POST(self):
        self.server.received.append((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
        status = self.server.statuses.pop(0) if self.server.statuses else 204
        with suppress(OSError):
            for _ in range(100 if status == "drip" else 0):
                self.wfile.write(b"H")
                time.sleep(0.05)
            self.send_response(200 if status == "drip" else status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()


@pytest.fixture
def receiver(monkeypatch, settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    monkeypatch.setattr(outbound, "resolve", lambda host: ["127.0.0.1"])
    with LocalServer(Receiver) as server:
        server.received, server.statuses, server.url = [], [], f"http://{NAME}:{server.server_port}/hooks"
        yield server


@pytest.fixture
def webhook(api, owner, receiver):
    return webhooks.create_webhook(owner, receiver.url, Event.values)


def test_a_finished_review_is_announced_with_a_signature(
    api, demo, expert, receiver, webhook, django_capture_on_commit_callbacks
):
    answer = api.post("/api/v1/answers/", {"question": "청약 철회는 언제까지?", "editions": [demo.life]}).json()
    assert api.post(f"/api/v1/answers/{answer['id']}/feedback/", {"reason": "기간이 이상합니다"}).json()[
        "awaits_review"
    ]
    with django_capture_on_commit_callbacks(execute=True):
        review = Review.objects.get(question=answer["answer_id"])
        actions.take(expert, review)
        actions.approve(expert, review, "맞습니다")
    [(headers, body)] = receiver.received
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    digest = hmac.new(base64.b64decode(webhook.secret[6:]), signed, hashlib.sha256).digest()
    assert headers["webhook-signature"] == f"v1,{base64.b64encode(digest).decode()}"
    assert (json.loads(body)["type"], json.loads(body)["data"]) == (
        "review.finished",
        {"answer_id": answer["answer_id"]},
    )
    final = api.get(f"/api/v1/answers/{answer['id']}/").json()
    assert (final["reviewed"], final["awaits_review"], final["reviewer_note"]) == (True, False, "맞습니다")


def test_a_finished_upload_is_announced_to_those_who_asked(api, owner, colleague, receiver, webhook):
    webhooks.create_webhook(owner, receiver.url, [Event.REVIEW_FINISHED])
    webhooks.create_webhook(colleague, receiver.url, Event.values)
    upload = api.post("/api/v1/uploads/", {"files": SimpleUploadedFile("빈.pdf", b"")}, "multipart").json()
    webhooks.send_due()
    assert [json.loads(body)["data"] for _, body in receiver.received] == [{"upload": upload["id"], "editions": []}]


@pytest.mark.parametrize(("failures", "sent", "delivered"), [(2, 3, True), (9, 7, False)])
def test_a_failed_delivery_is_retried_under_one_id(owner, receiver, webhook, failures, sent, delivered):
    receiver.statuses += [307, *[500] * (failures - 1)]
    webhooks.announce(owner, Event.REVIEW_FINISHED, {"answer_id": 1})
    for turn in range(1, 10):
        webhooks.send_due()
        webhooks.send_due()
        assert len(receiver.received) == min(turn, sent)
        Delivery.objects.exclude(due_at=None).update(due_at=timezone.now())
    assert len({headers["webhook-id"] for headers, _ in receiver.received}) == 1
    assert (Delivery.objects.get().delivered, Notification.objects.exists()) == (delivered, not delivered)


def test_a_worker_killed_while_sending_loses_nothing(owner, receiver, webhook, monkeypatch):
    webhooks.announce(owner, Event.REVIEW_FINISHED, {"answer_id": 1})
    with monkeypatch.context() as patch:
        patch.setattr(outbound, "post", lambda *given: exit())
        with pytest.raises(SystemExit):
            webhooks.send_due()
    later = timezone.now() + timedelta(minutes=2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    webhooks.send_due()
    assert Delivery.objects.get().delivered


def test_a_receiver_that_drips_is_cut_off(receiver, monkeypatch):
    monkeypatch.setattr(outbound, "SECONDS", 0.3)
    receiver.statuses.append("drip")
    with pytest.raises(Refusal, match="응답하지 않았습니다"):
        outbound.post(receiver.url, b"{}", {})


def test_only_addresses_of_the_open_internet_are_public():
    private = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.0.1 169.254.10.10 100.64.0.1 224.0.0.1 255.255.255.255
    ::1 :: fc00::1 fe80::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"""
    assert [each for each in private.split() if outbound.is_public(each)] == []
    assert all(map(outbound.is_public, ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34"]))


@pytest.mark.parametrize(
    ("url", "addresses", "code"),
    [
        (f"https://{NAME}/", ["93.184.216.34", "10.0.0.1"], "address_private"),
        (f"http://{NAME}/", ["93.184.216.34"], "https_needed"),
        *(
            (url, [], "url_invalid")
            for url in ["ftp://a.test", "https://", "https://a:b@a.test", "https://a.test:99999", "https://a.test:x"]
        ),
    ],
)
def test_an_address_is_checked_without_connecting(monkeypatch, url, addresses, code):
    monkeypatch.setattr(outbound, "resolve", lambda host: addresses)
    with pytest.raises(Refusal) as refused:
        outbound.check_url(url)
    assert refused.value.code == code


def test_a_private_address_is_refused_when_saved_and_again_when_sending(owner_client, receiver, webhook, settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = False
    page = owner_client.post(reverse("partners:new_webhook"), {"url": receiver.url, "events": Event.values}).text
    assert "내부망 주소" in page
    assert receiver.url in page
    assert "내부망 주소" in owner_client.post(reverse("partners:test_webhook", args=[webhook.pk]), follow=True).text
    assert (receiver.received, Webhook.objects.count()) == ([], 1)


def test_https_goes_to_the_checked_address_and_verifies_the_name(receiver, monkeypatch, tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN={NAME}")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    certificate = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(NAME)]), False).sign(
        key, hashes.SHA256()
    )
    pem, path = serialization.Encoding.PEM, tmp_path / "server.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    serving, trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    serving.load_cert_chain(path)
    trusting.load_verify_locations(path)
    receiver.socket = serving.wrap_socket(receiver.socket, server_side=True)
    monkeypatch.setattr(outbound, "_tls", lambda: trusting)
    url = receiver.url.replace("http:", "https:")
    assert outbound.post(url, b"{}", {}) == 204
    assert receiver.received[0][0]["Host"] == f"{NAME}:{receiver.server_port}"
    with pytest.raises(Refusal, match="인증서"):
        outbound.post(url.replace(NAME, "other.test"), b"{}", {})


def test_a_partner_adds_tries_resends_and_deletes_a_webhook(api, owner_client, colleague, receiver):
    page = owner_client.post(
        reverse("partners:new_webhook"), {"url": receiver.url, "events": Event.values}, follow=True
    )
    webhook = page.context["webhook"]
    assert webhook.secret in page.text
    receiver.statuses.append(503)
    assert "HTTP 503" in owner_client.post(reverse("partners:test_webhook", args=[webhook.pk]), follow=True).text
    resend = reverse("partners:resend", args=[webhook.pk, Delivery.objects.get().pk])
    assert "전달됨" in owner_client.post(resend, follow=True).text
    owner_client.post(reverse("partners:delete_webhook", args=[webhook.pk]))
    assert not Webhook.objects.exists()
