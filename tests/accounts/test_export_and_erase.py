import pytest
from django.urls import reverse

from accounts import hooks
from accounts.models import Agency, AuditEntry, User
from accounts.notifications import notify
from common.refusal import Refusal
from policies.models import Edition
from tests.accounts.signing_in import sign_in, sign_in_and_confirm, signed_in
from tests.accounts.uploads import upload_of


def erase(client, word="탈퇴"):
    sign_in_and_confirm(client)
    return client.post(reverse("accounts:erase"), {"word": word})


@pytest.mark.parametrize("route", ["accounts:export", "accounts:erase"])
def test_the_password_is_asked_for_again(client, member, route):
    sign_in(client)
    assert client.post(reverse(route), {"word": "탈퇴"}).url.startswith(reverse("account_reauthenticate"))


@pytest.mark.parametrize("route", ["accounts:export", "accounts:erase", "mfa_activate_totp"])
def test_a_verified_address_does_not_replace_the_password(client, member, route):
    member.emailaddress_set.update_or_create(email=member.email, defaults={"verified": True, "primary": True})
    sign_in(client)
    assert client.get(reverse(route)).url.startswith(reverse("account_reauthenticate"))


def test_the_export_has_every_apps_part_and_no_secret(client, member, colleague):
    upload_of(member)
    notify([member], "내 알림", "/"), notify([colleague], "남의 알림", "/")
    sign_in_and_confirm(client)
    response = client.post(reverse("accounts:export"))
    data = response.json()
    assert (data["account"]["email"], data["uploads"][0]["name"]) == (member.email, "가상 보험")
    assert [notification["title"] for notification in data["notifications"]] == ["내 알림"]
    assert member.password not in response.text
    assert response["Content-Disposition"].startswith("attachment")


def test_apps_do_not_overwrite_each_others_parts(member):
    names = [name for part in hooks.user_data(member) for name in part]
    assert len(names) == len(set(names))


def test_the_last_member_takes_the_agency_and_its_uploads_along(client, member, admin_client):
    upload_of(member)
    erase(client)
    assert not signed_in(client)
    assert not User.objects.filter(pk=member.pk).exists()
    assert not Agency.objects.filter(pk=member.agency_id).exists()
    assert not Edition.objects.exists()
    assert AuditEntry.objects.filter(user_id=member.pk, action="delete").exists()
    assert f"탈퇴한 사용자 {member.pk}" in admin_client.get(reverse("admin:accounts_auditentry_changelist")).text


def test_colleagues_keep_the_agencys_uploads(client, member, colleague):
    upload_of(member)
    erase(client)
    assert Edition.objects.visible_to(colleague).get().uploaded_by is None


def test_a_refusal_midway_erases_nothing(client, member, monkeypatch):
    def refuse(agency):
        raise Refusal("busy", "지금은 안 됩니다.")

    upload_of(member)
    monkeypatch.setattr(hooks.agency_erased, "receivers", [*hooks.agency_erased.receivers, refuse])
    assert "지금은 안 됩니다." in erase(client).text
    assert Edition.objects.get().uploaded_by == member


def test_it_takes_the_word(client, member):
    assert "두 글자" in erase(client, "네").text


def test_the_last_manager_of_others_stays(client, manager, colleague):
    assert "지점장이 한 명뿐" in erase(client).text


def test_the_admin_erases_through_the_same_action(admin_client, admin_user, member):
    upload_of(member)
    for user in (member, admin_user):
        page = admin_client.post(reverse("admin:accounts_user_delete", args=[user.pk]), {"post": "yes"}, follow=True)
    assert "하나뿐인 관리자" in page.text
    assert (list(User.objects.all()), Edition.objects.count()) == ([admin_user], 0)
