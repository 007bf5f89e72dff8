from django.contrib import admin
from django.http import HttpRequest

from customers.checkup.models import Proposal


@admin.register(Proposal)
class ProposalAdmin(admin.ModelAdmin[Proposal]):
    """For removing a proposal that breaks the rules. Nobody's contact details are shown."""

    list_display = ["planner", "request", "created_at", "chosen_at"]
    list_select_related = ["planner", "request"]
    fields = readonly_fields = ("planner", "text", "created_at", "chosen_at")
    search_fields = ["text", "planner__name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
