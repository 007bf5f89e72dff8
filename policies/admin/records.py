"""What reading produced. It is derived from the originals, so it is looked at here and never edited."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from policies.admin.templates import mark_headings
from policies.links import clause_url
from policies.models import Article, Document, Job, JobFile
from policies.packing import unpack_clause


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Document)
class DocumentAdmin(ReadOnlyAdmin):
    list_display = ["name", "edition", "kind", "page_count", "parser_version", "links"]
    list_filter = ["kind", "parser_version", "edition__product__insurer"]
    list_select_related = ["edition"]
    search_fields = ["names__name", "edition__name", "sha256"]
    fields = ["name", "edition", "kind", "page_count", "size", "sha256", "parser_version", "identity", "links"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(lambda request, pk: mark_headings(request, pk, self))
        return [path("<int:pk>/mark/", view, name="policies_document_mark"), *super().get_urls()]

    @admin.display(description=_("바로 가기"))
    def links(self, document: Document) -> str:
        return format_html(
            '<a href="{}">{}</a> · <a href="{}">{}</a> · <a href="{}?edition={}">{}</a>',
            reverse("policies:source", args=[document.pk, 1]),
            _("원문"),
            reverse("admin:policies_document_mark", args=[document.pk]),
            _("템플릿 만들기"),
            reverse("admin:policies_edition_workbench"),
            document.edition_id,
            _("묶음 정리"),
        )


@admin.register(Article)
class ArticleAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "section", "edition", "page", "unresolved"]
    list_filter = ["section__kind", "edition"]
    list_select_related = ["section", "edition"]
    search_fields = ["subtree"]
    search_help_text = _("조항의 글에서 찾습니다.")
    fields = ["edition", "section", "chapter", "label", "title", "page", "unresolved", "text"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Article]:
        return super().get_queryset(request).defer("subtree", "references", "edition__quality")

    def view_on_site(self, article: Article) -> str:
        return clause_url(article.edition_id, article.key)

    @admin.display(description=_("본문"))
    def text(self, article: Article) -> str:
        return "\n".join(clause.text for clause in unpack_clause(article.subtree).walk() if clause.text)


class JobFileInline(admin.TabularInline[JobFile, Job]):
    model = JobFile
    fields = ["name", "page_count", "state", "stage", "code", "message"]


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "user", "state", "stage", "subject", "attempts"]
    list_filter = ["state"]
    list_select_related = ["user"]
    fields = ["user", "target", "state", "stage", "subject", "attempts", "problem", "created_at", "updated_at"]
    inlines = [JobFileInline]

    def has_delete_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        """Only along with their user."""
        return not getattr(request.resolver_match, "url_name", "").startswith("policies_")
