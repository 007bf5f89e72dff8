import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.encryption import EncryptedJSONField, EncryptedTextField


class Scope(models.TextChoices):
    POLICIES_READ = "policies:read", _("약관, 담보, 비교 읽기")
    POLICIES_WRITE = "policies:write", _("약관 올리기")
    ANSWERS_READ = "answers:read", _("답변과 대화 읽기")
    ANSWERS_WRITE = "answers:write", _("질문하기, 의견 보내기")
    CUSTOMERS_READ = "customers:read", _("고객 읽기")
    CUSTOMERS_WRITE = "customers:write", _("고객 등록, 수정, 삭제")
    USAGE_READ = "usage:read", _("사용량 읽기")


class ApiKeyQuerySet(models.QuerySet["ApiKey"]):
    def visible_to(self, user: User) -> "ApiKeyQuerySet":
        return self.filter(user=user)

    def live(self) -> "ApiKeyQuerySet":
        return self.filter(revoked_at=None)


class ApiKey(models.Model):
    """Acts as its user, within its scopes. The secret is shown once and kept only as a hash."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("사용자"))
    name = models.CharField(_("이름"), max_length=60)
    prefix = models.CharField(_("앞자리"), max_length=12)
    digest = models.CharField(max_length=64, unique=True)
    scopes = models.JSONField(_("권한"))
    created_at = models.DateTimeField(_("만든 시각"), auto_now_add=True)
    used_at = models.DateTimeField(_("마지막 사용"), null=True)
    revoked_at = models.DateTimeField(_("폐기 시각"), null=True)

    objects = ApiKeyQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name = verbose_name_plural = _("API 키")

    def __str__(self) -> str:
        return f"{self.name} ({self.prefix}…)"


class KeptResponse(models.Model):
    """What a request with an Idempotency-Key was answered. It has no status while that request runs."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    key = models.CharField(max_length=255)
    request = models.CharField(max_length=64)  # a fingerprint
    status = models.PositiveSmallIntegerField(null=True)
    body = EncryptedJSONField(null=True)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="idempotency_key_once_per_user")]

    def __str__(self) -> str:
        return self.key


class Event(models.TextChoices):
    INGESTION_FINISHED = "ingestion.finished", _("올린 약관의 처리가 끝났을 때")
    REVIEW_FINISHED = "review.finished", _("답변 검토가 끝났을 때")


class WebhookQuerySet(models.QuerySet["Webhook"]):
    def visible_to(self, user: User) -> "WebhookQuerySet":
        return self.filter(user=user)


class Webhook(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    url = EncryptedTextField()  # it may carry the receiver's token
    secret = EncryptedTextField()
    events = models.JSONField()

    objects = WebhookQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name = verbose_name_plural = _("웹훅")

    def __str__(self) -> str:
        return self.url

    def get_absolute_url(self) -> str:
        return reverse("partners:webhook", args=[self.pk])


class Delivery(models.Model):
    """An event on its way to one webhook. It holds ids only: the receiver fetches the rest with its key."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    message_id = models.UUIDField(default=uuid.uuid4)
    event = models.CharField(max_length=40)
    data = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, db_index=True)  # empty once delivered or given up
    delivered = models.BooleanField(default=False)
    outcome = models.CharField(max_length=200, blank=True)  # of the last attempt, in Korean

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.event
