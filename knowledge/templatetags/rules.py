from collections.abc import Mapping

from django import template
from django.urls import reverse

from knowledge.display.catalogue import group_name
from knowledge.display.sources import Source
from knowledge.rules.coverage import Coverage
from policies import links
from policies.figures.money import write_won

register = template.Library()
register.filter(group_name)
register.filter("won", write_won)
register.simple_tag(links.clause_url, name="rule_url")


@register.filter
def standard_label(coverage: Coverage) -> str:
    """A4200 암진단"""
    return " ".join(dict.fromkeys([coverage.standard_code, group_name(coverage.standard_code)])).strip()


@register.simple_tag
def quote_url(source: Source, documents: Mapping[tuple[int, str], int]) -> str:
    """The printed page with the clause highlighted."""
    document = documents.get((source.edition, source.file))
    if document is None:
        return links.clause_url(source.edition, source.clause)
    return links.source_url(document, source.spans, source.quote)


@register.simple_tag
def coverage_url(edition: int, coverage: Coverage) -> str:
    return reverse("knowledge:coverage", args=[edition], query={"id": coverage.id})
