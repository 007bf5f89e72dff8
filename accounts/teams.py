"""An agency's members: founding it, inviting, joining, changing roles and leaving."""

import secrets
from datetime import timedelta

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit, hooks, mail, throttle
from accounts.links import absolute_url
from accounts.models import Agency, Invitation, Role, User
from accounts.models.invitations import MEMBER_ROLES
from accounts.notifications import notify
from accounts.plans import agency_grant
from common.encryption import fingerprint
from common.refusal import Refusal

INVITATION = "invitation"  # in the session: the token that a visitor came with, kept while they sign up
INVITATION_LIFE = timedelta(days=7)
INVITATIONS_A_DAY = 100


def colleagues(user: User) -> QuerySet[User]:
    return User.objects.members_of(user.agency_id).exclude(pk=user.pk)


def managed_by(user: User) -> QuerySet[User]:
    return colleagues(user).filter(role__in=dict(MEMBER_ROLES)) if user.is_manager else User.objects.none()


def may_name_agency(user: User) -> bool:
    return user.is_manager or (user.role == Role.PLANNER and not colleagues(user).exists())


@transaction.atomic
def name_agency(user: User, name: str) -> None:
    """A planner who works alone founds an agency by naming it, and becomes its manager."""
    _lock(user.agency_id)
    if not may_name_agency(user):
        raise Refusal("not_manager", _("대리점 이름은 지점장만 바꿀 수 있습니다."))
    Agency.objects.filter(pk=user.agency_id).update(name=name)
    user.role = Role.MANAGER
    user.save(update_fields=["role"])
    audit.record(user, "change", user.agency)


def invite(manager: User, email: str, role: str) -> str:
    """Returns the link, which is stored nowhere. Inviting an address again replaces its link."""
    if not manager.is_manager:
        raise Refusal("not_manager", _("구성원은 지점장만 초대할 수 있습니다."))
    throttle.limit(f"invitations {manager.agency_id}", INVITATIONS_A_DAY, 24 * 60 * 60)
    email, token = email.lower(), secrets.token_urlsafe(24)
    with transaction.atomic():
        _lock(manager.agency_id)
        if User.objects.members_of(manager.agency_id).filter(email__iexact=email).exists():
            raise Refusal("already_member", _("이미 이 대리점의 구성원입니다."))
        _check_seat(manager.agency, promised=Invitation.objects.visible_to(manager).exclude(email=email).count())
        terms = {
            "role": role,
            "invited_by": manager,
            "token_fingerprint": fingerprint(token),
            "expires_at": timezone.now() + INVITATION_LIFE,
        }
        invitation = Invitation.objects.update_or_create(agency=manager.agency, email=email, defaults=terms)[0]
        audit.record(manager, "create", invitation)
    link = absolute_url(reverse("accounts:invitation", args=[token]))
    body = render_to_string("accounts/mail/invitation.txt", {"invitation": invitation, "link": link})
    mail.send(email, _("대리점 초대가 도착했습니다"), body)
    return link


def withdraw(manager: User, invitation: Invitation) -> None:
    audit.record(manager, "delete", invitation)
    invitation.delete()


def find_invitation(token: str) -> Invitation | None:
    return Invitation.objects.open().filter(token_fingerprint=fingerprint(token)).select_related("agency").first()


def remembered_invitation(session: SessionBase) -> Invitation | None:
    return find_invitation(session[INVITATION]) if INVITATION in session else None


def check_may_join(user: User, invitation: Invitation) -> None:
    if user.email.lower() != invitation.email:
        raise Refusal("other_address", _("다른 이메일로 보낸 초대입니다. 초대받은 이메일의 계정으로 로그인해 주세요."))
    if user.role not in dict(MEMBER_ROLES):
        raise Refusal("other_role", _("%s 계정은 대리점에 들어갈 수 없습니다.") % user.get_role_display())
    if user.agency_id == invitation.agency_id:
        raise Refusal("already_member", _("이미 이 대리점의 구성원입니다."))
    check_not_last_manager(user)
    _check_seat(invitation.agency)


@transaction.atomic
def join(user: User, invitation: Invitation) -> None:
    _lock(user.agency_id, invitation.agency_id)
    check_may_join(user, invitation)
    if not Invitation.objects.open().filter(pk=invitation.pk).delete()[0]:
        raise Refusal("invitation_gone", _("취소되었거나 기간이 지난 초대입니다."))
    if user.own_agency_id is None and not User.objects.filter(agency=user.agency_id).exclude(pk=user.pk).exists():
        user.own_agency = user.agency
    _move(user, invitation.agency, invitation.role)
    audit.record(user, "join", invitation.agency)
    title = _("%s 님이 대리점에 들어왔습니다") % user.get_full_name()
    notify(colleagues(user).filter(role=Role.MANAGER), title, reverse("accounts:team"), email=False)


@transaction.atomic
def change_role(manager: User, member: User, role: str) -> None:
    _check_manages(manager, member)
    member.role = role
    member.save(update_fields=["role"])
    if role != Role.MANAGER:
        Invitation.objects.filter(invited_by=member).delete()
    audit.record(manager, "change", member)


@transaction.atomic
def remove(manager: User, member: User) -> None:
    """The member keeps their account, questions and customers. What they uploaded for the agency stays with it."""
    _check_manages(manager, member)
    _send_home(member)
    audit.record(manager, "remove", member)
    notify([member], _("%s 소속에서 제외되었습니다") % manager.agency, reverse("accounts:team"))


def may_leave(user: User) -> bool:
    return user.role in dict(MEMBER_ROLES) and colleagues(user).exists()


@transaction.atomic
def leave(user: User) -> None:
    _lock(user.agency_id)
    if not may_leave(user):
        raise Refusal("last_member", _("혼자 있는 대리점에서는 나갈 수 없습니다."))
    check_not_last_manager(user)
    audit.record(user, "leave", user.agency)
    _send_home(user)


def check_not_last_manager(user: User) -> None:
    others = colleagues(user)
    if user.is_manager and others.exists() and not others.filter(role=Role.MANAGER).exists():
        raise Refusal("last_manager", _("지점장이 한 명뿐입니다. 먼저 다른 구성원을 지점장으로 정해 주세요."))


def _check_manages(manager: User, member: User) -> None:
    """Under the lock, so that two managers cannot remove each other at once."""
    _lock(manager.agency_id)
    manager.refresh_from_db()
    if not managed_by(manager).filter(pk=member.pk).exists():
        raise Refusal("not_manager", _("구성원은 그 대리점의 지점장만 바꿀 수 있습니다."))


def _check_seat(agency: Agency, promised: int = 0) -> None:
    granted = agency_grant(agency)
    if granted and granted.seats is not None and User.objects.members_of(agency).count() + promised >= granted.seats:
        raise Refusal("no_seat", _("계약한 좌석 %d개가 모두 찼습니다. 좌석을 늘리거나 비워 주세요.") % granted.seats)


def _send_home(user: User) -> None:
    home = user.own_agency or Agency.objects.create(name=user.get_full_name())
    user.own_agency = None
    _move(user, home, Role.PLANNER)


def _move(user: User, agency: Agency, role: str) -> None:
    left = user.agency
    user.agency, user.role = agency, role
    user.save(update_fields=["agency", "own_agency", "role"])
    Invitation.objects.filter(invited_by=user).delete()
    hooks.member_left(user, left)


def _lock(*agency_ids: int) -> None:
    list(Agency.objects.select_for_update(no_key=True).filter(pk__in=agency_ids).order_by("pk"))
