from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class AnswersConfig(AppConfig):
    name = "answers"
    verbose_name = _("질문과 답변")

    def ready(self) -> None:
        from accounts import hooks
        from answers import personal
        from answers.disputes import seed_dispute_notes

        post_migrate.connect(seed_dispute_notes, sender=self)
        hooks.user_data.register(personal.export_questions)
        hooks.user_erased.register(personal.erase_questions)
