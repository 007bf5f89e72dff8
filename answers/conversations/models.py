from collections.abc import Sequence
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import OuterRef, Subquery
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter

from accounts.models import User
from answers.conversations.results import Status, Step
from answers.conversations.routing.patterns import SEARCHES, Tool
from answers.models import Question
from common.encryption import EncryptedJSONField
from knowledge.library.models import Level

_STEPS = TypeAdapter(tuple[Step, ...])


class Difficulty(models.TextChoices):
    EASY = "easy", _("쉽게")
    HARD = "hard", _("전문적으로")


class RoutedBy(models.TextChoices):
    PATTERN = "pattern", _("패턴")
    MODEL = "model", _("AI의 선택")
    DEFAULT = "default", _("기본")


class ConversationQuerySet(models.QuerySet["Conversation"]):
    def visible_to(self, user: User | None) -> "ConversationQuerySet":
        """Only their owner sees them. Those of the command line have none."""
        opening = Turn.objects.filter(conversation=OuterRef("pk")).values("text")[:1]
        return self.filter(user=user).annotate(title=Subquery(opening))

    def mentioning(self, query: str) -> "ConversationQuerySet":
        found = self
        for word in query.replace("\0", "").split()[:10]:
            found = found.filter(models.Exists(Turn.objects.filter(conversation=OuterRef("pk"), text__icontains=word)))
        return found


class Conversation(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="conversations")
    difficulty = models.CharField(max_length=4, choices=Difficulty, default=Difficulty.EASY)
    # Counters and not counts: a number is never given twice, even after its row is erased.
    last_turn = models.PositiveIntegerField(default=0)
    last_save = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now_add=True)

    objects = ConversationQuerySet.as_manager()
    title: str  # its first request; `visible_to` adds it

    class Meta:
        ordering = ["-updated_at", "-id"]
        indexes = [models.Index(fields=["user", "updated_at"])]
        verbose_name = verbose_name_plural = _("대화")

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("conversations:conversation", args=[self.pk])

    @property
    def first_level(self) -> str:
        return Level.BEGINNER if self.difficulty == Difficulty.EASY else Level.ADVANCED

    def next_number(self, counter: str) -> int:
        """Call it in a transaction: the update holds the row until the number is read."""
        own = Conversation.objects.filter(pk=self.pk)
        own.update(**{counter: models.F(counter) + 1})
        return int(own.values_list(counter, flat=True).get())


class Turn(models.Model):
    """A request, how it was routed and what each step gave."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="turns")
    number = models.PositiveIntegerField()
    text = models.TextField()
    editions = models.JSONField(default=list)  # the ids of the products in hand, which the next turn inherits
    routed_by = models.CharField(max_length=10, choices=RoutedBy)
    reason = models.TextField()
    stored_steps = EncryptedJSONField(default=list)
    question = models.ForeignKey(Question, models.CASCADE, null=True, related_name="turns")
    said_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["conversation", "number"], name="turn_numbered_once")]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return f"{reverse('conversations:conversation', args=[self.conversation_id])}#turn-{self.number}"

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return _STEPS.validate_python(self.stored_steps)

    def keep(self, steps: Sequence[Step]) -> None:
        self.steps = tuple(steps)
        self.stored_steps = _STEPS.dump_python(self.steps, mode="json")

    @property
    def answering_steps(self) -> list[Step]:
        """Those whose results are shown and saved. A summary stands for the search before it."""
        steps = [step for step in self.steps if step.tool is not Tool.SAVE_FILE]
        summarised = any(step.tool is Tool.SUMMARIZE and step.status is Status.DONE for step in steps)
        return [step for step in steps if not (summarised and step.tool in SEARCHES)]

    @property
    def answered(self) -> bool:
        return any(step.status is Status.DONE for step in self.answering_steps)

    @property
    def saved(self) -> list["SavedFile"]:
        return [file for file in self.files.all() if not file.is_run_record]


class SavedFileQuerySet(models.QuerySet["SavedFile"]):
    def visible_to(self, user: User | None) -> "SavedFileQuerySet":
        return self.filter(turn__conversation__user=user)


class SavedFile(models.Model):
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="files")  # the one that asked for it
    holds = models.ManyToManyField(Turn, related_name="saved_in")  # erasing any of them erases the file
    name = models.CharField(max_length=100)
    level = models.CharField(max_length=12, choices=Level, blank=True)
    is_run_record = models.BooleanField(default=False)  # the log or the settings, kept beside what was saved
    file = models.FileField(max_length=200)
    size = models.PositiveIntegerField()
    saved_at = models.DateTimeField(auto_now_add=True)

    objects = SavedFileQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        verbose_name = verbose_name_plural = _("저장한 파일")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("conversations:file", args=[self.pk])
