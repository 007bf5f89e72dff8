from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CheckupConfig(AppConfig):
    name = "customers.checkup"
    verbose_name = _("보험 점검")

    def ready(self) -> None:
        from accounts import hooks
        from customers.checkup import actions
        from customers.hooks import customer_forgotten

        hooks.consumers_welcome.register(actions.switched_on)
        hooks.user_data.register(actions.export_checkups)
        customer_forgotten.register(actions.forget_requests)
