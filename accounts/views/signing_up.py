from typing import Any

from allauth.account.views import SignupView
from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from accounts import hooks, legal
from accounts.forms.signing_in import AcceptForm, ConsumerSignupForm
from accounts.models import LegalText
from accounts.permissions import open_to_consumers
from accounts.views.access import user_of


class ConsumerSignup(SignupView):
    template_name = "accounts/consumer_signup.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.is_open():
            raise Http404
        return super().dispatch(request, *args, **kwargs)

    def is_open(self) -> bool:
        return any(hooks.consumers_welcome())

    def get_form_class(self) -> type[forms.Form]:
        return ConsumerSignupForm


@login_not_required
@require_safe
def legal_page(request: HttpRequest, kind: LegalText.Kind) -> HttpResponse:
    return render(request, "accounts/legal.html", {"text": legal.current_text(kind)})


@open_to_consumers
def accept_page(request: HttpRequest) -> HttpResponse:
    form = AcceptForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/accept.html", {"form": form})
    legal.accept(user_of(request), legal.current_texts())
    request.session.pop(legal.MUST_ACCEPT, None)
    wanted = request.GET.get("next", "")
    return redirect(wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else "/")
