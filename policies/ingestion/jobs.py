"""Running a job at most once at a time, and a bounded number of times.

Whoever runs a job holds a file lock, which the system frees when the process dies. A running job with a free lock
has therefore been killed; no timeout has to be guessed.
"""

import logging
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django_q.tasks import async_task
from filelock import FileLock, Timeout

from policies.ingestion import pipeline
from policies.ingestion.progress import Progress, Watcher
from policies.ingestion.sandbox import Failure
from policies.models import Job, JobFile
from policies.models.jobs import work_root

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
KEPT_FOR = timedelta(days=1)  # a finished job's report, and files that wait for a password
_LOST_AFTER = timedelta(minutes=2)  # a worker killed between fetching a task and starting it takes the task along
_ACTIVE = (Job.State.QUEUED, Job.State.RUNNING)


def enqueue(job: Job) -> None:
    transaction.on_commit(lambda: async_task(f"{__name__}.run_job", job.pk, save=False))


@contextmanager
def _claim(job: Job, seconds: float = 0) -> Iterator[bool]:
    lock = FileLock(job.folder / "lock", timeout=seconds)
    try:
        lock.acquire()
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()


def run_job(job_id: UUID, watch: Watcher | None = None) -> None:
    active = Job.objects.filter(pk=job_id, state__in=_ACTIVE)
    if (job := active.first()) is None:
        return
    with _claim(job, seconds=1) as claimed:  # `revive` may be holding the lock for a moment
        if not claimed:
            return
        if active.update(state=Job.State.RUNNING, attempts=F("attempts") + 1):
            job.refresh_from_db()
            _attempt(job, watch)
        pipeline.close(job)


def _attempt(job: Job, watch: Watcher | None) -> None:
    if job.attempts > MAX_ATTEMPTS:
        message = _("‘{stage}’ 단계에서 작업이 {count}번 중단되어 그만두었습니다. 메모리가 부족했을 수 있습니다.")
        give_up(job, Failure("job_killed", message.format(stage=job.stage, count=MAX_ATTEMPTS)))
        return
    try:
        pipeline.process(job, Progress(job, watch))
    except Exception:
        logger.exception("Job %s failed", job.pk)
        give_up(job, Failure("job_failed", _("처리 중 오류가 났습니다. 다시 시도해도 같으면 관리자에게 알려 주세요.")))


def give_up(job: Job, cause: Failure) -> None:
    job.refresh_from_db()
    unfinished = job.files.filter(state__in=[JobFile.State.LOCKED, JobFile.State.WAITING, JobFile.State.SAVED])
    try:
        pipeline.abandon(job, list(unfinished), cause, job.stage)
    except Exception:  # the job must end even so; its edition stays marked as not analysed
        logger.exception("Job %s could not be taken back", job.pk)
        unfinished.update(state=JobFile.State.FAILED, code=cause.code, message=cause.message)


def discard(job: Job) -> None:
    """End a job that nobody is running, keeping the editions that it finished."""
    with _claim(job) as claimed:
        if claimed:
            if Job.objects.filter(pk=job.pk).exists():
                give_up(job, Failure("job_cancelled", _("작업을 취소했습니다.")))
            pipeline.close(job)
            Job.objects.filter(pk=job.pk).delete()


def revive(jobs: QuerySet[Job]) -> None:
    """Queue again those whose worker was killed. A second task for a job does no harm."""
    for job in jobs.filter(state__in=_ACTIVE, user__isnull=False):
        if job.state == Job.State.QUEUED and timezone.now() - job.updated_at < _LOST_AFTER:
            continue
        unchanged = Job.objects.filter(pk=job.pk, state=job.state, updated_at=job.updated_at)
        with _claim(job) as free:
            lost = free and unchanged.update(state=Job.State.QUEUED, updated_at=timezone.now())
        if lost:
            enqueue(job)


def tidy() -> None:
    """Forget old reports, and clear what killed commands left: running a command again is how it resumes."""
    expired = Job.objects.filter(updated_at__lt=timezone.now() - KEPT_FOR)
    expired.filter(state=Job.State.FINISHED).delete()
    for job in expired.filter(state=Job.State.LOCKED) | expired.filter(user=None):
        discard(job)
    for job in Job.objects.filter(user=None, state=Job.State.RUNNING):
        discard(job)
    wanted = {pk.hex for pk in Job.objects.exclude(state=Job.State.FINISHED).values_list("pk", flat=True)}
    for folder in work_root().glob("*"):
        if folder.name not in wanted and time.time() - folder.stat().st_mtime > KEPT_FOR.total_seconds():
            shutil.rmtree(folder, ignore_errors=True)


def recover() -> None:
    """Called whenever a worker starts, which is also right after one was killed."""
    try:
        tidy()
        revive(Job.objects.all())
    except Exception:  # a worker that cannot start would be started again for ever
        logger.exception("Could not recover interrupted jobs")
