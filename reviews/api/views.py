from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.partners.api import ApiView
from accounts.partners.models import Event
from accounts.partners.webhooks import announce
from answers.api.serializers import AnswerSerializer
from answers.models import Question
from reviews.actions import LONGEST_REMARK, flag


def announce_review(question: Question) -> None:
    if question.user:
        announce(question.user, Event.REVIEW_FINISHED, {"answer_id": question.pk})


class FeedbackSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=LONGEST_REMARK, help_text="What looks wrong, for the reviewer.")


class FeedbackView(ApiView):
    scope = "answers"

    @extend_schema(operation_id="send_feedback", request=FeedbackSerializer, responses={202: AnswerSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Doubt an answer. It goes to review, and the `review.finished` webhook tells you when that has ended."""
        question = get_object_or_404(Question.objects.asked_by(self.user), pk=pk)
        flag(self.user, question, self.body(FeedbackSerializer)["reason"])
        return Response(AnswerSerializer(question).data, 202)
