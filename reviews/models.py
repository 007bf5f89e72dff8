from datetime import timedelta
from functools import cached_property

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Agency, User
from answers.models import Question
from answers.record import Record
from common.encryption import EncryptedJSONField, EncryptedTextField
from knowledge.models import Correction, Rule
from policies.models import Edition

HELD_FOR = timedelta(hours=1)  # after which another reviewer may take an item over


class ReviewQuerySet(models.QuerySet["Review"]):
    def visible_to(self, user: User) -> "ReviewQuerySet":
        """The queue that the user reviews: the platform's, their agency's, or none."""
        if user.is_expert:
            return self.filter(agency=None)
        return self.filter(agency=user.agency_id) if user.is_reviewer else self.none()

    def open(self) -> "ReviewQuerySet":
        return self.filter(state=Review.State.OPEN)

    def decided(self) -> "ReviewQuerySet":
        return self.exclude(state=Review.State.OPEN)

    def free_for(self, user: User) -> "ReviewQuerySet":
        return self.open().filter(Q(reviewer=None) | Q(reviewer=user) | Q(taken_at__lt=timezone.now() - HELD_FOR))


class Review(models.Model):
    """An item of the queue: an answer, or a coverage's rules. Once decided, it is also a regression case."""

    class Reason(models.TextChoices):
        DOUBTFUL = "doubtful", _("신뢰도 낮은 답변")
        FLAGGED = "flagged", _("설계사의 검토 요청")
        MODEL_RULE = "model_rule", _("AI가 보완한 규칙")
        AGENCY_RULE = "agency_rule", _("대리점이 고친 규칙")
        DOUBTED_RULE = "doubted_rule", _("확인이 필요한 규칙")

    class State(models.TextChoices):
        OPEN = "open", _("대기")
        APPROVED = "approved", _("승인")
        REJECTED = "rejected", _("반려")

    reason = models.CharField(_("사유"), max_length=12, choices=Reason)
    remark = EncryptedTextField(_("요청 내용"), blank=True)
    # Whose queue it is in. Empty for the platform's.
    agency = models.ForeignKey(Agency, models.CASCADE, null=True, related_name="+", verbose_name=_("대리점"))
    created_at = models.DateTimeField(_("접수 시각"), auto_now_add=True)

    question = models.ForeignKey(Question, models.CASCADE, null=True, related_name="reviews", verbose_name=_("질문"))
    confidence = models.FloatField(_("신뢰도"), null=True)  # of the first draft
    first_draft = EncryptedJSONField(null=True)
    draft = EncryptedJSONField(null=True)  # what approving would send: the first, unless it was worked out again
    drafted_at = models.DateTimeField(default=timezone.now)
    facts = models.CharField(max_length=64, blank=True)  # tells items apart: of an answer, its draft's facts

    edition = models.ForeignKey(Edition, models.CASCADE, null=True, related_name="+", verbose_name=_("약관"))
    key = models.CharField(max_length=20, blank=True)  # as `Rule.key`
    name = models.TextField(_("담보"), blank=True)
    correction = models.ForeignKey(Correction, models.CASCADE, null=True, related_name="+")

    state = models.CharField(_("상태"), max_length=10, choices=State, default=State.OPEN)
    reviewer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("검토자")
    )
    taken_at = models.DateTimeField(null=True)
    decided_at = models.DateTimeField(_("처리 시각"), null=True)
    decision = EncryptedJSONField(null=True)  # the answer that the planner was given
    first_draft_right = models.BooleanField(null=True)

    objects = ReviewQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["question"], condition=Q(state="open"), name="one_open_review_per_question")
        ]
        indexes = [models.Index(fields=["state", "agency", "created_at"])]
        verbose_name = verbose_name_plural = _("검토 대기열")

    def __str__(self) -> str:
        """Never the question: this goes into logs that outlive it."""
        return _("검토 {number}").format(number=self.pk)

    def get_absolute_url(self) -> str:
        return reverse("admin:reviews_review_change", args=[self.pk])

    @cached_property
    def record(self) -> Record:
        return Record.from_json(self.decision or self.draft)

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def is_stale(self) -> bool:
        """The rules behind its draft have changed since."""
        changed = self.question and self.question.outdated_at
        return bool(changed and changed > self.drafted_at)


class CoverageRule(Rule):
    """The rules that experts correct: one row for each coverage."""

    class Meta:
        proxy = True
        verbose_name = verbose_name_plural = _("담보 규칙")


class UnlinkedTerm(models.Model):
    """A word that planners used like a disease, and that the ontology does not know."""

    word = models.CharField(_("낱말"), max_length=100, unique=True)
    questions = models.ManyToManyField(Question, related_name="unlinked_terms")
    ignored = models.BooleanField(_("질병이 아님"), default=False)

    class Meta:
        verbose_name = verbose_name_plural = _("연결 안 된 질병 이름")

    def __str__(self) -> str:
        return self.word


class Rating(models.Model):
    """How likely a user is to recommend the service. No score means that they passed."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings", verbose_name=_("사용자"))
    score = models.PositiveSmallIntegerField(_("점수"), null=True, validators=[MaxValueValidator(10)])
    comment = EncryptedTextField(_("의견"), blank=True)
    rated_at = models.DateTimeField(_("평가 시각"), auto_now_add=True)

    class Meta:
        verbose_name = verbose_name_plural = _("서비스 평가")

    def __str__(self) -> str:
        return str(self.score)
