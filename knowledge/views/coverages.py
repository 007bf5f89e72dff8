from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.views.access import SignedInRequest
from common.search_box import searched_for
from knowledge.display.catalogue import all_coverages, find_coverage, matches
from knowledge.display.chart import draw_course
from knowledge.display.payout import courses
from knowledge.display.sources import Sources
from knowledge.display.summary import main_waivers, summarise
from knowledge.documents import document_ids
from knowledge.graph.reader import open_readers
from knowledge.graph.relations import related
from knowledge.reader import PolicyReader
from knowledge.rules.coverage import Coverage
from knowledge.views.access import needs_graph
from policies.views.access import visible_edition, visible_editions

PER_PAGE = 20
PRODUCTS_PER_PAGE = 6


@require_safe
@needs_graph
def coverage_table(request: SignedInRequest, pk: int) -> HttpResponse:
    edition = visible_edition(request, pk)
    [reader] = open_readers([edition], agency=request.user.agency_id)
    titles = {section.id: section.title for section in reader.sections()}
    coverages = all_coverages(reader)
    query, state = searched_for(request), request.GET.get("state", "")
    found = [
        coverage
        for coverage in coverages
        if {"understood": coverage.understood, "partial": not coverage.understood}.get(state, True)
        and matches(coverage, query, titles.get(coverage.section, ""))
    ]
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    understood = sum(coverage.understood for coverage in coverages)
    context = {
        "edition": edition,
        "query": query,
        "state": state,
        "total": len(coverages),
        "understood": understood,
        "partial": len(coverages) - understood,
        "page": page,
        "waivers": main_waivers(reader),
        "rows": [(coverage, titles.get(coverage.section, ""), summarise(coverage)) for coverage in page],
    }
    return render(request, "knowledge/coverages.html", context)


@require_safe
@needs_graph
def coverage_page(request: SignedInRequest, pk: int) -> HttpResponse:
    edition = visible_edition(request, pk)
    [reader] = open_readers([edition], agency=request.user.agency_id)
    coverage = _coverage(request, reader)
    sources = Sources(reader)
    context = {
        "edition": edition,
        "coverage": coverage,
        "documents": document_ids([edition.pk]),
        "granted": list(filter(None, map(sources.get, coverage.clauses[:1]))),
        "unaccounted": list(filter(None, map(sources.get, coverage.unaccounted))),
        "primary_site": sources.get(coverage.primary_site_clause),
        "aspects": {
            aspect: [(line, sources.get(line.clause)) for line in lines]
            for aspect, lines in summarise(coverage, sources).items()
        },
        "charts": [draw_course(course) for course in courses(coverage)],
    }
    return render(request, "knowledge/coverage.html", context)


@require_safe
@needs_graph
def similar_page(request: SignedInRequest, pk: int) -> HttpResponse:
    """The like coverages of other products, a few products at a time: their edges are made on first use."""
    edition = visible_edition(request, pk)
    [reader] = open_readers([edition])
    coverage = _coverage(request, reader)
    query = searched_for(request)
    others = visible_editions(request).exclude(product=edition.product_id).order_by("-version", "pk")
    for word in query.split():
        others = others.filter(Q(name__icontains=word) | Q(product__insurer__name__icontains=word))
    page = Paginator(others, PRODUCTS_PER_PAGE).get_page(request.GET.get("page"))
    relations = related(reader, coverage.id, open_readers(page))
    context = {
        "edition": edition,
        "coverage": coverage,
        "query": query,
        "page": page,
        "products": [(other, [each for each in relations if each.reader.edition.id == other.pk]) for other in page],
    }
    return render(request, "knowledge/similar.html", context)


def _coverage(request: SignedInRequest, reader: PolicyReader) -> Coverage:
    coverage = find_coverage(reader, request.GET.get("id", ""))
    if coverage is None:
        raise Http404
    return coverage
