from io import BytesIO

from django.http import FileResponse, HttpResponse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from accounts.permissions import open_to_consumers
from accounts.views.access import SignedInRequest
from customers.importing import files
from customers.importing.forms import CertificateForm, FileForm
from customers.importing.models import Source
from customers.importing.parsing.found import Found
from customers.importing.views.access import source_page
from customers.models import Customer
from customers.views.access import customer_or_404


@require_http_methods(["GET", "HEAD", "POST"])
def many_customers_page(request: SignedInRequest) -> HttpResponse:
    return _spreadsheet_page(request, None)


@open_to_consumers
@require_http_methods(["GET", "HEAD", "POST"])
def spreadsheet_page(request: SignedInRequest, pk: int) -> HttpResponse:
    return _spreadsheet_page(request, customer_or_404(request, pk))


def _spreadsheet_page(request: SignedInRequest, customer: Customer | None) -> HttpResponse:
    form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()

    def read() -> Found:
        born = customer.birth_date if customer else None
        return files.read_spreadsheet(form.cleaned_data["file"], form.options(), born)

    return source_page(request, customer, Source.EXCEL, form, read)


@open_to_consumers
@sensitive_post_parameters("password")
@require_http_methods(["GET", "HEAD", "POST"])
def certificate_page(request: SignedInRequest, pk: int) -> HttpResponse:
    customer = customer_or_404(request, pk)
    form = CertificateForm(request.POST, request.FILES) if request.method == "POST" else CertificateForm()

    def read() -> Found:
        upload, password = form.cleaned_data["file"], form.cleaned_data["password"]
        return files.read_pdf(upload, password, form.options(), form.typed(), customer.birth_date)

    return source_page(request, customer, Source.CERTIFICATE, form, read)


@open_to_consumers
@require_safe
def template_download(request: SignedInRequest) -> FileResponse:
    return FileResponse(BytesIO(files.blank_workbook()), as_attachment=True, filename="계약 가져오기 양식.xlsx")
