from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from accounts.models import Agency, Grant, Plan


@admin.register(Plan)
class PlanAdmin(admin.ModelAdmin[Plan]):
    list_display = ["name", "monthly_won", "analyses_per_month", "customer_reports", "own_review_queue", "api"]

    def get_readonly_fields(self, request: HttpRequest, obj: Plan | None = None) -> list[str]:
        return ["code"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        needed = obj is not None and obj.code in (Plan.FREE, Plan.STAFF)
        return not needed and super().has_delete_permission(request, obj)


@admin.register(Grant)
class GrantAdmin(admin.ModelAdmin[Grant]):
    list_display = ["__str__", "seats", "since", "until", "reference", "note"]
    list_filter = ["plan"]
    list_select_related = ["plan", "user", "agency"]
    search_fields = ["user__username", "user__name", "user__email", "agency__name", "reference"]
    autocomplete_fields = ["user", "agency"]
    readonly_fields = ["reference"]


class GrantInline(admin.TabularInline[Grant, Agency]):
    model = Grant
    fields = ["plan", "seats", "since", "until", "note"]
    extra = 0
