import uuid
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.encryption import EncryptedJSONField, EncryptedTextField
from customers.models import Customer

OPEN_FOR = timedelta(days=14)


class Region(models.TextChoices):
    ANYWHERE = "anywhere", _("지역 무관(비대면)")
    SEOUL = "seoul", _("서울")
    GYEONGGI = "gyeonggi", _("경기·인천")
    GANGWON = "gangwon", _("강원")
    CHUNGCHEONG = "chungcheong", _("대전·세종·충청")
    JEOLLA = "jeolla", _("광주·전라")
    GYEONGBUK = "gyeongbuk", _("대구·경북")
    GYEONGNAM = "gyeongnam", _("부산·울산·경남")
    JEJU = "jeju", _("제주")


class Concern(models.TextChoices):
    GAPS = "gaps", _("모자란 보장을 알고 싶어요")
    COST = "cost", _("보험료가 부담돼요")
    OVERLAPS = "overlaps", _("겹치는 보장을 정리하고 싶어요")
    RENEWAL = "renewal", _("갱신과 만기가 걱정돼요")
    EXPLAIN = "explain", _("내 보험을 설명받고 싶어요")


class RequestQuerySet(models.QuerySet["Request"]):
    def open(self) -> "RequestQuerySet":
        return self.filter(closed_at=None, created_at__gt=timezone.now() - OPEN_FOR)

    def visible_to(self, user: User) -> "RequestQuerySet":
        if user.is_verified_planner:
            return self.filter(
                Q(pk__in=self.open()) | Q(pk__in=Proposal.objects.filter(planner=user).values("request"))
            )
        return self.filter(customer__in=Customer.objects.visible_to(user))


class Request(models.Model):
    """A consumer asks for proposals. Nothing in it is typed freely, so nothing in it can name them."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    customer = models.ForeignKey(Customer, models.CASCADE, related_name="checkup_requests")
    region = models.CharField(_("상담 지역"), max_length=12, choices=Region)
    concern = models.CharField(_("궁금한 점"), max_length=12, choices=Concern)
    summary = EncryptedJSONField()  # see `customers.checkup.summary`
    created_at = models.DateTimeField(_("올린 시각"), auto_now_add=True)
    closed_at = models.DateTimeField(_("마감 시각"), null=True)

    objects = RequestQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]
        verbose_name = verbose_name_plural = _("점검 요청")

    def __str__(self) -> str:
        return f"{self.get_region_display()} · {self.get_concern_display()}"

    def get_absolute_url(self) -> str:
        return reverse("checkup:request", args=[self.pk])

    @property
    def closes_at(self) -> datetime:
        return self.created_at + OPEN_FOR

    @property
    def is_open(self) -> bool:
        return self.closed_at is None and timezone.now() < self.closes_at


class ProposalQuerySet(models.QuerySet["Proposal"]):
    def visible_to(self, user: User) -> "ProposalQuerySet":
        """A planner sees no rival's proposal, and a consumer none from a planner who is no longer verified."""
        if user.is_verified_planner:
            return self.filter(planner=user)
        standing = Q(planner__is_active=True, planner__registration_verified_at__isnull=False)
        return self.filter(standing | Q(chosen_at__isnull=False), request__customer__owner=user)


class Proposal(models.Model):
    """It has no price, and it is never edited: the consumer picks what they read."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    request = models.ForeignKey(Request, models.CASCADE, related_name="proposals", verbose_name=_("점검 요청"))
    planner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("설계사"))
    text = models.TextField(_("제안"), max_length=1500)
    planner_phone = EncryptedTextField(max_length=20)
    created_at = models.DateTimeField(_("보낸 시각"), auto_now_add=True)
    # The consumer's name and number exist only on the proposal that they picked, with the time of their consent.
    chosen_at = models.DateTimeField(_("선택 시각"), null=True)
    consumer_name = EncryptedTextField(blank=True)
    consumer_phone = EncryptedTextField(blank=True)

    objects = ProposalQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(fields=["request", "planner"], name="proposes_once"),
            models.UniqueConstraint(fields=["request"], condition=Q(chosen_at__isnull=False), name="one_is_chosen"),
        ]
        verbose_name = verbose_name_plural = _("점검 제안")

    def __str__(self) -> str:
        return f"{self.planner} · {self.request}"
