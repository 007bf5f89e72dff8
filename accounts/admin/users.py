from collections.abc import Iterable
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts import hooks, personal_data, quota
from accounts.actions import verify_registration
from accounts.admin.plans import GrantInline
from accounts.models import Agency, Role, User
from accounts.views.access import user_of
from common.refusal import Refusal


@admin.register(Agency)
class AgencyAdmin(admin.ModelAdmin[Agency]):
    list_display = ["name", "members", "created_at"]
    search_fields = ["name"]
    ordering = ["name"]
    inlines = [GrantInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Agency]:
        return super().get_queryset(request).annotate(member_count=Count("users"))

    @admin.display(description=_("구성원"), ordering="member_count")
    def members(self, agency: Any) -> int:
        return agency.member_count


class AccountChecks(forms.ModelForm[User]):
    def clean_email(self) -> str:
        email = self.cleaned_data["email"].lower()
        if email and User.objects.filter(email__iexact=email).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("다른 사용자가 쓰는 이메일입니다."))
        return email

    def clean(self) -> Any:
        stays = self.cleaned_data.get("role") == Role.ADMINISTRATOR and self.cleaned_data.get("is_active")
        others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=self.instance.pk)
        if self.instance.is_superuser and not stays and not others.exists():
            raise forms.ValidationError(_("하나뿐인 관리자입니다. 먼저 다른 관리자를 정해 주세요."))
        return super().clean()


class AddForm(AccountChecks, AdminUserCreationForm[User]):
    pass


class ChangeForm(AccountChecks, UserChangeForm[User]):
    pass


class RegistrationFilter(admin.SimpleListFilter):
    title = _("설계사 등록")
    parameter_name = "registration"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("waiting", _("확인 대기")), ("verified", _("확인함"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        if self.value() is None:
            return queryset
        waiting = self.value() == "waiting"
        return queryset.exclude(registration_number="").filter(registration_verified_at__isnull=waiting)


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    form = ChangeForm
    add_form = AddForm
    list_display = ["username", "name", "email", "agency", "role", "registration_number", "is_active", "last_login"]
    list_filter = ["role", RegistrationFilter, "is_active"]
    list_select_related = ["agency"]
    search_fields = ["username", "name", "email", "registration_number"]
    autocomplete_fields = ["agency"]
    readonly_fields = ["usage", "last_login", "date_joined"]
    actions = ["verify_registrations", "verify_addresses", "reset_second_factor"]
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "name", "email", "agency", "role"]})]
    fieldsets = [
        (None, {"fields": ["username", "password", "name", "email"]}),
        (_("소속과 권한"), {"fields": ["agency", "role", "is_active"]}),
        (_("설계사 등록"), {"fields": ["registration_number", "registration_verified_at"]}),
        (_("기록"), {"fields": ["usage", "last_login", "date_joined"]}),
    ]

    @admin.display(description=_("이번 달 분석"))
    def usage(self, user: User) -> str:
        month = quota.usage(user)
        return _("%(plan)s 요금제, %(used)d회") % {"plan": month.plan, "used": month.used}

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_superuser = obj.role == Role.ADMINISTRATOR
        obj.save()
        if change and "email" in form.changed_data:  # or the old address would still sign in and reset the password
            EmailAddress.objects.filter(user=obj).exclude(email=obj.email).delete()
        if change and "agency" in form.changed_data:
            hooks.member_left(obj, Agency.objects.get(pk=form.initial["agency"]))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django's list would show the administrator each user's questions and customers."""
        return [str(user) for user in objs], {_("사용자와 그 질문, 고객, 보고서"): len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        personal_data.erase(obj, by=user_of(request))

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        try:
            return super().delete_view(request, object_id, extra_context)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect("admin:accounts_user_changelist")

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        """Accounts are erased one at a time."""
        return {name: action for name, action in super().get_actions(request).items() if name != "delete_selected"}

    @admin.action(description=_("설계사 등록을 확인함"), permissions=["change"])
    def verify_registrations(self, request: HttpRequest, users: Iterable[User]) -> None:
        count = sum(map(verify_registration, users))
        messages.success(request, _("고유번호를 낸 %d명의 등록을 확인했습니다.") % count)

    @admin.action(description=_("이메일을 확인된 것으로 표시"), permissions=["change"])
    def verify_addresses(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.exclude(email=""):
            address = EmailAddress.objects.get_or_create(user=user, email=user.email.lower())[0]
            if address.set_verified():
                address.set_as_primary()
        messages.success(request, _("이메일을 확인된 것으로 표시했습니다."))

    @admin.action(description=_("2단계 인증 초기화"), permissions=["change"])
    def reset_second_factor(self, request: HttpRequest, users: QuerySet[User]) -> None:
        Authenticator.objects.filter(user__in=users).delete()
        messages.success(request, _("2단계 인증을 초기화했습니다. 비밀번호만으로 로그인할 수 있습니다."))
