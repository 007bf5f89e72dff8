from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.encryption import EncryptedJSONField, EncryptedTextField
from customers.models import Customer
from customers.reports.snapshot import Snapshot

MOST_WRONG_PINS = 10
STATE_NAMES = {"open": _("공유 중"), "revoked": _("공유 중단"), "expired": _("기한 지남"), "locked": _("비밀번호 잠김")}


class PlannerCard(models.Model):
    """How the planner last signed a report."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    name = models.CharField(_("설계사 이름"), max_length=50)
    phone = EncryptedTextField(_("연락처"), max_length=30, blank=True)
    email = EncryptedTextField(_("이메일"), max_length=254, blank=True)

    def __str__(self) -> str:
        return self.name


class ReportQuerySet(models.QuerySet["Report"]):
    def visible_to(self, user: User) -> "ReportQuerySet":
        return self.filter(customer__in=Customer.objects.visible_to(user))


class Report(models.Model):
    customer = models.ForeignKey(Customer, models.CASCADE, related_name="reports")
    frozen = EncryptedJSONField(editable=False)
    token = EncryptedTextField(editable=False)
    token_hash = models.CharField(max_length=64, unique=True, editable=False)
    pin_hash = EncryptedTextField(blank=True, editable=False)  # encrypted too, since a PIN has few digits
    wrong_pins = models.PositiveSmallIntegerField(default=0)
    views = models.PositiveIntegerField(_("열람 횟수"), default=0)
    created_at = models.DateTimeField(_("만든 시각"), auto_now_add=True)
    expires_at = models.DateTimeField(_("열람 기한"))
    revoked_at = models.DateTimeField(_("중단 시각"), null=True, blank=True)

    objects = ReportQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name = verbose_name_plural = _("고객 보고서")

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("reports:report", args=[self.pk])

    @property
    def shared_path(self) -> str:
        return reverse("reports:shared", args=[self.token])

    @cached_property
    def snapshot(self) -> Snapshot:
        return Snapshot.from_json(self.frozen)

    @property
    def state(self) -> str:
        if self.revoked_at:
            return "revoked"
        if self.expires_at <= timezone.now():
            return "expired"
        return "locked" if self.wrong_pins >= MOST_WRONG_PINS else "open"

    @property
    def state_name(self) -> str:
        return str(STATE_NAMES[self.state])
