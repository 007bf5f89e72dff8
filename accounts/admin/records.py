from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import legal
from accounts.models import AuditEntry, LegalText

_ACTIONS = {
    "view": _("조회"),
    "list": _("목록 조회"),
    "create": _("추가"),
    "change": _("변경"),
    "delete": _("삭제"),
    "export": _("내려받기"),
    "share": _("공유"),
    "sign in": _("로그인"),
    "change password": _("비밀번호 변경"),
    "change address": _("이메일 변경"),
    "add second factor": _("2단계 인증 켬"),
    "remove second factor": _("2단계 인증 끔"),
    "join": _("대리점 합류"),
    "leave": _("대리점 나감"),
    "remove": _("내보내기"),
}


class Permanent:
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(LegalText)
class LegalTextAdmin(Permanent, admin.ModelAdmin[LegalText]):
    list_display = ["kind", "published_at", "ask_again"]
    list_filter = ["kind"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: LegalText | None = None) -> bool:
        return super().has_change_permission(request, obj) and (obj is None or obj == legal.current_text(obj.kind))

    def get_readonly_fields(self, request: HttpRequest, obj: LegalText | None = None) -> list[str]:
        return ["kind", "published_at"]

    def get_form(self, request: HttpRequest, obj: LegalText | None = None, change: bool = False, **kwargs: Any) -> Any:
        if obj and self.has_change_permission(request, obj):
            obj.ask_again = False  # each revision decides for itself
        return super().get_form(request, obj, change, **kwargs)

    def save_model(self, request: HttpRequest, obj: LegalText, form: Any, change: bool) -> None:
        if form.has_changed():
            obj.pk = LegalText.objects.create(kind=obj.kind, body=obj.body, ask_again=obj.ask_again).pk


@admin.register(AuditEntry)
class AuditEntryAdmin(Permanent, admin.ModelAdmin[AuditEntry]):
    list_display = ["at", "who", "what", "kind", "object_id"]
    list_display_links = None
    list_filter = ["at", ("kind", admin.RelatedOnlyFieldListFilter)]
    search_fields = ["=user__username", "=user__email", "=object_id", "=action"]
    search_help_text = _("아이디, 이메일 또는 대상 번호로 찾습니다.")
    fields = ["at", "who", "what", "kind", "object_id"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        return super().get_queryset(request).select_related("kind", "user")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("사용자"))
    def who(self, entry: AuditEntry) -> str:
        if entry.user_id is None:
            return str(_("방문자 또는 시스템"))
        return str(entry.user or _("탈퇴한 사용자 %d") % entry.user_id)

    @admin.display(description=_("한 일"))
    def what(self, entry: AuditEntry) -> str:
        return str(_ACTIONS.get(entry.action, entry.action))
