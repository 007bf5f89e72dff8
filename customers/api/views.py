from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import audit
from accounts.partners.api import ApiView
from answers.api.serializers import AnswerSerializer
from answers.contracts.held import ExcludedPart
from answers.contracts.matching import rank
from common.refusal import Refusal
from customers import actions, coverage, matching
from customers.api import serializers
from customers.api.serializers import ContractSerializer, CustomerSerializer, ReportSerializer
from customers.asking import ask_about
from customers.entries import ContractEntry, RiderEntry
from customers.models import Contract, Customer, EarlierClaim, Rider
from customers.reports import actions as reports
from customers.reports.models import Report
from customers.reports.views import pdf_response
from knowledge.graph.errors import GraphUnavailable


@contextmanager
def _graph() -> Iterator[None]:
    try:
        yield
    except GraphUnavailable as error:
        raise Refusal("graph_unavailable", str(error)) from error


class CustomersApi(ApiView):
    scope = "customers"

    def customer(self, pk: int) -> Customer:
        customer = get_object_or_404(Customer.objects.visible_to(self.user), pk=pk)
        if self.request.method == "GET":
            audit.record(self.user, "view", customer)
        return customer

    def contracts(self) -> QuerySet[Contract]:
        return Contract.objects.visible_to(self.user).prefetch_related("riders", "claims")

    def contract(self, pk: int) -> Contract:
        return get_object_or_404(Contract.objects.visible_to(self.user), pk=pk)

    def show_contract(self, pk: int, status: int = 200) -> Response:
        return Response(ContractSerializer(self.contracts().get(pk=pk)).data, status)

    def report(self, pk: int) -> Report:
        return get_object_or_404(Report.objects.visible_to(self.user), pk=pk)

    def show_report(self, report: Report, status: int = 200) -> Response:
        return Response(ReportSerializer(report, context={"request": self.request}).data, status)


def _saved(customer: Customer, data: dict[str, Any]) -> Any:
    consents = {name: data.pop(name, None) for name in ("consent", "health_consent")}
    for name, value in data.items():
        setattr(customer, name, value)
    return CustomerSerializer(actions.save_customer(customer, **consents)).data


def _entry(data: dict[str, Any]) -> ContractEntry:
    for name, kind in (("riders", RiderEntry), ("excluded_parts", ExcludedPart)):
        if name in data:
            data[name] = tuple(kind(**each) for each in data[name])
    return ContractEntry(**data)


class CustomerList(CustomersApi):
    @extend_schema(operation_id="list_customers", responses=CustomerSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The key owner's customers."""
        audit.record(self.user, "list", Customer())
        return self.page(Customer.objects.visible_to(self.user), CustomerSerializer)

    @extend_schema(operation_id="create_customer", request=CustomerSerializer, responses={201: CustomerSerializer})
    def post(self, request: Request) -> Response:
        """Add a customer."""
        return Response(_saved(Customer(owner=self.user), self.body(CustomerSerializer)), 201)


class CustomerDetail(CustomersApi):
    @extend_schema(operation_id="get_customer", responses=CustomerSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """One customer."""
        return Response(CustomerSerializer(self.customer(pk)).data)

    @extend_schema(operation_id="change_customer", request=CustomerSerializer, responses=CustomerSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """Change the fields that are sent."""
        return Response(_saved(self.customer(pk), self.body(CustomerSerializer, partial=True)))

    @extend_schema(operation_id="delete_customer", responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Erase a customer with their contracts, questions and reports."""
        actions.delete_customer(self.customer(pk))
        return Response(status=204)


class ContractList(CustomersApi):
    @extend_schema(operation_id="list_contracts", responses=ContractSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A customer's contracts, with how each is matched to its terms."""
        customer = self.customer(pk)
        matching.match_contracts(customer)
        return self.page(self.contracts().filter(customer=customer), ContractSerializer)

    @extend_schema(
        operation_id="save_contract",
        request=ContractSerializer,
        responses=dict.fromkeys((200, 201), ContractSerializer),
    )
    def post(self, request: Request, pk: int) -> Response:
        """Add a contract (201), or update the stored one with its number, or its product and date (200)."""
        saved = actions.save_contracts(self.customer(pk), [_entry(self.body(ContractSerializer))], source="api")
        (contract,) = saved.created or saved.updated
        matching.match_contracts(contract.customer, [contract])
        return self.show_contract(contract.pk, 201 if saved.created else 200)


class ContractDetail(CustomersApi):
    @extend_schema(operation_id="replace_contract", request=ContractSerializer, responses=ContractSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """Set every field. Riders and excluded parts stay as they are when left out."""
        contract = self.contract(pk)
        actions.update_contract(contract, _entry(self.body(ContractSerializer)), clear=True)
        matching.match_contracts(contract.customer, [contract])
        return self.show_contract(pk)

    @extend_schema(operation_id="delete_contract", responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Remove a contract."""
        actions.delete_part(self.contract(pk))
        return Response(status=204)


class ContractEdition(CustomersApi):
    @extend_schema(
        operation_id="confirm_edition", request=serializers.EditionChoiceSerializer, responses=ContractSerializer
    )
    def put(self, request: Request, pk: int) -> Response:
        """Confirm which edition governs a contract."""
        matching.confirm_edition(self.contract(pk), self.body(serializers.EditionChoiceSerializer)["edition"])
        return self.show_contract(pk)


class RiderTargets(CustomersApi):
    def rider(self, pk: int) -> Rider:
        return get_object_or_404(Rider, contract__in=Contract.objects.visible_to(self.user), pk=pk)

    @extend_schema(operation_id="list_rider_targets", responses=serializers.TargetSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """What a rider may stand for in its contract's edition, the likeliest first."""
        rider = self.rider(pk)
        with _graph():
            return self.page(rank(rider.name, list(matching.targets_for(rider).values())), serializers.TargetSerializer)

    @extend_schema(operation_id="confirm_rider", request=serializers.TargetSerializer, responses=ContractSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """Confirm what a rider stands for."""
        rider = self.rider(pk)
        with _graph():
            matching.confirm_rider(rider, self.body(serializers.TargetSerializer)["key"])
        return self.show_contract(rider.contract_id)


class ClaimList(CustomersApi):
    @extend_schema(
        operation_id="add_earlier_claim",
        request=serializers.EarlierClaimSerializer,
        responses={201: serializers.EarlierClaimSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Record a benefit that was paid before. Needs the consent to health data."""
        claim = EarlierClaim(contract=self.contract(pk), **self.body(serializers.EarlierClaimSerializer))
        if claim.rider_id and not claim.contract.riders.filter(pk=claim.rider_id).exists():
            raise Refusal("rider_unknown", _("이 계약의 담보가 아닙니다."))
        actions.add_claim(claim)
        return Response(serializers.EarlierClaimSerializer(claim).data, 201)


class ClaimDetail(CustomersApi):
    @extend_schema(operation_id="delete_earlier_claim", responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Remove an earlier claim."""
        actions.delete_part(get_object_or_404(EarlierClaim, contract__in=Contract.objects.visible_to(self.user), pk=pk))
        return Response(status=204)


class CustomerQuestions(CustomersApi):
    @extend_schema(
        operation_id="ask_about_customer",
        request=serializers.CustomerQuestionSerializer,
        responses={201: AnswerSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Answer over all of a customer's contracts. `amount_won` is null unless it is the whole total."""
        customer, data = self.customer(pk), self.body(serializers.CustomerQuestionSerializer)
        follows = get_object_or_404(customer.questions, pk=data["follows"]) if "follows" in data else None
        question = ask_about(self.user, customer, data["question"], follows)
        return Response(AnswerSerializer(question, context={"request": request}).data, 201)


class CustomerAnalysis(CustomersApi):
    @extend_schema(operation_id="get_analysis", responses=serializers.AnalysisSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Held against needed for each standard coverage, with gaps, overlaps and the dates ahead."""
        with _graph():
            return Response(serializers.AnalysisSerializer(coverage.analyse(self.customer(pk))).data)


class CustomerRecommendations(CustomersApi):
    @extend_schema(operation_id="list_recommendations", responses=serializers.RecommendationSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The coverages that fall short of their guideline, and catalogue products that have them."""
        with _graph():
            return self.page(coverage.recommend(self.customer(pk)), serializers.RecommendationSerializer)


class ReportList(CustomersApi):
    @extend_schema(operation_id="list_reports", responses=ReportSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A customer's reports."""
        return self.page(self.customer(pk).reports.defer("frozen"), ReportSerializer)

    @extend_schema(
        operation_id="create_report", request=serializers.NewReportSerializer, responses={201: ReportSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Freeze a report and open its link."""
        return self.show_report(
            reports.create_report(self.customer(pk), **self.body(serializers.NewReportSerializer)), 201
        )


class ReportDetail(CustomersApi):
    @extend_schema(operation_id="get_report", responses=ReportSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """One report's link and state."""
        return self.show_report(self.report(pk))


class ReportRevocation(CustomersApi):
    @extend_schema(operation_id="revoke_report", request=None, responses=ReportSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Close a report's link for good."""
        reports.revoke(report := self.report(pk))
        return self.show_report(report)


class ReportPdf(CustomersApi):
    @extend_schema(operation_id="get_report_pdf", responses={(200, "application/pdf"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> HttpResponse:
        """A report as a PDF."""
        audit.record(self.user, "export", report := self.report(pk))
        return pdf_response(report)
