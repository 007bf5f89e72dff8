from collections.abc import Mapping
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import audit
from accounts.models import User
from accounts.partners.api import ApiView
from accounts.partners.api.errors import explained
from answers.actions import ask, forget
from answers.api import serializers
from answers.api.serializers import AnswerSerializer
from answers.batch import documents_named, refusal_fields
from answers.forms import ClaimForm, ContractForm
from answers.models import Question
from common.refusal import Refusal
from knowledge.api.views import GraphView
from knowledge.display.catalogue import all_coverages
from policies.models import Edition
from policies.views.access import visible_edition


class AnswerView(ApiView):
    scope = "answers"

    @extend_schema(operation_id="get_answer", responses=AnswerSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """An answer as it stands now: a review may have replaced it."""
        question = get_object_or_404(Question.objects.asked_by(self.user), pk=pk)
        audit.record(self.user, "view", question)
        return Response(AnswerSerializer(question).data)

    @extend_schema(operation_id="delete_answer", responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Erase a question with its answer, follow-ups and review."""
        question = get_object_or_404(Question.objects.asked_by(self.user), pk=pk)
        audit.record(self.user, "delete", question)
        forget([question])
        return Response(status=204)


class AnswersView(ApiView):
    scope = "answers"

    @extend_schema(operation_id="list_answers", responses=AnswerSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your answers, latest first."""
        audit.record(self.user, "list", Question())
        return self.page(Question.objects.asked_by(self.user), AnswerSerializer)

    @extend_schema(operation_id="ask", request=serializers.NewQuestionSerializer, responses={201: AnswerSerializer})
    def post(self, request: Request) -> Response:
        """Ask whether a policy pays and how much, or what its terms say."""
        return Response(_answer(self.user, self.body(serializers.NewQuestionSerializer)), 201)


class BatchView(ApiView):
    scope = "answers"

    @extend_schema(
        operation_id="ask_batch", request=serializers.BatchSerializer, responses=serializers.AnswersSerializer
    )
    def post(self, request: Request) -> Response:
        """Ask up to 20 questions. One that is not taken comes back `refused` with an `error`, and stops no other."""
        return Response(
            {"results": [self._alone(each) for each in self.body(serializers.BatchSerializer)["questions"]]}
        )

    def _alone(self, asked: Mapping[str, Any]) -> dict[str, Any]:
        try:
            return _answer(self.user, asked)
        except Exception as error:
            fields = refusal_fields(explained(error)[1])
        unsaved = {"elapsed_ms": 0, "editions": [], "reviewer_note": ""}
        unsaved |= dict.fromkeys(["awaits_review", "reviewed", "outdated"], False)
        return {"id": asked.get("id"), "answer_id": None, "question": asked["question"]} | fields | unsaved


class PayoutView(GraphView):
    scope = "answers"

    @extend_schema(
        operation_id="work_out_payout", request=serializers.PayoutSerializer, responses={201: AnswerSerializer}
    )
    def post(self, request: Request) -> Response:
        """What several contracts pay together for one claim, from fields instead of a sentence."""
        given = self.body(serializers.PayoutSerializer)
        editions = [each["edition"] for each in given["contracts"]]
        if len(set(editions)) < len(editions):
            raise ValidationError({"contracts": _("같은 약관은 한 번만 적어 주세요.")})
        claim, contracts = ClaimForm(given), [self._contract(each) for each in given["contracts"]]
        for form in (claim, *contracts):
            if not form.is_valid():
                raise ValidationError({name: list(map(str, errors)) for name, errors in form.errors.items()})
        return Response(AnswerSerializer(ask(self.user, claim.question(contracts), editions)).data, 201)

    def _contract(self, held: Mapping[str, Any]) -> ContractForm:
        """The overlap page's form, so that the question is worded the same."""
        edition, [reader] = visible_edition(self.request, held["edition"]), self.readers(held["edition"])
        chosen = [each for each in all_coverages(reader) if each.id == held["coverage"]] if "coverage" in held else []
        if "coverage" in held and not chosen:
            raise Refusal("coverage_unknown", _("이 약관에 없는 담보입니다: %s") % held["coverage"])
        typed = {
            "coverage": f"{chosen[0].name} {chosen[0].variant}".strip() if chosen else "",
            "insured": f"{held['insured_won']:,}원" if "insured_won" in held else "",
            "contracted_on": held.get("contracted_on"),
        }
        return ContractForm({f"contract-{edition.pk}-{name}": value for name, value in typed.items()}, edition, chosen)


def _answer(user: User, asked: Mapping[str, Any]) -> dict[str, Any]:
    follows = Question.objects.asked_by(user).filter(pk=asked["follows"]).first() if "follows" in asked else None
    if "follows" in asked and follows is None:
        raise Refusal("question_unknown", _("앞선 질문을 찾을 수 없습니다."))
    visible = Edition.objects.visible_to(user)
    files = documents_named(
        asked["documents"], visible.filter(pk__in=asked["editions"]) if asked["editions"] else visible
    )
    editions = {document.edition_id for document in files} or asked["editions"]
    question = ask(user, asked["question"], editions, follows, files={document.name for document in files})
    fields = AnswerSerializer(question, context={"names": {document.pk: name for document, name in files.items()}}).data
    return dict(fields, id=asked.get("id", fields["id"]))
