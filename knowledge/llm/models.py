from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.encryption import EncryptedTextField
from knowledge.llm.endpoint import Outcome
from policies.models import Edition

OUTCOME_NAMES = {
    Outcome.PENDING.value: _("응답 대기"),
    Outcome.OK.value: _("정상"),
    Outcome.REJECTED.value: _("검사에서 걸러짐"),
    Outcome.INVALID.value: _("형식 오류"),
    Outcome.CUT_OFF.value: _("응답 잘림"),
    Outcome.REFUSED.value: _("모델이 거절"),
    Outcome.TIMEOUT.value: _("시간 초과"),
    Outcome.RATE_LIMITED.value: _("호출 한도 초과"),
    Outcome.DENIED.value: _("키 또는 잔액 문제"),
    Outcome.ERROR.value: _("서비스 오류"),
}


class ModelCall(models.Model):
    """One request and what it cost. It holds no text and names no one."""

    purpose = models.CharField(_("용도"), max_length=64)
    model = models.CharField(_("모델"), max_length=200)
    outcome = models.CharField(_("결과"), max_length=12, choices=OUTCOME_NAMES, default=Outcome.PENDING.value)
    input_tokens = models.PositiveIntegerField(_("입력 토큰"), default=0)
    output_tokens = models.PositiveIntegerField(_("출력 토큰"), default=0)
    cost = models.DecimalField(_("비용 (USD)"), max_digits=14, decimal_places=6)
    elapsed_ms = models.PositiveIntegerField(_("걸린 시간 (ms)"), default=0)
    called_at = models.DateTimeField(_("호출 시각"), auto_now_add=True, db_index=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = verbose_name_plural = _("모델 호출")

    def __str__(self) -> str:
        return f"{self.model} · {self.purpose}"


class CachedReply(models.Model):
    key = models.CharField(max_length=64, primary_key=True)  # a fingerprint of the endpoint and the whole request
    content = EncryptedTextField()
    saved_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.key


class ReplySubject(models.Model):
    """A question, customer or edition that a reply is about, so that it can be erased with them."""

    reply = models.ForeignKey(CachedReply, models.CASCADE, related_name="subjects", db_index=False)
    fingerprint = models.CharField(max_length=64, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reply", "fingerprint"], name="subject_once_per_reply")]

    def __str__(self) -> str:
        return self.fingerprint


class ProposalProgress(models.Model):
    """How far a model has got with an edition's unread clauses."""

    edition = models.OneToOneField(Edition, models.CASCADE, primary_key=True, related_name="proposal_progress")
    after = models.CharField(max_length=100, blank=True)  # the id of the last coverage done
    due_at = models.DateTimeField(null=True, default=timezone.now)  # empty once it is through

    def __str__(self) -> str:
        return self.after
