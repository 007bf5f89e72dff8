from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from django.views.decorators.http import require_GET, require_http_methods

from accounts.permissions import open_to_consumers
from accounts.views.access import SignedInRequest
from common.refusal import Refusal
from customers.importing import codef_login, mydata_links
from customers.importing.actions import draft_import
from customers.importing.forms import CodefForm, ConsentForm
from customers.importing.models import Source
from customers.importing.views.access import count_import, refused
from customers.models import Customer
from customers.views.access import customer_or_404


@open_to_consumers
@never_cache
@sensitive_post_parameters("ci")
@require_http_methods(["GET", "HEAD", "POST"])
def mydata_page(request: SignedInRequest, pk: int) -> HttpResponse:
    customer = customer_or_404(request, pk)
    form = ConsentForm(request.POST if "ci" in request.POST else None)
    context: dict[str, Any] = {"customer": customer, "source": Source.MYDATA, "form": form}
    try:
        if form.is_valid():
            count_import(request)
            context["consent_url"] = mydata_links.ask_consent(customer, **form.cleaned_data)
        elif request.method == "POST" and not form.is_bound:
            return _use_link(request, customer)
    except Refusal as refusal:
        context |= refused(refusal)
    providers = mydata_links.providers()
    links = customer.mydata_links.filter(org_code__in=providers).order_by("pk")
    context |= {"configured": bool(providers), "links": [(providers[link.org_code], link) for link in links]}
    return render(request, "importing/mydata.html", context, status=400 if "refusal" in context or form.errors else 200)


def _use_link(request: SignedInRequest, customer: Customer) -> HttpResponse:
    org_code = request.POST.get("withdraw") or request.POST.get("fetch", "")
    link = get_object_or_404(customer.mydata_links, org_code=org_code.replace("\0", ""))
    if "withdraw" in request.POST:
        mydata_links.withdraw(link)
        messages.success(request, _("전송 동의를 철회했습니다. 이미 가져온 계약은 그대로 있습니다."))
        return redirect("importing:mydata", customer.pk)
    count_import(request)
    return redirect(draft_import(request.user, customer, Source.MYDATA, mydata_links.fetch(link)))


@login_not_required
@never_cache
@require_GET
def mydata_callback(request: HttpRequest) -> HttpResponse:
    try:
        link = mydata_links.finish_consent(request.GET.get("state", ""), request.GET.get("code", ""))
    except Refusal as refusal:
        return render(request, "importing/consented.html", {"refusal": refusal}, status=400)
    if link.customer.owner_id == request.user.pk:
        messages.success(request, _("동의를 받았습니다. 이제 계약을 불러올 수 있습니다."))
        return redirect("importing:mydata", link.customer_id)
    return render(request, "importing/consented.html")


@open_to_consumers
@never_cache
@sensitive_variables()
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def codef_page(request: SignedInRequest, pk: int) -> HttpResponse:
    customer = customer_or_404(request, pk)
    sealed = request.POST.get("sealed")
    form = CodefForm(
        request.POST if request.method == "POST" and not sealed else None, initial={"phone": customer.phone}
    )
    context = {"customer": customer, "source": Source.CODEF, "form": form, "configured": bool(settings.CODEF)}
    try:
        if sealed or form.is_valid():
            count_import(request)
            if sealed:
                reply = codef_login.answer_check(customer, sealed, request.POST.get("answer", "").strip()[:20])
            else:
                reply = codef_login.sign_in(customer, **form.cleaned_data)
            if not isinstance(reply, codef_login.Check):
                return redirect(draft_import(request.user, customer, Source.CODEF, reply))
            context["check"] = reply
    except Refusal as refusal:
        context |= refused(refusal)
    return render(request, "importing/codef.html", context, status=400 if "refusal" in context or form.errors else 200)
