from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AlertsConfig(AppConfig):
    name = "customers.alerts"
    verbose_name = _("약관 개정 알림")

    def ready(self) -> None:
        from accounts.hooks import user_data
        from accounts.schedules import every
        from customers.alerts import actions
        from policies import hooks

        hooks.tree_saved.register(actions.note_arrival)
        hooks.edition_changed.register(actions.note_arrival)
        user_data.register(actions.export_watches)
        every("announce new editions", "customers.alerts.actions.announce_arrivals", 2)
