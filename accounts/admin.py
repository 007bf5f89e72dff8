from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.utils.translation import gettext_lazy as _

from accounts.models import Agency, User

admin.site.unregister(Group)  # the role decides what a user may do


@admin.register(Agency)
class AgencyAdmin(admin.ModelAdmin[Agency]):
    list_display = ["name", "created_at"]
    search_fields = ["name"]


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    list_display = ["username", "agency", "role", "is_active", "last_login"]
    list_filter = ["role", "is_active"]
    list_select_related = ["agency"]
    autocomplete_fields = ["agency"]
    readonly_fields = ["last_login", "date_joined"]
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "agency", "role"]})]
    fieldsets = [
        (None, {"fields": ["username", "password", "last_name", "first_name", "email"]}),
        (_("소속과 권한"), {"fields": ["agency", "role", "is_active", "is_superuser"]}),
        (_("기록"), {"fields": ["last_login", "date_joined"]}),
    ]
