"""Uploads in a user's export and erasure."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.links import absolute_url
from accounts.models import Agency, User
from common.refusal import Refusal
from policies.catalogue import remove_edition
from policies.ingestion.jobs import discard
from policies.models import Edition, Job


def uploads_of(user: User) -> dict[str, Any]:
    editions = Edition.objects.visible_to(user).filter(uploaded_by=user).prefetch_related("documents")
    return {
        "uploads": [
            {
                "name": edition.name,
                "version": edition.version,
                "uploaded_at": edition.created_at,
                "url": absolute_url(edition.get_absolute_url()),
                "files": [{"name": file.name, "sha256": file.sha256} for file in edition.documents.all()],
            }
            for edition in editions
        ]
    }


def erase_jobs(user: User) -> None:
    unfinished = Job.objects.filter(user=user).exclude(state=Job.State.FINISHED)
    for job in unfinished.all():
        discard(job)
    if unfinished.exists():
        raise Refusal("upload_running", _("올린 약관을 아직 읽고 있습니다. 끝난 뒤에 다시 시도해 주세요."))


def erase_editions(agency: Agency) -> None:
    for edition in Edition.objects.filter(agency=agency):
        remove_edition(edition)
