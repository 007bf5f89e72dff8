import logging

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class BillingConfig(AppConfig):
    name = "accounts.billing"
    verbose_name = _("결제")

    def ready(self) -> None:
        from accounts import hooks, schedules
        from accounts.billing import actions, tasks, toss

        hooks.user_data.register(actions.export_billing)
        hooks.user_erased.register(actions.erase_billing)
        schedules.every("billing", "accounts.billing.tasks.run_billing", tasks.EVERY_MINUTES)
        logging.getLogger("httpx").addFilter(toss.hide_billing_keys)
