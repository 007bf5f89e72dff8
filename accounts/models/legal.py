import re

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.users import User


class LegalText(models.Model):
    """One version of a text. An edit makes a new version, so that what a user accepted can always be shown."""

    class Kind(models.TextChoices):
        TERMS = "terms", _("이용약관")
        PRIVACY = "privacy", _("개인정보 처리방침")

    kind = models.CharField(_("종류"), max_length=10, choices=Kind)
    body = models.TextField(_("본문"), help_text=_("빈 줄로 문단을 나눕니다. '# '로 시작하는 줄은 제목이 됩니다."))
    ask_again = models.BooleanField(
        _("기존 회원에게 다시 동의 받기"), default=False, help_text=_("권리나 의무가 달라지는 개정일 때 고릅니다.")
    )
    published_at = models.DateTimeField(_("게시일"), auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name = verbose_name_plural = _("이용약관과 처리방침")

    def __str__(self) -> str:
        return self.get_kind_display()

    def sections(self) -> list[tuple[str, str]]:
        """Each heading with its text. What stands before the first heading has an empty one."""
        parts = ["", *re.split(r"^# (.*)$", self.body, flags=re.MULTILINE)]
        return [(heading.strip(), text.strip()) for heading, text in zip(parts[::2], parts[1::2], strict=True)]


class Acceptance(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="acceptances")
    text = models.ForeignKey(LegalText, models.PROTECT, related_name="acceptances", verbose_name=_("문서"))
    accepted_at = models.DateTimeField(_("동의한 때"), auto_now_add=True)

    class Meta:
        verbose_name = verbose_name_plural = _("동의 기록")
        constraints = [models.UniqueConstraint(fields=["user", "text"], name="accepted_once")]

    def __str__(self) -> str:
        return str(self.text)
