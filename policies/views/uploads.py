from collections.abc import Iterable
from functools import partial
from typing import IO, cast
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.views.access import user_of
from common.refusal import Refusal
from policies.ingestion import actions, jobs
from policies.ingestion.intake import Incoming
from policies.models import Job, JobFile
from policies.reading.limits import MAX_BYTES, MAX_PAGES
from policies.views.access import editable_edition

_RECENT_JOBS = 10


def upload_page(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    wanted = request.GET.get("edition", "")
    if wanted and not wanted.isdecimal():
        raise Http404
    target = editable_edition(request, int(wanted[:18])) if wanted else None
    if request.method == "POST":
        files = request.FILES.getlist("files")
        try:
            if not files:
                raise Refusal("no_files", _("올릴 파일을 골라 주세요."))
            job = actions.upload(user, incoming(files), target)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return _go(request, request.get_full_path())
        return _go(request, reverse("policies:job", args=[job.pk]))
    context = {
        "target": target,
        "jobs": Job.objects.filter(user=user).select_related("target").prefetch_related("files")[:_RECENT_JOBS],
        "max_bytes": MAX_BYTES,
        "max_megabytes": MAX_BYTES >> 20,
        "max_pages": MAX_PAGES,
        "max_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
    return render(request, "policies/upload.html", context)


def incoming(files: Iterable[UploadedFile]) -> list[Incoming]:
    return [Incoming(file.name or "", file.size or 0, partial(_opened, file)) for file in files]


def _opened(file: UploadedFile) -> IO[bytes]:
    return cast(IO[bytes], file.open("rb"))


def _go(request: HttpRequest, address: str) -> HttpResponse:
    """The form is sent by htmx where it can be, since only then can the browser show how much has been sent."""
    return HttpResponse(headers={"HX-Redirect": address}) if "HX-Request" in request.headers else redirect(address)


def job_page(request: HttpRequest, pk: UUID) -> HttpResponse:
    own = Job.objects.filter(user=user_of(request), pk=pk)
    jobs.revive(own)
    if (job := own.first()) is None:
        return _go(request, reverse("policies:upload"))
    files = list(job.files.select_related("document__edition__product__insurer"))
    finished = job.state == Job.State.FINISHED
    editions = [file.document.edition for file in files if file.document and not file.turned_away]
    context = {
        "job": job,
        "files": sorted(files, key=lambda file: (file.state != JobFile.State.LOCKED, not file.turned_away)),
        "turned_away": sum(file.turned_away for file in files),
        "finished": finished,
        "editions": [
            edition for edition in dict.fromkeys(editions if files else [job.target]) if edition and edition.ready
        ],
    }
    response = render(request, f"policies/{'_job' if 'HX-Request' in request.headers else 'job'}.html", context)
    if finished and files and all(file.state == JobFile.State.REFUSED for file in files):
        job.delete()  # the causes have been shown, and nothing else is left of it
    return response


@require_POST
@sensitive_post_parameters("password")
def password(request: HttpRequest, pk: UUID, file_pk: int) -> HttpResponse:
    locked = JobFile.objects.filter(job=pk, job__user=user_of(request), state=JobFile.State.LOCKED)
    if file := locked.filter(pk=file_pk).first():
        try:
            if "skip" in request.POST:
                actions.skip_locked(file)
            else:
                actions.give_password(file, request.POST.get("password", ""))
        except Refusal as refusal:
            messages.error(request, refusal.message)
    return redirect("policies:job", pk)
