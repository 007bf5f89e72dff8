from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ScriptsConfig(AppConfig):
    name = "customers.scripts"
    verbose_name = _("상담 스크립트")

    def ready(self) -> None:
        from accounts.hooks import user_data
        from customers.hooks import customer_forgotten
        from customers.scripts import actions

        customer_forgotten.register(actions.forget_scripts)
        user_data.register(actions.export_scripts)
