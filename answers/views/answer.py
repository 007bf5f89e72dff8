from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from accounts import audit
from accounts.views.access import SignedInRequest
from answers.actions import ask
from answers.models import Question
from answers.views.inputs import status_of_refusal
from common.refusal import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
def answer_page(request: SignedInRequest, pk: int) -> HttpResponse:
    """Posting to an answer asks a follow-up."""
    question = get_object_or_404(Question.objects.asked_by(request.user), pk=pk)
    text, refusal = request.POST.get("question", ""), None
    if request.method == "POST":
        try:
            return redirect(ask(request.user, text, follows=question))
        except Refusal as refused:
            refusal = refused
    audit.record(request.user, "view", question)
    context = {"question": question, "editions": question.record.editions_used, "text": text, "refusal": refusal}
    return render(request, "answers/answer.html", context, status=status_of_refusal(refusal))
