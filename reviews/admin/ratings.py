from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from reviews.admin.base import ConsoleAdmin
from reviews.models import Rating


@admin.register(Rating)
class RatingAdmin(ConsoleAdmin):
    list_display = ["score", "comment", "rated_at"]
    fields = ["score", "comment", "rated_at"]
    list_filter = ["score"]
    ordering = ["-rated_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Rating]:
        return super().get_queryset(request).exclude(score=None)

    def has_change_permission(self, request: HttpRequest, obj: Rating | None = None) -> bool:
        return False
