import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import plans, teams
from accounts.models import Invitation, Plan, Role, User
from common.refusal import Refusal
from policies.models import Edition
from tests.accounts.signing_in import link_in, sign_up
from tests.accounts.uploads import upload_of
from tests.demo_editions import queries_for


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def invite(manager, email):
    return "/accounts/" + teams.invite(manager, email, Role.PLANNER).partition("/accounts/")[2]


@pytest.fixture
def guest(outsider):
    outsider.email = "guest@example.com"
    outsider.save()
    return outsider


def test_a_planner_who_works_alone_founds_an_agency(owner_client, owner):
    owner_client.post(reverse("accounts:name_agency"), {"name": "새봄대리점"})
    owner.refresh_from_db()
    assert (owner.role, owner.agency.name) == (Role.MANAGER, "새봄대리점")


def test_a_planner_with_colleagues_cannot_promote_themselves(owner_client, owner, colleague):
    owner_client.post(reverse("accounts:name_agency"), {"name": "내 것"})
    assert not User.objects.filter(role=Role.MANAGER).exists()
    assert owner_client.post(reverse("accounts:invite"), {"email": "a@example.com"}).status_code == 404


def test_an_invited_visitor_signs_up_and_joins_even_when_sign_up_is_closed(client, manager, mailoutbox, settings):
    settings.SIGNUP_OPEN = False
    page = client_of(manager).post(reverse("accounts:invite"), {"email": "Sprout@example.com", "role": "partner"})
    link = link_in(mailoutbox[0])
    assert link in page.text
    client.get(link)
    assert "초대받은 이메일로만" in sign_up(client, email="uninvited@example.com").text
    assert sign_up(client).url == link
    client.post(link)
    joined = User.objects.get(email="sprout@example.com")
    assert (joined.agency, joined.role) == (manager.agency, Role.PARTNER)
    assert client.get(link).status_code == 404


def test_a_manager_cannot_hand_out_an_operators_role(manager, colleague):
    client = client_of(manager)
    client.post(reverse("accounts:invite"), {"email": "a@example.com", "role": "administrator"})
    client.post(reverse("accounts:change_role", args=[colleague.pk]), {"role": "expert"})
    assert not Invitation.objects.exists()
    assert not User.objects.experts().exists()


def test_an_invitation_is_for_its_address_only_and_expires(manager, guest):
    link = invite(manager, "someone@example.com")
    assert "다른 이메일" in client_of(guest).post(link, follow=True).text
    link = invite(manager, guest.email)
    Invitation.objects.update(expires_at=timezone.now())
    assert client_of(guest).post(link).status_code == 404
    assert User.objects.members_of(manager.agency).count() == 1


def test_uploads_from_before_joining_stay_private_and_the_agencys_stay_behind(manager, guest):
    own, agencys, home = upload_of(guest), upload_of(manager), guest.agency
    client_of(guest).post(invite(manager, guest.email))
    guest.refresh_from_db()
    assert set(Edition.objects.visible_to(guest)) == {own, agencys}
    assert set(Edition.objects.visible_to(manager)) == {agencys}
    client_of(manager).post(reverse("accounts:remove", args=[guest.pk]))
    guest.refresh_from_db()
    assert (guest.agency, set(Edition.objects.visible_to(guest))) == (home, {own})
    assert "제외" in guest.notifications.get().title


def test_a_manager_looks_after_every_upload_of_the_agency(manager, colleague):
    theirs, own = upload_of(colleague), upload_of(manager)
    assert set(Edition.objects.editable_by(manager)) == {theirs, own}
    assert set(Edition.objects.editable_by(colleague)) == {theirs}


def test_invitations_count_against_seats(manager, guest):
    enterprise = Plan.objects.get(code="enterprise")
    plans.grant(enterprise, manager.agency, until=None, reference="contract", seats=2)
    invite(manager, guest.email)
    link = invite(manager, guest.email)
    with pytest.raises(Refusal, match="좌석 2개"):
        invite(manager, "third@example.com")
    plans.grant(enterprise, manager.agency, until=None, reference="contract", seats=1)
    assert "좌석 1개" in client_of(guest).post(link, follow=True).text


def test_the_last_manager_hands_over_before_leaving(manager, colleague):
    client = client_of(manager)
    assert "지점장이 한 명뿐" in client.post(reverse("accounts:leave"), follow=True).text
    invite(manager, "friend@example.com")
    client.post(reverse("accounts:change_role", args=[colleague.pk]), {"role": "manager"})
    client.post(reverse("accounts:leave"))
    assert list(User.objects.members_of(colleague.agency)) == [colleague]
    assert not Invitation.objects.exists()


def test_the_team_page_takes_no_more_queries_with_more_members(manager, colleague):
    client, url = client_of(manager), reverse("accounts:team")
    few = queries_for(client, url)
    for number in range(5):
        User.objects.create_user(f"member{number}", agency=manager.agency)
        invite(manager, f"{number}@example.com")
    assert queries_for(client, url) == few
