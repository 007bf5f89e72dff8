"""Where a job is, told to its row and to whoever watches it."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from policies.models import Job

READING = _("쪽 읽기")
BUILDING = _("조항 나누기")
SAVING = _("저장")


@dataclass(frozen=True, slots=True)
class Status:
    stage: str = ""
    subject: str = ""
    done: int = 0
    total: int = 0


Watcher = Callable[[Status], None]


class Progress:
    def __init__(self, job: Job, watch: Watcher | None = None) -> None:
        self.job = job
        self.watch = watch
        self.status = Status()

    def report(self, stage: object, subject: str, done: int, total: int) -> None:
        status = Status(str(stage), subject, done, total)
        if status == self.status:
            return
        self.status = status
        Job.objects.filter(pk=self.job.pk).update(
            stage=status.stage, subject=subject, pages_done=done, pages_total=total, updated_at=timezone.now()
        )
        if self.watch:
            self.watch(status)

    def announce(self, stage: object) -> None:
        """The next stage of the same subject."""
        self.report(stage, self.status.subject, self.status.done, self.status.total)
