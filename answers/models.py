from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import connection, models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from accounts.models import User
from answers.record import Record
from answers.result import Status, Verdict
from answers.wording import status_of
from common.encryption import EncryptedJSONField, EncryptedTextField, decrypt, encrypt
from common.queries import listed
from knowledge.models import validate_codes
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


class QuestionText(models.TextField):
    """Encrypted when the question is about a stored customer or file. The others stay searchable."""

    SEALED = "\x01"  # no question holds a control character

    def pre_save(self, question: Any, add: bool) -> str:
        return self.SEALED + encrypt(question.text) if question.contextual else str(question.text)

    def from_db_value(self, value: str | None, *_: object) -> str | None:
        return decrypt(value[1:]) if value and value.startswith(self.SEALED) else value


class QuestionQuerySet(models.QuerySet["Question"]):
    def asked_by(self, user: User) -> "QuestionQuerySet":
        """Questions describe customers' health, so not even a teammate sees them."""
        return self.filter(user=user)

    def with_follow_ups(self) -> "QuestionQuerySet":
        later = set(self.values_list("pk", flat=True))
        found = set(later)
        while later := set(Question.objects.filter(follows__in=later).values_list("pk", flat=True)):
            found |= later
        return Question.objects.filter(pk__in=found)


class Question(models.Model):
    """A question with the answer that it was given. Only a review changes the answer afterwards."""

    # Empty when it was asked from the command line.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="questions", verbose_name=_("질문한 사람")
    )
    text = QuestionText(_("질문"))
    follows = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="follow_ups", verbose_name=_("앞선 질문")
    )
    editions = models.ManyToManyField(Edition, related_name="questions", verbose_name=_("약관"))
    status = models.CharField(_("상태"), max_length=10, choices=STATUS_NAMES)
    verdict = models.CharField(_("판정"), max_length=20, choices=VERDICT_NAMES, blank=True)
    confidence = models.FloatField(_("신뢰도"))
    shown = EncryptedJSONField(_("보여 준 답변"))
    draft = EncryptedJSONField(null=True)  # the whole answer, when less than that was shown
    files = models.JSONField(default=list)  # the documents that it was confined to
    contextual = models.BooleanField(default=False)  # its answer used more than its text, such as stored contracts
    facts = models.CharField(max_length=64, blank=True)  # see `answers.sameness`; empty when it is contextual
    awaits_review = models.BooleanField(_("검토 대기"), default=False)
    reviewed_at = models.DateTimeField(_("검토 시각"), null=True)
    reviewer_note = EncryptedTextField(_("검토 의견"), blank=True)
    outdated_at = models.DateTimeField(_("근거 규칙이 바뀐 시각"), null=True)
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
    def agency_id(self) -> int | None:
        return self.user.agency_id if self.user else None

    @property
    def whole_record(self) -> Record:
        """For reviewers, never for the asker."""
        return Record.from_json(self.draft) if self.draft else self.record

    def link(self, editions: Iterable[int]) -> None:
        """As `editions.add`, without building a model for each edition of a catalogue."""
        links, known = Question.editions.through._meta.db_table, Edition._meta.db_table
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {links} (question_id, edition_id) "
                f"SELECT %s, id FROM {known} WHERE id IN ({listed(editions).sql})",
                [self.pk],
            )

    def show(self, record: Record) -> None:
        self.record, self.shown = record, record.to_json()
        self.status, self.verdict = status_of(record.answer), record.answer.verdict or ""
        self.confidence = record.answer.confidence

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


class RelianceQuerySet(models.QuerySet["Reliance"]):
    def note(self, question: Question, coverages: Iterable[tuple[int, str]]) -> None:
        rows = [Reliance(question=question, edition_id=edition, key=key) for edition, key in coverages]
        Reliance.objects.bulk_create(rows, ignore_conflicts=True)


class Reliance(models.Model):
    """An answer was worked out from this coverage's rules."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="reliances")
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=20)  # as `knowledge.models.Rule.key`

    objects = RelianceQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "key", "question"], name="relies_once")]

    def __str__(self) -> str:
        return self.key


class PrecedentQuerySet(models.QuerySet["Precedent"]):
    def find(self, facts: str, agency: int | None) -> "Precedent | None":
        """The agency's own comes before the platform's."""
        if not facts:
            return None
        held = self.filter(models.Q(agency=None) | models.Q(agency=agency), facts=facts).select_related("question")
        return held.order_by(models.F("agency").asc(nulls_last=True), "-pk").first()


class Precedent(models.Model):
    """A reviewed answer, given again to whoever states the same facts about the same editions."""

    facts = models.CharField(max_length=64, db_index=True)
    question = models.ForeignKey(Question, models.CASCADE, related_name="precedents", verbose_name=_("질문"))
    # Empty when a platform expert decided, and it holds for everyone.
    agency = models.ForeignKey("accounts.Agency", models.CASCADE, null=True, related_name="+", verbose_name=_("대리점"))

    objects = PrecedentQuerySet.as_manager()

    class Meta:
        verbose_name = verbose_name_plural = _("선례")

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"


class DisputeNote(models.Model):
    """Shown with answers to questions that meet all of its conditions."""

    title = models.CharField(_("제목"), max_length=100)
    text = models.TextField(_("안내문"), max_length=600, help_text=_("판례나 분쟁조정 번호를 함께 적어 주세요."))
    codes = models.CharField(
        _("질병 코드"),
        max_length=300,
        blank=True,
        validators=[validate_codes],
        help_text=_("이 질병을 물었을 때만 보여 줍니다. 예: C73 또는 I60~I62, I64"),
    )
    spread = models.BooleanField(_("전이를 물었을 때만"), default=False)
    words = models.CharField(
        _("낱말"),
        max_length=300,
        blank=True,
        help_text=_("쉼표로 나눈 낱말 가운데 하나가 질문에 있을 때만 보여 줍니다."),
    )
    enabled = models.BooleanField(_("사용"), default=True)

    history = HistoricalRecords()

    class Meta:
        ordering = ["id"]
        verbose_name = verbose_name_plural = _("분쟁 참고 정보")

    def __str__(self) -> str:
        return self.title
