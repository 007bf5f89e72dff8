from django import template
from django.conf import settings

from customers.importing.models import Source
from customers.models import Status

register = template.Library()


@register.simple_tag
def import_sources() -> list[Source]:
    """A service that the operator has not set up is not offered."""
    absent = {Source.MYDATA: not settings.MYDATA, Source.CODEF: not settings.CODEF}
    return [source for source in Source if not absent.get(source)]


@register.filter
def status_label(status: str) -> str:
    return str(Status(status).label)
