from django.contrib import admin
from django.http import HttpRequest
from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html_join
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from answers.models import Question


@admin.register(Question)
class QuestionAdmin(admin.ModelAdmin):
    """Read-only: a stored answer is the record of what a planner was told."""

    list_display = ["opening", "status", "verdict", "confidence", "user", "asked_at"]
    list_filter = ["status", "verdict", "asked_at"]
    list_select_related = ["user"]
    view_on_site = False  # only its asker can open the page
    search_fields = ["text"]
    fields = ["text", "answer", "citations", "editions", "follows", "status", "confidence", "user", "asked_at"]

    @admin.display(description=_("질문"))
    def opening(self, question: Question) -> str:
        return Truncator(question.text).chars(60)

    @admin.display(description=_("답변"))
    def answer(self, question: Question) -> str:
        return linebreaksbr(question.record.text)

    @admin.display(description=_("근거"))
    def citations(self, question: Question) -> str:
        return format_html_join(
            "",
            "<p><b>{} {} ({}, p.{})</b><br>{}</p>",
            (
                (each.section, each.article, each.document, each.page, linebreaksbr(each.quote))
                for each in question.record.answer.citations
            ),
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Question | None = None) -> bool:
        return False
