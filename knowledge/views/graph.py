"""An edition's graph, one neighbourhood at a time: the product, a standard coverage, a disease term or a coverage."""

from collections.abc import Iterable
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.views.access import SignedInRequest
from knowledge.display.catalogue import all_coverages, by_standard, find_coverage, group_name
from knowledge.display.network import Kind, Network, add_rules
from knowledge.display.sources import Sources
from knowledge.graph.reader import open_readers
from knowledge.reader import PolicyReader
from knowledge.rules.coverage import Coverage
from knowledge.rules.diseases import Term
from knowledge.views.access import needs_graph
from policies.links import clause_url
from policies.models import Edition
from policies.views.access import visible_edition

PER_DRAWING = 12


@require_safe
@needs_graph
def graph_page(request: SignedInRequest, pk: int) -> HttpResponse:
    edition = visible_edition(request, pk)
    [reader] = open_readers([edition])
    drawing = _Drawing(edition, reader, request.GET.get("page"))
    if "coverage" in request.GET:
        drawing.around_coverage(request.GET["coverage"])
    elif "group" in request.GET:
        drawing.around_group(request.GET["group"])
    elif "term" in request.GET:
        drawing.around_term(request.GET["term"])
    else:
        drawing.around_product()
    return render(request, "knowledge/graph.html", {"edition": edition, "drawing": drawing})


class _Drawing:
    def __init__(self, edition: Edition, reader: PolicyReader, page: str | None) -> None:
        self._edition = edition
        self._reader = reader
        self._number = page
        self.network = Network()
        self.title = ""
        self.page: Page[Any] | None = None
        self.coverage: Coverage | None = None

    def around_product(self) -> None:
        centre = self.network.node("", Kind.PRODUCT, self._edition.name)
        coverages = all_coverages(self._reader)
        if len(coverages) <= PER_DRAWING:
            self._add_coverages(centre, coverages)
            return
        self.page = Paginator(list(by_standard(coverages).items()), PER_DRAWING * 2).get_page(self._number)
        for code, members in self.page:
            name = f"{group_name(code)} ({len(members)})"
            self.network.edge(centre, self.network.node(code, Kind.GROUP, name, more=self._url(group=code)))

    def around_group(self, code: str) -> None:
        members = by_standard(all_coverages(self._reader)).get(code)
        if not members:
            raise Http404
        self.title = group_name(code)
        self._add_coverages(self.network.node(code, Kind.GROUP, self.title), members)

    def around_term(self, name: str) -> None:
        """Riders may define one word differently, so each meaning is a node of its own."""
        using = [(t, each) for each in all_coverages(self._reader) for t in each.terms if t.name == name]
        if not using:
            raise Http404
        self.title = name
        self.page = Paginator(using, PER_DRAWING).get_page(self._number)
        for term, coverage in self.page:
            self.network.edge(self._term(term), self._coverage(coverage))

    def around_coverage(self, key: str) -> None:
        self.coverage = find_coverage(self._reader, key)
        if self.coverage is None:
            raise Http404
        self.title = self.coverage.name
        centre = self.network.node(key, Kind.COVERAGE, self.title)
        terms = {term.name: self._url(term=term.name) for term in self.coverage.terms}
        add_rules(
            self.network,
            centre,
            self.coverage,
            Sources(self._reader),
            term_urls=terms,
            clause_url=lambda clause: clause_url(self._edition.pk, clause),
        )

    def _add_coverages(self, centre: str, coverages: Iterable[Coverage]) -> None:
        self.page = Paginator(list(coverages), PER_DRAWING).get_page(self._number)
        for coverage in self.page:
            node = self._coverage(coverage)
            self.network.edge(centre, node)
            for term in coverage.terms:
                self.network.edge(node, self._term(term, more=self._url(term=term.name)))

    def _coverage(self, coverage: Coverage) -> str:
        name = f"{coverage.name} {coverage.variant}".strip()
        return self.network.node(coverage.id, Kind.COVERAGE, name, more=self._url(coverage=coverage.id))

    def _term(self, term: Term, **data: str) -> str:
        return self.network.node(
            f"{term.name}:{term.diseases}", Kind.DISEASE, term.name, detail=str(term.diseases), **data
        )

    def _url(self, **focus: str) -> str:
        return reverse("knowledge:graph", args=[self._edition.pk], query=focus)
