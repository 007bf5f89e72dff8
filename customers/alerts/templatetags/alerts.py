from typing import Any

from django import template

from accounts.models import User
from customers.alerts.models import Watch
from policies.models import Edition

register = template.Library()


@register.inclusion_tag("alerts/_watch.html")
def watch_button(user: User, edition: Edition) -> dict[str, Any]:
    return {"edition": edition, "watching": Watch.objects.visible_to(user).filter(product=edition.product_id).exists()}
