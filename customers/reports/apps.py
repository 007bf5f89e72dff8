from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ReportsConfig(AppConfig):
    name = "customers.reports"
    verbose_name = _("보고서와 상담")
