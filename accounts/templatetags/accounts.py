from django import template
from django.conf import settings

from accounts import hooks, quota
from accounts.models import Notification, User

register = template.Library()


@register.simple_tag
def usage_of(user: User) -> quota.Usage:
    return quota.usage(user)


@register.simple_tag
def unread_count(user: User) -> int:
    return Notification.objects.visible_to(user).filter(read=False).count()


@register.simple_tag
def entrance() -> dict[str, bool]:
    return {"signup": settings.SIGNUP_OPEN, "consumers": any(hooks.consumers_welcome()), "mail": settings.MAIL_SERVER}
