from pathlib import PurePosixPath

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.views.access import SignedInRequest
from common.refusal import Refusal
from common.search_box import searched_for
from knowledge.library.actions import import_from_arxiv, upload_reference
from knowledge.library.forms import ArxivForm, UploadForm
from knowledge.library.models import Category, Level, Reference, Term
from knowledge.library.search import Found, search_library

PER_PAGE = 20


@require_safe
def library_page(request: SignedInRequest) -> HttpResponse:
    query = searched_for(request)
    categories = [each for each in Category.values if each == request.GET.get("category")]
    references = Reference.objects.visible_to(request.user).filter(category__in=categories or Category.values)
    page = None if query else Paginator(references, PER_PAGE).get_page(request.GET.get("page"))
    found = search_library(request.user, [query], categories=categories, limit=PER_PAGE)
    context = {
        "query": query,
        "page": page,
        "results": [Found(reference, ()) for reference in page] if page else found,
        "categories": Category.choices,
        "category": "".join(categories),
    }
    return render(request, "library/library.html", context)


@require_safe
def reference_page(request: SignedInRequest, pk: int) -> HttpResponse:
    reference = get_object_or_404(Reference.objects.visible_to(request.user), pk=pk)
    context = {
        "reference": reference,
        "page": Paginator(reference.passages.exclude(page=None), PER_PAGE).get_page(request.GET.get("page")),
        "removable": Reference.objects.removable_by(request.user).filter(pk=pk).exists(),
    }
    return render(request, "library/reference.html", context)


@require_safe
def download(request: SignedInRequest, pk: int) -> FileResponse:
    reference = get_object_or_404(Reference.objects.visible_to(request.user).exclude(file=""), pk=pk)
    name = " ".join(reference.title.replace("/", " ").split())[:80] + PurePosixPath(str(reference.file)).suffix
    return FileResponse(reference.file.open(), as_attachment=True, filename=name)


@require_POST
def remove(request: SignedInRequest, pk: int) -> HttpResponse:
    get_object_or_404(Reference.objects.removable_by(request.user), pk=pk).delete()
    messages.success(request, _("자료를 삭제했습니다."))
    return redirect("library:list")


@require_http_methods(["GET", "HEAD", "POST"])
def upload_page(request: SignedInRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            return redirect(upload_reference(request.user, form.cleaned_data["upload"], form.details()))
        except Refusal as refusal:
            form.add_error("upload", refusal.message)
    return render(request, "library/upload.html", {"form": form}, status=400 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def arxiv_page(request: SignedInRequest) -> HttpResponse:
    form = ArxivForm(request.POST) if request.method == "POST" else ArxivForm(initial={"query": searched_for(request)})
    if form.is_valid():
        try:
            papers = import_from_arxiv(request.user, form.cleaned_data["query"], form.cleaned_data["limit"])
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            new = sum(added for _paper, added in papers)
            message = _("논문 {found}편을 찾아 {new}편을 새로 가져왔습니다.")
            messages.success(request, message.format(found=len(papers), new=new))
            return redirect(papers[0][0] if len(papers) == 1 else "library:list")
    return render(request, "library/arxiv.html", {"form": form}, status=400 if form.errors else 200)


@require_safe
def glossary_page(request: SignedInRequest) -> HttpResponse:
    query = searched_for(request)
    terms = Term.objects.filter(Q(name__icontains=query) | Q(aliases__icontains=query), in_use=True)
    page = Paginator(terms, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "library/glossary.html", {"page": page, "query": query, "first": Level.BEGINNER})
