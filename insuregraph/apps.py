from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class InsureGraphConfig(AppConfig):
    name = "insuregraph"
    verbose_name = _("운영")

    def ready(self) -> None:
        from accounts import schedules

        schedules.every("unfinished work", "insuregraph.operations.upkeep.sweep", minutes=1)
        schedules.every("audit", "insuregraph.operations.upkeep.audit_and_report", minutes=24 * 60)
