from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import audit
from accounts.views.access import SignedInRequest, View
from common.refusal import Refusal
from customers.actions import own_profile
from customers.checkup import actions
from customers.checkup.forms import ChoiceForm, ProfileForm, ProposalForm, RequestForm
from customers.checkup.models import Proposal, Region, Request
from customers.checkup.summary import anonymous_summary
from customers.views.access import carried_out, status_of
from knowledge.views.access import needs_graph

PER_PAGE = 20

form_page: Callable[[View], View] = require_http_methods(["GET", "HEAD", "POST"])


def while_on(view: View) -> View:
    @never_cache
    @wraps(view)
    def guarded(request: SignedInRequest, **kwargs: Any) -> HttpResponse:
        return view(request, **kwargs) if actions.switched_on() else render(request, "checkup/off.html", status=404)

    return guarded


@while_on
@form_page
def home_page(request: SignedInRequest) -> HttpResponse:
    if not request.user.is_consumer:
        return _board(request)
    if profile := own_profile(request.user):
        page = Paginator(Request.objects.visible_to(request.user), PER_PAGE).get_page(request.GET.get("page"))
        context = {"customer": profile, "contract_count": profile.contracts.count(), "page": page}
        return render(request, "checkup/home.html", context | {"asking": profile.checkup_requests.open().exists()})
    form = ProfileForm(request.POST or None, initial={"name": request.user.name})
    if carried_out(form, lambda: actions.start_profile(request.user, **form.details())):
        return redirect("checkup:home")
    return render(request, "checkup/start.html", {"form": form}, status=status_of(form))


def _board(request: SignedInRequest) -> HttpResponse:
    own = Proposal.objects.visible_to(request.user).filter(request=OuterRef("pk"))
    requests = Request.objects.visible_to(request.user).annotate(
        proposal_count=Count("proposals"), proposed=Exists(own), won=Exists(own.filter(chosen_at__isnull=False))
    )
    shows_own, region = "own" in request.GET, request.GET.get("region")
    requests = requests.filter(Exists(own) if shows_own else Q(pk__in=Request.objects.open()))
    if region in Region.values:
        requests = requests.filter(region=region)
    page = Paginator(requests.order_by("-created_at"), PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "shows_own": shows_own, "regions": Region.choices, "region": region}
    return render(request, "checkup/board.html", context)


@while_on
@needs_graph
@form_page
def publish_page(request: SignedInRequest) -> HttpResponse:
    profile = own_profile(request.user) if request.user.is_consumer else None
    if profile is None:
        raise Http404
    form = RequestForm(request.POST or None)
    if carried_out(form, lambda: actions.publish(profile, **form.details())):
        messages.success(request, _("요청을 올렸습니다. 제안이 오면 알려 드립니다."))
        return redirect(profile.checkup_requests.all()[0])
    context = {"form": form, "summary": anonymous_summary(profile)}
    return render(request, "checkup/publish.html", context, status=status_of(form))


@while_on
@form_page
def request_page(request: SignedInRequest, pk: UUID) -> HttpResponse:
    asked = get_object_or_404(Request.objects.visible_to(request.user), pk=pk)
    proposals = Proposal.objects.visible_to(request.user).filter(request=asked).select_related("planner__agency")
    if not request.user.is_verified_planner:
        return render(request, "checkup/request.html", {"asked": asked, "proposals": proposals})
    form = ProposalForm(request.POST or None)
    if carried_out(form, lambda: actions.propose(request.user, asked, **form.cleaned_data)):
        messages.success(request, _("제안을 보냈습니다."))
        return redirect(asked)
    proposal = proposals.first()
    if proposal and proposal.chosen_at:
        audit.record(request.user, "view", proposal)
    context = {"asked": asked, "proposal": proposal, "form": form}
    return render(request, "checkup/propose.html", context, status=status_of(form))


@while_on
@form_page
def choose_page(request: SignedInRequest, pk: UUID) -> HttpResponse:
    proposals = Proposal.objects.visible_to(request.user).filter(request__customer__owner=request.user)
    proposal = get_object_or_404(proposals, pk=pk)
    form = ChoiceForm(request.POST or None, initial={"phone": proposal.request.customer.phone})
    if carried_out(form, lambda: actions.choose(proposal, **form.details())):
        return redirect(proposal.request)
    return render(request, "checkup/choose.html", {"proposal": proposal, "form": form}, status=status_of(form))


@while_on
@require_POST
def withdraw_proposal(request: SignedInRequest, pk: UUID) -> HttpResponse:
    proposal = get_object_or_404(Proposal.objects.visible_to(request.user), pk=pk, planner=request.user)
    try:
        actions.withdraw_proposal(proposal)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(proposal.request)


@while_on
@require_POST
def delete_request(request: SignedInRequest, pk: UUID) -> HttpResponse:
    own = Request.objects.visible_to(request.user).filter(customer__owner=request.user)
    actions.delete_request(get_object_or_404(own, pk=pk))
    messages.success(request, _("요청과 제안, 공유한 연락처를 지웠습니다."))
    return redirect("checkup:home")
