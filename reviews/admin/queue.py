from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.text import Truncator
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import audit
from accounts.permissions import open_to_reviewers
from accounts.views.access import user_of
from answers.explaining import Explanation
from answers.models import VERDICT_NAMES, Question, QuestionText
from common.downloads import attachment
from common.refusal import Refusal
from knowledge.corrections.actions import Correctable
from knowledge.graph.errors import GraphUnavailable
from knowledge.models import Rule
from reviews import actions
from reviews.admin.base import ConsoleAdmin
from reviews.admin.rules import sheets_of
from reviews.cases import training_lines
from reviews.dashboard import PERIOD, measure
from reviews.describing import compare
from reviews.forms.correction import CorrectionForm
from reviews.forms.decision import AnswerForm
from reviews.models import Review
from reviews.rules import rule_under
from reviews.sheets import Quoted, sheets_for

open_to_reviewers(Review)

_STEPS_BACK = 4  # a follow-up says little alone, so the list shows it after the question that it grew from


class StateFilter(admin.SimpleListFilter):
    """Opens on what is waiting."""

    title, parameter_name = gettext_lazy("상태"), "show"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("mine", _("내가 맡은 항목")), ("decided", _("처리한 항목"))]

    def choices(self, changelist: Any) -> Iterator[Any]:
        waiting, *others = super().choices(changelist)
        yield from ({**waiting, "display": _("대기 중")}, *others)

    def queryset(self, request: HttpRequest, queryset: Any) -> QuerySet[Review]:
        if self.value() == "decided":
            return queryset.decided()
        return queryset.open().filter(reviewer=request.user) if self.value() == "mine" else queryset.open()


@admin.register(Review)
class ReviewAdmin(ConsoleAdmin):
    list_display = ["subject", "reason", "confidence", "age", "state", "reviewer"]
    list_filter = [StateFilter, "reason"]
    search_fields = ["question__text", "name"]
    view_on_site = False
    actions = None
    change_list_template = "admin/reviews/queue.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Review]:
        reviews = Review.objects.visible_to(user_of(request)).select_related("question", "reviewer", "edition")
        earlier = (f"question{'__follows' * steps}__text" for steps in range(_STEPS_BACK, 0, -1))
        reviews = reviews.annotate(opening=Coalesce(*earlier, output_field=QuestionText()))
        return reviews.defer("first_draft", "draft", "decision", "question__shown", "question__draft")

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        """A planner is waiting for each answer, so those come before rules; then the oldest."""
        if request.GET.get("show") == "decided":
            return ["-decided_at"]
        return [F("edition").asc(nulls_first=True), "created_at"]

    @admin.display(description=gettext_lazy("질문 또는 규칙"))
    def subject(self, review: Any) -> str:
        if review.question is None:
            return Truncator(f"{review.edition} · {review.name}").chars(70)
        return " → ".join(Truncator(text).chars(70) for text in (review.opening, review.question.text) if text)

    @admin.display(description=gettext_lazy("기다린 시간"), ordering="created_at")
    def age(self, review: Review) -> str:
        return timesince(review.created_at, review.decided_at, depth=1)

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("dashboard/", guarded(self.dashboard_view), name="reviews_dashboard"),
            path("export/", guarded(self.export_view), name="reviews_export"),
            *super().get_urls(),
        ]

    def dashboard_view(self, request: HttpRequest) -> HttpResponse:
        return self.page(request, "dashboard", _("대시보드"), figures=measure(user_of(request)), days=PERIOD.days)

    def export_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        audit.record(user_of(request), "export", Review())
        lines = "".join(f"{line}\n" for line in training_lines(Review.objects.visible_to(user_of(request))))
        return attachment(lines, "reviews.jsonl", "application/jsonl")

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        review: Review = self.row(request, object_id)
        form, refusal = None, None
        if review.question and review.is_open:
            writing = "reject" in request.POST or "find" in request.POST
            form = AnswerForm(request.POST if writing else None, review.question, review.record)
        if request.method == "POST" and "find" not in request.POST:
            try:
                if response := self._act(request, review, form):
                    return response
            except Refusal as refused:
                refusal, review = refused, self.row(request, object_id)
        context = _about_answer(review, review.question) if review.question else _about_rule(review)
        user = user_of(request)
        return self.page(
            request,
            "review",
            f"{review} · {review.get_reason_display()}",
            400 if refusal or (form and form.errors) else 200,
            review=review,
            form=form,
            refusal=refusal,
            free=Review.objects.free_for(user).filter(pk=review.pk).exists(),
            mine=review.reviewer_id == user.pk,
            **context,
        )

    def _act(self, request: HttpRequest, review: Review, form: AnswerForm | None) -> HttpResponse | None:
        user, posted = user_of(request), request.POST
        steps = {"take": actions.take, "release": actions.release, "recompute": actions.recompute}
        if step := next((step for name, step in steps.items() if name in posted), None):
            step(user, review)
            return redirect(review)
        if not review.is_open:
            actions.take(user, review)  # which says why not
        try:
            review.drafted_at = datetime.fromisoformat(posted.get("seen", ""))
        except ValueError:
            return redirect(review)
        if "approve" in posted:
            actions.approve(user, review, posted.get("note", ""))
        elif "reject" in posted and form is None:
            actions.reject(user, review)
        elif form and form.is_valid():
            actions.reject(user, review, *(form.cleaned_data[n] for n in ("verdict", "amount_won", "text", "clauses")))
        else:
            return None
        messages.success(request, _("처리했습니다. 설계사에게 알렸습니다.") if form else _("처리했습니다."))
        return redirect("admin:reviews_review_changelist")


def _about_answer(review: Review, question: Question) -> dict[str, Any]:
    record = review.record
    explanation = Explanation(record)
    quotes = [
        Quoted(document, f"{each.section} {each.article}", each.quote, each.spans)
        for each, document in zip(record.answer.citations, record.document_ids, strict=True)
    ]
    relied = set(question.reliances.values_list("edition", "key"))
    rules = Rule.objects.filter(edition__in={each for each, _key in relied}, key__in={key for _each, key in relied})
    return {
        "question": question,
        "answer": record.answer,
        "verdict": VERDICT_NAMES.get(record.answer.verdict or "", ""),
        "explanation": explanation,
        "sheets": sheets_for(quotes),
        "rules": [(rule, _correcting(rule, review)) for rule in rules if (rule.edition_id, rule.key) in relied],
    }


def _about_rule(review: Review) -> dict[str, Any]:
    if (rule := rule_under(review)) is None:
        return {}
    context: dict[str, Any] = {"rules": [(rule, _correcting(rule, review))]}
    try:
        target = Correctable(rule)
        before = target.current if review.reason == Review.Reason.AGENCY_RULE else target.base
        after = target.with_correction(before, review.correction)
        target.current = after
        return context | {"changes": compare(before, after), "sheets": sheets_of(CorrectionForm(None, target), rule)}
    except GraphUnavailable as error:
        return context | {"unavailable": str(error)}


def _correcting(rule: Rule, review: Review) -> str:
    return f"{reverse('admin:reviews_coveragerule_change', args=[rule.pk])}?review={review.pk}"
