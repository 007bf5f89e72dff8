"""One page on which an expert sees uploaded files grouped into editions, mends the grouping and publishes."""

from collections.abc import Callable
from typing import Any, ParamSpec

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.views.access import user_of
from common.refusal import Refusal
from policies.ingestion import jobs
from policies.ingestion.regrouping import move_files
from policies.models import Document, Edition, Job, JobFile
from policies.models.catalogue import EditionQuerySet
from policies.reports import shares

P = ParamSpec("P")


def attempt(request: HttpRequest, action: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> bool:
    try:
        action(*args, **kwargs)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return False
    return True


class Selection(forms.Form):
    def __init__(self, data: Any, editions: EditionQuerySet) -> None:
        super().__init__(data)
        documents = Document.objects.filter(edition__in=editions)
        self.fields["editions"] = forms.ModelMultipleChoiceField(editions, required=False)
        self.fields["documents"] = forms.ModelMultipleChoiceField(documents, required=False)
        self.fields["destination"] = forms.ModelChoiceField(editions, required=False)


def workbench(request: HttpRequest, edition_admin: admin.ModelAdmin[Edition]) -> HttpResponse:
    if not edition_admin.has_change_permission(request):
        raise PermissionDenied
    user = user_of(request)
    # `?edition=` opens published editions too, for a grouping that turns out wrong later.
    named = [int(pk[:18]) for pk in request.GET.getlist("edition") if pk.isdecimal()]
    editions = (
        Edition.objects.filter(pk__in=named) if named else Edition.objects.filter(shared=False, agency=user.agency)
    )
    if request.method == "POST":
        _act(request, edition_admin, Selection(request.POST, editions))
        return redirect(request.get_full_path())
    own_jobs = Job.objects.filter(user=user)
    jobs.revive(own_jobs)
    files = Prefetch("documents", Document.objects.defer("bookmarks"))
    ordered = editions.select_related("product__insurer").prefetch_related(files)
    ordered = ordered.order_by("product__insurer__name", "product__key", "-version", "pk")
    context = {
        **edition_admin.admin_site.each_context(request),
        "title": _("묶음 정리와 공개"),
        "opts": edition_admin.opts,
        "editions": [(edition, shares(edition.quality)) for edition in ordered],
        "open_jobs": own_jobs.exclude(state=Job.State.FINISHED),
        "failed_jobs": own_jobs.exclude(problem="").filter(target__analysed=False).select_related("target"),
        "turned_away": JobFile.objects.filter(job__user=user, state__in=[JobFile.State.REFUSED, JobFile.State.FAILED]),
    }
    return render(request, "admin/policies/edition/workbench.html", context)


def _act(request: HttpRequest, edition_admin: admin.ModelAdmin[Edition], selection: Selection) -> None:
    action = request.POST.get("action", "")
    if not selection.is_valid():
        messages.error(request, _("그사이 목록이 바뀌었습니다. 다시 골라 주세요."))
    elif action == "move":
        documents, destination = selection.cleaned_data["documents"], selection.cleaned_data["destination"]
        if attempt(request, move_files, list(documents), destination, user_of(request)):
            messages.success(request, _("파일을 옮겼습니다. 약관을 다시 구성합니다."))
    elif not selection.cleaned_data["editions"]:
        messages.error(request, _("약관을 골라 주세요."))
    elif action in ("publish_selected", "merge_selected", "reread_selected"):
        getattr(edition_admin, action)(request, selection.cleaned_data["editions"])
