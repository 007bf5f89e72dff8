from datetime import date

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from accounts.models import User
from answers.contracts.matching import Target
from answers.contracts.standards import standards
from answers.models import Question
from common.encryption import EncryptedJSONField, EncryptedTextField
from policies.figures.periods import insurance_age
from policies.models import Edition

MOST_WON = 100_000_000_000
_WON = [MaxValueValidator(MOST_WON, _("1,000억원을 넘는 금액은 넣을 수 없습니다."))]
_DAY = [
    MinValueValidator(date(1900, 1, 1), _("1900년보다 앞선 날짜는 넣을 수 없습니다.")),
    MaxValueValidator(date(2200, 12, 31), _("2200년보다 뒤의 날짜는 넣을 수 없습니다.")),
]


class Sex(models.TextChoices):
    MALE = "male", _("남성")
    FEMALE = "female", _("여성")


class Status(models.TextChoices):
    ACTIVE = "active", _("정상")
    LAPSED = "lapsed", _("실효")
    CANCELLED = "cancelled", _("해지")
    EXPIRED = "expired", _("만기·소멸")


class Match(models.TextChoices):
    """How a contract is tied to its edition, or a rider to its terms."""

    SURE = "sure", _("자동 연결")
    CONFIRMED = "confirmed", _("직접 확인")
    UNSURE = "unsure", _("확인 필요")
    MISSING = "missing", _("약관 없음")


SETTLED = (Match.SURE, Match.CONFIRMED)


class CustomerQuerySet(models.QuerySet["Customer"]):
    def visible_to(self, user: User) -> "CustomerQuerySet":
        """Not even a teammate sees them: the customer's consent was given to one planner."""
        return self.filter(owner=user)

    def note_change(self, contract: "Contract") -> None:
        self.filter(pk=contract.customer_id).update(changed_at=timezone.now())


class Customer(models.Model):
    """A planner's customer, or a user's own profile."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="customers")
    is_self = models.BooleanField(_("본인"), default=False)
    name = models.CharField(_("이름"), max_length=50)
    birth_date = models.DateField(_("생년월일"), null=True, blank=True, validators=_DAY)
    sex = models.CharField(_("성별"), max_length=6, choices=Sex, blank=True)
    phone = EncryptedTextField(_("휴대전화"), max_length=30, blank=True)
    email = EncryptedTextField(_("이메일"), max_length=254, blank=True)
    married = models.BooleanField(_("배우자"), null=True, blank=True)
    children = models.PositiveSmallIntegerField(
        _("부양 자녀 수"), null=True, blank=True, validators=[MaxValueValidator(20)]
    )
    annual_income_won = models.PositiveBigIntegerField(_("연 소득"), null=True, blank=True, validators=_WON)
    health_notes = EncryptedTextField(_("병력 메모"), max_length=2000, blank=True)
    consented_at = models.DateTimeField(_("개인정보 동의"), null=True, blank=True)
    health_consented_at = models.DateTimeField(_("건강정보 동의"), null=True, blank=True)
    fictional = models.BooleanField(_("가상 고객"), default=False)
    questions = models.ManyToManyField(Question, related_name="customers", blank=True)
    created_at = models.DateTimeField(_("등록 시각"), auto_now_add=True)
    changed_at = models.DateTimeField(auto_now=True)  # of the profile or a contract: earlier answers may be out of date

    objects = CustomerQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]
        constraints = [models.UniqueConstraint(fields=["owner"], condition=Q(is_self=True), name="one_own_profile")]
        verbose_name = verbose_name_plural = _("고객")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("customers:customer", args=[self.pk])

    @property
    def insurance_age(self) -> int | None:
        return insurance_age(self.birth_date, timezone.localdate()) if self.birth_date else None


class ContractQuerySet(models.QuerySet["Contract"]):
    def visible_to(self, user: User) -> "ContractQuerySet":
        return self.filter(customer__in=Customer.objects.visible_to(user))


class Contract(models.Model):
    customer = models.ForeignKey(Customer, models.CASCADE, related_name="contracts")
    insurer = models.CharField(_("보험사"), max_length=100)
    product = models.CharField(_("상품명"), max_length=300)
    number = EncryptedTextField(_("증권번호"), max_length=50, blank=True)
    contract_date = models.DateField(_("계약일"), null=True, blank=True, validators=_DAY)
    expires_on = models.DateField(_("만기일"), null=True, blank=True, validators=_DAY)
    status = models.CharField(_("상태"), max_length=10, choices=Status, default=Status.ACTIVE)
    monthly_premium_won = models.PositiveBigIntegerField(_("월 보험료"), null=True, blank=True, validators=_WON)
    pays_until = models.DateField(_("납입 종료일"), null=True, blank=True, validators=_DAY)
    reinstated_on = models.DateField(_("부활일"), null=True, blank=True, validators=_DAY)
    renewed_on = models.DateField(_("최근 갱신일"), null=True, blank=True, validators=_DAY)
    renews_on = models.DateField(_("다음 갱신일"), null=True, blank=True, validators=_DAY)
    # 부담보: a list of {"part": "갑상선", "until": "2030-01-31" or None for the whole term}.
    excluded_parts = EncryptedJSONField(_("부담보"), default=list, blank=True)
    source = models.CharField(_("입력 경로"), max_length=20, default="form")
    edition = models.ForeignKey(
        Edition, models.SET_NULL, null=True, blank=True, related_name="contracts", verbose_name=_("약관")
    )
    match = models.CharField(_("약관 연결"), max_length=10, choices=Match, default=Match.MISSING)
    match_note = models.CharField(max_length=300, blank=True)
    updated_at = models.DateTimeField(_("수정 시각"), auto_now=True)

    objects = ContractQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        verbose_name = verbose_name_plural = _("계약")

    def __str__(self) -> str:
        return f"{self.insurer} {self.product}"

    def get_absolute_url(self) -> str:
        return reverse("customers:contract", args=[self.pk])

    @property
    def settled(self) -> bool:
        return self.edition_id is not None and self.match in SETTLED


class Rider(models.Model):
    """One line of the certificate: the main contract, a rider or a single benefit."""

    contract = models.ForeignKey(Contract, models.CASCADE, related_name="riders")
    name = models.CharField(_("담보명"), max_length=300)
    insured_won = models.PositiveBigIntegerField(_("가입금액"), null=True, blank=True, validators=_WON)
    monthly_premium_won = models.PositiveBigIntegerField(_("월 보험료"), null=True, blank=True, validators=_WON)
    status = models.CharField(_("상태"), max_length=10, choices=Status, default=Status.ACTIVE)
    starts_on = models.DateField(_("보장 시작일"), null=True, blank=True, validators=_DAY)  # when added later
    expires_on = models.DateField(_("만기일"), null=True, blank=True, validators=_DAY)
    renews_on = models.DateField(_("다음 갱신일"), null=True, blank=True, validators=_DAY)
    standard_code = models.CharField(_("표준 담보 코드"), max_length=10, blank=True)  # as an importer was told
    # Ids in the contract's edition. No coverages means every benefit of the section.
    section = models.TextField(blank=True)
    coverages = models.JSONField(default=list, blank=True)
    matched_name = models.TextField(_("약관의 담보"), blank=True)
    match = models.CharField(_("담보 연결"), max_length=10, choices=Match, default=Match.MISSING)

    class Meta:
        ordering = ["id"]
        verbose_name = verbose_name_plural = _("가입 담보")

    def __str__(self) -> str:
        return self.name

    @property
    def settled(self) -> bool:
        return bool(self.section) and self.match in SETTLED

    @property
    def target(self) -> str:
        """The key of what it is matched to, or is suggested to be."""
        return Target("", self.section, tuple(self.coverages)).key if self.section else ""


class EarlierClaim(models.Model):
    """A benefit that was paid before, which may have used up a once-only benefit or part of a limit."""

    contract = models.ForeignKey(Contract, models.CASCADE, related_name="claims")
    # Empty when the planner does not know which rider paid.
    rider = models.ForeignKey(
        Rider, models.SET_NULL, null=True, blank=True, related_name="claims", verbose_name=_("받은 담보")
    )
    disease = EncryptedTextField(_("병명 또는 질병코드"), max_length=100)
    occurred_on = models.DateField(_("진단·치료일"), validators=_DAY)
    paid_won = models.PositiveBigIntegerField(_("받은 금액"), null=True, blank=True, validators=_WON)
    days = models.PositiveSmallIntegerField(
        _("받은 입원 일수"), null=True, blank=True, validators=[MaxValueValidator(3650)]
    )

    class Meta:
        ordering = ["occurred_on", "id"]
        verbose_name = verbose_name_plural = _("지급 이력")

    def __str__(self) -> str:
        return f"{self.contract} {self.occurred_on}"


def standard_names() -> dict[str, str]:
    return {code: standard.name for code, standard in standards().items()}


class Guideline(models.Model):
    """How much of a standard coverage a profile is advised to hold. Of those that fit a person, the largest counts."""

    code = models.CharField(_("표준 담보"), max_length=10, choices=standard_names)
    sex = models.CharField(
        _("성별"), max_length=6, choices=Sex, blank=True, help_text=_("비워 두면 모두에게 적용합니다.")
    )
    from_age = models.PositiveSmallIntegerField(_("보험나이부터"), default=0)
    to_age = models.PositiveSmallIntegerField(_("보험나이까지"), default=120)
    with_dependants = models.BooleanField(_("배우자나 부양 자녀가 있을 때만"), default=False)
    base_won = models.PositiveBigIntegerField(_("기본 금액 (원)"), validators=_WON)
    income_years = models.DecimalField(
        _("연 소득의 배수"),
        max_digits=3,
        decimal_places=1,
        default=0,
        validators=[MinValueValidator(0)],
        help_text=_("연 소득에 곱한 금액이 기본 금액보다 크면 그 금액을 씁니다."),
    )
    per_child_won = models.PositiveBigIntegerField(_("자녀 1명당 더하는 금액 (원)"), default=0, validators=_WON)
    reason = models.CharField(_("이유"), max_length=300)
    enabled = models.BooleanField(_("사용"), default=True)

    history = HistoricalRecords()

    class Meta:
        ordering = ["code", "from_age", "id"]
        verbose_name = verbose_name_plural = _("권장 보장 기준")

    def __str__(self) -> str:
        return self.get_code_display()
