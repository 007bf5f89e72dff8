import os
import subprocess
import sys

import pytest
from django.http import HttpResponse
from django.urls import reverse

from accounts import csp
from tests.accounts.environment import settings_with

PUBLIC = "https://insure.example.com"


def test_the_deployment_check_is_clean(tmp_path):
    environment = {"INSUREGRAPH_HOME": str(tmp_path), "INSUREGRAPH_PUBLIC_URL": PUBLIC}
    environment["DJANGO_SETTINGS_MODULE"] = "insuregraph.settings"
    command = [sys.executable, "-m", "insuregraph", "check", "--deploy", "--fail-level", "WARNING"]
    environment["DJANGO_ALLOW_ASYNC_UNSAFE"] = ""  # set in this process by the browser tests
    checked = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr


def test_behind_a_proxy_cookies_are_secure_and_http_is_redirected(client, monkeypatch, settings):
    for name, value in settings_with(monkeypatch, PUBLIC_URL=f"{PUBLIC}/").items():
        if name.startswith(("SECURE_", "CSRF_", "ALLOWED_")):
            setattr(settings, name, value)
    login, host = reverse("account_login"), {"Host": "insure.example.com"}
    assert client.get(login, headers=host).url == PUBLIC + login
    response = client.get(login, headers=host | {"X-Forwarded-Proto": "https"})
    assert response.cookies["csrftoken"]["secure"]
    assert "Strict-Transport-Security" in response
    assert client.get(login, headers={"Host": "other.example.com", "X-Forwarded-Proto": "https"}).status_code == 400


def test_the_mail_server_is_one_url(monkeypatch):
    read = settings_with(monkeypatch, MAIL_URL="smtps://me%40example.com:p%2Fw@mail.example.com")
    names = ("EMAIL_HOST", "EMAIL_PORT", "EMAIL_HOST_USER", "EMAIL_HOST_PASSWORD", "EMAIL_USE_SSL")
    assert [read[name] for name in names] == ["mail.example.com", 465, "me@example.com", "p/w", True]
    assert read["ACCOUNT_EMAIL_VERIFICATION"] == "mandatory"


@pytest.mark.parametrize(
    ("name", "value"),
    [("PUBLIC_URL", "example.com"), ("PUBLIC_URL", f"{PUBLIC}/app"), ("MAIL_URL", "smtp://a:b"), ("PROXIES", "yes")],
)
def test_a_setting_that_cannot_be_read_is_named(monkeypatch, name, value):
    with pytest.raises(SystemExit, match=f"INSUREGRAPH_{name}"):
        settings_with(monkeypatch, **{name: value})


def test_a_view_widens_the_policy_for_its_own_page_only(client):
    widened = csp.allow(HttpResponse(), script_src=["https://js.example.com"])[csp.HEADER]
    assert "script-src 'self' https://js.example.com" in widened
    assert "frame-ancestors 'none'" in widened
    assert "js.example.com" not in client.get(reverse("account_login"))[csp.HEADER]
