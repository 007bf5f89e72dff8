from contextlib import suppress
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.partners.models import Event
from accounts.partners.webhooks import announce
from common.refusal import Refusal
from policies.api.catalogue import PolicyView
from policies.api.serializers import NewUploadSerializer, UploadSerializer
from policies.ingestion import actions, jobs
from policies.models import Job, JobFile
from policies.views.access import editable_edition
from policies.views.uploads import incoming


def announce_upload(job: Job) -> None:
    if job.user:
        editions = job.files.exclude(document=None).values_list("document__edition", flat=True)
        announce(job.user, Event.INGESTION_FINISHED, {"upload": str(job.pk), "editions": sorted(set(editions))})


def _uploads(user: User) -> QuerySet[Job]:
    return Job.objects.filter(user=user).prefetch_related("files__document")


class UploadsView(PolicyView):
    parser_classes = [MultiPartParser]

    @extend_schema(operation_id="list_uploads", responses=UploadSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your uploads, latest first. A finished one is kept for a day."""
        return self.page(_uploads(self.user), UploadSerializer, "-created_at")

    @extend_schema(operation_id="upload", request=NewUploadSerializer, responses={202: UploadSerializer})
    def post(self, request: Request) -> Response:
        """Queue policy files to be read as editions private to your agency. Each file succeeds or fails alone."""
        given = self.body(NewUploadSerializer)
        target = editable_edition(request, given["edition"]) if "edition" in given else None
        job = actions.upload(self.user, incoming(given["files"]), target)
        locked = job.files.filter(state=JobFile.State.LOCKED)
        while file := locked.first():
            with suppress(Refusal):
                actions.give_password(file, given.get("password", ""))
            if locked.filter(pk=file.pk).exists():
                actions.skip_locked(file)
        return Response(UploadSerializer(_uploads(self.user).get(pk=job.pk)).data, 202)


class UploadView(PolicyView):
    @extend_schema(operation_id="get_upload", responses=UploadSerializer)
    def get(self, request: Request, pk: UUID) -> Response:
        """How far an upload has come, and what became of each file."""
        own = _uploads(self.user).filter(pk=pk)
        jobs.revive(own.all())
        return Response(UploadSerializer(get_object_or_404(own)).data)
