"""Naver CLOVA OCR (General). It returns words with their corners; tables come from the rulings that we see."""

import json
import time
import uuid

import httpx
from PIL import Image

from common.refusal import Refusal
from policies.reading.ocr.engine import OcrEngine
from policies.reading.ocr.pictures import find_rulings, straighten
from policies.reading.ocr.service import png_of, post, unreadable_answer
from policies.reading.ocr.words import Word, sheet_of
from policies.reading.sheets import Sheet

_SERVICE = "CLOVA OCR"
_RATE_LIMITED = "0025"  # sent with status 400
_CAUSES = {
    "0001": ("ocr_settings", "호출 주소가 올바르지 않습니다. INSUREGRAPH_CLOVA_OCR_URL을 확인해 주세요."),
    "0002": ("ocr_settings", "Secret Key가 맞지 않습니다. INSUREGRAPH_CLOVA_OCR_SECRET을 확인해 주세요."),
    "0022": ("ocr_settings", "도메인이 올바르지 않습니다. INSUREGRAPH_CLOVA_OCR_URL을 확인해 주세요."),
    "0023": ("ocr_quota", "사용 한도를 다 썼습니다."),
}


class Clova(OcrEngine):
    name = "clova"

    def __init__(self, url: str, secret: str) -> None:
        self._url, self._secret = url, secret

    def read(self, picture: Image.Image, width: float) -> Sheet:
        picture = straighten(picture)
        return sheet_of(_words(self.remembered(picture, self._recognise)), find_rulings(picture), picture.size, width)

    def _recognise(self, picture: Image.Image) -> str:
        message = {
            "version": "V2",
            "requestId": str(uuid.uuid4()),
            "timestamp": int(time.time() * 1000),
            "lang": "ko",
            "images": [{"format": "png", "name": "page"}],
        }
        response = post(
            _SERVICE,
            self._url,
            lambda response: response.status_code == 429 or _error_code(response) == _RATE_LIMITED,
            headers={"X-OCR-SECRET": self._secret},
            data={"message": json.dumps(message)},
            files={"file": ("page.png", png_of(picture), "image/png")},
        )
        if response.status_code != 200:
            other = ("ocr_failed", f"요청을 받지 않았습니다(HTTP {response.status_code}).")
            code, cause = _CAUSES.get(_error_code(response), other)
            raise Refusal(code, f"{_SERVICE}: {cause}")
        _words(response.text)  # an answer that cannot be used must not reach the cache
        return response.text


def _error_code(response: httpx.Response) -> str:
    try:
        return str(response.json()["code"]) if response.is_error else ""
    except (ValueError, KeyError, TypeError):
        return ""


def _words(answer: str) -> list[Word]:
    try:
        image = json.loads(answer)["images"][0]
        if image["inferResult"] != "SUCCESS":
            raise Refusal("ocr_failed", f"{_SERVICE}이 이 쪽을 읽지 못했습니다. 더 선명한 파일을 올려 주세요.")
        words, line = [], 0
        for field in image.get("fields", []):
            corners = field["boundingPoly"]["vertices"]
            xs, ys = [float(corner["x"]) for corner in corners], [float(corner["y"]) for corner in corners]
            words.append(Word(field["inferText"].strip(), min(xs), min(ys), max(xs), max(ys), line, spaced=True))
            line += bool(field.get("lineBreak"))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise unreadable_answer(_SERVICE) from error
    return [word for word in words if word.text]
