"""The clause tree as rows. They are replaced on every reading, so other apps refer to them by `key`, not by id."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from policies.models.catalogue import Edition
from policies.models.documents import Document
from policies.structure.tree import BINDING, SectionKind

SECTION_KINDS = {
    SectionKind.MAIN.value: _("주계약"),
    SectionKind.RIDER.value: _("특약"),
    SectionKind.COMMON.value: _("공통 조항"),
    SectionKind.SCHEDULES.value: _("별표"),
    SectionKind.GUIDE.value: _("안내"),
    SectionKind.CONTENTS.value: _("목차"),
    SectionKind.STATUTE.value: _("인용 법령"),
}


class Section(models.Model):
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="sections", verbose_name=_("약관"))
    document = models.ForeignKey(Document, models.CASCADE, related_name="sections", verbose_name=_("파일"))
    position = models.PositiveIntegerField(_("순서"))
    key = models.TextField(_("키"))
    kind = models.CharField(_("종류"), max_length=20, choices=SECTION_KINDS)
    title = models.TextField(_("제목"), blank=True)
    group = models.TextField(_("묶음"), blank=True)
    first_page = models.PositiveIntegerField(_("첫 쪽"))
    last_page = models.PositiveIntegerField(_("끝 쪽"))

    class Meta:
        ordering = ["edition_id", "position"]
        verbose_name = verbose_name_plural = _("약관 구분")

    def __str__(self) -> str:
        return self.title or self.get_kind_display()

    @property
    def binding(self) -> bool:
        return self.kind in BINDING


class Article(models.Model):
    """An article or schedule with everything under it: a row per paragraph would be thirty thousand rows a policy."""

    edition = models.ForeignKey(
        Edition, models.CASCADE, related_name="articles", db_index=False, verbose_name=_("약관")
    )
    section = models.ForeignKey(Section, models.CASCADE, related_name="articles", verbose_name=_("약관 구분"))
    position = models.PositiveIntegerField(_("순서"))
    key = models.TextField(_("키"))
    label = models.TextField(_("번호"), blank=True)
    title = models.TextField(_("제목"), blank=True)
    chapter = models.TextField(_("관"), blank=True)
    page = models.PositiveIntegerField(_("쪽"))
    subtree = models.TextField()  # as `policies.packing` writes it
    references = models.TextField()  # those that start in it, resolved or not
    unresolved = models.PositiveIntegerField(_("연결하지 못한 참조"), default=0)

    class Meta:
        ordering = ["edition_id", "position"]
        indexes = [models.Index(fields=["edition", "key"])]
        verbose_name = verbose_name_plural = _("조항")

    def __str__(self) -> str:
        return f"{self.label} {self.title}".strip() or str(_("본문"))


class Incorporation(models.Model):
    """준용: `section` borrows the articles of `source`."""

    section = models.ForeignKey(Section, models.CASCADE, related_name="incorporations")
    source = models.ForeignKey(Section, models.CASCADE, null=True, related_name="+")  # None: not in this edition
    clause = models.TextField()
    excepted = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.clause
