import uuid
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import models
from django.utils.translation import gettext_lazy as _

from common.storage import local_path
from policies.models.catalogue import Edition

INCOMING = "incoming"  # in storage, where any host's worker finds a job's files


def work_root() -> Path:
    return settings.SCRATCH / "jobs"


class Job(models.Model):
    """Files on their way in, or an edition being read again."""

    class State(models.TextChoices):
        LOCKED = "locked", _("비밀번호 대기")
        QUEUED = "queued", _("차례 대기")
        RUNNING = "running", _("처리 중")
        FINISHED = "finished", _("끝남")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # A job without a user is a command's, and goes to the shared catalogue.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("올린 사람")
    )
    # The edition that the files join, or that is read again.
    target = models.ForeignKey(
        Edition, models.CASCADE, null=True, blank=True, related_name="jobs", verbose_name=_("대상 약관")
    )
    state = models.CharField(_("상태"), max_length=10, choices=State, default=State.QUEUED)
    stage = models.CharField(_("단계"), max_length=100, blank=True)
    subject = models.CharField(_("처리 중인 파일"), max_length=300, blank=True)
    pages_done = models.PositiveIntegerField(default=0)
    pages_total = models.PositiveIntegerField(default=0)
    problem = models.TextField(_("대상 약관을 다시 구성하지 못한 원인"), blank=True)
    attempts = models.PositiveIntegerField(_("시도 횟수"), default=0)
    created_at = models.DateTimeField(_("올린 시각"), auto_now_add=True)
    updated_at = models.DateTimeField(_("마지막 진행"), auto_now=True)

    class Meta:
        ordering = ["-created_at"]
        verbose_name = verbose_name_plural = _("올리기 작업")

    def __str__(self) -> str:
        return f"{self.created_at:%Y-%m-%d} {self.pk.hex[:8]}"

    @property
    def folder(self) -> Path:
        """This host's scratch. Losing it costs only time."""
        return work_root() / self.pk.hex

    @property
    def stored_folder(self) -> str:
        return f"{INCOMING}/{self.pk.hex}"


class JobFile(models.Model):
    class State(models.TextChoices):
        LOCKED = "locked", _("비밀번호 필요")
        WAITING = "waiting", _("대기")
        SAVED = "saved", _("분석 중")
        DONE = "done", _("완료")
        DUPLICATE = "duplicate", _("이미 있음")
        REFUSED = "refused", _("받지 않음")
        FAILED = "failed", _("실패")

    job = models.ForeignKey(Job, models.CASCADE, related_name="files")
    name = models.CharField(_("파일 이름"), max_length=255)
    archive = models.CharField(_("ZIP 이름"), max_length=255, blank=True)
    kind = models.CharField(max_length=10, blank=True)
    sha256 = models.CharField(max_length=64, blank=True)
    page_count = models.PositiveIntegerField(_("쪽수"), default=0)
    state = models.CharField(_("상태"), max_length=10, choices=State, default=State.WAITING)
    stage = models.CharField(_("멈춘 단계"), max_length=100, blank=True)
    code = models.CharField(_("원인 코드"), max_length=50, blank=True)
    message = models.TextField(_("원인"), blank=True)
    document = models.ForeignKey("policies.Document", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["id"]
        verbose_name = verbose_name_plural = _("올린 파일")

    def __str__(self) -> str:
        return self.name

    @property
    def stored_name(self) -> str:
        return f"{self.job.stored_folder}/{self.sha256}"

    @property
    def unlocked_name(self) -> str:
        return f"{self.stored_name}.unlocked"

    @property
    def path(self) -> Path:
        return local_path(self.stored_name)

    @property
    def unlocked_path(self) -> Path | None:
        return local_path(self.unlocked_name) if default_storage.exists(self.unlocked_name) else None

    @property
    def spool_path(self) -> Path:
        return self.job.folder / f"{self.sha256}.pages"

    @property
    def turned_away(self) -> bool:
        return self.state in (self.State.REFUSED, self.State.FAILED)

    def twins(self) -> "models.QuerySet[JobFile]":
        """This file, and whatever in its job has the same content."""
        return JobFile.objects.filter(job=self.job_id, sha256=self.sha256)
