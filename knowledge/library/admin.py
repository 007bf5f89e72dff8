from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.permissions import open_to_experts
from knowledge.library.actions import index
from knowledge.library.forms import DETAILS
from knowledge.library.models import Reference, Term

open_to_experts(Reference, Term)


@admin.register(Reference)
class ReferenceAdmin(admin.ModelAdmin[Reference]):
    list_display = ["title", "category", "published_on", "citation_count", "agency"]
    list_filter = ["category"]
    list_select_related = ["agency"]
    search_fields = ["title", "authors"]
    readonly_fields = ["agency", "added_by", "origin"]
    fields = [*DETAILS, *readonly_fields]

    def get_queryset(self, request: Any) -> Any:
        return Reference.objects.visible_to(request.user)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("library:upload")

    def save_model(self, request: HttpRequest, obj: Reference, form: Any, change: bool) -> None:
        obj.save()
        index(obj)


@admin.register(Term)
class TermAdmin(admin.ModelAdmin[Term]):
    list_display = ["name", "aliases", "model_written", "in_use"]
    list_filter = ["model_written", "in_use"]
    search_fields = ["name", "aliases"]

    def has_delete_permission(self, request: HttpRequest, obj: Term | None = None) -> bool:
        """A shipped term would return at the next start, so terms are switched off instead."""
        return False
