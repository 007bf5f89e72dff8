"""Another agency's edition looks like one that does not exist."""

from django.db.models import Expression, TextField, Value
from django.db.models.functions import Replace
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.views.access import user_of
from common.search_box import searched_for
from policies.models import Edition
from policies.models.catalogue import EditionQuerySet

_MOST_WORDS = 8


def visible_editions(request: HttpRequest) -> EditionQuerySet:
    return Edition.objects.visible_to(user_of(request)).select_related("product__insurer")


def visible_edition(request: HttpRequest, pk: int) -> Edition:
    return get_object_or_404(visible_editions(request), pk=pk)


def editable_edition(request: HttpRequest, pk: int) -> Edition:
    return get_object_or_404(Edition.objects.editable_by(user_of(request)), pk=pk)


def search_words(request: HttpRequest) -> list[str]:
    return searched_for(request).split()[:_MOST_WORDS]


def without_spaces(field: str | Expression) -> Replace:
    """Insurers space the same name differently from page to page, and so do those who search for it."""
    return Replace(field, Value(" "), Value(""), output_field=TextField())
