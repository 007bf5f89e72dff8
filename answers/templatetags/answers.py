from django import template

from answers.demo.catalogue import demo_policies
from answers.revisions.words import mark_changes

register = template.Library()
register.filter(mark_changes)


@register.filter
def is_fictional(insurer: object) -> bool:
    """Demo products stand among real ones, and must never be offered to a customer."""
    return any(policy.insurer == str(insurer) for policy in demo_policies())
