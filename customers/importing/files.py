"""Uploaded files to what they hold, and the spreadsheet that we offer to fill in."""

import os
import tempfile
from collections.abc import Mapping
from datetime import date
from io import BytesIO
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter

from common.refusal import Refusal
from common.spreadsheets import read_tables
from customers.importing.parsing.certificate import read_certificate, read_document
from customers.importing.parsing.found import Found
from customers.importing.parsing.lines import Options
from customers.importing.parsing.sheets import read_sheets
from policies.ingestion import sandbox

LARGEST_CERTIFICATE = 20 * 2**20
_READING_SECONDS = 120
_COLUMNS = {
    "고객명": (12, "김가상"),
    "생년월일": (12, "1985-03-15"),
    "성별": (6, "여"),
    "보험사": (14, "도담화재"),
    "상품명": (28, "무배당 새봄 암보험"),
    "증권번호": (16, "2025-0001"),
    "계약일": (12, "2025-04-10"),
    "보험기간": (12, "100세"),
    "납입기간": (10, "20년"),
    "계약상태": (10, "정상"),
    "계약보험료(원)": (15, "41,500"),
    "부담보": (14, "위 5년"),
    "담보명": (28, "암진단비(유사암제외)"),
    "가입금액(만원)": (15, "3,000"),
}


def read_spreadsheet(upload: UploadedFile, options: Options, born: date | None) -> Found:
    return read_sheets(read_tables(upload), options, born)


def read_pdf(
    upload: UploadedFile, password: str, options: Options, typed: Mapping[str, str], born: date | None
) -> Found:
    if (upload.size or 0) > LARGEST_CERTIFICATE:
        raise Refusal("file_too_large", _("파일 크기가 한도인 %dMB를 넘습니다.") % (LARGEST_CERTIFICATE >> 20))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "certificate")
        path.write_bytes(upload.read())
        environment = {name: value for name, value in os.environ.items() if name != "INSUREGRAPH_OCR_CACHE"}
        reading = sandbox.run(read_document, path, upload.name, password, environment, seconds=_READING_SECONDS)
    return read_certificate(reading, options, typed, born)


def blank_workbook() -> bytes:
    """The example is a note above the header, so that nobody imports it by mistake."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "계약"
    sheet.append(
        ["※ 4행부터 담보를 한 행에 하나씩 적으세요. 같은 계약의 둘째 담보부터는 담보명과 가입금액만 적습니다."]
    )
    sheet.append([f"예) {example}" for _width, example in _COLUMNS.values()])
    sheet.append(list(_COLUMNS))
    for number, (width, _example) in enumerate(_COLUMNS.values(), 1):
        example, title = sheet.cell(2, number), sheet.cell(3, number)
        example.font = Font(color="66767E")
        title.font, title.fill = Font(bold=True), PatternFill("solid", fgColor="E4F1F1")
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = width + 3
        column.number_format = "@"  # or Excel would round a long contract number
    sheet.freeze_panes = "A4"
    book.save(content := BytesIO())
    return content.getvalue()
