from django.db import models
from django.utils.translation import gettext_lazy as _
from django_q.models import Failure, Schedule


class Installation(models.Model):
    """The one row of what every host has to know about the installation."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    sealed = models.TextField()  # encrypted with the secret key, to tell a wrong key before it has written anything
    demo_loaded = models.BooleanField(default=False)
    swept_at = models.DateTimeField(null=True)
    audited_at = models.DateTimeField(null=True)
    audit_faults = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return "InsureGraph"


class FailedJob(Failure):
    class Meta:
        proxy = True
        ordering = ["-stopped"]
        verbose_name = verbose_name_plural = _("실패한 작업")


class PeriodicJob(Schedule):
    class Meta:
        proxy = True
        ordering = ["next_run"]
        verbose_name = verbose_name_plural = _("정기 작업")
