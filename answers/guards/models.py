from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from answers.guards.phrasebook import Forbidden, Phrasebook, Preferred, letters_of


def validate_phrase(text: str) -> None:
    if len(letters_of(text)) < 2:
        raise ValidationError(_("표현은 두 글자 이상이어야 합니다: %(text)s"), params={"text": text})


def validate_phrases(text: str) -> None:
    for line in _lines(text):
        validate_phrase(line)


def _lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.splitlines())))


class ForbiddenPhrase(models.Model):
    class Remedy(models.TextChoices):
        REPLACE = "replace", _("다른 표현으로 바꿈")
        REMOVE = "remove", _("그 말만 뺌")
        BLOCK = "block", _("답변을 막고 검토로 보냄")

    text = models.CharField(
        _("표현"),
        max_length=100,
        unique=True,
        validators=[validate_phrase],
        help_text=_("띄어쓰기, 조사, 어미가 달라도 찾습니다. 약관을 그대로 인용한 부분은 건드리지 않습니다."),
    )
    remedy = models.CharField(_("처리"), max_length=10, choices=Remedy, default=Remedy.REPLACE)
    replacement = models.CharField(_("바꿀 표현"), max_length=200, blank=True)
    only_bare = models.BooleanField(
        _("단독으로 쓸 때만 금지"), default=False, help_text=_("같은 문장에 근거 조항이나 조건이 있으면 허용합니다.")
    )
    exceptions = models.TextField(
        _("예외"),
        max_length=1000,
        blank=True,
        validators=[validate_phrases],
        help_text=_("이 표현이 들어 있어도 괜찮은 말을 한 줄에 하나씩 적습니다."),
    )
    reason = models.CharField(_("금지하는 이유"), max_length=200, blank=True)
    history = HistoricalRecords()

    class Meta:
        ordering = ["id"]
        verbose_name = verbose_name_plural = _("금지 표현")

    def __str__(self) -> str:
        return self.text

    @property
    def entry(self) -> Forbidden:
        replacement = {self.Remedy.REPLACE.value: self.replacement, self.Remedy.REMOVE.value: ""}.get(self.remedy)
        return Forbidden(self.text, replacement, self.reason, self.only_bare, _lines(self.exceptions))

    def clean(self) -> None:
        if self.remedy != self.Remedy.REPLACE:
            return
        if not self.replacement:
            raise ValidationError({"replacement": _("바꿀 표현을 적거나 다른 처리를 골라 주세요.")})
        others = (each.entry for each in ForbiddenPhrase.objects.exclude(pk=self.pk))
        _refuse_forbidden("replacement", self.replacement, (self.entry, *others))


class PreferredPhrase(models.Model):
    text = models.CharField(
        _("표현"), max_length=100, unique=True, validators=[validate_phrase], help_text=_("조 번호는 제N조로 적습니다.")
    )
    instead_of = models.TextField(
        _("대신할 표현"),
        max_length=1000,
        blank=True,
        validators=[validate_phrases],
        help_text=_("답변에 이 말이 나오면 위의 표현으로 바꿉니다. 한 줄에 하나씩 적습니다."),
    )
    history = HistoricalRecords()

    class Meta:
        ordering = ["id"]
        verbose_name = verbose_name_plural = _("권장 표현")

    def __str__(self) -> str:
        return self.text

    @property
    def entry(self) -> Preferred:
        return Preferred(self.text, _lines(self.instead_of))

    def clean(self) -> None:
        if "제N조" in self.text and not all("제N조" in line for line in _lines(self.instead_of)):
            raise ValidationError({"instead_of": _("조 번호를 옮겨 적으려면 대신할 표현에도 제N조가 있어야 합니다.")})
        _refuse_forbidden("text", self.text, tuple(each.entry for each in ForbiddenPhrase.objects.all()))


def _refuse_forbidden(field: str, text: str, forbidden: tuple[Forbidden, ...]) -> None:
    if hits := Phrasebook(forbidden).find(text):
        raise ValidationError({field: _("금지 표현 '{phrase}'이(가) 들어 있습니다.").format(phrase=hits[0].phrase)})
