from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ImportingConfig(AppConfig):
    name = "customers.importing"
    verbose_name = _("계약 가져오기")
