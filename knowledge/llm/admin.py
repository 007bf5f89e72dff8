from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.permissions import open_to_experts
from knowledge.llm.client import configured
from knowledge.llm.ledger import spent_this_month
from knowledge.llm.models import ModelCall


@admin.register(ModelCall)
class ModelCallAdmin(admin.ModelAdmin[ModelCall]):
    """Read only: the budget is counted from these rows."""

    list_display = ["called_at", "purpose", "model", "outcome", "cost", "input_tokens", "output_tokens", "elapsed_ms"]
    list_filter = ["outcome", "model", "purpose", "called_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: ModelCall | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: ModelCall | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        spending = _("이번 달 예산 ${budget:,.2f} 가운데 ${spent:,.2f}를 썼습니다. 다 쓰면 규칙만으로 답합니다.")
        subtitle = (
            spending.format(budget=settings.LLM_MONTHLY_BUDGET, spent=spent_this_month())
            if configured()
            else _("연결된 모델이 없어 규칙만으로 답합니다.")
        )
        return super().changelist_view(request, {"title": _("모델 호출"), "subtitle": subtitle})


open_to_experts(ModelCall)
