"""Showing a quote on its printed page."""

import io
from pathlib import Path

from common.refusal import Refusal
from policies.reading.documents import PDFIUM, open_page, open_pdf, open_photo, picture_of
from policies.reading.formats import Format, format_of
from policies.reading.pages import Box, Page
from policies.reading.patterns import ems

_A4_HEIGHT = 842  # points; a photo is shown as large as such a page would be


def render_page(path: Path, page_number: int, *, password: str = "", scale: float = 2.0) -> bytes:
    """The page as a PNG, at `scale` pixels to the point."""
    kind = format_of(path, path.name)
    missing = Refusal("no_such_page", f"이 파일에는 {page_number}쪽이 없습니다.")
    if kind is Format.PDF:
        with PDFIUM, open_pdf(path, password) as document:
            if not 1 <= page_number <= len(document):
                raise missing
            with open_page(document, page_number) as page:
                picture = picture_of(page, scale)
    elif kind is Format.IMAGE:
        if page_number != 1:
            raise missing
        picture = open_photo(path)
        picture.thumbnail((_A4_HEIGHT * scale, _A4_HEIGHT * scale))
    else:
        raise Refusal("no_page_image", "이 파일 형식에는 원본 쪽 그림이 없습니다.")
    png = io.BytesIO()
    picture.save(png, "PNG", compress_level=3)
    return png.getvalue()


def highlight_boxes(page: Page, start: int, end: int) -> list[Box]:
    """A box for each line of `page.text[start:end]`. Where it covers part of a line, the ends are estimated."""
    boxes = []
    for line in page.lines:
        if line.box and max(start, line.start) < min(end, line.end):
            left, top, right, bottom = line.box
            whole = ems(page.text_of(line))
            before = ems(page.text[line.start : max(start, line.start)]) / whole
            after = ems(page.text[min(end, line.end) : line.end]) / whole
            if bottom - top > 2 * (right - left):  # printed sideways
                before = after = 0.0
            boxes.append((left + before * (right - left), top, right - after * (right - left), bottom))
    return boxes
