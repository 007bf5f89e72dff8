"""A comparison as an Excel file."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import zip_longest

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from answers.comparison.table import Comparison, Entry, Group
from answers.wording import DISCLAIMER
from common.spreadsheets import text_cell
from knowledge.extraction.standard_codes import OTHER_CODE
from knowledge.rules.coverage import Coverage

_WRAPPED = Alignment(wrap_text=True, vertical="top")
_BOLD = Font(bold=True)
_SHADED = PatternFill("solid", fgColor="E4F1F1")


def write_workbook(comparison: Comparison) -> bytes:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("상품 비교")
    sheet.freeze_panes = "C2"
    for column, width in enumerate([20, 11, *[48, 36] * len(comparison.editions)], 1):
        sheet.column_dimensions[get_column_letter(column)].width = width

    def cell(text: str, heading: bool) -> Cell:
        written = text_cell(sheet, text)
        written.alignment = _WRAPPED
        if heading:
            written.font, written.fill = _BOLD, _SHADED
        return written

    for texts, heading in _rows(comparison):
        sheet.append([cell(text, heading) if text or heading else None for text in texts])
    sheet.append([])
    sheet.append([DISCLAIMER])
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


def _rows(comparison: Comparison) -> Iterator[tuple[list[str], bool]]:
    names = (f"{edition.insurer} {edition.product} {edition.edition}".strip() for edition in comparison.editions)
    yield ["표준 담보", "항목", *(text for name in names for text in (name, "근거"))], True
    for group in comparison.groups:
        for coverages in _side_by_side(group):
            titles = (_title(coverage, own) for coverage, own in zip(coverages, group.coverages, strict=True))
            yield [group.name, "담보", *(text for title in titles for text in (title, ""))], True
            for row in comparison.rows(coverages):
                yield [group.name, row.aspect, *(text for entries in row.cells for text in _texts(entries))], False


def _side_by_side(group: Group) -> Iterator[tuple[Coverage | None, ...]]:
    """Coverages with no standard code have nothing in common, so each gets rows of its own."""
    if group.code != OTHER_CODE:
        yield from zip_longest(*group.coverages)
        return
    for position, coverages in enumerate(group.coverages):
        for coverage in coverages:
            yield tuple(coverage if index == position else None for index in range(len(group.coverages)))


def _title(coverage: Coverage | None, own: Sequence[Coverage]) -> str:
    if coverage is None:
        return "" if own else "찾지 못함"
    doubt = "" if coverage.understood else "(일부만 해석됨: 약관 원문을 확인하세요)"
    return " ".join(filter(None, [coverage.name, coverage.variant, doubt]))


def _texts(entries: Sequence[Entry]) -> tuple[str, str]:
    """What the terms say and where, numbered alike when there are several lines."""
    marks = [f"[{number}] " if len(entries) > 1 else "" for number in range(1, len(entries) + 1)]
    numbered = list(zip(marks, entries, strict=True))
    return (
        "\n".join(mark + ": ".join(filter(None, [entry.line.text, entry.line.detail])) for mark, entry in numbered),
        "\n".join(f"{mark}{entry.source}" for mark, entry in numbered if entry.source),
    )
