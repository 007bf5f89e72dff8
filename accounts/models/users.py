from typing import Any, ClassVar

from django.contrib.auth import models as auth_models
from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

from accounts import permissions
from accounts.models.plans import Grant


class Agency(models.Model):
    """The tenant: what one of its users uploads, only its users see."""

    name = models.CharField(_("이름"), max_length=150)
    created_at = models.DateTimeField(_("등록일"), auto_now_add=True)

    class Meta:
        ordering = ["name"]
        verbose_name = verbose_name_plural = _("대리점")

    def __str__(self) -> str:
        return self.name


class Role(models.TextChoices):
    PLANNER = "planner", _("설계사")
    MANAGER = "manager", _("지점장")
    EXPERT = "expert", _("약관 전문가")
    PARTNER = "partner", _("제휴사")
    ADMINISTRATOR = "administrator", _("관리자")
    CONSUMER = "consumer", _("보험 소비자")


class UserManager(auth_models.UserManager["User"]):
    use_in_migrations = False

    def experts(self) -> "models.QuerySet[User]":
        return self.filter(is_active=True, role__in=[Role.EXPERT, Role.ADMINISTRATOR])

    def members_of(self, agency: Agency | int) -> "models.QuerySet[User]":
        """In the order in which they take the agency's seats."""
        managers_first = models.Case(models.When(role=Role.MANAGER, then=0), default=1)
        return self.filter(is_active=True, agency=agency).order_by(managers_first, "pk")

    def managers_of(self, agency: Agency | int) -> "models.QuerySet[User]":
        return self.members_of(agency).filter(role=Role.MANAGER)


class User(auth_models.AbstractUser):
    agency = models.ForeignKey(
        Agency,
        on_delete=models.PROTECT,
        related_name="users",
        blank=True,
        verbose_name=_("대리점"),
        help_text=_("비워 두면 이 사용자만의 대리점을 만듭니다."),
    )
    # Where the user worked alone before joining `agency`. Its uploads stay theirs, and they go back to it on leaving.
    own_agency = models.ForeignKey(Agency, models.SET_NULL, null=True, editable=False, related_name="+")
    role = models.CharField(
        _("역할"),
        max_length=16,
        choices=Role,
        default=Role.PLANNER,
        help_text=_("약관 전문가는 모든 약관과 규칙을, 관리자는 계정과 요금제까지 관리 화면에서 보고 고칩니다."),
    )
    name = models.CharField(_("이름"), max_length=50, blank=True)
    registration_number = models.CharField(_("설계사 고유번호"), max_length=20, blank=True)
    registration_verified_at = models.DateTimeField(_("설계사 등록 확인"), null=True, blank=True)
    wants_mail = models.BooleanField(_("알림을 이메일로도 받기"), default=True)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = verbose_name_plural = _("사용자")

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.is_superuser or self.role == Role.ADMINISTRATOR:
            self.is_superuser, self.role = True, Role.ADMINISTRATOR
        self.is_staff = self.is_expert
        with transaction.atomic():
            if self.agency_id is None:
                self.agency = Agency.objects.create(name=self.get_full_name())
            super().save(*args, **kwargs)

    def __str__(self) -> str:
        return f"{self.name} ({self.username})" if self.name else self.username

    def get_full_name(self) -> str:
        return self.name or self.username

    def get_short_name(self) -> str:
        return self.get_full_name()

    @property
    def agency_ids(self) -> list[int]:
        """The agencies whose uploads the user sees."""
        return [pk for pk in (self.agency_id, self.own_agency_id) if pk is not None]

    @property
    def is_expert(self) -> bool:
        return self.is_superuser or self.role == Role.EXPERT

    @property
    def is_manager(self) -> bool:
        return self.role == Role.MANAGER

    @property
    def is_consumer(self) -> bool:
        return self.role == Role.CONSUMER

    @property
    def is_verified_planner(self) -> bool:
        return self.role in (Role.PLANNER, Role.MANAGER) and self.registration_verified_at is not None

    @property
    def is_reviewer(self) -> bool:
        """A manager whose agency has its own review queue."""
        grants = Grant.objects.current().filter(agency=self.agency_id, plan__own_review_queue=True)
        return self.is_manager and grants.exists()

    @property
    def uses_admin(self) -> bool:
        return self.is_active and (self.is_expert or self.is_reviewer)

    def has_perm(self, perm: str, obj: Any = None) -> bool:
        return self._is_allowed(permissions.experts_may(perm), permissions.reviewers_may(perm))

    def has_module_perms(self, app_label: str) -> bool:
        return self._is_allowed(permissions.experts_enter(app_label), permissions.reviewers_enter(app_label))

    def _is_allowed(self, for_experts: bool, for_reviewers: bool) -> bool:
        return self.is_active and (
            self.is_superuser or (for_experts and self.is_expert) or (for_reviewers and self.is_reviewer)
        )
