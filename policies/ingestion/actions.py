"""What the pages, the admin and the commands can ask of ingestion."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from common.refusal import Refusal
from policies.catalogue import check_idle
from policies.ingestion import intake, jobs, pipeline, regrouping
from policies.ingestion.intake import Incoming
from policies.ingestion.planning import known_document
from policies.ingestion.progress import Watcher
from policies.models import Edition, Job, JobFile

MAX_OPEN_JOBS = 5  # of one user


def upload(user: User, incoming: Iterable[Incoming], target: Edition | None = None) -> Job:
    """Queue files for the worker: as editions private to the user's agency, or as more files of `target`."""
    if Job.objects.filter(user=user).exclude(state=Job.State.FINISHED).count() >= MAX_OPEN_JOBS:
        message = _("한 번에 {limit}건까지 처리합니다. 먼저 올린 파일이 끝난 뒤에 다시 올려 주세요.")
        raise Refusal("too_many_jobs", message.format(limit=MAX_OPEN_JOBS))
    jobs.tidy()
    job = Job(user=user, target=target)
    intake.take_in(job, incoming)
    audit.record(user, "create", job)
    _release(job)
    return job


def join_main_contract(riders: Edition, main: Edition, user: User) -> Job:
    """The riders move into a main contract that is the user's to change. Any other is copied to them."""
    if main.shared == riders.shared and Edition.objects.editable_by(user).filter(pk=main.pk).exists():
        regrouping.move_files(list(riders.documents.all()), main, user)
        return Job.objects.filter(user=user, target=main).latest("created_at")
    check_idle([riders])
    copies = [replace(Incoming.from_path(each.readable_path), name=each.name) for each in main.documents.all()]
    return upload(user, copies, riders)


def give_password(file: JobFile, password: str) -> None:
    intake.unlock(file, password)
    _release(file.job)


def skip_locked(file: JobFile) -> None:
    file.twins().update(state=JobFile.State.REFUSED)
    _release(file.job)


def _release(job: Job) -> None:
    if _still_locked(job):
        return
    if job.files.filter(state=JobFile.State.WAITING).exists():
        Job.objects.filter(pk=job.pk, state=Job.State.LOCKED).update(state=Job.State.QUEUED, updated_at=timezone.now())
        jobs.enqueue(job)
    else:
        pipeline.close(job)


def _still_locked(job: Job) -> list[JobFile]:
    """A file that is known already needs no password."""
    for file in job.files.filter(state=JobFile.State.LOCKED):
        if known_document(file):
            file.twins().update(state=JobFile.State.WAITING, code="", message="")
    return list(job.files.filter(state=JobFile.State.LOCKED))


def ingest_paths(
    paths: Iterable[Path], watch: Watcher | None = None, ask_password: Callable[[str], str] | None = None
) -> list[JobFile]:
    """Bring files into the shared catalogue, here and now. Returns what became of each, which no row records."""
    jobs.tidy()
    job = Job()
    intake.take_in(job, map(Incoming.from_path, paths))
    try:
        while locked := _still_locked(job):
            _unlock_by_asking(locked[0], ask_password)
        Job.objects.filter(pk=job.pk).update(state=Job.State.QUEUED)
        jobs.run_job(job.pk, watch)
        return list(job.files.select_related("document__edition__product__insurer"))
    finally:
        jobs.discard(job)


def _unlock_by_asking(file: JobFile, ask_password: Callable[[str], str] | None) -> None:
    while ask_password and (password := ask_password(file.name)):
        with suppress(Refusal):
            intake.unlock(file, password)
            return
    file.twins().update(state=JobFile.State.REFUSED)


def reread(edition: Edition, user: User) -> Job:
    """Queue an edition's originals for today's parser, templates and OCR. It stays in use meanwhile."""
    jobs.tidy()
    job = _rereading(edition, user)
    jobs.enqueue(job)
    return job


def reread_now(edition: Edition, watch: Watcher | None = None) -> list[JobFile]:
    jobs.tidy()
    job = _rereading(edition, None)
    try:
        jobs.run_job(job.pk, watch)
        return list(job.files.select_related("document__edition__product__insurer"))
    finally:
        jobs.discard(job)


@transaction.atomic
def _rereading(edition: Edition, user: User | None) -> Job:
    check_idle([edition])
    job = Job.objects.create(user=user, target=edition)
    JobFile.objects.bulk_create(
        JobFile(job=job, document=each, name=each.name, kind=each.kind, sha256=each.sha256, page_count=each.page_count)
        for each in edition.documents.all()
    )
    return job
