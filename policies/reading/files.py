"""The way in: any file that we take, read into pages."""

import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from common.refusal import Refusal
from policies.reading import pdf
from policies.reading.archives import unpack
from policies.reading.assembly import draft_sheets, finish
from policies.reading.documents import PDFIUM, open_pdf, open_photo
from policies.reading.formats import Format, format_of
from policies.reading.hwpx import draft_hwpx
from policies.reading.limits import check_pages
from policies.reading.ocr.engine import OcrEngine
from policies.reading.pages import Origin, Reading
from policies.reading.plain_text import draft_text, read_pages
from policies.reading.sheets import Sheet

Progress = Callable[[int, int], None]  # pages done, pages in all

_A4_WIDTH = 595.0  # points; a photo is taken to show such a page


@dataclass(frozen=True, slots=True)
class Inspection:
    format: Format
    pages: int


def inspect_file(path: Path, *, name: str | None = None, password: str = "") -> Inspection:
    """Refuses what `read_file` could not open, without reading the pages."""
    kind = format_of(path, name or path.name)
    if kind is Format.PDF:
        with PDFIUM, open_pdf(path, password) as document:
            pages = len(document)
    elif kind is Format.TEXT:
        pages = len(read_pages(path))
    elif kind is Format.HWPX:
        pages = len(draft_hwpx(path))
    elif kind is Format.IMAGE:
        open_photo(path)
        pages = 1
    else:
        pages = _count_archive(path, password)
    if not pages:
        raise Refusal("file_empty", "내용이 없는 빈 문서입니다. 파일을 확인하고 다시 올려 주세요.")
    check_pages(pages)
    return Inspection(kind, pages)


def _count_archive(path: Path, password: str) -> int:
    pages = 0
    with tempfile.TemporaryDirectory() as folder:
        for member in unpack(path, Path(folder)):
            try:
                if format_of(member, member.name) is Format.ZIP:
                    raise Refusal("zip_nested", "압축 파일 안의 압축 파일은 풀어서 넣어 주세요.")
                pages += inspect_file(member, password=password).pages
            except Refusal as refusal:
                raise Refusal(refusal.code, f"{member.name}: {refusal.message}") from refusal
            check_pages(pages)
    return pages


def read_file(
    path: Path,
    *,
    name: str | None = None,
    password: str = "",
    ocr: OcrEngine | None = None,
    progress: Progress | None = None,
) -> Reading:
    """Pages that need OCR come back empty and `Origin.UNREAD` when there is no engine."""
    name = unicodedata.normalize("NFC", name or path.name)
    found = inspect_file(path, name=name, password=password)
    report = progress or (lambda done, total: None)
    if found.format is Format.PDF:
        sheets = _reported(pdf.read_sheets(path, password, found.pages, ocr), found.pages, report)
        title, bookmarks = pdf.describe(path, password)
        return Reading(name, finish(draft_sheets(sheets)), bookmarks, title)
    if found.format is Format.IMAGE:
        sheet = ocr.read(open_photo(path).convert("L"), _A4_WIDTH) if ocr else Sheet(1, 1, [], origin=Origin.UNREAD)
        pages = finish(draft_sheets([sheet]))
    elif found.format is Format.TEXT:
        pages = finish([draft_text(read_pages(path))])
    elif found.format is Format.HWPX:
        pages = finish([draft_hwpx(path)])
    else:
        raise Refusal("zip_nested", "압축 파일은 풀어서 파일마다 읽어야 합니다.")
    report(found.pages, found.pages)
    return Reading(name, pages)


def _reported(sheets: Iterable[Sheet], total: int, report: Progress) -> Iterator[Sheet]:
    for done, sheet in enumerate(sheets, 1):
        report(done, total)
        yield sheet
