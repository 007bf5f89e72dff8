from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from answers.actions import LONGEST_QUESTION, ProductNeeded, ask
from answers.models import Question
from answers.suggestions import suggestions_for
from answers.views.inputs import chosen_ids, picker_options, status_of_refusal
from common.refusal import Refusal
from knowledge.views.access import SignedInRequest, search_words

RECENT = 5
PER_PAGE = 30


@require_http_methods(["GET", "HEAD", "POST"])
def ask_page(request: SignedInRequest) -> HttpResponse:
    given = request.POST if request.method == "POST" else request.GET
    text, chosen, refusal = request.POST.get("question", ""), chosen_ids(given), None
    if request.method == "POST":
        try:
            return redirect(ask(request.user, text, chosen))
        except Refusal as refused:
            refusal = refused
    context = {
        "text": text,
        "longest": LONGEST_QUESTION,
        "refusal": refusal,
        "product_needed": isinstance(refusal, ProductNeeded),
        "options": picker_options(request, chosen),
        "suggestions": suggestions_for(request.user, chosen),
        "recent": Question.objects.asked_by(request.user)[:RECENT],
    }
    return render(request, "answers/ask.html", context, status=status_of_refusal(refusal))


@require_safe
def history_page(request: SignedInRequest) -> HttpResponse:
    query = search_words(request)
    questions = Question.objects.asked_by(request.user).filter(text__icontains=query)
    page = Paginator(questions, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "answers/history.html", {"page": page, "query": query})
