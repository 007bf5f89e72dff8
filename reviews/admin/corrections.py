from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.permissions import open_to_reviewers
from accounts.views.access import user_of
from common.history import UndoAdmin
from knowledge.corrections.actions import agency_of, save_correction
from knowledge.corrections.patches import Patch
from knowledge.models import Correction, Rule
from reviews.admin.base import ConsoleAdmin
from reviews.describing import describe_changes

open_to_reviewers(Correction)


@admin.register(Correction)
class CorrectionAdmin(ConsoleAdmin, UndoAdmin):
    list_display = ["name", "edition", "origin", "author", "active", "attached", "updated_at"]
    list_filter = ["origin", "active", "attached"]
    list_select_related = ["edition", "author"]
    search_fields = ["name", "edition__name", "note"]
    ordering = ["-updated_at"]
    actions = ["switch_off"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Correction]:
        return Correction.objects.filter(agency=agency_of(user_of(request)))

    def history_for(self, request: HttpRequest) -> QuerySet[Any]:
        return super().history_for(request).filter(id__in=self.get_queryset(request).values("pk"))

    def describe_state(self, entry: Any) -> dict[str, str]:
        return {**super().describe_state(entry), **describe_changes(Patch.from_json(entry.patch).changes)}

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        """It is edited beside its source; one whose coverage is gone has only its history."""
        correction = self.row(request, object_id)
        if rule := Rule.objects.filter(edition=correction.edition_id, key=correction.key).first():
            return redirect("admin:reviews_coveragerule_change", rule.pk)
        return redirect("admin:knowledge_correction_history", correction.pk)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj._history_user = request.user
        obj.key, obj.attached = Correction.objects.values_list("key", "attached").get(pk=obj.pk)  # of today's reading
        save_correction(obj)

    def delete_model(self, request: HttpRequest, obj: Correction) -> None:
        obj.active = False
        self.save_model(request, obj, None, True)

    @admin.action(description=gettext_lazy("선택한 수정을 끄고 읽은 대로 되돌리기"), permissions=["change"])
    def switch_off(self, request: HttpRequest, corrections: QuerySet[Correction]) -> None:
        self.delete_queryset(request, corrections.filter(active=True))
        self.message_user(request, _("껐습니다. 변경 이력에서 다시 켤 수 있습니다."))
