import time

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.test import Client
from django.urls import reverse

from accounts.actions import create_first_administrator
from accounts.models import AuditEntry, User
from tests.accounts.signing_in import PASSWORD, link_in, sign_in, sign_in_and_confirm, signed_in

NEW_PASSWORD = "초록-의자-아흔-셋"


def test_the_first_administrator_signs_in_by_name_and_goes_on(client, mail_server):
    password = create_first_administrator()
    login = client.get(reverse("admin:index"), follow=True).redirect_chain[-1][0]
    assert login == f"{reverse('account_login')}?next=/admin/"
    assert client.post(login, {"login": "admin", "password": password}).url == "/admin/"
    assert client.get("/admin/").status_code == 200


def test_the_first_administrator_is_made_once():
    password = create_first_administrator()
    assert create_first_administrator() is None
    assert User.objects.get().check_password(password)


@pytest.mark.parametrize("login", ["owner", "Owner@Example.com", " owner "])
def test_a_name_or_an_address_signs_in(client, member, login):
    sign_in(client, login)
    assert signed_in(client)
    assert AuditEntry.objects.get(user=member).action == "sign in"


@pytest.mark.parametrize("login", ["owner", "nobody@example.com"])
def test_a_wrong_password_does_not_say_whether_the_account_exists(client, member, login):
    assert "또는 비밀번호가 맞지 않습니다" in sign_in(client, login, "guess").text
    assert not signed_in(client)


def test_five_failures_lock_the_account_from_every_address_and_port(member):
    for attempt in range(5):
        sign_in(Client(), password="guess", REMOTE_ADDR=f"192.0.2.{attempt}", HTTP_HOST=f"localhost:{8000 + attempt}")
    client = Client()
    assert "여러 번 실패" in sign_in(client).text
    assert not signed_in(client)


def test_the_admin_has_no_sign_in_of_its_own(client):
    response = client.post(reverse("admin:login"), {"username": "admin", "password": create_first_administrator()})
    assert response.url.startswith(reverse("account_login"))
    assert not signed_in(client)


def test_an_expired_session_reloads_the_whole_page_for_htmx(client):
    response = client.get(reverse("accounts:profile"), headers={"HX-Request": "true"})
    assert (response.status_code, response["HX-Refresh"]) == (401, "true")


def test_changing_the_password_signs_out_other_devices_only(client, member, mailoutbox):
    other = Client()
    sign_in(client), sign_in(other)
    form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert "비밀번호를 바꿨습니다" in client.post(reverse("account_change_password"), form, follow=True).text
    assert other.get(reverse("accounts:profile")).status_code == 302
    assert AuditEntry.objects.filter(user=member, action="change password").count() == 1


def test_a_reset_link_works_once(client, member, mailoutbox):
    client.post(reverse("account_reset_password"), {"email": member.email})
    link = link_in(mailoutbox[0])
    client.post(client.get(link).url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert "기간이 지난 링크" in Client().get(link, follow=True).text
    sign_in(client, password=NEW_PASSWORD)
    assert signed_in(client)


def test_a_reset_for_an_unknown_address_looks_the_same_and_mails_nobody(client, mailoutbox):
    response = client.post(reverse("account_reset_password"), {"email": "nobody@example.com"})
    assert (response.url, mailoutbox) == (reverse("account_reset_password_done"), [])


def code_of(secret, steps_ahead=0):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30 + steps_ahead))


@pytest.fixture
def secret(member):
    client = Client()
    sign_in_and_confirm(client)
    secret = client.get(reverse("mfa_activate_totp")).context["form"].secret
    shown = client.post(reverse("mfa_activate_totp"), {"code": code_of(secret)}, follow=True)
    assert len(shown.context["unused_codes"]) == 10
    return secret


def test_with_a_second_factor_the_password_is_not_enough(client, secret):
    step = sign_in(client).url
    assert "코드가 맞지 않습니다" in client.post(step, {"code": code_of(secret, 5)}).text
    assert not signed_in(client)
    client.post(step, {"code": code_of(secret, 1)})
    assert signed_in(client)
    assert secret not in str(list(Authenticator.objects.values()))


def test_an_administrator_resets_a_lost_second_factor(admin_client, member, secret):
    form = {"action": "reset_second_factor", "_selected_action": member.pk}
    admin_client.post(reverse("admin:accounts_user_changelist"), form)
    client = Client()
    sign_in(client)
    assert signed_in(client)
