from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.actions import enquire_about
from accounts.billing import toss
from accounts.models import Plan
from accounts.permissions import open_to_consumers
from accounts.plans import UpgradeNeeded, grant_of
from accounts.quota import usage
from accounts.views.access import user_of


@open_to_consumers
@require_safe
def plan_page(request: HttpRequest) -> HttpResponse:
    return _plans(request, None)


@require_POST
def enquire(request: HttpRequest, code: str) -> HttpResponse:
    enquire_about(user_of(request), get_object_or_404(Plan, code=code, listed=True))
    messages.success(request, _("관리자에게 문의를 전달했습니다. 계정의 이메일로 연락드립니다."))
    return redirect("accounts:plan")


def limit_page(request: HttpRequest, refusal: UpgradeNeeded) -> HttpResponse:
    if "HX-Request" in request.headers:
        messages.warning(request, refusal.message)
        return HttpResponse(status=402, headers={"HX-Redirect": reverse("accounts:plan")})
    return _plans(request, refusal)


def _plans(request: HttpRequest, refusal: UpgradeNeeded | None) -> HttpResponse:
    user = user_of(request)
    context = {
        "refusal": refusal,
        "usage": usage(user),
        "cards_taken": toss.configured(),
        "grant": grant_of(user),
        "plans": [] if user.is_consumer else Plan.objects.filter(listed=True),
    }
    return render(request, "accounts/plan.html", context, status=402 if refusal else 200)
