from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LlmConfig(AppConfig):
    name = "knowledge.llm"
    verbose_name = _("언어 모델")
