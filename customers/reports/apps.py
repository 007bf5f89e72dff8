from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ReportsConfig(AppConfig):
    name = "customers.reports"
    verbose_name = _("고객 보고서")

    def ready(self) -> None:
        from accounts.hooks import user_data
        from customers.hooks import customer_forgotten
        from customers.reports import actions

        customer_forgotten.register(actions.withdraw_reports)
        user_data.register(actions.reports_of)
