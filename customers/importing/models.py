import uuid
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.encryption import EncryptedJSONField, EncryptedTextField
from customers.models import Customer

DRAFT_LIFE = timedelta(hours=1)


class Source(models.TextChoices):
    EXCEL = "excel", _("엑셀·CSV")
    CERTIFICATE = "certificate", _("증권·가입설계서")
    MYDATA = "mydata", _("마이데이터")
    CODEF = "codef", _("내보험다보여")


class DraftQuerySet(models.QuerySet["Draft"]):
    def visible_to(self, user: User) -> "DraftQuerySet":
        return self.filter(owner=user, created_at__gt=timezone.now() - DRAFT_LIFE)


class Draft(models.Model):
    """What was read, between the preview and the confirmation. The file itself is never kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    customer = models.ForeignKey(Customer, models.CASCADE, null=True, related_name="+")  # None: the file names them
    source = models.CharField(max_length=20, choices=Source)
    content = EncryptedJSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    objects = DraftQuerySet.as_manager()

    def __str__(self) -> str:
        return self.get_source_display()

    def get_absolute_url(self) -> str:
        return reverse("importing:preview", args=[self.pk])


class MyDataLinkQuerySet(models.QuerySet["MyDataLink"]):
    def visible_to(self, user: User) -> "MyDataLinkQuerySet":
        return self.filter(customer__in=Customer.objects.visible_to(user))


class MyDataLink(models.Model):
    """A customer's consent at one insurer."""

    customer = models.ForeignKey(Customer, models.CASCADE, related_name="mydata_links")
    org_code = models.CharField(max_length=10)
    state = models.CharField(max_length=64, blank=True, db_index=True)  # a fingerprint, while consent is asked for
    asked_at = models.DateTimeField(null=True)
    access_token = EncryptedTextField(blank=True)
    access_expires_at = models.DateTimeField(null=True)
    refresh_token = EncryptedTextField(blank=True)
    consent_expires_at = models.DateTimeField(null=True)
    fetched_at = models.DateTimeField(null=True)

    objects = MyDataLinkQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["customer", "org_code"], name="one_link_per_insurer")]

    def __str__(self) -> str:
        return self.org_code

    @property
    def consented(self) -> bool:
        return self.consent_expires_at is not None and self.consent_expires_at > timezone.now()
