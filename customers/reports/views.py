from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import audit, csp, plans
from accounts.views.access import SignedInRequest
from common.downloads import attachment
from customers.reports import actions
from customers.reports.forms import ReportForm
from customers.reports.models import Report
from customers.reports.pdf import write_pdf
from customers.views.access import carried_out, customer_or_404, form_page, status_of

PER_PAGE = 20
KAKAO_SDK = "https://t1.kakaocdn.net/kakao_js_sdk/2.8.4/kakao.min.js"
KAKAO_INTEGRITY = "sha384-BGX7Wb16GmRFagri4bLJV2DgipVZaU2AI812GZtHtHzzDQJnfHasDXN5houxv45w"
_KAKAO_SHARER = "https://sharer.kakao.com"
_UNLOCKED = "unlocked_reports"


@form_page
def customer_reports(request: SignedInRequest, pk: int) -> HttpResponse:
    """Posting freezes a new report. Those already sent can be revoked on any plan."""
    customer = customer_or_404(request, pk)
    form, made, refusal = ReportForm(customer, request.POST if request.method == "POST" else None), [], None
    try:
        plans.require(request.user, "customer_reports")
        if carried_out(form, lambda: made.append(form.create())):
            return redirect(made[0])
    except plans.PlanRequired as refused:
        refusal = refused
    page = Paginator(customer.reports.defer("frozen"), PER_PAGE).get_page(request.GET.get("page"))
    context = {"customer": customer, "form": form, "page": page, "refusal": refusal}
    return render(request, "reports/list.html", context, status=402 if refusal and form.is_bound else status_of(form))


def _own(request: SignedInRequest, pk: int) -> Report:
    return get_object_or_404(Report.objects.visible_to(request.user), pk=pk)


@never_cache
@require_safe
def report_page(request: SignedInRequest, pk: int) -> HttpResponse:
    report = _own(request, pk)
    audit.record(request.user, "view", report)
    key = settings.KAKAO_JAVASCRIPT_KEY if report.state == "open" else ""
    context = {
        "report": report,
        "customer": report.customer,
        "link": link_to(report, request),
        "kakao": {"key": key, "sdk": KAKAO_SDK, "integrity": KAKAO_INTEGRITY} if key else None,
    }
    response = render(request, "reports/report.html", context)
    if key:
        csp.allow(
            response, popups=True, script_src=[KAKAO_SDK], form_action=[_KAKAO_SHARER], connect_src=[_KAKAO_SHARER]
        )
    return response


def link_to(report: Report, request: HttpRequest) -> str:
    public = settings.PUBLIC_URL.rstrip("/")
    return public + report.shared_path if public else request.build_absolute_uri(report.shared_path)


@never_cache
@require_safe
def report_pdf(request: SignedInRequest, pk: int) -> HttpResponse:
    report = _own(request, pk)
    audit.record(request.user, "export", report)
    return pdf_response(report)


def pdf_response(report: Report) -> HttpResponse:
    name = _("보장분석-{day}.pdf").format(day=report.snapshot.analysis.on)
    return attachment(write_pdf(report.snapshot), name, "application/pdf")


@require_POST
def revoke_report(request: SignedInRequest, pk: int) -> HttpResponse:
    report = _own(request, pk)
    actions.revoke(report)
    return redirect(report)


@login_not_required
@form_page
def shared_report(request: HttpRequest, token: str, *, pdf: bool = False) -> HttpResponse:
    """For the customer, who has no account. Posting tries a PIN."""
    report = actions.open_report(token)
    if report is None:
        response = render(request, "reports/gone.html", status=404)
    elif report.pin_hash and report.pk not in request.session.get(_UNLOCKED, []):
        response = _ask_for_pin(request, report)
    elif pdf:
        audit.record(None, "export", report)
        response = pdf_response(report)
    else:
        actions.note_view(report)
        response = render(request, "reports/shared.html", {"report": report})
    response["X-Robots-Tag"] = "noindex, nofollow, noarchive"
    return response


def _ask_for_pin(request: HttpRequest, report: Report) -> HttpResponse:
    tried = request.method == "POST"
    if tried and actions.accepts_pin(report, request.POST.get("pin", "").strip()):
        request.session.cycle_key()
        request.session[_UNLOCKED] = [*request.session.get(_UNLOCKED, []), report.pk]
        return redirect(report.shared_path)
    return render(request, "reports/pin.html", {"wrong": tried}, status=403 if tried else 200)
