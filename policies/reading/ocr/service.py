"""Calling an OCR service over HTTP."""

import io
import time
from collections.abc import Callable
from typing import Any

import httpx
from PIL import Image

from common.refusal import Refusal

PAUSES = (1.0, 3.0, 9.0)  # seconds before each retry
_LONGEST_PAUSE = 30
_TIMEOUT = httpx.Timeout(120, connect=10)


def png_of(picture: Image.Image) -> bytes:
    png = io.BytesIO()
    picture.save(png, "PNG")
    return png.getvalue()


def post(service: str, url: str, is_busy: Callable[[httpx.Response], bool], **request: Any) -> httpx.Response:
    """Retries while the service is busy, failing or out of reach. Any other response is the caller's to judge."""
    for pause in (*PAUSES, None):
        asked = ""
        try:
            response = httpx.post(url, timeout=_TIMEOUT, **request)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.LocalProtocolError, UnicodeEncodeError):
            # Not chained: the cause may quote the key.
            raise Refusal("ocr_settings", f"{service}의 주소나 키 설정이 올바르지 않습니다.") from None
        except httpx.RequestError:
            cause = "연결할 수 없습니다"
        else:
            if response.status_code < 500 and not is_busy(response):
                return response
            cause = "요청이 몰려 있습니다" if is_busy(response) else f"오류가 났습니다(HTTP {response.status_code})"
            asked = response.headers.get("Retry-After", "")
        if pause is not None:
            time.sleep(min(int(asked), _LONGEST_PAUSE) if asked.isdecimal() else pause)
    raise Refusal("ocr_unavailable", f"{service}에 {cause}. 잠시 뒤에 다시 시도해 주세요.")


def unreadable_answer(service: str) -> Refusal:
    return Refusal("ocr_failed", f"{service}의 응답을 해석할 수 없습니다. 잠시 뒤에 다시 시도해 주세요.")
