"""What kind of file this is, going by its bytes: names are often wrong."""

import zipfile
from enum import StrEnum
from pathlib import Path

from common.refusal import Refusal
from policies.reading.limits import check_size

_ACCEPTED = "PDF, HWPX, 텍스트, 사진(JPEG, PNG) 또는 이를 묶은 ZIP 파일을 올려 주세요."
_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_OTHER_PICTURES = (b"GIF8", b"II*\x00", b"MM\x00*", b"RIFF")
_OTHER_ARCHIVES = (b"7z\xbc\xaf", b"Rar!", b"\x1f\x8b", b"ALZ\x01", b"EGGA")
_LOCKED_BY_DRM = (b"SCDSA", b"\x9b DRMONE", b"<DOCUMENT SAFER", b"<## NASCA DRM")


class Format(StrEnum):
    PDF = "pdf"
    TEXT = "text"
    HWPX = "hwpx"
    IMAGE = "image"
    ZIP = "zip"


def format_of(path: Path, name: str) -> Format:
    check_size(path.stat().st_size)
    with path.open("rb") as file:
        head = file.read(1024)
    if not head:
        raise Refusal("file_empty", "내용이 없는 빈 파일입니다. 다시 내려받아 올려 주세요.")
    if head.startswith(b"PK"):
        return _zipped_format(path)
    if b"%PDF-" in head:
        return Format.PDF
    if head.startswith((b"\xff\xd8\xff", b"\x89PNG")):
        return Format.IMAGE
    _refuse_known(head, Path(name).suffix.lower())
    return Format.TEXT


def _zipped_format(path: Path) -> Format:
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise Refusal("zip_damaged", "압축 파일이 손상되었거나 중간에 잘렸습니다. 다시 만들어 올려 주세요.") from error
    if any(name.startswith("Contents/section") for name in names):
        return Format.HWPX
    if "[Content_Types].xml" in names:
        raise Refusal("unsupported_format", "Word, Excel, PowerPoint 문서는 PDF로 저장해서 올려 주세요.")
    return Format.ZIP


def _refuse_known(head: bytes, suffix: str) -> None:
    if head.startswith(b"HWP Document File") or (head.startswith(_OLE) and suffix not in (".doc", ".xls", ".ppt")):
        raise Refusal(
            "hwp_binary",
            "HWP 파일은 바로 읽을 수 없습니다. "
            "한글에서 [파일 > 다른 이름으로 저장하기]로 HWPX 또는 PDF로 저장해 올려 주세요.",
        )
    if head.startswith(_LOCKED_BY_DRM):
        raise Refusal("drm_locked", "사내 문서 보안(DRM)이 걸린 파일입니다. 보안을 해제한 뒤 올려 주세요.")
    if head[4:8] == b"ftyp" or head.startswith(_OTHER_PICTURES):
        raise Refusal("unsupported_format", "읽을 수 없는 사진 형식입니다. JPEG 또는 PNG로 저장해서 올려 주세요.")
    if head.startswith(_OTHER_ARCHIVES):
        raise Refusal("unsupported_format", "읽을 수 없는 압축 형식입니다. ZIP으로 압축해서 올려 주세요.")
    if head.lstrip(b"\xef\xbb\xbf \r\n\t").lower().startswith((b"<!doctype html", b"<html")):
        raise Refusal(
            "unsupported_format", "약관 파일이 아니라 웹 페이지가 저장되었습니다. 약관을 다시 내려받아 주세요."
        )
    if head.startswith((_OLE, b"{\\rtf")):
        raise Refusal("unsupported_format", f"읽을 수 없는 문서 형식입니다. {_ACCEPTED}")
    if suffix == ".pdf":
        raise Refusal(
            "pdf_damaged", "이름은 PDF이지만 내용이 PDF가 아니거나 손상된 파일입니다. 다시 내려받아 올려 주세요."
        )
    if suffix in (".jpg", ".jpeg", ".png", ".zip", ".hwp", ".hwpx"):
        raise Refusal("unsupported_format", f"내용이 {suffix} 형식이 아니거나 손상된 파일입니다. {_ACCEPTED}")
