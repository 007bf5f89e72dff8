from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.views.access import SignedInRequest
from answers.models import Question
from common.search_box import searched_for

PER_PAGE = 30


@require_safe
def history_page(request: SignedInRequest) -> HttpResponse:
    query = searched_for(request)
    questions = Question.objects.asked_by(request.user).filter(text__icontains=query)
    page = Paginator(questions, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "answers/history.html", {"page": page, "query": query})
