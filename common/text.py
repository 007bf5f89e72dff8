"""Bytes to text, and text without what cannot be seen, for everything that users bring."""

import codecs
import re
import unicodedata

from common.refusal import Refusal

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    marked = [encoding for bom, encoding in _BOMS if data.startswith(bom)]
    sample = data[:20_000]
    if marked:
        encodings = marked[:1]
    elif b"\x00 " in sample or b" \x00" in sample or b"\n\x00" in sample or b"\x00\n" in sample:
        little = sample[1::2].count(0) >= sample[::2].count(0)
        encodings = ["utf-8"] * (sample.count(0) < len(sample) / 50) + ["utf-16-le" if little else "utf-16-be"]
    else:
        encodings = ["utf-8", "cp949"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if len(re.findall(r"[\x00-\x08\x0e-\x1f]", text[:20_000])) <= 0.2 * len(text[:20_000]):
            return unicodedata.normalize("NFC", text)
    raise Refusal(
        "text_encoding",
        "글자를 읽을 수 없는 파일입니다. 중간에 잘렸거나 지원하지 않는 인코딩입니다. "
        "UTF-8, CP949(ANSI) 또는 UTF-16으로 다시 저장해 주세요.",
    )


def tidy(text: str) -> str:
    """Without the invisible characters and odd spaces that come along when text is copied. Line breaks stay."""
    visible = re.sub(r"[\x00-\x08\x0b-\x1f\x7f\xad\u200b-\u200f\u2060\ufeff]|_x000D_", "", text)
    return unicodedata.normalize("NFC", re.sub(r"[^\S\n]+", " ", visible)).strip()


def printable(text: str) -> str:
    """Typed text without control characters and lone surrogates, which no database stores. Its spacing stays."""
    kept = "".join(each for each in text if each.isspace() or unicodedata.category(each)[0] != "C")
    return unicodedata.normalize("NFC", kept).strip()
