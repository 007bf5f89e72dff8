from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html_join
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.permissions import open_to_experts
from answers.guards.phrases import load_phrasebook
from answers.models import DisputeNote, Question
from common.history import UndoAdmin

open_to_experts(DisputeNote)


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

    def has_delete_permission(self, request: HttpRequest, obj: Question | None = None) -> bool:
        """Only along with its asker: the admin's log would keep the text of one that was deleted here."""
        own = getattr(request.resolver_match, "url_name", "").startswith("answers_")
        return not own and super().has_delete_permission(request, obj)


class DisputeNoteForm(forms.ModelForm[DisputeNote]):
    def clean_text(self) -> str:
        text = " ".join(self.cleaned_data["text"].split())
        if hits := load_phrasebook().find(text):
            phrases = ", ".join(text[hit.start : hit.end] for hit in hits)
            raise forms.ValidationError(_("쓸 수 없는 표현이 있습니다: {phrases}").format(phrases=phrases))
        return text

    def clean(self) -> None:
        super().clean()
        if not self.errors and not (self.cleaned_data["codes"] or self.cleaned_data["words"].strip(", ")):
            raise forms.ValidationError(_("어느 질문에 보여 줄지 질병 코드나 낱말을 적어 주세요."))


@admin.register(DisputeNote)
class DisputeNoteAdmin(UndoAdmin):
    form = DisputeNoteForm
    list_display = ["title", "codes", "words", "spread", "enabled"]
    search_fields = ["title", "text", "codes", "words"]
