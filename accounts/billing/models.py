"""The ledger. Its rows outlive an erased account, without naming it."""

import uuid
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Agency, Plan, User
from common.encryption import EncryptedTextField

GRACE = timedelta(days=7)  # for which the plan outlasts a renewal that has not been paid


class Subscription(models.Model):
    """A user's one card subscription. Whatever changes it or its payments locks this row first."""

    user = models.OneToOneField(User, models.SET_NULL, null=True, related_name="+", verbose_name=_("사용자"))
    customer_key = models.UUIDField(default=uuid.uuid4, unique=True)
    plan = models.ForeignKey(Plan, models.PROTECT, related_name="+", verbose_name=_("요금제"))
    monthly_won = models.PositiveIntegerField(_("월 요금(원)"), default=0)  # as agreed, whatever the plan costs later
    renews = models.BooleanField(_("자동 갱신"), default=False)
    paid_until = models.DateTimeField(_("결제된 기간의 끝"), null=True)
    billing_day = models.PositiveSmallIntegerField(default=1)  # so that the 31st comes back after February
    charge_at = models.DateTimeField(_("다음 결제 시도"), null=True, db_index=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = verbose_name_plural = _("구독")

    def __str__(self) -> str:
        return f"{self.user or _('탈퇴한 사용자')} · {self.plan}"

    @property
    def ends_at(self) -> datetime | None:
        return self.paid_until + GRACE if self.paid_until and self.renews else self.paid_until

    @property
    def paid_up(self) -> bool:
        return self.paid_until is not None and self.paid_until > timezone.now()

    @property
    def running(self) -> bool:
        return self.ends_at is not None and self.ends_at > timezone.now()

    @property
    def card(self) -> "Card | None":
        return self.cards.filter(in_use=True).first()


class Card(models.Model):
    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="cards")
    authorization = models.CharField(max_length=64, unique=True)  # the authKey's fingerprint: each counts once
    billing_key = EncryptedTextField()  # emptied once Toss has deleted it
    number = models.CharField(max_length=30)  # masked by Toss
    in_use = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subscription"], condition=Q(in_use=True), name="one_card_in_use")
        ]

    def __str__(self) -> str:
        return self.number


class State(models.TextChoices):
    PENDING = "pending", _("확인 중")
    DONE = "done", _("완료")
    FAILED = "failed", _("실패")


class Transfer(models.Model):
    """Money that Toss is asked to move. The row is committed before the request, and pending until Toss has said."""

    key = models.UUIDField(_("주문번호"), default=uuid.uuid4, unique=True)  # the Idempotency-Key, and the orderId
    won = models.PositiveIntegerField(_("금액(원)"))
    state = models.CharField(_("상태"), max_length=10, choices=State, default=State.PENDING, db_index=True)
    may_send = models.BooleanField(default=True)  # False: only ask Toss what became of it
    sent_at = models.DateTimeField(null=True)
    code = models.CharField(_("원인 코드"), max_length=100, blank=True)
    message = models.CharField(_("원인"), max_length=300, blank=True)
    created_at = models.DateTimeField(_("요청 시각"), default=timezone.now)

    class Meta:
        abstract = True


class PaymentQuerySet(models.QuerySet["Payment"]):
    def visible_to(self, user: User) -> "PaymentQuerySet":
        return self.filter(subscription__user=user)


class Payment(Transfer):
    subscription = models.ForeignKey(Subscription, models.PROTECT, related_name="payments", verbose_name=_("구독"))
    card = models.ForeignKey(Card, models.PROTECT, related_name="payments", verbose_name=_("카드"))
    name = models.CharField(_("내용"), max_length=100)
    payment_key = models.CharField("paymentKey", max_length=200, blank=True)
    paid_at = models.DateTimeField(_("결제 시각"), null=True)
    since = models.DateTimeField(_("이용 기간의 시작"), null=True)
    until = models.DateTimeField(_("이용 기간의 끝"), null=True)
    refunded_won = models.PositiveIntegerField(_("환불된 금액(원)"), default=0)
    receipt_url = models.TextField(_("매출전표"), blank=True)

    objects = PaymentQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name = verbose_name_plural = _("카드 결제")
        constraints = [
            models.UniqueConstraint(fields=["subscription"], condition=Q(state="pending"), name="one_pending_payment")
        ]

    def __str__(self) -> str:
        return f"{self.name} {self.won:,}원"

    def get_absolute_url(self) -> str:
        return reverse("billing:receipt", args=[self.pk])

    @property
    def balance(self) -> int:
        return self.won - self.refunded_won

    @property
    def vat(self) -> int:
        """Prices include 10% VAT."""
        return round(self.won / 11)


class Refund(Transfer):
    payment = models.ForeignKey(Payment, models.PROTECT, related_name="refunds")
    reason = models.CharField(_("사유"), max_length=200)
    refunded_before = models.PositiveIntegerField()  # Toss shows more than this once it has made the refund
    ends_plan = models.BooleanField(_("이용 종료"), default=False)

    class Meta:
        ordering = ["id"]
        verbose_name = verbose_name_plural = _("환불")
        constraints = [
            models.UniqueConstraint(fields=["payment"], condition=Q(state="pending"), name="one_pending_refund")
        ]

    def __str__(self) -> str:
        return f"{self.won:,}원"


class InvoiceQuerySet(models.QuerySet["Invoice"]):
    def visible_to(self, user: User) -> "InvoiceQuerySet":
        return self.filter(Q(user=user) | Q(agency=user.agency_id) if user.is_manager else Q(user=user))


class Invoice(models.Model):
    """A bill that is settled outside the product, such as by bank transfer."""

    plan = models.ForeignKey(Plan, models.PROTECT, related_name="+", verbose_name=_("요금제"))
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("사용자"))
    agency = models.ForeignKey(
        Agency, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("대리점")
    )
    seats = models.PositiveSmallIntegerField(
        _("좌석 수"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_("대리점에 청구할 때만 씁니다. 비워 두면 인원 제한이 없습니다."),
    )
    won = models.PositiveIntegerField(_("금액(원)"), help_text=_("부가세를 포함한 금액입니다."))
    first_day = models.DateField(_("이용 시작일"), default=timezone.localdate)
    last_day = models.DateField(_("이용 종료일"), help_text=_("이 날까지 쓸 수 있습니다."))
    paid_on = models.DateField(_("입금일"), null=True, blank=True, help_text=_("입금일을 적으면 요금제가 적용됩니다."))
    void = models.BooleanField(_("취소"), default=False, help_text=_("취소하면 요금제도 거둡니다."))
    note = models.CharField(_("안내"), max_length=200, blank=True, help_text=_("받는 사람에게 보입니다. 예: 입금 계좌"))
    issued_on = models.DateField(_("발행일"), default=timezone.localdate, editable=False)

    objects = InvoiceQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name = verbose_name_plural = _("청구서")

    def __str__(self) -> str:
        return f"{self.issued_on:%Y}-{self.pk or 0:05}"

    def get_absolute_url(self) -> str:
        return reverse("billing:invoice", args=[self.pk])

    def clean(self) -> None:
        if (self.user and self.agency) or not (self.user or self.agency or self.pk):
            raise ValidationError(_("사용자와 대리점 가운데 하나만 골라 주세요."))
        if self.user and self.plan_id and self.plan.for_agency:
            raise ValidationError({"plan": _("대리점 단위 요금제는 대리점에 청구해 주세요.")})
        if self.user and self.seats:
            raise ValidationError({"seats": _("좌석 수는 대리점에 청구할 때만 적습니다.")})
        if self.first_day and self.last_day and not 2000 <= self.first_day.year <= self.last_day.year <= 2999:
            raise ValidationError({"last_day": _("이용 기간의 연도를 확인해 주세요.")})
        if self.first_day and self.last_day and self.last_day < self.first_day:
            raise ValidationError({"last_day": _("종료일은 시작일보다 앞설 수 없습니다.")})

    @property
    def state_name(self) -> str:
        return str(_("취소됨") if self.void else _("입금 완료") if self.paid_on else _("입금 대기"))
