from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from knowledge.ontology.entries import Entry, parse_codes
from policies.models import Edition

RULE_KINDS = {
    "coverage": _("담보"),
    "term": _("질병 용어"),
    "condition": _("지급 조건"),
    "wait": _("면책기간"),
    "limit": _("한도"),
    "payment": _("지급액"),
    "exclusion": _("보상 제외"),
    "waiver": _("납입면제"),
    "indemnity": _("실손 보장종목"),
    "copay": _("실손 자기부담"),
    "cap": _("실손 한도"),
    "cost_exclusion": _("실손 보상 제외"),
}


def rule_kinds() -> dict[str, object]:
    """A callable, so that a new kind of rule needs no migration."""
    return dict(RULE_KINDS)


class Rule(models.Model):
    """One `knowledge.records.Record` as it was read. An edition's rows are replaced whenever it is read again."""

    class Doubt(models.TextChoices):
        TERMS = "terms", _("질병 범위를 다 읽지 못함")
        GAP = "gap", _("읽지 못한 부분")
        CONFLICT = "conflict", _("조문과 표가 다름")
        UNACCOUNTED = "unaccounted", _("반영하지 않은 문장")

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="rules", db_index=False, verbose_name=_("약관"))
    number = models.PositiveIntegerField(_("번호"))
    kind = models.CharField(_("종류"), max_length=20, choices=rule_kinds)
    name = models.TextField(_("이름"), blank=True)
    data = models.TextField(_("내용"))
    parts = models.JSONField(_("딸린 규칙"), default=list)
    listed = models.BooleanField(default=False)
    understood = models.BooleanField(_("모두 해석함"), null=True)  # of a coverage
    # Of a coverage alone. The key is the same in every reading.
    key = models.CharField(max_length=20, blank=True)
    section = models.TextField(_("주계약·특약"), blank=True)
    doubt = models.CharField(_("불확실한 점"), max_length=12, choices=Doubt, blank=True)

    class Meta:
        ordering = ["edition_id", "number"]
        constraints = [models.UniqueConstraint(fields=["edition", "number"], name="rule_number_once_per_edition")]
        verbose_name = verbose_name_plural = _("읽은 그대로의 규칙")

    def __str__(self) -> str:
        return self.name


class Correction(models.Model):
    """What was changed in one coverage's rules. It is switched off and never deleted, so the graph can follow."""

    class Origin(models.TextChoices):
        EXPERT = "expert", _("전문가")
        MODEL = "model", _("언어 모델")

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="corrections", verbose_name=_("약관"))
    key = models.CharField(max_length=20, editable=False)  # as `Rule.key`
    name = models.TextField(_("담보"))
    # Empty when it holds for everyone.
    agency = models.ForeignKey(
        "accounts.Agency", models.CASCADE, null=True, related_name="corrections", verbose_name=_("대리점")
    )
    origin = models.CharField(_("출처"), max_length=10, choices=Origin)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("고친 사람")
    )
    patch = models.JSONField(editable=False)  # a `knowledge.corrections.patches.Patch`
    note = models.TextField(_("메모"), blank=True)
    active = models.BooleanField(_("적용"), default=True)
    attached = models.BooleanField(_("근거 조항 있음"), default=True, editable=False)  # in the latest reading
    pending = models.BooleanField(_("반영 대기"), default=False, editable=False)  # the graph does not show it yet
    updated_at = models.DateTimeField(_("수정 시각"), auto_now=True)

    history = HistoricalRecords()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["edition", "key", "agency"], name="one_correction_per_agency"),
            models.UniqueConstraint(
                fields=["edition", "key"], condition=models.Q(agency=None), name="one_shared_correction"
            ),
        ]
        verbose_name = verbose_name_plural = _("규칙 수정")

    def __str__(self) -> str:
        return self.name


class Projection(models.Model):
    """Points at the one generation of an edition that readers may use."""

    edition = models.OneToOneField(Edition, models.CASCADE, primary_key=True, related_name="projection")
    generation = models.CharField(max_length=12)

    def __str__(self) -> str:
        return self.generation


def validate_codes(written: str) -> None:
    try:
        parse_codes(written)
    except ValueError:
        raise ValidationError(_("C16, I60~I62처럼 KCD 코드나 범위를 쉼표로 나누어 적어 주세요.")) from None


class ExpertsHistory(HistoricalRecords):
    """Names from the seed, the KCD and schedules are replaced by the thousand, and nobody edits them."""

    def create_historical_record(self, instance: "DiseaseName", *args: Any, **kwargs: Any) -> None:
        if instance.source == DiseaseName.Source.EXPERT:
            super().create_historical_record(instance, *args, **kwargs)


class DiseaseName(models.Model):
    """One `knowledge.ontology.entries.Entry`: the KCD's title of a code, or another name that people use."""

    class Source(models.TextChoices):
        SEED = "seed", _("기본 제공")
        KCD = "kcd", _("상병마스터")
        SCHEDULE = "schedule", _("약관 분류표")
        EXPERT = "expert", _("직접 입력")

    name = models.CharField(_("이름"), max_length=300)
    codes = models.TextField(_("KCD 코드"), validators=[validate_codes], help_text=_("예: C16 또는 I60~I62, I64"))
    official = models.BooleanField(_("공식 명칭"), default=False)
    pathology = models.CharField(_("병리 구분"), max_length=50, blank=True)
    revision = models.CharField(_("KCD 차수"), max_length=20, blank=True)
    source = models.CharField(_("출처"), max_length=10, choices=Source, default=Source.EXPERT, db_index=True)
    # A name from a schedule is understood only in questions about that edition.
    edition = models.ForeignKey(
        Edition, models.CASCADE, null=True, blank=True, related_name="disease_names", verbose_name=_("약관")
    )
    updated_at = models.DateTimeField(_("수정 시각"), auto_now=True)

    history = ExpertsHistory()

    class Meta:
        verbose_name = verbose_name_plural = _("질병 이름")

    def __str__(self) -> str:
        return f"{self.name} ({self.codes})"

    @classmethod
    def of(cls, entry: Entry, source: str, edition: Edition | None = None) -> "DiseaseName":
        return cls(
            name=entry.name,
            codes=", ".join(map(str, entry.codes)),
            official=entry.official,
            pathology=entry.pathology,
            revision=entry.revision,
            source=source,
            edition=edition,
        )
