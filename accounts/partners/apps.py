from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PartnersConfig(AppConfig):
    name = "accounts.partners"
    verbose_name = _("파트너 API")

    def ready(self) -> None:
        from accounts import hooks, schedules
        from accounts.partners import personal_data

        hooks.user_data.register(personal_data.export_integrations)
        hooks.member_left.register(personal_data.disconnect)
        schedules.every("webhooks", "accounts.partners.webhooks.send_due", 1)
        schedules.every("old webhook deliveries", "accounts.partners.webhooks.forget_old", 24 * 60)
        schedules.every("old idempotency keys", "accounts.partners.api.idempotency.forget_expired", 60)
