from typing import Any

from django.contrib import admin, messages
from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.permissions import open_to_reviewers
from accounts.views.access import user_of
from answers.models import Reliance
from common.refusal import Refusal
from knowledge.corrections.actions import Correctable, agency_of, correct
from knowledge.documents import document_ids
from knowledge.graph.errors import GraphUnavailable
from knowledge.models import Correction, Rule
from policies.models import Edition
from reviews import actions
from reviews.admin.base import ConsoleAdmin
from reviews.forms.correction import CorrectionForm
from reviews.models import CoverageRule, Review
from reviews.sheets import Quoted, Sheet, sheets_for

open_to_reviewers(CoverageRule)


@admin.register(CoverageRule)
class CoverageRuleAdmin(ConsoleAdmin):
    list_display = ["name", "section", "product", "uncertain", "asked", "checked"]
    list_filter = ["doubt"]
    search_fields = ["name", "section", "edition__name", "edition__product__insurer__name"]
    show_full_result_count = False
    list_per_page = 50
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        """An agency counts only its own questions."""
        user = user_of(request)
        agency = agency_of(user)
        same = Q(edition=OuterRef("edition"), key=OuterRef("key"))
        asked, rules = Reliance.objects.filter(same), CoverageRule.objects.exclude(key="")
        if agency:
            asked = asked.filter(question__user__agency=agency)
            rules = rules.filter(edition__in=Edition.objects.visible_to(user))
        checks = Correction.objects.filter(
            same, Q(agency=None) | Q(agency=agency), active=True, attached=True, origin=Correction.Origin.EXPERT
        )
        return (
            rules.annotate(
                times=Coalesce(Subquery(asked.values("key").annotate(times=Count("pk")).values("times")), 0),
                is_checked=Exists(checks),
            )
            .annotate(settled=Case(When(Q(is_checked=True) | Q(doubt=""), then=1), default=0))
            .select_related("edition__product__insurer")
            .defer("data")
        )

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        """Uncertain and often asked about comes first."""
        return ["settled", "-times", "pk"]

    @admin.display(description=gettext_lazy("약관"), ordering="edition__name")
    def product(self, rule: Rule) -> str:
        return f"{rule.edition.insurer} {rule.edition}"

    @admin.display(description=gettext_lazy("불확실한 점"), ordering="doubt")
    def uncertain(self, rule: Rule) -> str:
        return rule.get_doubt_display()

    @admin.display(description=gettext_lazy("질문 수"), ordering="times")
    def asked(self, rule: Any) -> int:
        return int(rule.times)

    @admin.display(description=gettext_lazy("전문가 확인"), ordering="is_checked")
    def checked(self, rule: Any) -> str:
        return "✓" if rule.is_checked else ""

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        rule, user = self.row(request, object_id), user_of(request)
        number = request.GET.get("review", "")
        review = Review.objects.visible_to(user).filter(pk=int(number[:9])).first() if number.isdecimal() else None
        title = _("규칙 고치기: {name}").format(name=rule.name)
        try:
            target = Correctable(rule, agency_of(user))
            form, refusal = CorrectionForm(request.POST if request.method == "POST" else None, target), None
            if form.is_valid():
                try:
                    correct(user, target, form.wanted(), form.cleaned_data["note"])
                except Refusal as refused:
                    refusal = refused
                else:
                    return self._saved(request, review)
            context = {"form": form, "groups": form.groups(), "sheets": sheets_of(form, rule), "target": target}
        except GraphUnavailable as error:
            return self.page(request, "rule", title, 503, rule=rule, refusal=error)
        status = 400 if form.is_bound else 200
        return self.page(request, "rule", title, status, rule=rule, review=review, refusal=refusal, **context)

    def _saved(self, request: HttpRequest, review: Review | None) -> HttpResponse:
        messages.success(request, _("규칙을 저장했습니다. 다음 답변부터 적용됩니다."))
        if review is None:
            return redirect("admin:reviews_coveragerule_changelist")
        try:
            actions.recompute(user_of(request), review)
        except Refusal as refusal:
            messages.warning(request, refusal.message)
        return redirect(review)


def sheets_of(form: CorrectionForm, rule: Rule) -> list[Sheet]:
    documents = document_ids([rule.edition_id])
    return sheets_for(
        Quoted(documents.get((each.edition, each.file)), f"{each.section} {each.place}", each.quote, each.spans)
        for each in filter(None, map(form.sources.get, form.cited()))
    )
