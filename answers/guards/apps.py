from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class GuardsConfig(AppConfig):
    name = "answers.guards"
    verbose_name = _("표현 검사")

    def ready(self) -> None:
        from answers import hooks
        from answers.guards.phrases import seed_phrases
        from answers.guards.pipeline import forget_model_replies

        post_migrate.connect(seed_phrases, sender=self)
        hooks.questions_forgotten.register(forget_model_replies)
