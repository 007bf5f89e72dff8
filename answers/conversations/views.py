from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import audit
from accounts.views.access import SignedInRequest
from answers.actions import LONGEST_QUESTION, ProductNeeded
from answers.conversations.actions import delete_conversation, say
from answers.conversations.downloads import file_response, zip_response
from answers.conversations.models import Conversation, Difficulty, SavedFile
from answers.suggestions import suggestions_for
from answers.views.inputs import chosen_ids, picker_options, status_of_refusal
from common.refusal import Refusal
from common.search_box import searched_for

EXAMPLES = ("갑상선암 약관 찾아서 저장해줘", "면책기간이 뭐야? 저장해줘", "Transformer 논문 찾아서 저장해줘")
RECENT = 5
PER_PAGE = 30


@require_http_methods(["GET", "HEAD", "POST"])
def ask_page(request: SignedInRequest) -> HttpResponse:
    """Posting here starts a conversation."""
    chosen, refusal = chosen_ids(request.POST if request.method == "POST" else request.GET), None
    if request.method == "POST":
        try:
            return _say(request, None, chosen)
        except Refusal as refused:
            refusal = refused
    recent = list(Conversation.objects.visible_to(request.user)[:RECENT])
    context = _form(request, chosen, refusal, recent[0].difficulty if recent else Difficulty.EASY)
    context |= {"suggestions": suggestions_for(request.user, chosen), "examples": EXAMPLES, "recent": recent}
    return render(request, "answers/ask.html", context, status=status_of_refusal(refusal))


@require_http_methods(["GET", "HEAD", "POST"])
def conversation_page(request: SignedInRequest, pk: int) -> HttpResponse:
    conversation = get_object_or_404(Conversation.objects.visible_to(request.user), pk=pk)
    # A choice button posts no picker, and leaves the products as they are.
    picked, refusal = chosen_ids(request.POST) if "picker" in request.POST else None, None
    if request.method == "POST":
        try:
            return _say(request, conversation, picked)
        except Refusal as refused:
            refusal = refused
    turns = conversation.turns.reverse().select_related("question").prefetch_related("files")
    page, last = Paginator(turns, PER_PAGE).get_page(request.GET.get("page")), turns.first()
    audit.record(request.user, "view", conversation)
    chosen = picked if picked is not None or last is None else last.editions
    context = _form(request, chosen or [], refusal, conversation.difficulty)
    context |= {"conversation": conversation, "page": page, "turns": list(page)[::-1], "last": last}
    return render(request, "conversations/conversation.html", context, status=status_of_refusal(refusal))


def _say(request: SignedInRequest, conversation: Conversation | None, editions: list[int] | None) -> HttpResponse:
    text = request.POST.get("question", "")
    return redirect(say(request.user, text, conversation, editions=editions, difficulty=_difficulty(request)))


def _difficulty(request: SignedInRequest) -> str:
    return next((each for each in Difficulty.values if each == request.POST.get("difficulty")), "")


def _form(request: SignedInRequest, chosen: list[int], refusal: Refusal | None, difficulty: str) -> dict[str, Any]:
    options = picker_options(request, chosen)
    return {
        "text": request.POST.get("question", ""),
        "longest": LONGEST_QUESTION,
        "refusal": refusal,
        "product_needed": isinstance(refusal, ProductNeeded),
        "options": options,
        "chosen": [option for option in options if option.chosen],
        "difficulties": Difficulty.choices,
        "difficulty": _difficulty(request) or difficulty,
    }


@require_safe
def conversations_page(request: SignedInRequest) -> HttpResponse:
    query = searched_for(request)
    found = Conversation.objects.visible_to(request.user).mentioning(query)
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "conversations/conversations.html", {"page": page, "query": query})


@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    delete_conversation(get_object_or_404(Conversation.objects.visible_to(request.user), pk=pk))
    messages.success(request, _("대화와 그 대화에서 저장한 파일을 삭제했습니다."))
    return redirect("conversations:list")


@require_safe
def files_page(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    files = _files(request, pk).filter(is_run_record=False).select_related("turn").defer("turn__stored_steps")
    page = Paginator(files.order_by("-turn", "pk"), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "conversations/files.html", {"page": page, "conversation_id": pk})


@require_safe
def download(request: SignedInRequest, pk: int) -> HttpResponseBase:
    try:
        return file_response(request.user, get_object_or_404(SavedFile.objects.visible_to(request.user), pk=pk))
    except Refusal as refusal:
        return _back_to_files(request, refusal)


@require_safe
def download_zip(request: SignedInRequest, pk: int | None = None) -> HttpResponseBase:
    try:
        return zip_response(request.user, _files(request, pk))
    except Refusal as refusal:
        return _back_to_files(request, refusal)


def _files(request: SignedInRequest, conversation: int | None) -> QuerySet[SavedFile]:
    files = SavedFile.objects.visible_to(request.user)
    if conversation is None:
        return files
    return files.filter(
        turn__conversation=get_object_or_404(Conversation.objects.visible_to(request.user), pk=conversation)
    )


def _back_to_files(request: SignedInRequest, refusal: Refusal) -> HttpResponse:
    messages.error(request, refusal.message)
    return redirect("conversations:files")
