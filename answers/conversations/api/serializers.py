"""These only describe the JSON. `answers.batch` builds it, as it does for the `ask` command."""

from typing import Any

from rest_framework import serializers

from accounts.partners.api import IdField
from answers.actions import MOST_EDITIONS
from answers.api.serializers import CitationSerializer
from answers.conversations.models import Difficulty, RoutedBy
from answers.conversations.results import Status as StepStatus
from answers.conversations.routing.patterns import Tool
from answers.result import Status, Verdict


class ConversationSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    title = serializers.CharField(help_text="Its first request.")
    difficulty = serializers.ChoiceField(Difficulty.values)
    started_at = serializers.DateTimeField()
    updated_at = serializers.DateTimeField()


class ConversationQuerySerializer(serializers.Serializer[Any]):
    q = serializers.CharField(default="", allow_blank=True, max_length=100, help_text="Words of any of its requests.")


class NewTurnSerializer(serializers.Serializer[Any]):
    question = serializers.CharField(allow_blank=True, help_text="A question or request, at most 1,000 characters.")
    editions = serializers.ListField(
        child=IdField(), required=False, max_length=MOST_EDITIONS, help_text="If left out, those of the last turn."
    )
    difficulty = serializers.ChoiceField(Difficulty.values, required=False)


class TurnRouteSerializer(serializers.Serializer[Any]):
    by = serializers.ChoiceField(RoutedBy.values)
    reason = serializers.CharField()


class TurnStepSerializer(serializers.Serializer[Any]):
    tool = serializers.ChoiceField(list(map(str, Tool)))
    status = serializers.ChoiceField(list(map(str, StepStatus)))
    elapsed_ms = serializers.IntegerField()


class SavedFileSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    level = serializers.CharField(allow_null=True, help_text="Of a term's explanation.")
    size = serializers.IntegerField(help_text="Bytes.")
    path = serializers.CharField(help_text="Within storage.")


class TurnCitationSerializer(CitationSerializer):
    page = serializers.IntegerField(allow_null=True, help_text="From 1; null for a reference's abstract.")


class TurnSerializer(serializers.Serializer[Any]):
    conversation = serializers.IntegerField()
    turn = serializers.IntegerField()
    request = serializers.CharField()
    status = serializers.ChoiceField(list(map(str, Status)))
    verdict = serializers.ChoiceField(list(map(str, Verdict)), allow_null=True)
    amount_won = serializers.IntegerField(allow_null=True)
    text = serializers.CharField(help_text="The reply, with the tools' results as Markdown.")
    confidence = serializers.FloatField()
    citations = TurnCitationSerializer(many=True)
    choices = serializers.ListField(child=serializers.CharField(), help_text="Replies to send as the next turn.")
    error = serializers.CharField(allow_null=True, help_text="The code of a step that failed, such as storage_failed.")
    route = TurnRouteSerializer()
    steps = TurnStepSerializer(many=True)
    files = SavedFileSerializer(many=True)
