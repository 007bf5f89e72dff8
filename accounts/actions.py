import secrets

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit, throttle
from accounts.models import Plan, User
from accounts.notifications import notify

FIRST_ADMINISTRATOR = "admin"
REQUESTS_A_DAY = 10


@transaction.atomic
def create_first_administrator() -> str | None:
    """Returns the generated password, which is stored nowhere; or None when there already is an administrator."""
    if User.objects.filter(is_superuser=True).exists() or User.objects.filter(username=FIRST_ADMINISTRATOR).exists():
        return None
    password = secrets.token_hex(8)
    User.objects.create_superuser(FIRST_ADMINISTRATOR, password=password)
    return password


@transaction.atomic
def save_profile(user: User, changed: list[str]) -> None:
    """A verification holds for the name and number that the administrator saw."""
    if {"name", "registration_number"} & set(changed):
        user.registration_verified_at = None
        changed = [*changed, "registration_verified_at"]
    user.save(update_fields=changed)
    audit.record(user, "change", user)
    if user.registration_number and "registration_verified_at" in changed:
        _tell_administrators(user, _("설계사 등록 확인 요청이 있습니다"))


def verify_registration(planner: User) -> bool:
    waiting = User.objects.filter(pk=planner.pk, registration_verified_at=None).exclude(registration_number="")
    if not waiting.update(registration_verified_at=timezone.now()):
        return False
    notify([planner], _("설계사 등록을 확인했습니다"), reverse("accounts:profile"))
    return True


def enquire_about(user: User, plan: Plan) -> None:
    _tell_administrators(user, _("%s 요금제 도입 문의가 있습니다") % plan)


def _tell_administrators(user: User, title: str) -> None:
    throttle.limit(f"requests to administrators {user.pk}", REQUESTS_A_DAY, 24 * 60 * 60)
    notify(User.objects.filter(is_superuser=True), title, reverse("admin:accounts_user_change", args=[user.pk]))
