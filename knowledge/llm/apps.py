from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LlmConfig(AppConfig):
    name = "knowledge.llm"
    verbose_name = _("언어 모델")

    def ready(self) -> None:
        from accounts.schedules import every
        from knowledge.llm.tasks import forget_edition_replies, start_over
        from policies import hooks

        hooks.edition_removed.register(forget_edition_replies)
        hooks.tree_saved.register(start_over)
        every("read unread clauses", "knowledge.llm.tasks.read_unread_clauses", 2)
        every("drop old model replies", "knowledge.llm.ledger.drop_old_replies", 24 * 60)
