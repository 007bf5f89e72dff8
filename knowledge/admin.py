import json
from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from accounts.views.access import user_of
from common.downloads import attachment
from common.history import UndoAdmin
from common.refusal import Refusal
from knowledge import hooks
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.reader import open_readers
from knowledge.models import DiseaseName, Rule
from knowledge.ontology.spelling import key_of
from knowledge.records import Kind, clauses_of, restore
from knowledge.synonyms import checked_name, fixed_names, import_names, write_names
from policies.links import clause_url


@admin.register(Rule)
class RuleAdmin(admin.ModelAdmin[Rule]):
    """The rules as they were read, for looking into the extractor. Experts correct them under `reviews`."""

    list_display = ["name", "kind", "understood", "edition"]
    list_filter = ["kind", "understood", ("edition", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["edition"]
    search_fields = ["name", "edition__name"]
    fields = ["edition", "kind", "name", "understood", "sources", "linked_parts", "contents"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Rule | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Rule | None = None) -> bool:
        """Only along with their edition."""
        app_label = getattr(request.resolver_match, "url_name", "").partition("_")[0]
        return app_label != self.opts.app_label and super().has_delete_permission(request, obj)

    @admin.display(description=_("근거 조항"))
    def sources(self, rule: Rule) -> str:
        clauses = clauses_of(restore(Kind(rule.kind), rule.data))
        try:
            (reader,) = open_readers([rule.edition])
            passages = [passage for passage in map(reader.passage, clauses) if passage]
        except GraphUnavailable as error:
            return str(error)
        return _links(
            (clause_url(rule.edition_id, passage.clause.id), f"{passage.section.title} {passage.place}")
            for passage in passages
        )

    @admin.display(description=_("딸린 규칙"))
    def linked_parts(self, rule: Rule) -> str:
        parts = Rule.objects.filter(edition=rule.edition_id, number__in=rule.parts)
        return _links(
            (reverse("admin:knowledge_rule_change", args=[part.pk]), f"{part.get_kind_display()}: {part.name}")
            for part in parts
        )

    @admin.display(description=_("내용"))
    def contents(self, rule: Rule) -> str:
        return format_html("<pre>{}</pre>", json.dumps(json.loads(rule.data), ensure_ascii=False, indent=2))


def _links(pairs: Iterable[tuple[str, str]]) -> str:
    return format_html_join("", '<div><a href="{}">{}</a></div>', pairs) or "-"


class SynonymForm(forms.ModelForm[DiseaseName]):
    class Meta:
        widgets = {"codes": forms.TextInput}

    def clean_name(self) -> str:
        name = checked_name(self.cleaned_data["name"], fixed_names())
        others = DiseaseName.objects.filter(source=DiseaseName.Source.EXPERT).exclude(pk=self.instance.pk)
        if key_of(name) in map(key_of, others.values_list("name", flat=True)):
            raise forms.ValidationError(_("이미 있는 이름입니다. 그 항목의 코드를 고쳐 주세요."))
        return name


class StatedValuesFilter(admin.AllValuesFieldListFilter):
    """The blank value would be a link with no text."""

    def choices(self, changelist: Any) -> Iterator[Any]:
        return (choice for choice in super().choices(changelist) if choice["display"])


@admin.register(DiseaseName)
class DiseaseNameAdmin(UndoAdmin):
    form = SynonymForm
    list_display = ["name", "codes", "official", "source", "revision", "edition"]
    list_filter = ["source", "official", ("revision", StatedValuesFilter)]
    list_select_related = ["edition"]
    search_fields = ["name", "codes"]
    ordering = ["codes", "-official", "id"]
    fields = ["name", "codes", "revision"]
    change_list_template = "admin/knowledge/names.html"

    def has_change_permission(self, request: HttpRequest, obj: DiseaseName | None = None) -> bool:
        """The other names are replaced from their source, which would undo an edit."""
        editable = obj is None or obj.source == DiseaseName.Source.EXPERT
        return editable and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: DiseaseName | None = None) -> bool:
        removable = obj is None or obj.source != DiseaseName.Source.SEED
        return removable and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: DiseaseName, form: Any, change: bool) -> None:
        earlier = list(DiseaseName.objects.filter(pk=obj.pk).values_list("name", flat=True))
        super().save_model(request, obj, form, change)
        hooks.names_changed([obj.name, *earlier])

    def delete_model(self, request: HttpRequest, obj: DiseaseName) -> None:
        super().delete_model(request, obj)
        hooks.names_changed([obj.name])

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("import/", guarded(self.import_view), name="knowledge_diseasename_import"),
            path("export/", guarded(self.export_view), name="knowledge_diseasename_export"),
            *super().get_urls(),
        ]

    def export_view(self, request: HttpRequest) -> HttpResponse:
        """What the list shows, with its search and filters."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        try:
            names = self.get_changelist_instance(request).queryset
        except IncorrectLookupParameters:
            return redirect("admin:knowledge_diseasename_changelist")
        return attachment(write_names(names.iterator()), "질병이름.csv", "text/csv; charset=utf-8")

    def import_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        context = {**self.admin_site.each_context(request), "opts": self.opts, "title": _("질병 이름 가져오기")}
        if request.method == "POST":
            try:
                if (upload := request.FILES.get("file")) is None:
                    raise Refusal("file_missing", str(_("파일을 골라 주세요.")))
                added, changed = import_names(user_of(request), upload)
            except Refusal as refusal:
                context |= {"refusal": refusal, "problems": getattr(refusal, "problems", ())}
                return render(request, "admin/knowledge/import_names.html", context, status=400)
            self.message_user(
                request, _("{added}개를 더하고 {changed}개를 고쳤습니다.").format(added=added, changed=changed)
            )
            return redirect("admin:knowledge_diseasename_changelist")
        return render(request, "admin/knowledge/import_names.html", context)
