import re

from django.urls import reverse

PASSWORD = "보라색-우산-일곱-개"


def sign_in(client, login="owner", password=PASSWORD, **request):
    return client.post(reverse("account_login"), {"login": login, "password": password}, **request)


def sign_up(client, route="account_signup", **changes):
    form = {"name": "김새싹", "email": "sprout@example.com", "password1": PASSWORD, "password2": PASSWORD}
    return client.post(reverse(route), {**form, "terms": "on", "privacy": "on", **changes})


def signed_in(client):
    return "_auth_user_id" in client.session


def link_in(mail):
    return re.search(r"https?://[^/]+(/accounts/\S+)", mail.body)[1]


def sign_in_and_confirm(client):
    """Exports, erasure and the second factor ask for the password once more."""
    sign_in(client)
    client.post(reverse("account_reauthenticate"), {"password": PASSWORD})
