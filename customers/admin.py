"""Guidelines only: customers are their planner's, and no expert sees them."""

from django.contrib import admin

from accounts.permissions import open_to_experts
from common.history import UndoAdmin
from customers.models import Guideline

open_to_experts(Guideline)


@admin.register(Guideline)
class GuidelineAdmin(UndoAdmin):
    list_display = ["code", "sex", "from_age", "to_age", "with_dependants", "base_won", "income_years", "enabled"]
    list_filter = ["code", "enabled"]
