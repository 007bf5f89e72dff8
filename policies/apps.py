from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PoliciesConfig(AppConfig):
    name = "policies"
    verbose_name = _("약관")
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from django_q.signals import post_spawn

        from accounts import hooks
        from policies import personal_data
        from policies.api.uploads import announce_upload
        from policies.hooks import job_finished

        post_spawn.connect(_recover_jobs)
        job_finished.register(announce_upload)
        hooks.user_data.register(personal_data.uploads_of)
        hooks.user_erased.register(personal_data.erase_jobs)
        hooks.agency_erased.register(personal_data.erase_editions)


def _recover_jobs(**_signal: object) -> None:
    from policies.ingestion.jobs import recover

    recover()
