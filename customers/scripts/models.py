from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter

from accounts.models import User
from answers.models import Question
from answers.result import Citation
from common.encryption import EncryptedJSONField, EncryptedTextField
from customers.models import Customer
from knowledge.llm.prompts import MODEL_LABEL

CITATIONS = TypeAdapter(list[Citation])


class Purpose(models.TextChoices):
    REVIEW = "review", _("보장 점검")
    GAP = "gap", _("부족한 보장")
    CLAIM = "claim", _("보험금 청구 안내")
    RENEWAL = "renewal", _("갱신·만기 안내")
    OBJECTION = "objection", _("거절·망설임 응대")
    APPEAL = "appeal", _("부지급 이의신청서")


class ScriptQuerySet(models.QuerySet["Script"]):
    def visible_to(self, user: User) -> "ScriptQuerySet":
        return self.filter(customer__in=Customer.objects.visible_to(user))


class Script(models.Model):
    customer = models.ForeignKey(Customer, models.CASCADE, related_name="scripts")
    purpose = models.CharField(max_length=10, choices=Purpose)
    question = models.ForeignKey(Question, models.CASCADE, null=True, related_name="+")  # that a claim rests on
    text = EncryptedTextField()
    cited = EncryptedJSONField(default=list)
    model = models.CharField(max_length=200, blank=True)  # the language model that worded it
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ScriptQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.get_purpose_display()

    def get_absolute_url(self) -> str:
        return reverse("scripts:script", args=[self.pk])

    @cached_property
    def citations(self) -> list[Citation]:
        return CITATIONS.validate_python(self.cited)

    @property
    def label(self) -> str:
        return MODEL_LABEL if self.model else ""

    @property
    def exported(self) -> str:
        """The label and the sources are outside the text, so that editing it cannot lose them."""
        sources = [f"[{at}] {each.section} {each.article}, {each.page}쪽" for at, each in enumerate(self.citations, 1)]
        listed = "\n".join([f"■ {_('근거 약관')}", *sources]) if sources else ""
        return "\n\n".join(filter(None, [self.text, listed, self.label]))
