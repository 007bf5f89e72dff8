"""Insurer templates: edited as YAML, or proposed from headings that an expert marks in a file."""

from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from common.history import UndoAdmin
from common.refusal import Refusal
from policies.insurer_templates import parse_template, write_definition
from policies.models import Document, InsurerTemplate
from policies.structure.markers import LIST_STYLES
from policies.structure.template import ARTICLE_STYLES, MAX_WORD_LENGTH, Template
from policies.structure.template_choice import MARK_KINDS, propose_template

_HELP = _(
    "insurer(보험사)와 phrases(앞 10쪽에 인쇄된 문구)가 맞는 파일에 저절로 적용됩니다. "
    "이미 올린 약관에는 ‘원본에서 다시 읽기’를 해야 반영됩니다."
    "<br>article_styles: {articles}<br>paragraph_styles: {lists}"
)


class TemplateForm(forms.ModelForm[InsurerTemplate]):
    class Meta:
        model = InsurerTemplate
        fields = ["name", "definition", "enabled"]
        help_texts = {
            "definition": format_lazy(
                _HELP,
                articles=" · ".join(f"{name} “{example}”" for name, example in ARTICLE_STYLES.items()),
                lists=" · ".join(LIST_STYLES),
            )
        }

    def clean_definition(self) -> str:
        definition: str = self.cleaned_data["definition"]
        try:
            template = parse_template(self.cleaned_data.get("name", ""), definition)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal
        if not (template.insurer or template.phrases):
            raise forms.ValidationError(_("어느 파일에 쓸지 알 수 있게 insurer나 phrases를 적어 주세요."))
        return definition


@admin.register(InsurerTemplate)
class TemplateAdmin(UndoAdmin):
    form = TemplateForm
    list_display = ["name", "enabled", "updated_at"]
    search_fields = ["name", "definition"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"definition": write_definition(Template()), **super().get_changeform_initial_data(request)}


def mark_headings(request: HttpRequest, pk: int, document_admin: admin.ModelAdmin[Document]) -> HttpResponse:
    """The marks made on other pages travel in the form, so nothing is stored until the template is."""
    if not request.user.has_perm("policies.add_insurertemplate"):
        raise PermissionDenied
    document = get_object_or_404(Document, pk=pk)
    marks = _marks(request.POST)
    if "propose" in request.POST:
        try:
            proposal = _propose(document, marks)
        except Refusal as refusal:
            messages.error(request, refusal.message)
        else:
            query = urlencode({"name": proposal.name, "definition": write_definition(proposal)})
            return redirect(f"{reverse('admin:policies_insurertemplate_add')}?{query}")
    number = 1
    with suppress(ValueError):
        number = min(max(int(request.POST.get("turn") or request.POST.get("page", "")), 1), document.page_count)
    lines = list(dict.fromkeys(filter(None, map(str.strip, document.pages.get(number=number).text.split("\n")))))
    context = {
        **document_admin.admin_site.each_context(request),
        "title": _("제목을 표시해 템플릿 만들기"),
        "opts": document_admin.opts,
        "document": document,
        "number": number,
        "kinds": MARK_KINDS,
        "lines": [(line, marks.get(line, "")) for line in lines],
        "elsewhere": [(line, kind) for line, kind in marks.items() if line not in lines],
    }
    return render(request, "admin/policies/mark_headings.html", context)


def _marks(posted: QueryDict) -> dict[str, str]:
    pairs = (value.partition(":") for value in posted.getlist("mark") if value)
    return {line: kind for kind, _colon, line in pairs}


def _propose(document: Document, marks: dict[str, str]) -> Template:
    """It is tied to the insurer that the file names, or else to the words with which the file opens."""
    template = propose_template(document.edition.insurer.name, [(kind, line) for line, kind in marks.items()])
    if document.found.insurer:
        return replace(template, insurer=document.found.insurer)
    opening = document.pages.exclude(text="").values_list("text", flat=True).first() or ""
    return replace(template, phrases=(max(opening.split("\n")[:5], key=len)[:MAX_WORD_LENGTH],))
