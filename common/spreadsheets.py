"""Tables as people save them (CSV, TSV, XLSX, XLS), and cells that are safe to write."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import IO, Any

import openpyxl
import xlrd
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell, WriteOnlyCell
from openpyxl.utils import range_boundaries

from common.refusal import Refusal
from common.text import decode, tidy

LARGEST_BYTES = 5 * 2**20
MOST_ROWS = 10_000  # with something in them, over all sheets
MOST_COLUMNS = 200
LONGEST_CELL = 32_767  # Excel's own limit
_LARGEST_UNPACKED = 40 * 2**20
_LAST_ROW = 2**20
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[\r\n]+', re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_FORMAT_UNIT = re.compile(r"[0#](,*) ?([억천백만]* ?원|[천백]?만|억|년|세)")

Merge = tuple[int, int, int]  # first row, last row, column from 0


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]  # trimmed, without empty ones at the end; dates are 2025-04-01

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Table:
    name: str  # of the sheet; a text file has none
    rows: tuple[Row, ...]  # empty rows are left out; title rows and the header are not


def read_table(upload: IO[bytes]) -> Table:
    """The first sheet with something on it."""
    return read_tables(upload)[0]


def read_tables(upload: IO[bytes]) -> list[Table]:
    """Every visible sheet with something on it. The content decides the format, whatever the file is called."""
    data = upload.read(LARGEST_BYTES + 1)
    if len(data) > LARGEST_BYTES:
        raise Refusal("table_too_large", f"파일 크기가 한도인 {LARGEST_BYTES >> 20}MB를 넘습니다. 나누어 올려 주세요.")
    sheets = _workbook(data) if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")) else [_delimited(data)]
    tables = [table for table in sheets if table.rows]
    if not tables:
        raise Refusal("table_empty", "내용이 없는 빈 파일입니다. 파일을 확인하고 다시 올려 주세요.")
    _check_rows(sum(len(table.rows) for table in tables))
    return tables


def safe_cell(text: str) -> str:
    """For a CSV file: a spreadsheet that opens it will not take the text for a formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) or text.lstrip().startswith(_FORMULA_STARTS) else text


def text_cell(sheet: Any, text: str) -> Cell:
    """For a workbook: text that begins with "=" stays text, even after it is edited in Excel."""
    cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", text)[:LONGEST_CELL])
    cell.data_type, cell.quotePrefix = "s", text.startswith(_FORMULA_STARTS)
    return cell


def _delimited(data: bytes) -> Table:
    if data.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8\xff")):
        raise Refusal("table_format", "표 파일이 아닙니다. 엑셀(.xlsx, .xls)이나 CSV 파일을 올려 주세요.")
    text = decode(data).replace("\0", "").lstrip("\ufeff")
    if re.match(r"\s*<(?:!doctype|html|table|\?xml|meta|head|style)", text, re.IGNORECASE):
        raise Refusal(
            "table_format", "웹 페이지 형식으로 저장된 표입니다. 엑셀에서 열어 ‘Excel 통합 문서’로 저장해 주세요."
        )
    declared = _DECLARED_SEPARATOR.match(text)
    separator = declared[1] if declared and declared[1] not in '" ' else _separator(text)
    lines = io.StringIO(re.sub(r"\r+\n|\r", "\n", text[declared.end() :] if declared else text))
    records: list[list[str]] = []
    try:
        # Spaces after a closing quote are harmless, and the strict reader would refuse them.
        padded = re.compile(rf'" +(?={re.escape(separator)}|$)')
        trimmed = (padded.sub('"', line) for line in lines)
        for record in csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True):
            records.append(record)
    except csv.Error as error:
        raise Refusal(
            "table_broken", f'{len(records) + 1}행에 짝이 맞지 않는 따옴표(")나 너무 긴 칸이 있어 읽을 수 없습니다.'
        ) from error
    return _table("", ([re.sub(r'^="(.*)"$', r"\1", cell) for cell in record] for record in records))


def _separator(text: str) -> str:
    """The one that cuts the most rows into the same number of cells."""
    sample = re.sub(r'"[^"]*"', "", text[:50_000]).splitlines()

    def regularity(separator: str) -> int:
        counts = Counter(_THOUSANDS.sub("", line).count(separator) for line in sample)
        return max((count * rows * rows for count, rows in counts.items()), default=0)

    return max(",\t;|", key=regularity)


def _workbook(data: bytes) -> list[Table]:
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise Refusal("table_locked", "암호가 걸린 엑셀 파일입니다. 암호를 해제하고 저장한 뒤 올려 주세요.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_xlsx(data) if data.startswith(b"PK") else _xls(data))
    except Refusal:
        raise
    except Exception as error:  # both libraries raise whatever their parsers meet
        raise Refusal(
            "table_damaged",
            "엑셀 파일로 열 수 없습니다. 손상되었거나 다른 형식입니다. ‘Excel 통합 문서’나 CSV로 다시 저장해 주세요.",
        ) from error


def _xlsx(data: bytes) -> Iterator[Table]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNPACKED:
        raise Refusal("table_too_large", "엑셀 파일의 내용이 너무 많습니다. 필요한 시트만 남겨 올려 주세요.")
    books: list[Any] = [
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values) for values in (True, False)
    ]
    for sheet, written in zip(*(book.worksheets for book in books), strict=True):
        if sheet.sheet_state != "visible":
            continue
        source = archive.read(sheet._worksheet_path)
        ranges: list[Any] = [range_boundaries(found.decode()) for found in _MERGED.findall(source)]
        merges = [(top, bottom, left - 1) for left, top, _, bottom in ranges]
        yield _table(sheet.title, _xlsx_rows(sheet, written), merges)


def _xlsx_rows(sheet: Any, written: Any) -> Iterator[list[str]]:
    # The stated size of a sheet is often wrong, and cells beyond it would be lost.
    sheet.reset_dimensions()
    written.reset_dimensions()
    for cells, formulas in zip(sheet.iter_rows(), written.iter_rows(values_only=True), strict=True):
        # A formula that was never calculated shows itself, so that it is not taken for an empty cell.
        yield [
            _shown(cell.value, cell.number_format or "")
            if cell.value is not None or cell.data_type == "str"
            else str(formula or "")
            for cell, formula in zip(cells[: MOST_COLUMNS + 1], formulas, strict=False)
        ]


def _xls(data: bytes) -> Iterator[Table]:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())

    def shown(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return _shown(xlrd.xldate_as_datetime(cell.value, book.datemode), "")
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        return _shown(cell.value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str or "")

    for sheet in book.sheets():
        if not sheet.visibility:
            merges = [(top + 1, bottom, left) for top, bottom, left, _ in sheet.merged_cells]
            yield _table(sheet.name, ([shown(cell) for cell in row] for row in sheet.get_rows()), merges)


def _shown(value: object, number_format: str) -> str:
    """What the cell means to someone who looks at it: 3000 formatted as 3,000만원 keeps its unit."""
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    number = f"{Decimal(f'{value:.15g}'):f}"
    shown_as = re.sub(r'["\\]|_.|\*.', "", number_format.partition(";")[0])
    if unit := _FORMAT_UNIT.search(shown_as):
        # Commas after the digits, or a point printed among them, show a sum of won in a larger unit.
        return number + ("원" if unit[1] or re.search(r'!\.|\\\.|"\."', number_format) else unit[2])
    return number.zfill(shown_as.count("0")) if re.fullmatch(r"[0-]+", shown_as) else number


def _table(name: str, records: Iterable[list[str]], merges: Sequence[Merge] = ()) -> Table:
    rows: dict[int, list[str]] = {}
    for number, record in enumerate(records, 1):
        if number > _LAST_ROW:
            _check_rows(number)
        cells = [tidy(cell) for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise Refusal("table_too_wide", f"{number}행의 칸이 한도인 {MOST_COLUMNS}개를 넘습니다.")
        if cells:
            rows[number] = cells
            _check_rows(len(rows))
    if sum(min(bottom - top, MOST_ROWS) for top, bottom, _ in merges) > MOST_ROWS * MOST_COLUMNS:
        raise Refusal("table_too_large", "병합된 칸이 너무 많습니다. 병합을 풀고 다시 올려 주세요.")
    # A cell merged downwards belongs to each of its rows.
    for top, bottom, column in merges:
        value = rows.get(top, [])[column : column + 1]
        for number in range(top + 1, min(bottom, top + MOST_ROWS) + 1):
            if value and number in rows:
                rows[number] += [""] * (column + 1 - len(rows[number]))
                rows[number][column] = value[0]
    return Table(name, tuple(Row(number, tuple(cells)) for number, cells in rows.items()))


def _check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise Refusal("table_too_long", f"행이 한도인 {MOST_ROWS:,}개를 넘습니다. 나누어 올려 주세요.")
