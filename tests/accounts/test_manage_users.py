import pytest
from django.urls import reverse

from accounts.models import AuditEntry, Role, User

RULES, USERS = "admin:knowledge_rule_changelist", "admin:accounts_user_changelist"


def test_an_administrator_adds_a_planner_to_an_agency(admin_client, owner):
    form = {"username": "새내기", "password1": "초록-의자-93", "password2": "초록-의자-93", "role": Role.PLANNER}
    admin_client.post(reverse("admin:accounts_user_add"), {**form, "agency": owner.agency_id})
    added = User.objects.get(username="새내기")
    assert added.agency == owner.agency
    assert not added.is_staff


def test_users_without_an_agency_do_not_share_one(db):
    assert User.objects.create_user("first").agency != User.objects.create_user("second").agency


@pytest.mark.parametrize(
    ("who", "view", "status"), [("owner", RULES, 302), ("expert", RULES, 200), ("expert", USERS, 403)]
)
def test_the_role_decides_what_the_admin_shows(request, db, client, who, view, status):
    client.force_login(request.getfixturevalue(who))
    assert client.get(reverse(view)).status_code == status


def test_a_former_expert_loses_the_admin(client, expert):
    client.force_login(expert)
    expert.role = Role.PLANNER
    expert.save()
    assert client.get(reverse(RULES)).status_code == 302


def change(admin_client, user, **fields):
    form = {"username": user.username, "agency": user.agency_id, "role": user.role, "is_active": "on", **fields}
    return admin_client.post(reverse("admin:accounts_user_change", args=[user.pk]), form)


def test_the_administrators_role_is_given_and_taken(admin_client, admin_user, owner):
    assert "하나뿐인 관리자" in change(admin_client, admin_user, role=Role.PLANNER).text
    change(admin_client, owner, role=Role.ADMINISTRATOR)
    change(admin_client, admin_user, role=Role.PLANNER)
    assert list(User.objects.filter(is_superuser=True)) == [owner]


def test_a_verified_registration_lapses_when_the_number_changes(admin_client, owner_client, owner):
    def verified_after_saving(number):
        owner_client.post(reverse("accounts:profile"), {"registration_number": number})
        return User.objects.get(pk=owner.pk).is_verified_planner

    assert not verified_after_saving("2026-0101 ００１")
    admin_client.post(reverse(USERS), {"action": "verify_registrations", "_selected_action": owner.pk})
    assert verified_after_saving("20260101001")
    assert not verified_after_saving("20260101002")


def test_the_audit_log_has_what_the_admin_showed_and_changed(admin_client, admin_user, owner):
    admin_client.get(reverse("admin:accounts_user_change", args=[owner.pk]))
    change(admin_client, owner, name="김가람")
    entries = AuditEntry.objects.filter(user=admin_user, kind__model="user", object_id=owner.pk).order_by("pk")
    assert [entry.action for entry in entries] == ["view", "change"]
    for page in ("change", "delete"):
        url = reverse(f"admin:accounts_auditentry_{page}", args=[entries[0].pk])
        assert admin_client.post(url, {"post": "yes"}).status_code == 403
