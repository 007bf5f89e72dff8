from django.contrib.auth.forms import AuthenticationForm
from django.utils.translation import gettext_lazy as _


class LoginForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("사용자 이름 또는 비밀번호가 맞지 않습니다. 대문자와 소문자도 확인해 주세요."),
    }
