import pytest
from django.urls import reverse

from accounts.models import Role, User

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
