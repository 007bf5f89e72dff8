"""What conversations add to other apps' pages and exports."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.models import User
from answers.batch import turn_fields
from answers.conversations.downloads import open_saved
from answers.conversations.models import Conversation
from answers.conversations.tools.library import about_question
from answers.models import Question
from answers.result import Verdict
from knowledge.library.models import Category, Reference


def related_rulings(request: HttpRequest, question: Question) -> str:
    if question.verdict != Verdict.DISPUTED or not isinstance(request.user, User):
        return ""
    asked = " ".join(each.text for each in (*question.earlier(), question))
    found = about_question(request.user, asked, [Category.RULING, Category.DISPUTE])
    return render_to_string("conversations/_rulings.html", {"rulings": found}) if found else ""


def user_data(user: User) -> dict[str, Any]:
    conversations = Conversation.objects.visible_to(user).prefetch_related("turns__question", "turns__files")
    turns = [turn for conversation in conversations for turn in conversation.turns.all()]
    files = {}
    for saved in (saved for turn in turns for saved in turn.saved):
        with open_saved(saved) as content:
            files[f"{saved.turn.conversation_id}/{saved.name}"] = content.read().decode()
    return {
        "conversation_turns": [turn_fields(turn) for turn in turns],
        "saved_files": files,
        "references": [{"title": each.title, **dict(each.facts())} for each in Reference.objects.filter(added_by=user)],
    }
