"""Background jobs for administrators, in place of django-q2's pages: those are English, and can run any function."""

from datetime import datetime
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django_q.admin import resubmit_task
from django_q.models import Failure, OrmQ, Schedule, Success

from insuregraph.models import FailedJob, PeriodicJob

admin.site.unregister(filter(admin.site.is_registered, [Failure, OrmQ, Schedule, Success]))  # no OrmQ with Redis


class JobsAdmin(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("작업"), ordering="func")
    def function(self, job: Any) -> str:
        return job.func


@admin.register(FailedJob)
class FailedJobAdmin(JobsAdmin):
    list_display = ["function", "failed_at", "cause"]
    fields = ["function", "failed_at", "trace"]
    actions = ["retry"]

    @admin.display(description=_("실패한 시각"), ordering="stopped")
    def failed_at(self, job: FailedJob) -> str:
        return _when(job.stopped)

    @admin.display(description=_("원인"))
    def cause(self, job: FailedJob) -> str:
        return Truncator(str(job.result)).chars(100)

    @admin.display(description=_("원인"))
    def trace(self, job: FailedJob) -> str:
        return format_html("<pre>{}</pre>", job.result)

    @admin.action(description=_("다시 실행"), permissions=["delete"])
    def retry(self, request: HttpRequest, jobs: QuerySet[FailedJob]) -> None:
        resubmit_task(self, request, jobs)
        self.message_user(request, _("%d개를 다시 실행합니다.") % len(jobs))
        jobs.delete()


@admin.register(PeriodicJob)
class PeriodicJobAdmin(JobsAdmin):
    list_display = ["function", "interval", "due_at"]
    fields = ["function", "interval", "due_at"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("간격(분)"), ordering="minutes")
    def interval(self, job: PeriodicJob) -> int:
        return job.minutes

    @admin.display(description=_("다음 실행"), ordering="next_run")
    def due_at(self, job: PeriodicJob) -> str:
        return _when(job.next_run)


def _when(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M}"
