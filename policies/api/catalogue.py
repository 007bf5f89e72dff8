from typing import Any

from django.db.models import Prefetch, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.partners.api import ApiView
from policies.api import serializers
from policies.models import Product
from policies.packing import unpack_clause, unpack_references
from policies.trees import find_article
from policies.views.access import visible_edition, visible_editions
from policies.views.catalogue import matching


class PolicyView(ApiView):
    scope = "policies"


def _products(request: Request) -> QuerySet[Product]:
    editions = visible_editions(request).order_by("-version", "-pk")
    products = Product.objects.filter(pk__in=editions.values("product")).select_related("insurer")
    return products.prefetch_related(Prefetch("editions", editions, "visible"))


class ProductsView(PolicyView):
    @extend_schema(operation_id="list_products", responses=serializers.ProductSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The products of the shared catalogue and of your agency's uploads."""
        return self.page(_products(request), serializers.ProductSerializer)


class ProductView(PolicyView):
    @extend_schema(operation_id="get_product", responses=serializers.ProductSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A product with its editions."""
        return Response(serializers.ProductSerializer(get_object_or_404(_products(request), pk=pk)).data)


class EditionsView(PolicyView):
    @extend_schema(
        operation_id="list_editions",
        parameters=[serializers.EditionFilterSerializer],
        responses=serializers.EditionSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """Editions, last added first. An edition is one printing of a product's terms."""
        wanted = self.query(serializers.EditionFilterSerializer)
        editions = matching(visible_editions(request), request)
        if "product" in wanted:
            editions = editions.filter(product=wanted["product"])
        return self.page(editions, serializers.EditionSerializer)


class EditionView(PolicyView):
    @extend_schema(operation_id="get_edition", responses=serializers.EditionDetailSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """An edition with its files."""
        return Response(serializers.EditionDetailSerializer(visible_edition(request, pk)).data)


class SectionsView(PolicyView):
    @extend_schema(operation_id="list_sections", responses=serializers.SectionSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The main contract, riders and schedules, in printed order."""
        sections = visible_edition(request, pk).sections.select_related("document")
        return self.page(sections, serializers.SectionSerializer, "position")


class ClausesView(PolicyView):
    @extend_schema(
        operation_id="list_clauses",
        parameters=[serializers.ClauseFilterSerializer],
        responses=serializers.ArticleSerializer(many=True),
    )
    def get(self, request: Request, pk: int) -> Response:
        """The articles and schedules, in printed order."""
        articles = visible_edition(request, pk).articles.select_related("section").defer("subtree", "references")
        if section := self.query(serializers.ClauseFilterSerializer).get("section"):
            articles = articles.filter(section__key=section)
        return self.page(articles, serializers.ArticleSerializer, "position")


class ClauseView(PolicyView):
    @extend_schema(
        operation_id="get_clause", parameters=[serializers.KeySerializer], responses=serializers.ClauseSerializer
    )
    def get(self, request: Request, pk: int) -> Response:
        """The words of an article, or of any paragraph, item or row in one."""
        edition, wanted = visible_edition(request, pk), self.query(serializers.KeySerializer)["id"]
        if (article := find_article(edition, wanted)) is None:
            raise Http404
        clause = next(each for each in unpack_clause(article.subtree).walk() if each.id == wanted)
        within: dict[str, Any] = {wanted: None} | {
            child.id: each.id for each in clause.walk() for child in each.children
        }
        shown = {
            "id": wanted,
            "document": article.section.document.name,
            "article": article,
            "page": clause.page,
            "text": clause.full_text,
            "parts": [
                {name: getattr(each, name) for name in ("id", "kind", "text", "cells", "page")}
                | {"within": within[each.id]}
                for each in clause.walk()
            ],
            "references": [each for each in unpack_references(article.references) if each.clause in within],
        }
        return Response(serializers.ClauseSerializer(shown).data)
