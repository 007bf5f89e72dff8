from collections.abc import Mapping
from typing import Any

from django import template

from knowledge.library.models import Level

register = template.Library()


@register.inclusion_tag("library/_levels.html")
def levels(texts: Mapping[str, str], first: str, key: object) -> dict[str, Any]:
    """One explanation in view and the others a tap away. `key` tells apart the sets on one page."""
    return {"levels": [(level, texts[level]) for level in Level], "first": first, "key": key}
