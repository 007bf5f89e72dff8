from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PartnersConfig(AppConfig):
    name = "accounts.partners"
    verbose_name = _("파트너 API")
