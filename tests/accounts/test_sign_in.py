import pytest
from django.urls import URLResolver, get_resolver, reverse

from accounts.actions import create_first_administrator
from accounts.models import User

pytestmark = pytest.mark.django_db


def views(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from views(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern), pattern.callback


def test_only_the_login_pages_are_open():
    routes = views(get_resolver().url_patterns)
    assert {route for route, view in routes if not getattr(view, "login_required", True)} == {
        "accounts/login/",
        "admin/login/",
    }


def test_a_visitor_is_sent_to_sign_in_and_then_back(client):
    password = create_first_administrator()
    wanted = reverse("accounts:password")
    login = client.get(wanted).url
    assert login == f"{reverse('accounts:login')}?next={wanted}"
    assert client.post(login, {"username": "admin", "password": password}).url == wanted


def test_a_wrong_password_is_refused_in_korean(client, owner):
    response = client.post(reverse("accounts:login"), {"username": "owner", "password": "guess"})
    assert "맞지 않습니다" in response.text
    assert "_auth_user_id" not in client.session


def test_an_expired_session_reloads_the_whole_page_for_htmx(client):
    response = client.get(reverse("accounts:password"), headers={"HX-Request": "true"})
    assert (response.status_code, response["HX-Refresh"]) == (401, "true")


def test_the_first_administrator_is_made_once():
    password = create_first_administrator()
    assert create_first_administrator() is None
    administrator = User.objects.get()
    assert administrator.check_password(password)
    assert administrator.is_staff
    assert administrator.agency.name == "admin"


def test_changing_the_password_keeps_the_session(client):
    old = create_first_administrator()
    client.login(username="admin", password=old)
    new = "보라색-우산-일곱-개"
    client.post(reverse("accounts:password"), {"old_password": old, "new_password1": new, "new_password2": new})
    assert User.objects.get().check_password(new)
    assert "비밀번호를 바꿨습니다" in client.get(reverse("accounts:password")).text


def test_signing_out_from_the_menu(page):
    page.goto(reverse("accounts:password"))
    page.get_by_text("owner", exact=True).click()
    page.get_by_role("button", name="로그아웃").click()
    page.wait_for_url("**/accounts/login/")
    assert page.get_by_role("navigation").count() == 0
