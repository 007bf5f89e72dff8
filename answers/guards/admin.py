from django import forms
from django.contrib import admin
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.permissions import open_to_experts
from answers.guards.models import ForbiddenPhrase, PreferredPhrase
from common.history import UndoAdmin


@admin.register(ForbiddenPhrase)
class ForbiddenPhraseAdmin(UndoAdmin):
    list_display = ["text", "remedy", "replacement", "reason"]
    search_fields = ["text", "replacement"]
    formfield_overrides = {models.TextField: {"widget": forms.Textarea(attrs={"class": "vLargeTextField", "rows": 5})}}


@admin.register(PreferredPhrase)
class PreferredPhraseAdmin(UndoAdmin):
    list_display = ["text", "replaced"]
    search_fields = ["text", "instead_of"]
    formfield_overrides = ForbiddenPhraseAdmin.formfield_overrides

    @admin.display(description=_("대신할 표현"))
    def replaced(self, phrase: PreferredPhrase) -> str:
        return " / ".join(each for each in phrase.entry.instead_of if each != phrase.text)


open_to_experts(ForbiddenPhrase, PreferredPhrase)
