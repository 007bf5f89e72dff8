"""Opening PDFs and photos."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, ImageOps

from common.refusal import Refusal

# PDFium is not thread-safe, even between documents. Every call into it is made under this lock.
PDFIUM = threading.RLock()

_MOST_PIXELS = 80_000_000
_LONGEST_SIDE = 5000  # pixels of a rendered page


@contextmanager
def open_pdf(path: Path, password: str) -> Iterator[pypdfium2.PdfDocument]:
    with PDFIUM:
        document = _load(path, password)
    try:
        yield document
    finally:
        with PDFIUM:
            document.close()


def _load(path: Path, password: str) -> pypdfium2.PdfDocument:
    if not _ends_properly(path):
        # PDFium would open the pages that are left, and terms with their end missing would pass for whole.
        raise Refusal("pdf_truncated", "PDF 파일이 중간에 잘려 있습니다. 끝까지 다시 내려받아 올려 주세요.")
    # A password given for a file that needs none is ignored.
    for attempt in dict.fromkeys([None, password or None]):
        try:
            return pypdfium2.PdfDocument(path, password=attempt)
        except pypdfium2.PdfiumError as error:
            if error.err_code == pdfium.FPDF_ERR_SECURITY:
                raise Refusal("drm_locked", "문서 보안(DRM)이 걸린 PDF입니다. 보안을 해제한 뒤 올려 주세요.") from error
            if error.err_code != pdfium.FPDF_ERR_PASSWORD:
                raise Refusal(
                    "pdf_damaged", "PDF 파일이 손상되어 열 수 없습니다. 다시 내려받아 올려 주세요."
                ) from error
    if password:
        raise Refusal("pdf_wrong_password", "PDF 비밀번호가 맞지 않습니다. 다시 입력해 주세요.")
    raise Refusal("pdf_password", "비밀번호가 걸린 PDF입니다. 문서를 열 때 쓰는 비밀번호를 입력해 주세요.")


def _ends_properly(path: Path) -> bool:
    size = path.stat().st_size
    with path.open("rb") as file:
        # A web-optimised file has an end mark near its start as well.
        file.seek(max(size // 2, size - (1 << 17)))
        return b"%%EOF" in file.read()


@contextmanager
def open_page(document: pypdfium2.PdfDocument, number: int) -> Iterator[pypdfium2.PdfPage]:
    with PDFIUM:
        try:
            page = document[number - 1]
            try:
                yield page
            finally:
                page.close()
        except pypdfium2.PdfiumError as error:
            raise Refusal(
                "pdf_damaged", f"PDF의 {number}쪽이 손상되어 읽을 수 없습니다. 다시 내려받아 올려 주세요."
            ) from error


def picture_of(page: pypdfium2.PdfPage, scale: float, *, grey: bool = False) -> Image.Image:
    bitmap = page.render(scale=min(scale, _LONGEST_SIDE / max(*page.get_size(), 1)), grayscale=grey)
    try:
        picture: Image.Image = bitmap.to_pil().copy()
        return picture
    finally:
        bitmap.close()


def open_photo(path: Path) -> Image.Image:
    """Upright, whichever way the camera was held, and on white where it is transparent."""
    too_large = Refusal(
        "image_too_large", f"사진이 한도인 {_MOST_PIXELS // 10_000:,}만 화소를 넘습니다. 줄여서 올려 주세요."
    )
    try:
        with Image.open(path, formats=["JPEG", "PNG"]) as stored:
            if stored.width * stored.height > _MOST_PIXELS:
                raise too_large
            stored.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            photo = ImageOps.exif_transpose(stored)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal("image_damaged", "사진 파일이 손상되었거나 중간에 잘렸습니다. 다시 올려 주세요.") from error
    if photo.has_transparency_data:
        photo = Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo.convert("RGBA"))
    return photo.convert("RGB")
