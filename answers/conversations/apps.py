from django.apps import AppConfig
from django.core.exceptions import ImproperlyConfigured
from django.db.models.signals import post_delete
from django.utils.translation import gettext_lazy as _


class ConversationsConfig(AppConfig):
    name = "answers.conversations"
    verbose_name = _("대화")

    def ready(self) -> None:
        from accounts.hooks import user_data, user_erased
        from answers.conversations import actions, receivers
        from answers.conversations.models import SavedFile
        from answers.conversations.routing.patterns import PatternError
        from answers.conversations.routing.router import patterns
        from answers.hooks import answer_panels, questions_forgotten
        from common.files import delete_stored_file

        try:
            patterns()
        except PatternError as error:
            raise ImproperlyConfigured(str(error)) from None
        answer_panels.register(receivers.related_rulings)
        questions_forgotten.register(actions.forget_turns)
        user_data.register(receivers.user_data)
        user_erased.register(actions.erase_user)
        post_delete.connect(delete_stored_file, sender=SavedFile)
