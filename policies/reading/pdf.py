"""A PDF's pages as sheets: from its text layer where that is sound, and otherwise by OCR."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pypdfium2

from policies.reading.documents import PDFIUM, open_page, open_pdf, picture_of
from policies.reading.glyphs import read_sheet
from policies.reading.ocr.engine import OcrEngine
from policies.reading.pages import Bookmark, Origin
from policies.reading.sheets import Sheet

_OCR_SCALE = 300 / 72
_PAGES_PER_OPENING = 250  # PDFium keeps whatever it has parsed until the document is closed
_HANGUL = re.compile(r"[가-힣]")
_COMMON = re.compile(r"[이의는에을를하한다보험약계가지기사금제회정로자및]")
_ORDINARY = re.compile(r"[ -~가-힣ㄱ-ㆎ·×÷\u2000-\u2bff\u3000-\u303f\u3200-\u33ff\u4e00-\u9fff\uff00-\uffef]")
_READABLE_LATIN = re.compile(r"\b[A-Za-z][a-z]{2,}\b|\d[\d,.%]+|[.\-_]{3,}")


def read_sheets(path: Path, password: str, count: int, ocr: OcrEngine | None) -> Iterator[Sheet]:
    for first in range(1, count + 1, _PAGES_PER_OPENING):
        with open_pdf(path, password) as document:
            for number in range(first, min(first + _PAGES_PER_OPENING, count + 1)):
                yield _read_page(document, number, ocr)


def _read_page(document: pypdfium2.PdfDocument, number: int, ocr: OcrEngine | None) -> Sheet:
    with open_page(document, number) as page:
        sheet, unmapped = read_sheet(page)
        text = " ".join([run.text for run in sheet.runs])
        garbage = is_garbage(text, unmapped)
        if not (garbage or _is_scan(page, sheet, text)):
            return sheet
        width, height = page.get_size()
        if ocr is None:
            return Sheet(width, height, [], origin=Origin.UNREAD) if garbage else replace(sheet, origin=Origin.UNREAD)
        picture = picture_of(page, _OCR_SCALE, grey=True)
    return ocr.read(picture, width)


def is_garbage(text: str, unmapped: int) -> bool:
    """Whether the fonts map their glyphs to the wrong characters, or to none."""
    letters = len(text) - text.count(" ")
    hangul = len(_HANGUL.findall(text))
    if len(_COMMON.findall(text)) < 0.03 * hangul and len(set(_HANGUL.findall(text))) > 80:
        return True  # Hangul, but syllables at random
    if hangul > 0.5 * letters:
        return hangul < 20 and unmapped > 100
    odd = len(_ORDINARY.sub("", text))
    if letters + unmapped < 30:
        return False
    if odd > 0.15 * letters or (hangul < 20 and unmapped > letters):
        return True
    return letters > 100 and hangul < 0.05 * letters and sum(map(len, _READABLE_LATIN.findall(text))) < 0.3 * letters


def _is_scan(page: pypdfium2.PdfPage, sheet: Sheet, text: str) -> bool:
    """Print with no text behind it. A scan may carry a stamp or a page number as text; a cover has few lines."""
    pictured = any(figure.width * figure.height > 0.6 * sheet.width * sheet.height for figure in sheet.drawing.figures)
    if text and not (len(text) < 100 and (pictured or len(sheet.drawing.figures) > 30)):
        return False
    pixels = np.asarray(picture_of(page, 1.0, grey=True), dtype=np.int16)
    edges = np.abs(np.diff(pixels, axis=1)) > 40
    if not text:
        return int(edges.sum()) > 300
    bands = np.flatnonzero(np.diff(edges.sum(axis=1) > 60, prepend=False, append=False))
    heights = bands[1::2] - bands[::2]
    return int(((heights >= 5) & (heights <= 14)).sum()) >= 10


def describe(path: Path, password: str) -> tuple[str, tuple[Bookmark, ...]]:
    """The title in the file's metadata, and its bookmarks."""
    with PDFIUM, open_pdf(path, password) as document:
        bookmarks = []
        try:
            for entry in document.get_toc():
                destination = entry.get_dest()
                index = destination.get_index() if destination else None
                if index is not None and (title := _tidy(entry.get_title())):
                    bookmarks.append(Bookmark(title, index + 1, entry.level))
            return _tidy(document.get_metadata_value("Title")), tuple(bookmarks)
        except UnicodeDecodeError:
            return "", tuple(bookmarks)  # neither is needed to read the terms


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.replace("\0", " ").split()))
