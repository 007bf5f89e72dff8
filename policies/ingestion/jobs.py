"""Running a job at most once at a time, and a bounded number of times.

Whoever runs a job holds a lock, which is freed when the process dies. A running job with a free lock
has therefore been killed; no timeout has to be guessed.
"""

import logging
import shutil
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone
from django.utils.translation import gettext as _
from django_q.tasks import async_task

from common.locks import forget_lock, lock
from common.outages import Outage, raise_if_outage
from common.storage import delete_folder, listing, stored_names
from policies.ingestion import pipeline
from policies.ingestion.progress import Progress, Watcher
from policies.ingestion.sandbox import Failure
from policies.models import Job, JobFile
from policies.models.jobs import INCOMING, work_root

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
KEPT_FOR = timedelta(days=1)  # a finished job's report, and files that wait for a password
_LOST_AFTER = timedelta(seconds=10)  # a queued job's task may have gone with a killed worker or a lost broker
_ACTIVE = (Job.State.QUEUED, Job.State.RUNNING)


def enqueue(job: Job) -> None:
    transaction.on_commit(lambda: async_task(f"{__name__}.run_job", job.pk, save=False))


def _lock_name(job: Job) -> str:
    return f"job-{job.pk.hex}"


def run_job(job_id: UUID, watch: Watcher | None = None) -> None:
    """An outage puts a user's job back in the queue. A command's job raises it."""
    active = Job.objects.filter(pk=job_id, state__in=_ACTIVE)
    if (job := active.first()) is None:
        return
    # `revive` may be holding the lock of a queued job for a moment.
    with lock(_lock_name(job), seconds=1 if job.state == Job.State.QUEUED else 0) as claimed:
        if not claimed:
            return
        if active.update(state=Job.State.RUNNING, attempts=F("attempts") + 1):
            job.refresh_from_db()
            try:
                _attempt(job, watch)
            except Outage as outage:
                if job.user_id is None:
                    raise
                if _postpone(job, outage):
                    return
        pipeline.close(job)
    forget_lock(_lock_name(job))


def _attempt(job: Job, watch: Watcher | None) -> None:
    if job.attempts > MAX_ATTEMPTS:
        message = _("‘{stage}’ 단계에서 작업이 {count}번 중단되어 그만두었습니다. 메모리가 부족했을 수 있습니다.")
        give_up(job, Failure("job_killed", message.format(stage=job.stage, count=MAX_ATTEMPTS)))
        return
    try:
        pipeline.process(job, Progress(job, watch))
    except Exception as error:
        raise_if_outage(error)
        logger.exception("Job %s failed", job.pk)
        give_up(job, Failure("job_failed", _("처리 중 오류가 났습니다. 다시 시도해도 같으면 관리자에게 알려 주세요.")))


def _postpone(job: Job, outage: Outage) -> bool:
    """`revive` queues it again. It has not been killed, so the attempt does not count."""
    if timezone.now() - job.created_at > KEPT_FOR:
        give_up(job, Failure(outage.code, outage.message))
        return False
    logger.warning("Job %s waits: %s", job.pk, outage.code)
    stage = _("저장 공간이 생기면 이어서 처리") if outage.code == "disk_full" else _("서버가 복구되면 이어서 처리")
    Job.objects.filter(pk=job.pk).update(
        state=Job.State.QUEUED, attempts=Greatest(F("attempts") - 1, 0), stage=stage, updated_at=timezone.now()
    )
    return True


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
    with lock(_lock_name(job), seconds=0) as claimed:
        if claimed:
            if Job.objects.filter(pk=job.pk).exists():
                give_up(job, Failure("job_cancelled", _("작업을 취소했습니다.")))
            pipeline.close(job)
            Job.objects.filter(pk=job.pk).delete()
            forget_lock(_lock_name(job))


def revive(jobs: QuerySet[Job]) -> None:
    """Queue again those whose worker was killed. A second task for a job does no harm."""
    for job in jobs.filter(state__in=_ACTIVE, user__isnull=False):
        if job.state == Job.State.QUEUED and timezone.now() - job.updated_at < _LOST_AFTER:
            continue
        unchanged = Job.objects.filter(pk=job.pk, state=job.state, updated_at=job.updated_at)
        with lock(_lock_name(job), seconds=0) as free:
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
    _remove_abandoned_files()


def _remove_abandoned_files() -> None:
    """Of jobs that ended on another host or were never saved. Recent files may be an upload that is still arriving."""
    wanted = {pk.hex for pk in Job.objects.exclude(state=Job.State.FINISHED).values_list("pk", flat=True)}
    long_ago = timezone.now() - KEPT_FOR
    with suppress(FileNotFoundError):  # another process is removing them
        for folder in work_root().glob("*"):
            if folder.name not in wanted and folder.stat().st_mtime < long_ago.timestamp():
                shutil.rmtree(folder, ignore_errors=True)
        for stored in listing(INCOMING)[0]:
            if stored.rpartition("/")[2] not in wanted:
                written = [default_storage.get_modified_time(name) for name in stored_names(stored)]
                if written and max(written) < long_ago:
                    delete_folder(stored)


def recover() -> None:
    """Called every minute, and whenever a worker starts, which is also right after one was killed."""
    try:
        tidy()
        revive(Job.objects.all())
    except Exception:  # a worker that cannot start would be started again for ever
        logger.exception("Could not recover interrupted jobs")
