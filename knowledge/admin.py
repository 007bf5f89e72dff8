import json
import unicodedata
from collections.abc import Iterable

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.reader import open_readers
from knowledge.models import DiseaseName, Rule
from knowledge.ontology.seed import seed_ontology
from knowledge.ontology.spelling import key_of
from knowledge.records import Kind, clauses_of, restore
from policies.links import clause_url


@admin.register(Rule)
class RuleAdmin(admin.ModelAdmin[Rule]):
    """Read only: the rows are derived from the clauses, and replaced whenever those are read again."""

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
        """The ontology would pass over these in silence."""
        name: str = unicodedata.normalize("NFC", self.cleaned_data["name"])
        if len(key_of(name)) < 2:
            raise forms.ValidationError(_("이름은 두 글자 이상이어야 합니다."))
        if any(key_of(entry.name) == key_of(name) for entry in seed_ontology().entries):
            raise forms.ValidationError(_("기본 제공 목록에 있는 이름의 뜻은 바꿀 수 없습니다."))
        return name


@admin.register(DiseaseName)
class DiseaseNameAdmin(admin.ModelAdmin[DiseaseName]):
    form = SynonymForm
    list_display = ["name", "codes", "official", "source", "revision", "edition"]
    list_filter = ["source", "official", "revision"]
    list_select_related = ["edition"]
    search_fields = ["name", "codes"]
    ordering = ["codes", "-official", "id"]
    fields = ["name", "codes", "revision"]

    def has_change_permission(self, request: HttpRequest, obj: DiseaseName | None = None) -> bool:
        """The other names are replaced from their source, which would undo an edit."""
        editable = obj is None or obj.source == DiseaseName.Source.EXPERT
        return editable and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: DiseaseName | None = None) -> bool:
        removable = obj is None or obj.source != DiseaseName.Source.SEED
        return removable and super().has_delete_permission(request, obj)
