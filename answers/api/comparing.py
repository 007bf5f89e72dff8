"""Overlap, comparison and revisions: the data of the pages of the same names."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.partners.api import IdField
from answers.comparison.overlap import Meeting, find_meetings
from answers.comparison.table import Comparison, Group
from answers.revisions.changes import Change, Effect
from answers.revisions.diff import diff_editions
from answers.views.comparing import FEWEST, MOST
from knowledge.api.serializers import ASPECTS, CoverageSerializer, RuleSerializer, rule_fields
from knowledge.api.views import GraphView
from knowledge.diseases import load_ontology
from knowledge.display.catalogue import all_coverages, matches
from knowledge.display.summary import Aspect
from knowledge.rules.coverage import Coverage
from policies.views.access import visible_edition

_CHANGES = list(map(str, Change))


class SideBySideSerializer(serializers.Serializer[Any]):
    edition = serializers.ListField(child=IdField(), min_length=FEWEST, max_length=MOST)
    q = serializers.CharField(default="", max_length=100, help_text="Words of a coverage's name, or a KCD code.")


class SideSerializer(serializers.Serializer[Any]):
    edition = serializers.IntegerField()
    coverages = CoverageSerializer(many=True)


class OverlapSerializer(serializers.Serializer[Any]):
    event = serializers.CharField(help_text="What the coverages have in common: 진단, 수술, 입원 의료비.")
    diseases = serializers.CharField()
    shared = serializers.BooleanField(help_text="True: the contracts divide one bill. False: their sums add up.")
    sides = SideSerializer(many=True)


class ComparedSideSerializer(SideSerializer):
    rules = RuleSerializer(many=True, help_text="Of the first of `coverages`.")


class ComparedSerializer(serializers.Serializer[Any]):
    standard_code = serializers.CharField()
    standard_name = serializers.CharField()
    differences = serializers.ListField(child=serializers.ChoiceField(ASPECTS))
    sides = ComparedSideSerializer(many=True)


class RuleChangeSerializer(serializers.Serializer[Any]):
    change = serializers.ChoiceField(_CHANGES)
    coverage = serializers.CharField()
    aspect = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()
    meaning = serializers.CharField()
    effect = serializers.ChoiceField(list(map(str, Effect)), help_text="For the customer.")
    old_clause = serializers.CharField(source="old")
    new_clause = serializers.CharField(source="new")


class PieceSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    change = serializers.ChoiceField(_CHANGES, allow_null=True, help_text="Null for words of both editions.")


class ClauseChangeSerializer(serializers.Serializer[Any]):
    change = serializers.ChoiceField(_CHANGES)
    old_clause = serializers.CharField(source="old")
    new_clause = serializers.CharField(source="new")
    old_article = serializers.CharField(source="old_place")
    new_article = serializers.CharField(source="new_place")
    pieces = PieceSerializer(many=True)


class SectionChangeSerializer(serializers.Serializer[Any]):
    change = serializers.ChoiceField(_CHANGES)
    title = serializers.CharField()
    old_title = serializers.CharField(help_text="Empty unless it was renamed.")
    rules = RuleChangeSerializer(many=True)
    clauses = ClauseChangeSerializer(many=True)


class OverlapView(GraphView):
    @extend_schema(
        operation_id="list_overlaps", parameters=[SideBySideSerializer], responses=OverlapSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """Where the coverages of two to four editions meet."""
        wanted = self.query(SideBySideSerializer)
        editions = wanted["edition"]
        found = [[each for each in all_coverages(own) if matches(each, wanted["q"])] for own in self.readers(*editions)]
        ontology = load_ontology(editions)

        def show(meeting: Meeting) -> dict[str, Any]:
            fields = {
                "event": meeting.ground.title,
                "diseases": meeting.describe_diseases(ontology),
                "shared": meeting.ground.shared,
                "sides": _sides(editions, meeting.coverages),
            }
            return OverlapSerializer(fields).data

        return self.page(find_meetings(found), show)


class ComparisonView(GraphView):
    @extend_schema(operation_id="compare", parameters=[SideBySideSerializer], responses=ComparedSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Two to four editions side by side, one standard coverage a result."""
        wanted = self.query(SideBySideSerializer)
        comparison = Comparison(self.readers(*wanted["edition"]))

        def show(group: Group) -> dict[str, Any]:
            rows = comparison.rows([next(iter(own), None) for own in group.coverages])
            sides = _sides(wanted["edition"], group.coverages)
            for at, side in enumerate(sides):
                side["rules"] = [
                    rule_fields(row.aspect, each.line, each.source) for row in rows for each in row.cells[at]
                ]
            fields = {
                "standard_code": group.code,
                "standard_name": group.name,
                "differences": [Aspect(row.aspect).name.lower() for row in rows if row.differs],
                "sides": sides,
            }
            return ComparedSerializer(fields).data

        groups = [
            group
            for group in comparison.groups
            if any(matches(each, wanted["q"]) for own in group.coverages for each in own)
        ]
        return self.page(groups, show)


class ChangesView(GraphView):
    @extend_schema(operation_id="list_changes", responses=SectionChangeSerializer(many=True))
    def get(self, request: Request, pk: int, old: int) -> Response:
        """What changed since an older edition of the same product, one section a result."""
        if visible_edition(request, pk).product_id != visible_edition(request, old).product_id:
            raise Http404
        return self.page(diff_editions(*self.readers(old, pk)).sections, SectionChangeSerializer)


def _sides(editions: Sequence[int], coverages: Sequence[Sequence[Coverage]]) -> list[dict[str, Any]]:
    return [{"edition": edition, "coverages": own} for edition, own in zip(editions, coverages, strict=True)]
