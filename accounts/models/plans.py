from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# A process that dies in mid-analysis cannot give its reservation back, so reservations lapse.
RESERVATION_LIFE = timedelta(minutes=15)


class Plan(models.Model):
    FREE = "free"  # of whoever has no grant
    STAFF = "staff"  # of administrators and experts

    code = models.SlugField(_("코드"), unique=True)
    name = models.CharField(_("이름"), max_length=50)
    summary = models.CharField(_("한 줄 소개"), max_length=200, blank=True)
    rank = models.PositiveSmallIntegerField(
        _("순위"), default=0, help_text=_("한 사람에게 여러 요금제가 있으면 순위가 높은 것을 적용합니다.")
    )
    listed = models.BooleanField(_("요금제 화면에 표시"), default=True)
    monthly_won = models.PositiveIntegerField(
        _("월 요금(원)"), null=True, blank=True, help_text=_("비워 두면 계약으로 정합니다.")
    )
    for_agency = models.BooleanField(_("대리점 단위 계약"), default=False)
    analyses_per_month = models.PositiveIntegerField(
        _("월 분석 횟수"), null=True, blank=True, help_text=_("비워 두면 제한이 없습니다.")
    )
    customer_reports = models.BooleanField(_("고객 보고서"), default=False)
    own_review_queue = models.BooleanField(_("대리점 전용 검토함"), default=False)
    api = models.BooleanField(_("API"), default=False)
    requests_per_minute = models.PositiveIntegerField(_("분당 API 요청"), default=60, validators=[MinValueValidator(1)])

    class Meta:
        ordering = ["rank", "pk"]
        verbose_name = verbose_name_plural = _("요금제")

    def __str__(self) -> str:
        return self.name


class GrantQuerySet(models.QuerySet["Grant"]):
    def current(self) -> "GrantQuerySet":
        """The best first."""
        now = timezone.now()
        running = self.filter(Q(until=None) | Q(until__gt=now), since__lte=now)
        return running.order_by("-plan__rank", models.F("seats").desc(nulls_first=True), "-pk")


class Grant(models.Model):
    """A plan that one user, or one agency, has for a time."""

    plan = models.ForeignKey(Plan, models.PROTECT, related_name="grants", verbose_name=_("요금제"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="grants", verbose_name=_("사용자")
    )
    agency = models.ForeignKey(
        "accounts.Agency", models.CASCADE, null=True, blank=True, related_name="grants", verbose_name=_("대리점")
    )
    seats = models.PositiveIntegerField(
        _("좌석 수"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_("대리점에 부여할 때만 씁니다. 비워 두면 인원 제한이 없습니다."),
    )
    since = models.DateTimeField(_("시작"), default=timezone.now)
    until = models.DateTimeField(_("끝"), null=True, blank=True, help_text=_("비워 두면 기한이 없습니다."))
    reference = models.CharField(_("근거"), max_length=100, blank=True, editable=False)
    note = models.CharField(_("메모"), max_length=200, blank=True)

    objects = GrantQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name = verbose_name_plural = _("요금제 부여")
        constraints = [
            models.UniqueConstraint(fields=["reference"], condition=~Q(reference=""), name="one_grant_per_reference"),
            models.CheckConstraint(
                condition=Q(user__isnull=True, agency__isnull=False) | Q(user__isnull=False, agency__isnull=True),
                name="grant_has_one_holder",
                violation_error_message=_("사용자와 대리점 가운데 하나만 골라 주세요."),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user or self.agency} · {self.plan}"

    def clean(self) -> None:
        if self.since and self.until and self.until <= self.since:
            raise ValidationError({"until": _("끝은 시작보다 뒤여야 합니다.")})


class AnalysisQuerySet(models.QuerySet["Analysis"]):
    def counted(self) -> "AnalysisQuerySet":
        return self.filter(Q(finished=True) | Q(started_at__gt=timezone.now() - RESERVATION_LIFE))


class Analysis(models.Model):
    """One unit of a user's monthly allowance: reserved at first, and spent once finished."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="analyses", db_index=False)
    started_at = models.DateTimeField(default=timezone.now)
    finished = models.BooleanField(default=False)

    objects = AnalysisQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["user", "started_at"])]

    def __str__(self) -> str:
        return f"{self.user_id} {self.started_at}"
