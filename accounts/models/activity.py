from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.users import User
from common.encryption import EncryptedTextField


class NotificationQuerySet(models.QuerySet["Notification"]):
    def visible_to(self, user: User) -> "NotificationQuerySet":
        return self.filter(user=user)


class Notification(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="notifications")
    title = models.CharField(max_length=200)
    body = EncryptedTextField(blank=True)
    url = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    read = models.BooleanField(default=False)
    mail_due = models.BooleanField(default=False)

    objects = NotificationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["created_at"], condition=models.Q(mail_due=True), name="notification_mail_due")]

    def __str__(self) -> str:
        return self.title


class AuditEntry(models.Model):
    """Who saw or changed what. It names objects by kind and id only, so it holds nothing that erasure must reach."""

    at = models.DateTimeField(_("시각"), auto_now_add=True, db_index=True)
    # The number outlives the account, so that what one person did stays together.
    user = models.ForeignKey(
        User, models.DO_NOTHING, db_constraint=False, null=True, related_name="+", verbose_name=_("사용자")
    )
    action = models.CharField(_("한 일"), max_length=100)
    kind = models.ForeignKey(ContentType, models.SET_NULL, null=True, related_name="+", verbose_name=_("대상"))
    object_id = models.CharField(_("대상 번호"), max_length=64, blank=True)

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["kind", "object_id"])]
        verbose_name = verbose_name_plural = _("감사 기록")

    def __str__(self) -> str:
        return f"{self.action} {self.object_id}"


class RateWindow(models.Model):
    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
