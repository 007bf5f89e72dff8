from django.apps import AppConfig
from django.db.models.signals import post_delete, post_migrate
from django.utils.translation import gettext_lazy as _


class LibraryConfig(AppConfig):
    name = "knowledge.library"
    verbose_name = _("참고 자료")

    def ready(self) -> None:
        from accounts import schedules
        from common.files import delete_stored_file
        from knowledge.library.glossary import seed_glossary
        from knowledge.library.models import Reference

        post_migrate.connect(seed_glossary, sender=self)
        post_delete.connect(delete_stored_file, sender=Reference)
        schedules.every("library-embedding", "knowledge.library.vectors.embed_missing", 60)
