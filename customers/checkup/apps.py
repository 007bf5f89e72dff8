from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CheckupConfig(AppConfig):
    name = "customers.checkup"
    verbose_name = _("보험 점검")
