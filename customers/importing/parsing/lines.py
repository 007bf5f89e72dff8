"""A sheet's rows to typed values, field by field."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from common.spreadsheets import Row
from customers.importing.parsing import values
from customers.importing.parsing.found import Remark, Remarks
from customers.importing.parsing.header import Column, Header
from customers.importing.parsing.values import Ambiguous, Unreadable, quoted
from customers.importing.parsing.words import looks_like, squeeze, words

_MOST_INSURED = 10**10
_MOST_PREMIUM = 10**9
_MOST_SCALED_PREMIUM = 10**7  # in a column of 천원 or 만원, more than this was written in won
_SURELY_WON = 1_000_000  # as 만원 it would be 100억
_LEAST_DAILY_BENEFIT = 10_000
_LEAST_PREMIUM = 1000
_PREMIUMS = ("premium", "contract_premium", "yearly_premium", "rider_premium")
_WORD_LISTS = {"status": "statuses", "rider_status": "statuses", "sex": "sexes", "cycle": "cycles"}


@dataclass(frozen=True, slots=True)
class Options:
    """What the user says about a file that does not say it itself."""

    today: date
    unit: int | None = None  # of insured amounts
    date_order: str = ""


@dataclass(frozen=True, slots=True)
class Line:
    place: str
    values: dict[str, Any]  # by field; empty and unreadable cells are absent


@dataclass(slots=True)
class Block:
    """A header and the rows under it."""

    header: Header
    prefix: str = ""  # names the sheet
    units: dict[str, int] = field(default_factory=dict)  # stated outside the header
    given: dict[str, str] = field(default_factory=dict)  # values stated above it, which hold for every row
    rows: list[Row] = field(default_factory=list)
    printed: bool = False  # rows are numbered by page, and the user cannot correct them

    def place(self, row: Row) -> str:
        return f"{row.number}쪽" if self.printed else f"{self.prefix}{row.number}행"


def read_lines(block: Block, options: Options, remarks: Remarks) -> Iterator[Line]:
    columns = block.header.columns
    plain_from = _plain_amounts(block)
    above: dict[str, str] = {}
    for row in block.rows:
        place = block.place(row)
        if len(row.cells) > block.header.width:
            fix = "칸이 머리글보다 많습니다. 쉼표가 든 값은 따옴표로 묶고, 머리글이 없는 열에는 머리글을 달아 주세요."
            remarks.problems.append(Remark(place, fix))
        cells = {name: " ".join(row.cell(column.index).split()) for name, column in columns.items()}
        cells = {
            name: above.get(name, "") if squeeze(text) in words()["ditto"] else text for name, text in cells.items()
        }
        above |= {name: text for name, text in cells.items() if text}
        read: dict[str, Any] = {}
        for name, text in (block.given | cells).items():
            if text and squeeze(text) not in words()["nothing"]:
                column = columns.get(name) or Column(0, words()["headers"][name][0])
                try:
                    read |= _read(name, text, _unit(name, column, block, options), plain_from, options)
                except Unreadable as error:
                    shown = "" if name == "resident_number" else f" {quoted(text)}"
                    where, what = place if name in columns else "", f"{column.title}{shown}"
                    if block.printed and not isinstance(error, Ambiguous):
                        remarks.notes.append(Remark(where, f"{what}: 읽지 못해 비워 둡니다. 가져온 뒤 고쳐 주세요."))
                    else:
                        remarks.problems.append(Remark(where, f"{what}: {error}"))
        yield Line(place, read)


def is_aside(cells: Sequence[str], header: Header) -> bool:
    """A total or a footnote. A memo beside a rider may speak of totals too, so it is not looked at."""
    read = {column.index for column in header.columns.values()}
    filled = [cell for index, cell in enumerate(cells) if cell and (index in read or not any(cells[:index]))]
    texts = [cell for cell in filled if re.search(r"[^\W\d]", cell) and not re.fullmatch(r"[\d,. 억천백만원건]+", cell)]
    if sum(map(bool, cells)) == 1 and looks_like("footnote", filled[0]):
        return True
    return any(looks_like("total", cell) for cell in texts[:1] + texts[-1:])


def _plain_amounts(block: Block) -> int | None:
    """Bare insured amounts are won if one of them can be nothing else."""
    column = block.header.columns.get("insured")
    numbers = (values.bare_number(row.cell(column.index)) for row in block.rows) if column else ()
    return _LEAST_DAILY_BENEFIT if any(number and number >= _SURELY_WON for number in numbers) else None


def _unit(name: str, column: Column, block: Block, options: Options) -> int | None:
    if name == "insured":
        return column.unit or block.units.get("insured") or block.units.get("") or options.unit
    return column.unit or block.units.get("premium") or block.units.get("")


def _read(name: str, text: str, unit: int | None, plain_from: int | None, options: Options) -> dict[str, Any]:
    today, order = options.today, options.date_order
    if re.match(r"#[A-Z/0]+[!?]$|#N/A|##+$|=", text):
        raise Unreadable("엑셀 수식이나 오류 값입니다. 계산된 값을 직접 적어 주세요.")
    if name == "insured":
        return {name: values.read_won(text, unit, plain_from=plain_from, most=_MOST_INSURED)}
    if name in _PREMIUMS:
        most = _MOST_SCALED_PREMIUM if (unit or 1) > 1 and values.bare_number(text) else _MOST_PREMIUM
        # A rider may cost a few won. Whether a small number is a contract's is seen once the rows are together.
        least = 1 if name in ("premium", "rider_premium") else _LEAST_PREMIUM
        return {name: values.read_won(text, unit, plain_from=least, most=most)}
    if name == "resident_number":
        if re.fullmatch(r"\d{5,6}-?\**", text):
            return {"birth_date": values.read_past_date(text.rstrip("-*"), today)}
        return dict(zip(("birth_date", "sex"), values.read_resident_number(text), strict=True))
    if name == "birth_date" and re.fullmatch(r"\d{6} ?- ?\d[\d*]*|\d{13}", text):
        return _read("resident_number", text, unit, plain_from, options)
    if name in ("birth_date", "reinstated_on", "renewed_on"):
        return {name: values.read_past_date(text, today, order)}
    if name in ("contract_date", "rider_start"):
        return {name: values.read_past_date(text, today, order, days_ahead=90)}
    if name == "renews_on":
        return {name: values.read_date(text, date(2000, 1, 1), date(2099, 12, 31), order)}
    if name in ("term", "rider_term", "paying"):
        both = {"paying": values.read_term(text, order, paying=True)} if re.search(r"[년세]납", text) else {}
        return both | {name: values.read_term(text, order, paying=name == "paying")}
    if name in _WORD_LISTS:
        return {name: values.read_word(_WORD_LISTS[name], text)}
    if name in ("phone", "number"):
        number = values.read_phone(text)
        return {name: number if name == "phone" else text.lstrip("'")}
    return {name: text}
