from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GuardsConfig(AppConfig):
    name = "answers.guards"
    verbose_name = _("표현 검사")
