from django.conf import settings
from django.core.validators import URLValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from knowledge.search.letters import letters

LONGEST_ABSTRACT = 5000


class Category(models.TextChoices):
    PAPER = "paper", _("논문")
    REPORT = "report", _("연구 보고서")
    RULING = "ruling", _("판례")
    DISPUTE = "dispute", _("분쟁조정 결정")


class ReferenceQuerySet(models.QuerySet["Reference"]):
    def visible_to(self, user: User | None) -> "ReferenceQuerySet":
        """Without a user, as on the command line, the shared library alone."""
        return self.filter(Q(agency=None) | Q(agency=user.agency_id)) if user else self.filter(agency=None)

    def removable_by(self, user: User) -> "ReferenceQuerySet":
        return self.visible_to(user) if user.is_expert else self.filter(agency=user.agency_id, added_by=user)


class Reference(models.Model):
    """A paper, report, ruling or dispute decision. It informs; no verdict rests on it."""

    title = models.CharField(_("제목"), max_length=500)
    category = models.CharField(_("종류"), max_length=10, choices=Category, default=Category.PAPER)
    authors = models.CharField(_("저자·기관"), max_length=1000, blank=True)
    published_on = models.DateField(_("발행일"), null=True, blank=True)
    url = models.URLField(_("원문 주소"), max_length=500, blank=True, validators=[URLValidator(["http", "https"])])
    subject = models.CharField(_("분야"), max_length=100, blank=True)
    citation_count = models.PositiveIntegerField(_("인용 수"), null=True, blank=True)
    abstract = models.TextField(_("초록·요지"), max_length=LONGEST_ABSTRACT, blank=True)
    file = models.FileField(_("파일"), upload_to="library/%Y%m", blank=True, editable=False)
    # What makes a second copy the same one: `arxiv:ID`, `sha256:DIGEST` or `demo:KEY`.
    origin = models.CharField(_("출처 식별자"), max_length=80, editable=False)
    agency = models.ForeignKey(
        "accounts.Agency",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("대리점"),
        help_text=_("비워 두면 모든 사용자가 봅니다."),
    )
    added_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("올린 사람")
    )
    added_at = models.DateTimeField(_("등록 시각"), auto_now_add=True)

    objects = ReferenceQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["origin", "agency"], name="reference_once_per_agency"),
            models.UniqueConstraint(fields=["origin"], condition=Q(agency=None), name="shared_reference_once"),
        ]
        verbose_name = verbose_name_plural = _("참고 자료")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("library:reference", args=[self.pk])

    @property
    def fictional(self) -> bool:
        return self.origin.startswith("demo:")

    def facts(self) -> list[tuple[str, str]]:
        """Its known details, each with its label."""
        values = {
            "category": self.get_category_display(),
            "authors": self.authors,
            "published_on": self.published_on,
            "subject": self.subject,
            "citation_count": self.citation_count,
            "url": self.url,
        }
        labels = {field.name: str(field.verbose_name) for field in self._meta.fields}
        return [(labels[name], str(value)) for name, value in values.items() if value not in ("", None)]


class Passage(models.Model):
    reference = models.ForeignKey(Reference, models.CASCADE, related_name="passages")
    page = models.PositiveIntegerField(null=True)  # empty for the abstract
    text = models.TextField()
    searched = models.TextField()  # its reference's heading and its own text, as search compares them
    vector = models.BinaryField(null=True)  # float32
    embedded_with = models.CharField(max_length=12, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text

    @property
    def place(self) -> str:
        return str(_("{page}쪽").format(page=self.page) if self.page else _("초록·요지"))


class ArxivGate(models.Model):
    """One row, through which every process takes turns at arXiv."""

    free_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.free_at)


class ArxivReply(models.Model):
    """arXiv's results change once a day, and it asks clients not to repeat a query sooner."""

    digest = models.CharField(max_length=64, unique=True)
    feed = models.BinaryField()
    fetched_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.digest


class Level(models.TextChoices):
    ELEMENTARY = "elementary", _("초등 (8~13세)")
    BEGINNER = "beginner", _("입문 (14~22세)")
    INTERMEDIATE = "intermediate", _("중급 (23~30세)")
    ADVANCED = "advanced", _("전문가")


class Term(models.Model):
    """A glossary entry. It explains a word in general; each policy's own definition prevails."""

    name = models.CharField(_("용어"), max_length=60, unique=True)
    aliases = models.CharField(_("다른 이름"), max_length=300, blank=True, help_text=_("쉼표로 나누어 적습니다."))
    elementary = models.TextField(Level.ELEMENTARY.label, max_length=2000)
    beginner = models.TextField(Level.BEGINNER.label, max_length=2000)
    intermediate = models.TextField(Level.INTERMEDIATE.label, max_length=2000)
    advanced = models.TextField(Level.ADVANCED.label, max_length=2000)
    model_written = models.BooleanField(
        _("AI가 쓴 설명"), default=False, help_text=_("네 설명을 모두 새로 썼다면 끕니다.")
    )
    in_use = models.BooleanField(_("사용"), default=True)
    seeded_as = models.CharField(max_length=60, blank=True, editable=False)  # so that a renamed one is not seeded again

    class Meta:
        ordering = ["name"]
        verbose_name = verbose_name_plural = _("용어")

    def __str__(self) -> str:
        return self.name

    def spellings(self) -> set[str]:
        return set(map(letters, [self.name, *self.aliases.split(",")])) - {""}

    def levels(self) -> dict[str, str]:
        return {level: getattr(self, level) for level in Level.values}
