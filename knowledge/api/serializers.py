from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from knowledge.display.catalogue import group_name
from knowledge.display.indemnity import IndemnityCoverage
from knowledge.display.payout import courses
from knowledge.display.sources import Sources
from knowledge.display.summary import Aspect, Line, summarise
from knowledge.rules.coverage import Coverage, Event
from knowledge.rules.diseases import Share

ASPECTS = [aspect.name.lower() for aspect in Aspect]


class CoverageFilterSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(default="", max_length=100, help_text="Words of its name, or a KCD code that it covers.")


class DiseaseQuerySerializer(serializers.Serializer[Any]):
    disease = serializers.CharField(max_length=100, help_text="One disease, by name or KCD code: 위암, C16.")


class SourceSerializer(serializers.Serializer[Any]):
    clause = serializers.CharField()
    document = serializers.CharField(source="file")
    section = serializers.CharField()
    article = serializers.CharField(source="place")
    page = serializers.IntegerField()
    quote = serializers.CharField()


class RuleSerializer(serializers.Serializer[Any]):
    aspect = serializers.ChoiceField(ASPECTS)
    text = serializers.CharField()
    detail = serializers.CharField()
    citation = SourceSerializer(allow_null=True, help_text="Null for a line that only says that nothing was found.")


def rule_fields(aspect: str, line: Line, source: object) -> dict[str, Any]:
    return {"aspect": Aspect(aspect).name.lower(), "text": line.text, "detail": line.detail, "citation": source}


class PayoutStepSerializer(serializers.Serializer[Any]):
    since = serializers.CharField(help_text="Time from the contract date: 가입, 90일, 1년.")
    pays = serializers.CharField(source="label")


class PayoutCourseSerializer(serializers.Serializer[Any]):
    case = serializers.CharField(help_text="The conditions that it assumes.")
    steps = PayoutStepSerializer(many=True, source="levels")


class CoverageSerializer(serializers.Serializer[Coverage]):
    id = serializers.CharField()
    section = serializers.CharField()
    name = serializers.CharField()
    variant = serializers.CharField()
    standard_code = serializers.CharField()
    standard_name = serializers.SerializerMethodField()
    event = serializers.ChoiceField(list(map(str, Event)))
    indemnity = serializers.SerializerMethodField()
    understood = serializers.BooleanField(help_text="False when a sentence that limits it was not read into a rule.")

    def get_standard_name(self, coverage: Coverage) -> str:
        return group_name(coverage.standard_code)

    def get_indemnity(self, coverage: Coverage) -> bool:
        return isinstance(coverage, IndemnityCoverage)


class CoverageDetailSerializer(CoverageSerializer):
    rules = serializers.SerializerMethodField()
    payout = serializers.SerializerMethodField()
    gaps = serializers.ListField(child=serializers.CharField(), help_text="What could not be read.")
    conflicts = serializers.ListField(
        child=serializers.CharField(), help_text="Where the printings of a rule disagree."
    )

    @extend_schema_field(RuleSerializer(many=True))
    def get_rules(self, coverage: Coverage) -> Any:
        sources: Sources = self.context["sources"]
        lines = ((aspect, line) for aspect, own in summarise(coverage, sources).items() for line in own)
        return RuleSerializer([rule_fields(*each, sources.get(each[1].clause)) for each in lines], many=True).data

    @extend_schema_field(PayoutCourseSerializer(many=True))
    def get_payout(self, coverage: Coverage) -> Any:
        return PayoutCourseSerializer(courses(coverage), many=True).data


class GraphPathSerializer(serializers.Serializer[Any]):
    disease = serializers.CharField(help_text="The KCD codes asked about.")
    term = serializers.CharField(help_text="The policy's own word that holds them.")
    share = serializers.ChoiceField([Share.ALL.value, Share.SOME.value], help_text="How many of those codes it holds.")
    defined_in = SourceSerializer(allow_null=True)
    coverage = CoverageSerializer()
    granted_in = SourceSerializer(allow_null=True)
