from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from knowledge.diseases import load_ontology
from reviews.admin.base import ConsoleAdmin
from reviews.models import UnlinkedTerm


@admin.register(UnlinkedTerm)
class UnlinkedTermAdmin(ConsoleAdmin):
    """Saving the name, from any of the links, takes it off this list."""

    list_display = ["word", "asked", "matches", "ignored"]
    list_editable = ["ignored"]
    list_display_links = None
    list_filter = ["ignored"]
    search_fields = ["word"]
    fields = ["ignored"]
    list_per_page = 30
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[UnlinkedTerm]:
        return UnlinkedTerm.objects.annotate(times=Count("questions")).order_by("ignored", "-times", "word")

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist, ontology = super().get_changelist_instance(request), load_ontology()
        for term in changelist.result_list:
            names = [name for unknown in ontology.unknown_words(term.word) for name in unknown.suggestions]
            term.similar = [mention.disease for name in names for mention in ontology.find(name)[:1]]
        return changelist

    @admin.display(description=_("질문 수"), ordering="times")
    def asked(self, term: Any) -> int:
        return int(term.times)

    @admin.display(description=_("같은 병이면 눌러서 연결"))
    def matches(self, term: Any) -> str:
        def adding(codes: str) -> str:
            return f"{reverse('admin:knowledge_diseasename_add')}?{urlencode({'name': term.word, 'codes': codes})}"

        written = [(each.name, ", ".join(map(str, each.codes))) for each in term.similar]
        links = format_html_join("", '<a href="{}">{} ({})</a> · ', ((adding(c), name, c) for name, c in written))
        return format_html('{}<a href="{}">{}</a>', links, adding(""), _("코드 직접 입력"))
