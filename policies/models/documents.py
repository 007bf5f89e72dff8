import unicodedata
from pathlib import Path

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.storage import local_path
from policies.ingestion import albums
from policies.models.catalogue import Edition
from policies.reading.formats import Format
from policies.structure.identity import Identity


class DocumentQuerySet(models.QuerySet["Document"]):
    def visible_to(self, user: User) -> "DocumentQuerySet":
        """Experts curate and review every agency's uploads, and need their pages to do so."""
        editions = Edition.objects.filter(ready=True) if user.is_expert else Edition.objects.visible_to(user)
        return self.filter(edition__in=editions)

    def named(self, name: str) -> "DocumentQuerySet":
        """Those ingested under this name, or from a ZIP of this name; the latest first."""
        return self.filter(names__name=unicodedata.normalize("NFC", name)).order_by("-names__id")


class Document(models.Model):
    """One file of an edition."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="documents", verbose_name=_("약관"))
    position = models.PositiveIntegerField(_("순서"), default=0)
    name = models.CharField(_("파일 이름"), max_length=255)  # `Section.file` in the clause tree
    kind = models.CharField(_("형식"), max_length=10)
    original = models.FileField(_("원본"))
    # A copy without the password, so that the password itself is never kept.
    unlocked = models.FileField(_("비밀번호를 푼 사본"), blank=True)
    sha256 = models.CharField("SHA-256", max_length=64, db_index=True)
    size = models.PositiveBigIntegerField(_("크기 (바이트)"))
    page_count = models.PositiveIntegerField(_("쪽수"))
    parser_version = models.CharField(_("파서 버전"), max_length=20)
    title = models.TextField(_("파일 속성의 제목"), blank=True)
    bookmarks = models.JSONField(_("책갈피"), default=list, blank=True)
    identity = models.JSONField(_("파일에서 찾은 정보"), default=dict, blank=True)

    objects = DocumentQuerySet.as_manager()

    class Meta:
        ordering = ["edition_id", "position", "id"]
        constraints = [
            models.UniqueConstraint(fields=["edition", "name"], name="document_name_once_per_edition"),
            models.UniqueConstraint(fields=["edition", "sha256"], name="document_once_per_edition"),
        ]
        verbose_name = verbose_name_plural = _("파일")

    def __str__(self) -> str:
        return self.name

    @property
    def found(self) -> Identity:
        return Identity(**self.identity)

    @property
    def pictured(self) -> bool:
        """Whether its pages can be shown as they were printed."""
        return self.kind in (Format.PDF, Format.IMAGE, albums.KIND)

    @property
    def readable_path(self) -> Path:
        return local_path(str(self.unlocked or self.original))


class DocumentName(models.Model):
    """Every name under which a file was brought in."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="names")
    name = models.CharField(max_length=255, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "name"], name="name_once_per_document")]

    def __str__(self) -> str:
        return self.name


class Page(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="pages", db_index=False)
    number = models.PositiveIntegerField()
    printed_number = models.CharField(max_length=20, blank=True)
    origin = models.CharField(max_length=10)
    text = models.TextField(blank=True)
    layout = models.TextField()  # lines and tables, as `policies.packing` writes them

    class Meta:
        ordering = ["document_id", "number"]
        constraints = [models.UniqueConstraint(fields=["document", "number"], name="page_once_per_document")]

    def __str__(self) -> str:
        return f"{self.document} p.{self.number}"
