from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from accounts.views.access import user_of
from policies import hooks
from policies.admin.workbench import attempt, workbench
from policies.catalogue import correct_identity, publish, remove_edition
from policies.forms import IdentityForm
from policies.ingestion.actions import reread
from policies.ingestion.regrouping import merge
from policies.models import Document, Edition
from policies.reports import shares


class EditionForm(IdentityForm, forms.ModelForm[Edition]):
    class Meta:
        model = Edition
        fields = ["name", "version"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["insurer"] = self.instance.insurer.name


class DocumentInline(admin.TabularInline[Document, Edition]):
    model = Document
    fields = readonly_fields = ("name", "kind", "page_count", "parser_version")
    max_num = 0
    can_delete = False
    show_change_link = True


def _share(name: str, label: object) -> Callable[[object, Edition], str]:
    @admin.display(description=str(label), ordering=f"quality__{name}")
    def column(_admin: object, edition: Edition) -> str:
        share = shares(edition.quality).get(name)
        return "-" if share is None else f"{share}{'' if share.met else ' ⚠'}"

    return column


@admin.register(Edition)
class EditionAdmin(admin.ModelAdmin[Edition]):
    form = EditionForm
    list_display = ["name", "company", "version", "shared", "complete", "placed", "found", "resolved"]
    list_filter = ["shared", "ready", "complete", "product__insurer"]
    list_select_related = ["product__insurer"]
    search_fields = ["name", "product__insurer__name", "documents__name"]
    readonly_fields = ["shared", "agency", "uploaded_by", "created_at", "ready", "analysed", "complete", "template"]
    readonly_fields += ["placed", "found", "resolved", "facts"]
    fields = ["insurer", "name", "version", *readonly_fields]
    inlines = [DocumentInline]
    actions = ["publish_selected", "merge_selected", "reread_selected"]

    placed = _share("placed_share", _("조항에 담긴 본문"))
    found = _share("found_share", _("찾은 특약"))
    resolved = _share("resolved_share", _("연결한 참조"))

    @admin.display(description=_("보험사"), ordering="product__insurer__name")
    def company(self, edition: Edition) -> str:
        return edition.insurer.name

    @admin.display(description=_("분석"))
    def facts(self, edition: Edition) -> str:
        pairs = ((fact.label, fact.value) for facts in hooks.edition_facts(edition) for fact in facts)
        return format_html_join(", ", "{} {}", pairs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(lambda request: workbench(request, self))
        return [path("workbench/", view, name="policies_edition_workbench"), *super().get_urls()]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # editions come from files

    def save_model(self, request: HttpRequest, obj: Edition, form: Any, change: bool) -> None:
        correct_identity(obj, **form.cleaned_data)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Listing every page and clause would tell the expert nothing."""
        return [str(edition) for edition in objs], {str(self.opts.verbose_name): len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Edition) -> None:
        remove_edition(obj)

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[Edition]) -> None:
        for edition in queryset:
            remove_edition(edition)

    @admin.action(description=_("공용 카탈로그에 공개"), permissions=["change"])
    def publish_selected(self, request: HttpRequest, editions: QuerySet[Edition]) -> None:
        if count := sum(attempt(request, publish, edition) for edition in editions):
            messages.success(request, _("약관 {count}건을 공개했습니다.").format(count=count))

    @admin.action(description=_("한 약관으로 합치기"), permissions=["change"])
    def merge_selected(self, request: HttpRequest, editions: QuerySet[Edition]) -> None:
        if attempt(request, merge, list(editions), user_of(request)):
            messages.success(request, _("약관을 합쳤습니다. 다시 구성하는 동안에는 목록에 나오지 않습니다."))

    @admin.action(description=_("원본에서 다시 읽기"), permissions=["change"])
    def reread_selected(self, request: HttpRequest, editions: QuerySet[Edition]) -> None:
        if count := sum(attempt(request, reread, edition, user_of(request)) for edition in editions):
            messages.success(request, _("약관 {count}건을 다시 읽습니다.").format(count=count))
