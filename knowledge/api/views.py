from collections.abc import Sequence
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from common.refusal import Refusal
from knowledge.api import serializers
from knowledge.diseases import load_ontology
from knowledge.display.catalogue import all_coverages, find_coverage, matches
from knowledge.display.sources import Sources
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.reader import GraphReader, open_readers
from knowledge.ontology.entries import Disease
from knowledge.rules.coverage import Coverage
from knowledge.rules.diseases import Share, Term
from policies.api.catalogue import PolicyView
from policies.api.serializers import KeySerializer
from policies.figures.codes import find_codes
from policies.views.access import visible_edition


class GraphView(PolicyView):
    def readers(self, *editions: int) -> Sequence[GraphReader]:
        return open_readers([visible_edition(self.request, pk) for pk in editions], agency=self.user.agency_id)

    def handle_exception(self, exc: Exception) -> Response:
        unavailable = isinstance(exc, GraphUnavailable)
        return super().handle_exception(Refusal("graph_unavailable", str(exc)) if unavailable else exc)


class CoveragesView(GraphView):
    @extend_schema(
        operation_id="list_coverages",
        parameters=[serializers.CoverageFilterSerializer],
        responses=serializers.CoverageSerializer(many=True),
    )
    def get(self, request: Request, pk: int) -> Response:
        """The benefits that an edition grants."""
        [reader], words = self.readers(pk), self.query(serializers.CoverageFilterSerializer)["q"]
        titles = {section.id: section.title for section in reader.sections()}
        found = [each for each in all_coverages(reader) if matches(each, words, titles.get(each.section, ""))]
        return self.page(found, serializers.CoverageSerializer)


class CoverageView(GraphView):
    @extend_schema(
        operation_id="get_coverage", parameters=[KeySerializer], responses=serializers.CoverageDetailSerializer
    )
    def get(self, request: Request, pk: int) -> Response:
        """A benefit's rules, each with its clause, and what it pays as time passes."""
        [reader] = self.readers(pk)
        if (coverage := find_coverage(reader, self.query(KeySerializer)["id"])) is None:
            raise Http404
        return Response(serializers.CoverageDetailSerializer(coverage, context={"sources": Sources(reader)}).data)


class PathsView(GraphView):
    @extend_schema(
        operation_id="list_paths",
        parameters=[serializers.DiseaseQuerySerializer],
        responses=serializers.GraphPathSerializer(many=True),
    )
    def get(self, request: Request, pk: int) -> Response:
        """The ways through the graph from a disease, over the policy's own terms, to coverages and their clauses.
        A path is not a verdict: waits, conditions and exclusions are not weighed."""
        [reader] = self.readers(pk)
        disease, sources = _disease(self.query(serializers.DiseaseQuerySerializer)["disease"], pk), Sources(reader)

        def show(path: tuple[Term, Coverage]) -> dict[str, Any]:
            term, coverage = path
            fields = {
                "disease": ", ".join(map(str, disease.codes)),
                "term": term.name,
                "share": _share(term, disease),
                "defined_in": sources.get(next(iter(term.clauses), "")),
                "coverage": coverage,
                "granted_in": sources.get(next(iter(coverage.clauses), "")),
            }
            return serializers.GraphPathSerializer(fields).data

        paths = ((term, coverage) for coverage in reader.coverages_for(disease.codes) for term in coverage.terms)
        return self.page([path for path in paths if _share(path[0], disease) is not Share.NONE], show)


def _disease(written: str, edition: int) -> Disease:
    named = [mention.disease for mention in load_ontology([edition]).find(written)]
    found = [Disease("", (mention.codes,)) for mention in find_codes(written)] or named
    if len(found) != 1:
        raise Refusal("disease_unknown", _("질병 하나를 이름이나 KCD 코드로 적어 주세요. 예: 위암, C16"))
    return found[0]


def _share(term: Term, disease: Disease) -> Share:
    """A kind that the policy defines by pathology is in or out whatever its code."""
    if disease.pathology in term.diseases.with_kinds:
        return Share.ALL
    return Share.NONE if disease.pathology in term.diseases.without_kinds else term.diseases.share_of(disease.codes)
