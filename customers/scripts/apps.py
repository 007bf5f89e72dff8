from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ScriptsConfig(AppConfig):
    name = "customers.scripts"
    verbose_name = _("상담 스크립트")
