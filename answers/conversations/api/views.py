from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import audit
from accounts.partners.api import ApiView
from answers.batch import conversation_fields, file_fields, turn_fields
from answers.conversations.actions import delete_conversation, say
from answers.conversations.api.serializers import (
    ConversationQuerySerializer,
    ConversationSerializer,
    NewTurnSerializer,
    SavedFileSerializer,
    TurnSerializer,
)
from answers.conversations.downloads import file_response, zip_response
from answers.conversations.models import Conversation, SavedFile


class TalkingView(ApiView):
    scope = "answers"

    def conversation(self, pk: int) -> Conversation:
        return get_object_or_404(Conversation.objects.visible_to(self.user), pk=pk)

    def say(self, conversation: Conversation | None) -> Response:
        given = self.body(NewTurnSerializer)
        editions, difficulty = given.get("editions"), given.get("difficulty", "")
        turn = say(self.user, given["question"], conversation, editions=editions, difficulty=difficulty)
        return Response(turn_fields(turn), 201)


class ConversationsView(TalkingView):
    @extend_schema(
        operation_id="list_conversations",
        parameters=[ConversationQuerySerializer],
        responses=ConversationSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """Your conversations, the latest started first."""
        found = Conversation.objects.visible_to(self.user).mentioning(self.query(ConversationQuerySerializer)["q"])
        return self.page(found, conversation_fields)

    @extend_schema(operation_id="start_conversation", request=NewTurnSerializer, responses={201: TurnSerializer})
    def post(self, request: Request) -> Response:
        """Start a conversation with a request to ask, compare, search, explain, summarise or save."""
        return self.say(None)


class ConversationView(TalkingView):
    @extend_schema(operation_id="get_conversation", responses=ConversationSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """One conversation, without its turns."""
        return Response(conversation_fields(self.conversation(pk)))

    @extend_schema(operation_id="delete_conversation", responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Erase a conversation with its questions and files."""
        delete_conversation(self.conversation(pk))
        return Response(status=204)


class TurnsView(TalkingView):
    @extend_schema(operation_id="list_turns", responses=TurnSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A conversation's turns, in order."""
        conversation = self.conversation(pk)
        audit.record(self.user, "view", conversation)
        turns = conversation.turns.select_related("question").prefetch_related("files")
        return self.page(turns, turn_fields, ordering="number")

    @extend_schema(operation_id="continue_conversation", request=NewTurnSerializer, responses={201: TurnSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Go on with a conversation."""
        return self.say(self.conversation(pk))


class ZipView(TalkingView):
    @extend_schema(operation_id="export_conversation", responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> FileResponse:
        """A conversation's saved files, with their logs and settings."""
        return zip_response(self.user, SavedFile.objects.filter(turn__conversation=self.conversation(pk)))


class FilesView(TalkingView):
    @extend_schema(operation_id="list_saved_files", responses=SavedFileSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your saved files, latest first."""
        return self.page(SavedFile.objects.visible_to(self.user).filter(is_run_record=False), file_fields)


class FileView(TalkingView):
    @extend_schema(operation_id="get_saved_file", responses={(200, "text/markdown"): OpenApiTypes.STR})
    def get(self, request: Request, pk: int) -> FileResponse:
        """A saved file's Markdown."""
        files = SavedFile.objects.visible_to(self.user).filter(is_run_record=False)
        return file_response(self.user, get_object_or_404(files, pk=pk))
