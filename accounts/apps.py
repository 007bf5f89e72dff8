from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("계정")

    def ready(self) -> None:
        from django_q.signals import post_spawn

        from accounts import audit, schedules, upkeep

        post_migrate.connect(upkeep.prepare_database, sender=self)
        audit.watch_credentials()
        post_spawn.connect(schedules.store_schedules)
        schedules.every("notification mail", "accounts.notifications.send_due_mail", minutes=30)
        schedules.every("expired account records", "accounts.upkeep.drop_expired", minutes=24 * 60)
