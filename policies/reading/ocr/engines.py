"""Choosing the OCR engine."""

from collections.abc import Mapping
from pathlib import Path

from common.refusal import Refusal
from policies.reading.ocr.clova import Clova
from policies.reading.ocr.engine import OcrEngine
from policies.reading.ocr.tesseract import find_tesseract
from policies.reading.ocr.upstage import UPSTAGE_URL, Upstage

_NEEDS = {
    "upstage": "INSUREGRAPH_UPSTAGE_API_KEY를 설정해 주세요.",
    "clova": "INSUREGRAPH_CLOVA_OCR_URL과 INSUREGRAPH_CLOVA_OCR_SECRET을 설정해 주세요.",
    "tesseract": "Tesseract와 한국어 자료(kor)를 설치해 주세요.",
}


def engine_from_environment(environment: Mapping[str, str]) -> OcrEngine | None:
    """The engine that INSUREGRAPH_OCR names; by default the first that is configured or installed."""
    choice = environment.get("INSUREGRAPH_OCR", "").strip().lower() or "auto"
    if choice == "off":
        return None
    if choice != "auto" and choice not in _NEEDS:
        raise Refusal("ocr_settings", "INSUREGRAPH_OCR은 auto, off, tesseract, upstage, clova 중 하나여야 합니다.")
    for name in _NEEDS if choice == "auto" else [choice]:
        if engine := _engine(name, environment):
            folder = environment.get("INSUREGRAPH_OCR_CACHE")
            engine.cache = Path(folder) if folder else None
            return engine
    if choice != "auto":
        raise Refusal("ocr_settings", f"{choice} 문자 인식(OCR)을 쓰려면 {_NEEDS[choice]}")
    return None


def _engine(name: str, environment: Mapping[str, str]) -> OcrEngine | None:
    if name == "upstage":
        key = environment.get("INSUREGRAPH_UPSTAGE_API_KEY")
        return Upstage(environment.get("INSUREGRAPH_UPSTAGE_OCR_URL") or UPSTAGE_URL, key) if key else None
    if name == "clova":
        url, secret = environment.get("INSUREGRAPH_CLOVA_OCR_URL"), environment.get("INSUREGRAPH_CLOVA_OCR_SECRET")
        return Clova(url, secret) if url and secret else None
    return find_tesseract(environment.get("PATH"))
