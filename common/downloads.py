from django.http import HttpResponse
from django.utils.http import content_disposition_header


def attachment(content: bytes | str, name: str, content_type: str) -> HttpResponse:
    """A file made for this request. A stored file goes out as a `FileResponse`."""
    return HttpResponse(content, content_type, headers={"Content-Disposition": content_disposition_header(True, name)})
