from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.views.access import SignedInRequest
from customers.alerts import actions
from customers.alerts.models import Alert, Watch
from customers.models import Contract
from policies.views.access import visible_edition

PER_PAGE = 20


@require_safe
def alerts_page(request: SignedInRequest) -> HttpResponse:
    alerts = Alert.objects.visible_to(request.user).select_related("edition__product__insurer")
    return render(request, "alerts/list.html", {"page": Paginator(alerts, PER_PAGE).get_page(request.GET.get("page"))})


@require_safe
def watches_page(request: SignedInRequest) -> HttpResponse:
    page = Paginator(Watch.objects.visible_to(request.user), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "alerts/watches.html", {"page": page})


@require_safe
def alert_page(request: SignedInRequest, pk: int) -> HttpResponse:
    alert = get_object_or_404(Alert.objects.visible_to(request.user), pk=pk)
    contracts = actions.contracts_under_older_terms(alert.edition) & Contract.objects.visible_to(request.user)
    page = Paginator(contracts.select_related("customer", "edition"), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "alerts/alert.html", {"alert": alert, "page": page, "keeps": actions.KEEPS_ITS_TERMS})


@require_POST
def watch(request: SignedInRequest, pk: int) -> HttpResponse:
    actions.watch(request.user, visible_edition(request, pk))
    messages.success(request, _("이 상품의 새 약관이 올라오면 알려 드립니다."))
    return redirect("answers:timeline", pk)


@require_POST
def unwatch(request: SignedInRequest, pk: int) -> HttpResponse:
    get_object_or_404(Watch.objects.visible_to(request.user), pk=pk).delete()
    messages.success(request, _("관심 상품에서 뺐습니다."))
    return redirect("alerts:watches")
