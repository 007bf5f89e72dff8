import pytest
from django.test import Client
from django.urls import reverse

from accounts import hooks, legal
from accounts.models import LegalText, Role, User
from accounts.plans import plan_of
from tests.accounts.signing_in import PASSWORD, link_in, sign_in, sign_up, signed_in


def test_without_a_mail_server_the_link_is_logged_and_the_account_works(client, settings, capsys):
    settings.EMAIL_BACKEND = "accounts.mail.LogBackend"
    sign_up(client, role="administrator")
    user = User.objects.get()
    assert (user.name, user.role, plan_of(user).code) == ("김새싹", Role.PLANNER, "free")
    assert {accepted.text for accepted in user.acceptances.all()} == set(legal.current_texts())
    assert client.get(reverse("accounts:plan")).status_code == 200
    assert "/accounts/confirm-email/" in capsys.readouterr().out


def test_with_a_mail_server_the_address_is_verified_first(client, mail_server, mailoutbox):
    sign_up(client)
    assert not signed_in(client)
    assert sign_in(Client(), "sprout@example.com").url == reverse("account_email_verification_sent")
    client.post(link_in(mailoutbox[0]))
    assert signed_in(client)


def test_a_mail_server_that_is_down_is_said_to_be(client, mail_server, monkeypatch):
    def refuse(*args):
        raise ConnectionRefusedError

    monkeypatch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
    assert "메일 서버에 연결하지 못했습니다" in client.get(sign_up(client).url).text


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"terms": ""}, "동의해야"),
        ({"privacy": ""}, "동의해야"),
        ({"password1": "12345678", "password2": "12345678"}, "숫자"),
        ({"name": "김\0새싹"}, "errorlist"),
    ],
)
def test_a_refused_form_keeps_what_was_typed(client, changes, message):
    page = sign_up(client, **changes).text
    assert message in page
    assert "sprout@example.com" in page
    assert not User.objects.exists()


def test_an_address_has_one_account(client, member):
    assert "이미 사용" in sign_up(client, email="OWNER@example.com").text


def test_nobody_takes_the_first_administrators_name(client):
    sign_up(client, email="admin@example.com")
    assert User.objects.get().username != "admin"


def test_the_operator_can_close_sign_up(client, settings):
    settings.SIGNUP_OPEN = False
    assert "초대를 받아야" in sign_up(client).text
    assert not User.objects.exists()


def test_consumers_sign_up_only_while_welcome_and_see_no_planner_pages(client, monkeypatch, settings):
    monkeypatch.setattr(hooks.consumers_welcome, "receivers", [lambda: False])
    assert sign_up(client, "accounts:consumer_signup").status_code == 404
    monkeypatch.setattr(hooks.consumers_welcome, "receivers", [lambda: True])
    assert sign_up(client, "accounts:consumer_signup").url == settings.CONSUMER_HOME
    assert client.get("/").url == settings.CONSUMER_HOME
    assert client.get(reverse("policies:catalogue")).status_code == 404
    assert client.get(reverse("accounts:profile")).status_code == 200


def revise(admin_client, **form):
    url = reverse("admin:accounts_legaltext_change", args=[legal.current_text("terms").pk])
    assert admin_client.post(url, {"body": "# 새 조항\r\n<b>글자 그대로</b>", **form}).status_code == 302


def test_an_edit_is_a_new_version_and_what_was_accepted_stays(admin_client, member):
    revise(admin_client)
    page = Client().get(reverse("accounts:terms")).text
    assert "<h2>새 조항</h2>" in page
    assert "&lt;b&gt;글자 그대로" in page
    assert "책임의 한계" in member.acceptances.get(text__kind=LegalText.Kind.TERMS).text.body
    assert legal.unaccepted(member) == []


def test_a_major_revision_is_accepted_at_the_next_sign_in(admin_client, member):
    revise(admin_client, ask_again="on")
    client, wanted = Client(), reverse("accounts:plan")
    sign_in(client)
    gate = client.get(wanted).url
    assert gate.startswith(reverse("accounts:accept"))
    assert client.get(reverse("accounts:erase")).url.startswith(reverse("account_reauthenticate"))
    assert client.post(gate, {"terms": "on", "privacy": "on"}).url == wanted
    assert client.get(wanted).status_code == 200
    assert legal.unaccepted(member) == []


def test_an_account_made_by_an_administrator_accepts_at_its_first_sign_in(client):
    User.objects.create_user("newcomer", password=PASSWORD)
    sign_in(client, "newcomer")
    assert client.get("/").url.startswith(reverse("accounts:accept"))
    gate = reverse("accounts:accept") + "?next=//elsewhere.example"
    assert client.post(gate, {"terms": "on", "privacy": "on"}).url == "/"
