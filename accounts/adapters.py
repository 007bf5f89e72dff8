"""Where django-allauth is fitted to the product."""

from types import SimpleNamespace
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.stages import EmailVerificationStage
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import audit, legal, mail, teams
from accounts.models import Role, User
from common.encryption import decrypt, encrypt

_MISMATCH = _("이메일(아이디) 또는 비밀번호가 맞지 않습니다. 대문자와 소문자도 확인해 주세요.")
_WRONG_CODE = _("코드가 맞지 않습니다. 인증 앱에 지금 보이는 숫자를 입력해 주세요.")
_UNSAID = ("account/messages/logged_in.txt",)


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_password_mismatch": _MISMATCH,
        "username_password_mismatch": _MISMATCH,
        "incorrect_password": _("비밀번호가 맞지 않습니다."),
        "too_many_login_attempts": _("로그인에 여러 번 실패했습니다. 5분 뒤에 다시 시도해 주세요."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP_OPEN or teams.remembered_invitation(request.session) is not None

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        user.name, user.role = form.cleaned_data["name"], form.role
        super().save_user(request, user, form, commit)
        legal.accept(user, legal.current_texts())
        return user

    def get_login_stages(self) -> list[str]:
        replaced = {"allauth.account.stages.EmailVerificationStage": f"{__name__}.VerifyAddressStage"}
        return [replaced.get(stage, stage) for stage in super().get_login_stages()]

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse:
        audit.record(user, "sign in", user)
        request.session[legal.MUST_ACCEPT] = bool(legal.unaccepted(user))
        return super().post_login(request, user, **kwargs)

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        if getattr(request.user, "role", None) == Role.CONSUMER:
            return settings.CONSUMER_HOME
        if token := request.session.pop(teams.INVITATION, None):
            return reverse("accounts:invitation", args=[token])
        return super().get_login_redirect_url(request)

    def get_signup_redirect_url(self, request: HttpRequest) -> str:
        return self.get_login_redirect_url(request)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:profile")

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        unsent = message_template == "account/messages/email_confirmation_sent.txt" and not settings.MAIL_SERVER
        if message_template not in _UNSAID and not unsent:
            super().add_message(request, level, message_template, *args, **kwargs)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        site = SimpleNamespace(name="InsureGraph", domain=self.request.build_absolute_uri("/"))
        if not mail.deliver(
            self.render_mail(template_prefix, email, {**context, "email": email, "current_site": site})
        ):
            messages.error(self.request, _("메일 서버에 연결하지 못했습니다. 잠시 뒤에 다시 시도해 주세요."))

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Without the Host header, which allauth includes and whose port a client can vary to get new attempts."""
        return str(credentials.get("email", credentials.get("username", ""))).lower()


class VerifyAddressStage(EmailVerificationStage):
    """An account made without an address has nothing to verify, and a broken mail server locks no administrator out."""

    def handle(self) -> tuple[HttpResponse | None, bool]:
        user = self.login.user
        return (None, True) if user.is_superuser or not user.email else super().handle()


class MfaAdapter(DefaultMFAAdapter):
    error_messages = {**DefaultMFAAdapter.error_messages, "incorrect_code": _WRONG_CODE}

    def encrypt(self, text: str) -> str:
        return encrypt(text)

    def decrypt(self, encrypted_text: str) -> str:
        return decrypt(encrypted_text)
