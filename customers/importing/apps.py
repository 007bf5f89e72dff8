from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ImportingConfig(AppConfig):
    name = "customers.importing"
    verbose_name = _("계약 가져오기")

    def ready(self) -> None:
        from accounts import hooks, schedules
        from customers.hooks import customer_forgotten
        from customers.importing import actions, mydata_links

        customer_forgotten.register(actions.forget_drafts)
        customer_forgotten.register(mydata_links.forget_links)
        hooks.user_erased.register(mydata_links.forget_user)
        hooks.user_data.register(mydata_links.export_links)
        schedules.every("remove old import drafts", "customers.importing.actions.remove_old_drafts", 15)
