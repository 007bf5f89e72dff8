from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import teams
from accounts.forms.account import AgencyForm, InviteForm, RoleForm
from accounts.models import Invitation, User
from accounts.models.invitations import MEMBER_ROLES
from accounts.plans import agency_grant
from accounts.views.access import user_of
from common.refusal import Refusal

PAGE_SIZE = 50


@require_safe
def team_page(request: HttpRequest) -> HttpResponse:
    return _team(request)


@require_POST
def name_agency(request: HttpRequest) -> HttpResponse:
    form = AgencyForm(request.POST)
    if not form.is_valid():
        return _team(request, agency_form=form)
    return _attempt(request, _("대리점 이름을 정했습니다."), teams.name_agency, form.cleaned_data["name"])


@require_POST
@never_cache
def invite(request: HttpRequest) -> HttpResponse:
    if not user_of(request).is_manager:
        raise Http404
    form = InviteForm(request.POST)
    if form.is_valid():
        try:
            link = teams.invite(user_of(request), **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            return _team(request, link=link, invited=form.cleaned_data["email"], mailed=settings.MAIL_SERVER)
    return _team(request, invite_form=form)


@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(Invitation.objects.visible_to(user_of(request)), pk=pk)
    return _attempt(request, _("초대를 취소했습니다."), teams.withdraw, invitation)


@require_POST
def change_role(request: HttpRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(teams.managed_by(user_of(request)), pk=pk)
    form = RoleForm(request.POST)
    if not form.is_valid():
        messages.error(request, _("목록에 있는 역할을 골라 주세요."))
        return redirect("accounts:team")
    return _attempt(request, _("역할을 바꿨습니다."), teams.change_role, member, form.cleaned_data["role"])


@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(teams.managed_by(user_of(request)), pk=pk)
    return _attempt(request, _("%s 님을 대리점에서 내보냈습니다.") % member.get_full_name(), teams.remove, member)


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    return _attempt(request, _("대리점에서 나왔습니다."), teams.leave)


@login_not_required
@never_cache
def invitation_page(request: HttpRequest, token: str) -> HttpResponse:
    invitation = teams.find_invitation(token)
    context: dict[str, Any] = {"invitation": invitation}
    if invitation is None:
        return render(request, "accounts/invitation.html", context, status=404)
    if not request.user.is_authenticated:
        request.session[teams.INVITATION] = token
    elif request.method == "POST":
        return _attempt(request, _("%s 구성원이 되었습니다.") % invitation.agency, teams.join, invitation)
    else:
        try:
            teams.check_may_join(request.user, invitation)
        except Refusal as refusal:
            context["refusal"] = refusal
    return render(request, "accounts/invitation.html", context)


def _attempt(request: HttpRequest, done: str, action: Callable[..., None], *arguments: object) -> HttpResponse:
    try:
        action(user_of(request), *arguments)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, done)
    return redirect("accounts:team")


def _team(request: HttpRequest, **shown: object) -> HttpResponse:
    user = user_of(request)
    context = {
        "page": Paginator(User.objects.members_of(user.agency_id), PAGE_SIZE).get_page(request.GET.get("page")),
        "managed": set(teams.managed_by(user).values_list("pk", flat=True)),
        "roles": MEMBER_ROLES,
        "invitations": Invitation.objects.visible_to(user),
        "grant": agency_grant(user.agency_id),
        "may_name": teams.may_name_agency(user),
        "may_leave": teams.may_leave(user),
        "agency_form": AgencyForm(initial={"name": user.agency.name if user.is_manager else ""}),
        "invite_form": InviteForm(),
    }
    return render(request, "accounts/team.html", context | shown)
