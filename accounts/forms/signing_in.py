from typing import Any

from allauth.account import forms as allauth_forms
from allauth.core import context
from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts import teams
from accounts.models import Role

_NEEDED = {"required": _("동의해야 서비스를 이용할 수 있습니다.")}


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("이메일 또는 아이디")
        self.fields["login"].widget.attrs.update(autocomplete="username", autocapitalize="none")
        self.fields["remember"].label = _("로그인 상태 유지")
        self.fields["password"].help_text = ""


class AcceptForm(forms.Form):
    terms = forms.BooleanField(label=_("이용약관에 동의합니다 (필수)"), error_messages=_NEEDED)
    privacy = forms.BooleanField(label=_("개인정보 수집·이용에 동의합니다 (필수)"), error_messages=_NEEDED)


class SignupForm(allauth_forms.SignupForm, AcceptForm):
    role = Role.PLANNER
    name = forms.CharField(label=_("이름"), max_length=50, widget=forms.TextInput({"autocomplete": "name"}))
    field_order = ["name", "email", "password1", "password2", "terms", "privacy"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("8자 이상으로, 숫자만 쓰거나 흔한 비밀번호는 피해 주세요.")

    def clean_email(self) -> str:
        email: str = super().clean_email()
        if self.role == Role.PLANNER and not settings.SIGNUP_OPEN:
            invitation = teams.remembered_invitation(context.request.session)
            if invitation is None or invitation.email != email.lower():
                raise forms.ValidationError(_("초대받은 이메일로만 가입할 수 있습니다."))
        return email


class ConsumerSignupForm(SignupForm):
    role = Role.CONSUMER
