from allauth.account.decorators import reauthentication_required
from allauth.account.utils import has_verified_email
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import auth, messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import personal_data
from accounts.actions import save_profile
from accounts.forms.account import EraseForm, ProfileForm
from accounts.models import Notification
from accounts.permissions import open_to_consumers
from accounts.views.access import user_of
from common.refusal import Refusal

PAGE_SIZE = 30


@open_to_consumers
def profile_page(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = ProfileForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        save_profile(user, form.changed_data)
        messages.success(request, _("저장했습니다."))
        return redirect("accounts:profile")
    unverified = settings.MAIL_SERVER and user.email and not has_verified_email(user)
    context = {"form": form, "unverified": unverified, "two_factor": is_mfa_enabled(user)}
    return render(request, "accounts/profile.html", context)


@open_to_consumers
@require_safe
def notifications_page(request: HttpRequest) -> HttpResponse:
    mine = Notification.objects.visible_to(user_of(request))
    page = Paginator(mine, PAGE_SIZE).get_page(request.GET.get("page"))
    mine.filter(pk__in=[notification.pk for notification in page if not notification.read]).update(read=True)
    return render(request, "accounts/notifications.html", {"page": page})


@open_to_consumers
@never_cache
@reauthentication_required
def export_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/export.html")
    return JsonResponse(
        personal_data.export(user_of(request)),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": f'attachment; filename="insuregraph-{timezone.localdate()}.json"'},
    )


@open_to_consumers
@reauthentication_required
def erase_page(request: HttpRequest) -> HttpResponse:
    form = EraseForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            personal_data.erase(user_of(request), by=user_of(request))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            auth.logout(request)
            messages.success(request, _("계정과 자료를 지웠습니다. 그동안 이용해 주셔서 고맙습니다."))
            return redirect(settings.LOGIN_URL)
    return render(request, "accounts/erase.html", {"form": form})
