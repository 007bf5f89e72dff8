from datetime import date
from io import BytesIO
from pathlib import Path

import pytest
from openpyxl import Workbook

from common.refusal import Refusal
from common.spreadsheets import LARGEST_BYTES, MOST_ROWS, read_table, read_tables, safe_cell

CLEAN = '이름,금액,메모\n가람,"30,000,000","첫 줄\n둘째 줄"\n\n나루,500,\n'
ROWS = [(1, ("이름", "금액", "메모")), (2, ("가람", "30,000,000", "첫 줄\n둘째 줄")), (4, ("나루", "500"))]


def rows(data):
    return [(row.number, row.cells) for row in read_table(BytesIO(data)).rows]


def saved(book):
    book.save(content := BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("cp949"),
        CLEAN.replace("\n", "\r").encode(),
        '이름\t금액\t메모\n가람\t30,000,000\t"첫 줄\n둘째 줄"\n\n나루\t500\t\n'.encode("utf-16"),
        'sep=;\n이름;금액;메모\n가람 ; 30,000,000; "첫 줄\n둘째 줄" \n;;\n나루\u00a0;="500"'.encode(),
    ],
)
def test_text_files_read_alike_however_they_were_saved(data):
    assert rows(data) == ROWS


def test_a_workbook_reads_as_it_looks():
    book = Workbook()
    sheet = book.active
    sheet.append(["가람", date(2024, 2, 29), 3000, 30_000_000, 50301])
    sheet.append([None, 0.1 + 0.2, "=C1*2"])
    sheet.merge_cells("A1:A2")
    for cell, shown_as in {"C1": '#,##0"만원"', "D1": '#,##0,"천원"', "E1": "000000"}.items():
        sheet[cell].number_format = shown_as
    book.create_sheet("숨김").append(["옛 자료"])
    book["숨김"].sheet_state = "hidden"
    book.create_sheet("둘째").append(["나루"])
    assert rows(saved(book)) == [
        (1, ("가람", "2024-02-29", "3000만원", "30000000원", "050301")),
        (2, ("가람", "0.3", "=C1*2")),
    ]
    assert [table.name for table in read_tables(BytesIO(saved(book)))] == ["Sheet", "둘째"]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b" \n,,\n", "table_empty"),
        (b"%PDF-1.7", "table_format"),
        (b"<html><table>", "table_format"),
        (b"PK\x03\x04 cut short", "table_damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", "table_damaged"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "table_locked"),
        (b'a,b\n1,"open\n2,3\n', "table_broken"),
        (b"a\n" * (MOST_ROWS + 1), "table_too_long"),
        (b"a," * 300, "table_too_wide"),
        (b"a" * (LARGEST_BYTES + 1), "table_too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, code):
    with pytest.raises(Refusal) as refused:
        rows(data)
    assert refused.value.code == code


def test_an_old_workbook_reads_like_a_new_one():
    assert rows(Path(__file__).with_name("merged.xls").read_bytes()) == [
        (1, ("가람", "2024-02-29", "3000만원")),
        (2, ("가람", "30000000")),
    ]


def test_a_written_cell_is_never_a_formula():
    assert [safe_cell(text) for text in ("=1+1", " @a", "암 진단")] == ["'=1+1", "' @a", "암 진단"]
