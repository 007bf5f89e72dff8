from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class KnowledgeConfig(AppConfig):
    name = "knowledge"
    verbose_name = _("보장 지식")

    def ready(self) -> None:
        from accounts.schedules import every
        from knowledge import actions
        from policies import hooks

        hooks.tree_expected.register(actions.start_graph)
        hooks.tree_saved.register(actions.analyse_edition)
        hooks.edition_changed.register(actions.rename_edition)
        hooks.edition_removed.register(actions.forget_edition)
        hooks.edition_facts.register(actions.rule_facts)
        every("pending corrections", "knowledge.corrections.actions.project_pending", 1)
