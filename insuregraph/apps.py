from django.apps import AppConfig


class InsureGraphConfig(AppConfig):
    name = "insuregraph"

    def ready(self) -> None:
        from accounts import schedules

        schedules.every("unfinished work", "insuregraph.operations.upkeep.sweep", minutes=1)
        schedules.every("audit", "insuregraph.operations.upkeep.audit_and_report", minutes=24 * 60)
