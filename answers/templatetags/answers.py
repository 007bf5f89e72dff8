from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string

from answers.demo.catalogue import is_fictional
from answers.revisions.words import mark_changes

register = template.Library()
register.filter(mark_changes)
register.filter(is_fictional)


@register.filter
@lru_cache(maxsize=4096)
def picker_option(option: Hashable) -> str:
    """Kept, because a picker lists the whole catalogue on every page that has one."""
    return render_to_string("answers/_picker_option.html", {"option": option})
