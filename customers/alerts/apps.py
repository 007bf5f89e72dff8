from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AlertsConfig(AppConfig):
    name = "customers.alerts"
    verbose_name = _("약관 개정 알림")
