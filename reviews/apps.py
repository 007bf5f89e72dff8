from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ReviewsConfig(AppConfig):
    name = "reviews"
    verbose_name = _("검토")

    def ready(self) -> None:
        from accounts import hooks as account_hooks
        from accounts.schedules import every
        from answers import hooks as answer_hooks
        from knowledge import hooks as knowledge_hooks
        from reviews import hooks, learning, queue, ratings, views
        from reviews.api.views import announce_review

        answer_hooks.answer_saved.register(queue.queue_if_doubtful)
        answer_hooks.answer_saved.register(learning.collect_unlinked_terms)
        answer_hooks.answer_panels.register(views.feedback_panel)
        answer_hooks.questions_forgotten.register(learning.forget_unlinked_terms)
        knowledge_hooks.rule_doubted.register(queue.queue_rule)
        knowledge_hooks.rules_changed.register(learning.flag_reliant_answers)
        knowledge_hooks.names_changed.register(learning.flag_answers_naming)
        account_hooks.user_data.register(ratings.export_feedback)
        hooks.review_finished.register(announce_review)
        every("orphaned reviews", "reviews.queue.hand_back_orphans", 60)
