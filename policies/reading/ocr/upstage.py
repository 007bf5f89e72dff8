"""Upstage Document Parse. It returns paragraphs and tables in reading order, so we keep its layout."""

import json
from html.parser import HTMLParser
from typing import Any

from PIL import Image

from common.refusal import Refusal
from policies.reading import patterns
from policies.reading.drafts import Block, DraftCell, DraftLine, DraftTable
from policies.reading.ocr.engine import OcrEngine
from policies.reading.ocr.service import png_of, post, unreadable_answer
from policies.reading.pages import Box, Origin, Role
from policies.reading.sheets import Sheet

UPSTAGE_URL = "https://api.upstage.ai/v1/document-digitization"
_SERVICE = "Upstage Document Parse"
_ROLES = {
    "header": Role.FURNITURE,
    "footer": Role.FURNITURE,
    "figure": Role.ASIDE,
    "chart": Role.ASIDE,
    "footnote": Role.ASIDE,
}
_CAUSES = {
    401: ("ocr_settings", "API 키가 맞지 않습니다. INSUREGRAPH_UPSTAGE_API_KEY를 확인해 주세요."),
    403: ("ocr_quota", "크레딧이 부족합니다."),
    404: ("ocr_settings", "호출 주소가 올바르지 않습니다. INSUREGRAPH_UPSTAGE_OCR_URL을 확인해 주세요."),
    413: ("ocr_failed", "쪽 그림이 너무 큽니다."),
}
_WIDEST_SPAN = 200


class Upstage(OcrEngine):
    name = "upstage"

    def __init__(self, url: str, key: str) -> None:
        self._url, self._key = url, key

    def read(self, picture: Image.Image, width: float) -> Sheet:
        height = width * picture.height / picture.width
        return Sheet(width, height, [], origin=Origin.OCR, laid_out=_blocks(self.remembered(picture, self._recognise)))

    def _recognise(self, picture: Image.Image) -> str:
        response = post(
            _SERVICE,
            self._url,
            lambda response: response.status_code == 429,
            headers={"Authorization": f"Bearer {self._key}"},
            data={
                "model": "document-parse",
                "ocr": "force",
                "output_formats": "['html','text']",
                "coordinates": "true",
            },
            files={"document": ("page.png", png_of(picture), "image/png")},
        )
        if response.status_code != 200:
            other = ("ocr_failed", f"요청을 받지 않았습니다(HTTP {response.status_code}).")
            code, cause = _CAUSES.get(response.status_code, other)
            raise Refusal(code, f"{_SERVICE}: {cause}")
        _blocks(response.text)  # an answer that cannot be used must not reach the cache
        return response.text


def _blocks(answer: str) -> list[Block]:
    try:
        return [block for element in json.loads(answer)["elements"] for block in _element(element)]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise unreadable_answer(_SERVICE) from error


def _element(element: dict[str, Any]) -> list[Block]:
    box = None
    if corners := element.get("coordinates"):
        xs, ys = [float(corner["x"]) for corner in corners], [float(corner["y"]) for corner in corners]
        box = (min(xs), min(ys), max(xs), max(ys))
    if element["category"] == "table":
        table = _TableParser(box)
        table.feed(element["content"].get("html") or "")
        table.close()
        if any(cell.blocks for cell in table.cells):
            return [DraftTable(table.cells, box)]
    texts = [text for line in (element["content"].get("text") or "").splitlines() if (text := " ".join(line.split()))]
    role = _ROLES.get(element["category"], Role.BODY)
    widest = max(map(patterns.ems, texts), default=0)
    lines: list[Block] = []
    for index, text in enumerate(texts):
        # Only the element has corners: its lines share its height evenly.
        own = box and (box[0], _part(box, index, len(texts)), box[2], _part(box, index + 1, len(texts)))
        unfinished = index + 1 < len(texts) or not patterns.SENTENCE_END.search(text)
        lines.append(DraftLine(text, role, box=own, full=unfinished and patterns.ems(text) > max(20, 0.8 * widest)))
    return lines


def _part(box: Box, index: int, count: int) -> float:
    return box[1] + (box[3] - box[1]) * index / count


class _TableParser(HTMLParser):
    def __init__(self, box: Box | None) -> None:
        super().__init__()
        self.cells: list[DraftCell] = []
        self._box = box
        self._row = -1
        self._open = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self._row += 1
        elif tag in ("td", "th"):
            rows, columns = (
                min(max(int(dict(attrs).get(key) or 1), 1), _WIDEST_SPAN) for key in ("rowspan", "colspan")
            )
            column = 0
            for cell in sorted(self.cells, key=lambda cell: cell.column):
                if cell.row + cell.row_span > self._row and cell.column <= column:
                    column = max(column, cell.column + cell.column_span)
            self.cells.append(DraftCell(max(self._row, 0), column, [], rows, columns))
            self._open = True

    def handle_endtag(self, tag: str) -> None:
        self._open = self._open and tag not in ("td", "th")

    def handle_data(self, data: str) -> None:
        if self.cells and self._open and data.strip():
            self.cells[-1].blocks.append(DraftLine(" ".join(data.split()), box=self._box))
