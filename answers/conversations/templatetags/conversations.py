from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from answers.conversations.results import Line, Result
from answers.wording import DISCLAIMER

register = template.Library()


@register.simple_tag
def source_link(result: Result, line: Line) -> str:
    if not line.source or not (source := result.sources[line.source - 1]).url:
        return ""
    return format_html('<a class="cite" href="{}" title="{}">{}</a>', source.url, source.place, _("원문"))


@register.simple_tag
def disclaimer() -> str:
    return DISCLAIMER
