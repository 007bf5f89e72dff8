from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.partners.api import IdField
from answers.actions import MOST_EDITIONS, cleaned
from answers.lookup.query import read_query
from knowledge.api.serializers import SourceSerializer
from knowledge.api.views import GraphView
from knowledge.diseases import load_ontology
from knowledge.display.sources import Sources
from knowledge.search.config import vector_weight
from knowledge.search.hybrid import closeness_of, search

HITS_AN_EDITION = 10


class SearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=200, help_text="Korean words or a question.")
    edition = serializers.ListField(child=IdField(), min_length=1, max_length=MOST_EDITIONS)


class FoundArticleSerializer(serializers.Serializer[Any]):
    edition = serializers.IntegerField()
    score = serializers.FloatField()
    citation = SourceSerializer()


class SearchView(GraphView):
    @extend_schema(operation_id="search", parameters=[SearchSerializer], responses=FoundArticleSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The articles that best match some words, best first, at most ten of each edition. It spends no analysis."""
        wanted = self.query(SearchSerializer)
        text, readers = cleaned(wanted["q"]), self.readers(*dict.fromkeys(wanted["edition"]))
        query = read_query(text, load_ontology(wanted["edition"]))
        found: list[dict[str, Any]] = []
        for reader in readers:
            articles, sources = reader.article_texts(), Sources(reader)
            closeness = closeness_of(reader.similarities(text, articles))
            words = (*query.words, *query.hints)
            found += (
                {"edition": reader.edition.id, "score": round(hit.score, 3), "citation": sources.get(hit.article.id)}
                for hit in search(articles, words, closeness, vector_weight=vector_weight(), limit=HITS_AN_EDITION)
            )
        return self.page(sorted(found, key=lambda each: -each["score"]), FoundArticleSerializer)
