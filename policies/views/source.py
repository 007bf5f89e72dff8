from collections.abc import Sequence
from pathlib import PurePath

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control

from accounts import audit
from accounts.views.access import user_of
from common.refusal import Refusal
from policies.display import marked
from policies.ingestion import albums, parsing, sandbox
from policies.links import locate
from policies.models import Document
from policies.packing import PackedPage, unpack_page
from policies.reading.viewing import highlight_boxes

_SCALE = 2.5  # small print stays sharp when a phone zooms in
_RENDER_SECONDS = 30


def _document(request: HttpRequest, pk: int) -> Document:
    return get_object_or_404(Document.objects.visible_to(user_of(request)).select_related("edition"), pk=pk)


def source_page(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    document = _document(request, pk)
    if (typed := request.GET.get("page", "")).isdecimal():
        return redirect("policies:source", pk, min(max(int(typed[:6]), 1), document.page_count))
    row = get_object_or_404(document.pages, number=number)
    page = unpack_page(PackedPage(row.number, row.printed_number, row.origin, row.text, row.layout))

    def text_of(numbers: Sequence[int]) -> dict[int, str]:
        return dict(document.pages.filter(number__in=numbers).values_list("number", "text"))

    spans = locate(request.GET.dict(), text_of)
    here = [span for span in spans if span.page == number]
    boxes = [box for span in here for box in highlight_boxes(page, span.start, span.end)]
    words = marked(page, here)
    context = {
        "document": document,
        "page": page,
        "pictured": document.pictured,
        "boxes": [[f"{side:.2%}" for side in (x, y, right - x, bottom - y)] for x, y, right, bottom in boxes],
        "words": words,
        "quoted": "\n".join(run.text for run in words if run.marked),
        "lost": "at" in request.GET and not spans,
        "other_pages": sorted({span.page for span in spans} - {number}),
    }
    return render(request, "policies/source.html", context)


@cache_control(private=True, no_cache=True)  # kept by the browser, but shown only after access is checked again
def page_image(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    document = _document(request, pk)
    if not document.pictured or not 1 <= number <= document.page_count:
        raise Http404
    etag = f'"{document.sha256}-{number}"'
    if unchanged := get_conditional_response(request, etag=etag):
        return unchanged
    try:
        arguments = document.readable_path, document.kind, number, _SCALE
        png = sandbox.run(parsing.page_image, *arguments, seconds=_RENDER_SECONDS)
    except Refusal as refusal:
        return HttpResponse(refusal.message, content_type="text/plain; charset=utf-8", status=422)
    return HttpResponse(png, content_type="image/png", headers={"ETag": etag})


def original(request: HttpRequest, pk: int) -> FileResponse:
    document = _document(request, pk)
    audit.record(user_of(request), "export", document)
    name = f"{PurePath(document.name).stem}.zip" if document.kind == albums.KIND else document.name
    return FileResponse(document.original.open("rb"), as_attachment=True, filename=name)
