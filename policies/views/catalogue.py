from itertools import groupby

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.views.access import user_of
from policies.models import Edition, Job
from policies.models.catalogue import EditionQuerySet
from policies.structure.insurers import canonical_insurer
from policies.views.access import search_words, without_spaces

PRODUCTS_A_PAGE = 30


def matching(editions: EditionQuerySet, request: HttpRequest) -> EditionQuerySet:
    editions = editions.alias(letters=without_spaces("name"))
    for word in search_words(request):
        editions = editions.filter(
            Q(letters__icontains=word)
            | Q(product__insurer__name__icontains=canonical_insurer(word))
            | Q(version__startswith=word)
        )
    return editions


def catalogue_page(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    editions = matching(Edition.objects.visible_to(user), request)
    editions = editions.order_by("product__insurer__name", "product__key")
    page = Paginator(editions.values_list("product", flat=True).distinct(), PRODUCTS_A_PAGE).get_page(
        request.GET.get("page")
    )
    shown = editions.filter(product__in=list(page)).select_related("product__insurer")
    shown = shown.order_by("product__insurer__name", "product__key", "-version", "-id")
    products = [list(run) for _product, run in groupby(shown, key=lambda edition: edition.product_id)]
    context = {
        "page": page,
        "insurers": [(insurer, list(run)) for insurer, run in groupby(products, key=lambda run: run[0].insurer)],
        "open_job": Job.objects.filter(user=user).exclude(state=Job.State.FINISHED).first(),
    }
    return render(request, "policies/catalogue.html", context)
