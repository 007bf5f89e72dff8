from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class CustomersConfig(AppConfig):
    name = "customers"
    verbose_name = _("고객")

    def ready(self) -> None:
        from accounts.hooks import user_data, user_erased
        from answers import hooks
        from customers import actions, asking, export, guidelines

        post_migrate.connect(guidelines.seed_guidelines, sender=self)
        hooks.engine_of.register(asking.engine_of)
        hooks.answer_saved.register(asking.link_follow_up)
        hooks.answer_panels.register(asking.answer_panel)
        user_data.register(export.customers_of)
        user_erased.register(actions.delete_customers_of)
