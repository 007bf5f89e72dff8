"""The planner's side of reviews: flagging an answer, rating the service, and answers whose rules have changed."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.views.access import SignedInRequest
from answers.models import Question
from common.refusal import Refusal
from reviews import actions, ratings

PER_PAGE = 30

_FORMS = {"longest": actions.LONGEST_REMARK, "longest_comment": ratings.LONGEST_COMMENT, "scores": ratings.SCORES}


def feedback_panel(request: HttpRequest, question: Question) -> str:
    """A page of many answers asks for a rating once."""
    if not request.user.is_authenticated or request.user.is_consumer:
        return ""
    first = not hasattr(request, "rating_considered")
    request.rating_considered = True  # type: ignore[attr-defined]
    context = {**_FORMS, "question": question, "rating_due": first and ratings.rating_is_due(request.user)}
    return render_to_string("reviews/_feedback.html", context, request)


@require_POST
def flag_answer(request: SignedInRequest, pk: int) -> HttpResponse:
    question = get_object_or_404(Question.objects.asked_by(request.user), pk=pk)
    reason = request.POST.get("reason", "")
    try:
        actions.flag(request.user, question, reason)
    except Refusal as refusal:
        return _refused(request, "reviews/_flag.html", refusal, question=question, reason=reason)
    return _done(request, _("검토를 요청했습니다. 끝나면 알림으로 알려 드립니다."), question.get_absolute_url())


@require_POST
def rate_service(request: SignedInRequest) -> HttpResponse:
    comment, passed = request.POST.get("comment", ""), "later" in request.POST
    score = {str(each): each for each in ratings.SCORES}.get(request.POST.get("score", ""), -1)
    try:
        ratings.rate(request.user, None if passed else score, "" if passed else comment)
    except Refusal as refusal:
        return _refused(request, "reviews/_rating.html", refusal, comment=comment, score=score)
    return _done(request, "" if passed else _("의견 고맙습니다."), "answers:ask")


def _refused(request: HttpRequest, form: str, refusal: Refusal, **typed: object) -> HttpResponse:
    context = {**_FORMS, **typed, "form": form, "refusal": refusal}
    if "HX-Request" in request.headers:
        return render(request, form, context)
    return render(request, "reviews/feedback.html", context, status=400)


def _done(request: HttpRequest, message: str, back: str) -> HttpResponse:
    if "HX-Request" in request.headers:
        return render(request, "reviews/_done.html", {"message": message})
    messages.success(request, message)
    return redirect(back)


@require_safe
def outdated_page(request: SignedInRequest) -> HttpResponse:
    questions = Question.objects.asked_by(request.user).exclude(outdated_at=None).defer("shown", "draft")
    page = Paginator(questions.order_by("-outdated_at", "-pk"), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "reviews/outdated.html", {"page": page})
