from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

EXPERT_APPS = ("policies", "knowledge")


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


class User(AbstractUser):
    agency = models.ForeignKey(
        Agency,
        on_delete=models.PROTECT,
        related_name="users",
        blank=True,
        verbose_name=_("대리점"),
        help_text=_("비워 두면 이 사용자만의 대리점을 만듭니다."),
    )
    role = models.CharField(
        _("역할"),
        max_length=10,
        choices=Role,
        default=Role.PLANNER,
        help_text=_("약관 전문가는 관리 화면에서 모든 약관과 규칙을 보고 고칠 수 있습니다."),
    )

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.is_staff = self.is_expert
        with transaction.atomic():
            if self.agency_id is None:
                self.agency = Agency.objects.create(name=self.username)
            super().save(*args, **kwargs)

    @property
    def is_expert(self) -> bool:
        return self.is_superuser or self.role == Role.EXPERT

    def has_perm(self, perm: str, obj: Any = None) -> bool:
        return self._is_expert_in(perm.partition(".")[0]) or super().has_perm(perm, obj)

    def has_module_perms(self, app_label: str) -> bool:
        return self._is_expert_in(app_label) or super().has_module_perms(app_label)

    def _is_expert_in(self, app_label: str) -> bool:
        return self.is_active and self.is_expert and app_label in EXPERT_APPS
