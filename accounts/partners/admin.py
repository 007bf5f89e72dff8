from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.partners.keys import revoke_keys
from accounts.partners.models import ApiKey, ApiKeyQuerySet
from accounts.views.access import user_of


@admin.register(ApiKey)
class ApiKeyAdmin(admin.ModelAdmin[ApiKey]):
    """Only a key's own user makes it, since only then is its secret shown."""

    list_display = fields = readonly_fields = ("name", "prefix", "user", "scopes", "used_at", "revoked_at")
    list_filter = [("revoked_at", admin.EmptyFieldListFilter)]
    list_select_related = ["user"]
    search_fields = ["name", "prefix", "user__username", "user__email"]
    actions = ["revoke"]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.action(description=_("선택한 키 폐기"), permissions=["change"])
    def revoke(self, request: HttpRequest, chosen: ApiKeyQuerySet) -> None:
        revoke_keys(user_of(request), chosen)
        self.message_user(request, _("폐기했습니다."))
