from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from accounts.models import User


class Insurer(models.Model):
    name = models.CharField(_("이름"), max_length=100, unique=True)

    class Meta:
        ordering = ["name"]
        verbose_name = verbose_name_plural = _("보험사")

    def __str__(self) -> str:
        return self.name


class Product(models.Model):
    """What editions are printings of. Its name may change between them, so each edition carries its own."""

    insurer = models.ForeignKey(Insurer, models.PROTECT, related_name="products", verbose_name=_("보험사"))
    key = models.CharField(_("상품 키"), max_length=300)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["insurer", "key"], name="product_once_per_insurer")]
        verbose_name = verbose_name_plural = _("상품")

    def __str__(self) -> str:
        return f"{self.insurer} {self.key}"


class InsurerTemplate(models.Model):
    """An insurer's numbering and layout habits."""

    name = models.CharField(_("이름"), max_length=100, unique=True)
    definition = models.TextField(_("내용 (YAML)"))
    enabled = models.BooleanField(_("사용"), default=True)
    updated_at = models.DateTimeField(_("수정 시각"), auto_now=True)

    history = HistoricalRecords()

    class Meta:
        ordering = ["name"]
        verbose_name = verbose_name_plural = _("보험사 템플릿")

    def __str__(self) -> str:
        return self.name


class EditionQuerySet(models.QuerySet["Edition"]):
    def catalogue(self) -> "EditionQuerySet":
        """The shared catalogue: what a command without a user sees."""
        return self.filter(ready=True, shared=True)

    def visible_to(self, user: User) -> "EditionQuerySet":
        return self.filter(Q(shared=True) | Q(agency__in=user.agency_ids), ready=True)

    def editable_by(self, user: User) -> "EditionQuerySet":
        if user.has_perm("policies.change_edition"):
            return self.visible_to(user)
        private = self.visible_to(user).filter(shared=False)
        return private if user.is_manager else private.filter(uploaded_by=user)


class Edition(models.Model):
    """One printing of a product's terms, in one file or several."""

    product = models.ForeignKey(Product, models.PROTECT, related_name="editions", verbose_name=_("상품"))
    name = models.CharField(_("상품명"), max_length=300)
    version = models.CharField(
        _("판매 시기"),
        max_length=7,
        blank=True,
        validators=[RegexValidator(r"^(19|20)\d\d-(0[1-9]|1[0-2])\Z", _("2025-04처럼 연도와 월을 적어 주세요."))],
    )
    shared = models.BooleanField(_("공용 카탈로그"), default=False)
    agency = models.ForeignKey(
        "accounts.Agency", models.PROTECT, null=True, blank=True, related_name="editions", verbose_name=_("대리점")
    )
    uploaded_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("올린 사람")
    )
    # False until every stage of its first ingestion has finished, and again while it is rebuilt from regrouped files.
    ready = models.BooleanField(_("준비됨"), default=False)
    # False between saving a clause tree and the end of the `tree_saved` hook.
    analysed = models.BooleanField(_("분석 완료"), default=False)
    complete = models.BooleanField(_("모든 쪽을 읽음"), default=True)
    quality = models.JSONField(_("품질"), default=dict, blank=True)
    template = models.CharField(_("적용한 템플릿"), max_length=100, blank=True)
    created_at = models.DateTimeField(_("등록 시각"), auto_now_add=True)

    objects = EditionQuerySet.as_manager()

    class Meta:
        verbose_name = verbose_name_plural = _("약관")

    def __str__(self) -> str:
        return f"{self.name} ({self.version})" if self.version else self.name

    def get_absolute_url(self) -> str:
        return reverse("policies:edition", args=[self.pk])

    @property
    def insurer(self) -> Insurer:
        return self.product.insurer

    @property
    def lacks_main_contract(self) -> bool:
        return all(document.found.riders_only for document in self.documents.all())

    @property
    def poorly_divided(self) -> bool:
        """Its pages were read, but much of their text found no clause: usually a layout that needs a template."""
        return self.complete and (self.quality.get("articles") == 0 or self.quality.get("placed_share", 1) < 0.9)
