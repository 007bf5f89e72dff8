from typing import Any

from drf_spectacular.utils import extend_schema_field, inline_serializer
from rest_framework import serializers

from accounts.partners.api import IdField
from customers.models import Contract, Customer, EarlierClaim, Rider
from customers.reports import actions as reports
from customers.reports.models import STATE_NAMES, Report
from customers.reports.views import link_to


class CustomerSerializer(serializers.ModelSerializer[Customer]):
    consent = serializers.BooleanField(write_only=True, help_text="Consent to personal data was given. Must be true.")
    health_consent = serializers.BooleanField(
        write_only=True, required=False, help_text="False erases health data, questions and reports."
    )
    email = serializers.EmailField(required=False, allow_blank=True, max_length=254)

    class Meta:
        model = Customer
        read_only_fields = ["id", "consented_at", "health_consented_at", "created_at"]
        fields = [
            *read_only_fields,
            *["name", "birth_date", "sex", "phone", "email", "married", "children", "annual_income_won"],
            *["health_notes", "consent", "health_consent"],
        ]


class RiderSerializer(serializers.ModelSerializer[Rider]):
    target = serializers.CharField(
        read_only=True, help_text="The key of what it is, or is suggested to be, matched to."
    )

    class Meta:
        model = Rider
        read_only_fields = ["id", "match", "matched_name"]
        fields = [
            *read_only_fields,
            *["target", "name", "insured_won", "monthly_premium_won", "status", "starts_on", "expires_on", "renews_on"],
        ]


class ExcludedPartSerializer(serializers.Serializer[Any]):
    part = serializers.CharField(max_length=100)
    until = serializers.DateField(allow_null=True, default=None, help_text="Null for the whole term.")


class EarlierClaimSerializer(serializers.ModelSerializer[EarlierClaim]):
    rider = IdField(source="rider_id", required=False, allow_null=True)

    class Meta:
        model = EarlierClaim
        fields = ["id", "rider", "disease", "occurred_on", "paid_won", "days"]


class ContractSerializer(serializers.ModelSerializer[Contract]):
    riders = RiderSerializer(many=True, required=False, help_text="All of them: one that is not listed is removed.")
    excluded_parts = ExcludedPartSerializer(many=True, required=False)
    claims = EarlierClaimSerializer(many=True, read_only=True)

    class Meta:
        model = Contract
        read_only_fields = ["id", "edition", "match", "match_note"]
        fields = [
            *read_only_fields,
            *["insurer", "product", "number", "contract_date", "status", "expires_on", "monthly_premium_won"],
            *["pays_until", "reinstated_on", "renewed_on", "renews_on", "excluded_parts", "riders", "claims"],
        ]


class EditionChoiceSerializer(serializers.Serializer[Any]):
    edition = IdField(allow_null=True, help_text="Null: none of the catalogue's.")


class TargetSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(allow_blank=True, help_text="Empty: the terms have no such rider.")
    name = serializers.CharField(read_only=True)


class CustomerQuestionSerializer(serializers.Serializer[Any]):
    question = serializers.CharField()
    follows = IdField(required=False)


def _nested(name: str, *, many: bool = True, texts: str = "", numbers: str = "", **others: Any) -> Any:
    fields: dict[str, Any] = {each: serializers.CharField() for each in texts.split()}
    fields |= {each: serializers.IntegerField() for each in numbers.split()}
    return inline_serializer(name, fields | others, **({"many": True} if many else {"allow_null": True}))


class RemarkSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    text = serializers.CharField()


class StandardCoverageSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    name = serializers.CharField()
    state = serializers.CharField(help_text="none, short, narrow, unsure, enough, or held when there is no guideline.")
    held_won = serializers.IntegerField(help_text="By the terms.")
    unverified_won = serializers.IntegerField(help_text="Suggested only by riders' names.")
    short_won = serializers.IntegerField()
    guideline = _nested("Guideline", many=False, texts="basis reason", numbers="won")
    scopes = _nested("CoverageScope", texts="name", numbers="held_won unverified_won")
    sources = _nested("CoverageSource", texts="name note", numbers="contract won", verified=serializers.BooleanField())


class AnalysisSerializer(serializers.Serializer[Any]):
    on = serializers.DateField()
    notice = serializers.CharField()
    monthly_premium_won = serializers.IntegerField()
    premiums_unknown = serializers.IntegerField()
    rows = StandardCoverageSerializer(many=True)
    gaps = RemarkSerializer(many=True)
    overlaps = RemarkSerializer(many=True)
    unverified = RemarkSerializer(many=True)
    dates = _nested("UpcomingDate", texts="kind subject text", day=serializers.DateField())


class OfferSerializer(serializers.Serializer[Any]):
    edition = serializers.IntegerField(source="edition.id")
    name = serializers.CharField()
    pays = serializers.CharField()
    covered = serializers.ListField(child=serializers.CharField())
    uncovered = serializers.ListField(child=serializers.CharField())
    waits = serializers.ListField(child=serializers.CharField())
    reductions = serializers.ListField(child=serializers.CharField())


class RecommendationSerializer(serializers.Serializer[Any]):
    coverage = StandardCoverageSerializer(source="row")
    offers = OfferSerializer(many=True, help_text="The widest scope first, then the shortest wait. Not by premium.")
    compared = serializers.IntegerField()


class NewReportSerializer(serializers.Serializer[Any]):
    questions = serializers.ListField(child=IdField(), required=False, max_length=reports.MOST_SCENARIOS)
    message = serializers.CharField(required=False, allow_blank=True, max_length=reports.LONGEST_MESSAGE)
    days = serializers.IntegerField(min_value=1, max_value=reports.MOST_DAYS, default=reports.DEFAULT_DAYS)
    pin = serializers.RegexField("^[0-9]{4,8}$", required=False)


class ReportSerializer(serializers.ModelSerializer[Report]):
    state = serializers.CharField(help_text=", ".join(STATE_NAMES))
    url = serializers.SerializerMethodField()

    class Meta:
        model = Report
        fields = ["id", "customer", "state", "url", "views", "created_at", "expires_at", "revoked_at"]

    @extend_schema_field(serializers.URLField())
    def get_url(self, report: Report) -> str:
        return link_to(report, self.context["request"])
