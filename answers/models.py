from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from answers.record import Record
from answers.result import Status, Verdict
from policies.models import Edition

STATUS_NAMES = {
    Status.ANSWERED.value: _("약관으로 확인"),
    Status.CAUTION.value: _("보험사 확인 권장"),
    Status.IN_REVIEW.value: _("판단 보류"),
    Status.REFUSED.value: _("답변 불가"),
}
VERDICT_NAMES = {
    Verdict.PAYABLE.value: _("지급 대상"),
    Verdict.NOT_PAYABLE.value: _("지급 안 됨"),
    Verdict.NEEDS_INPUT.value: _("추가 정보 필요"),
    Verdict.DISPUTED.value: _("다툼 있음"),
    Verdict.NOT_IN_DOCUMENT.value: _("약관에 없음"),
}


class QuestionQuerySet(models.QuerySet["Question"]):
    def asked_by(self, user: User) -> "QuestionQuerySet":
        """Questions describe customers' health, so not even a teammate sees them."""
        return self.filter(user=user)


class Question(models.Model):
    """A question with the answer that it was given. Neither changes afterwards."""

    # Empty when it was asked from the command line.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="questions", verbose_name=_("질문한 사람")
    )
    text = models.TextField(_("질문"))
    follows = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="follow_ups", verbose_name=_("앞선 질문")
    )
    editions = models.ManyToManyField(Edition, related_name="questions", verbose_name=_("약관"))
    status = models.CharField(_("상태"), max_length=10, choices=STATUS_NAMES)
    verdict = models.CharField(_("판정"), max_length=20, choices=VERDICT_NAMES, blank=True)
    confidence = models.FloatField(_("신뢰도"))
    shown = models.JSONField(_("보여 준 답변"))
    elapsed_ms = models.PositiveIntegerField(_("걸린 시간 (ms)"))
    asked_at = models.DateTimeField(_("질문 시각"), auto_now_add=True)

    objects = QuestionQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["user", "asked_at"])]
        verbose_name = verbose_name_plural = _("질문")

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return reverse("answers:answer", args=[self.pk])

    @cached_property
    def record(self) -> Record:
        return Record.from_json(self.shown)

    @property
    def withheld(self) -> bool:
        return self.status in (Status.IN_REVIEW, Status.REFUSED)

    @property
    def outcome(self) -> str:
        """One word for the colour of its badge: a verdict, `withheld`, or `information` when none was asked for."""
        return "withheld" if self.withheld else self.verdict or "information"

    @property
    def outcome_name(self) -> str:
        if self.withheld and self.verdict not in (Verdict.NOT_IN_DOCUMENT, Verdict.NEEDS_INPUT):
            return self.get_status_display()
        return self.get_verdict_display() or str(_("약관 내용"))

    def earlier(self) -> list["Question"]:
        """The questions that led to this one, oldest first."""
        return [*self.follows.earlier(), self.follows] if self.follows else []
