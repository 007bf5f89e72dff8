"""The rider table of a 증권 or 가입설계서, and the facts printed around it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from common.refusal import Refusal
from common.spreadsheets import Row
from customers.importing.parsing.found import Found, Remark, Remarks
from customers.importing.parsing.header import Column, Header, field_of, header_at, stated_units
from customers.importing.parsing.lines import Block, Line, Options, is_aside, read_lines
from customers.importing.parsing.sheets import gather
from customers.importing.parsing.values import quoted
from customers.importing.parsing.words import looks_like, squeeze, words
from policies.reading.files import inspect_file, read_file
from policies.reading.formats import Format
from policies.reading.ocr.engines import engine_from_environment
from policies.reading.pages import Origin, Page, Reading, Role, Table
from policies.structure.insurers import find_insurer

MOST_PAGES = 40
_MONEY_FIELDS = ("insured", "premium", "rider_premium")
_ROW_FIELDS = ("rider", *_MONEY_FIELDS, "term", "paying")
_DAY = r"\d{4} ?[-./년] ?\d\d? ?[-./월] ?\d\d?(?: ?일)?"
_TERM = re.compile(rf"{_DAY}|~|/|\d{{1,3}}(?:년|세)(?:납|만기|갱신)?|종신|전기납|일시납|월납|연납|만기|갱신형?")
_MONEY = re.compile(r"\d[\d,.]*(?:[억천백만][\d,]*)*원?|-")
_NUMBERING = re.compile(r"^(?:\d{1,3}[.)]? +|[-·•∙└ㄴ] +)(?=\D)")
_PRODUCT = re.compile(r"(?:\S+ )?(?:무배당|\(무\)).{2,60}보험.{0,30}")


@dataclass(frozen=True, slots=True)
class _Printed:
    row: Row  # numbered by its page
    in_table: bool


def read_document(path: Path, name: str, password: str, environment: Mapping[str, str]) -> Reading:
    found = inspect_file(path, name=name, password=password)
    if found.format not in (Format.PDF, Format.IMAGE):
        raise Refusal("certificate_format", "증권이나 가입설계서는 PDF나 사진으로 올려 주세요.")
    if found.pages > MOST_PAGES:
        message = f"{found.pages:,}쪽으로 한도인 {MOST_PAGES}쪽을 넘습니다. 가입 담보 표가 있는 쪽까지만 올려 주세요."
        raise Refusal("certificate_too_long", message)
    return read_file(path, name=name, password=password, ocr=engine_from_environment(environment))


def read_certificate(reading: Reading, options: Options, typed: Mapping[str, str], born: date | None) -> Found:
    """`typed` holds the insurer, product and date that the user entered; they win over what is printed."""
    printed = [each for page in reading.pages for each in _printed(page)]
    remarks = _document_notes(reading)
    blocks, around = _blocks(printed, remarks)
    riders = _once_each([line for block in blocks for line in read_lines(block, options, remarks)], remarks)
    if not riders:
        scanned = any(page.origin is Origin.UNREAD for page in reading.pages)
        cause = "스캔한 문서를 읽을 문자 인식(OCR)이 설정되어 있지 않습니다." if scanned else ""
        cause = cause or "담보명과 가입금액이 있는 표를 찾지 못했습니다."
        raise Refusal("certificate_no_table", f"{cause} 엑셀 양식이나 직접 입력을 이용해 주세요.")
    facts = _facts(around)
    facts["insurer"] = find_insurer(reading, facts.get("product", ""))
    facts |= {name: value for name, value in typed.items() if value}
    if missing := [title for name, title in (("insurer", "보험사"), ("product", "상품명")) if not facts.get(name)]:
        message = f"문서에서 찾지 못했습니다: {', '.join(missing)}. 아래 칸에 적고 다시 올려 주세요."
        raise Refusal("certificate_unnamed", message)
    heading = Block(Header({}, (), (), 0), given=facts, rows=[Row(1, ())], printed=True)
    return gather([[*read_lines(heading, options, remarks), *riders]], options.today, born, remarks)


def _document_notes(reading: Reading) -> Remarks:
    remarks = Remarks()
    if re.search("가입설계서|가입제안서|상품설명서", squeeze(reading.pages[0].text)):
        remarks.notes.append(Remark("", "설계서로 보입니다. 실제로 가입한 내용과 같을 때만 가져오세요."))
    if any(page.origin is Origin.OCR for page in reading.pages):
        remarks.notes.append(Remark("", "문자 인식(OCR)으로 읽었습니다. 금액을 원본과 하나씩 맞춰 보세요."))
    unread = (page for page in reading.pages if page.origin is Origin.UNREAD)
    remarks.notes += [Remark(f"{page.number}쪽", "그림으로 된 쪽이어서 읽지 못했습니다.") for page in unread]
    return remarks


def _printed(page: Page) -> Iterator[_Printed]:
    tables = {min(held): table for table in page.tables if (held := [at for cell in table.cells for at in cell.lines])}
    for index, line in enumerate(page.lines):
        if index in tables:
            yield from (_Printed(Row(page.number, cells), True) for cells in _table_rows(page, tables[index]))
        elif line.role is not Role.TABLE:
            yield _Printed(Row(page.number, (page.text_of(line),)), False)


def _table_rows(page: Page, table: Table) -> list[tuple[str, ...]]:
    width = max(cell.column + cell.column_span for cell in table.cells)
    rows = [[""] * width for _ in range(max(cell.row + cell.row_span for cell in table.cells))]
    for cell in table.cells:
        for row in rows[cell.row : cell.row + cell.row_span]:
            row[cell.column] = " ".join(page.text_of(page.lines[at]) for at in cell.lines)
    return [tuple(row) for row in rows]


def _blocks(printed: Sequence[_Printed], remarks: Remarks) -> tuple[list[Block], list[Row]]:
    """The rider tables, and the rows outside them. Where no lines divide the columns, words are sorted by shape."""
    rows = [each.row for each in printed]
    blocks: list[Block] = []
    around: list[Row] = []
    units: dict[str, int] = {}
    current, ruled, resume = None, False, 0
    for index, each in enumerate(printed):
        text = " ".join(filter(None, each.row.cells))
        units = stated_units(text) or units
        if index < resume:
            continue
        by_cell = header_at(rows, index, riders_only=True) if each.in_table else None
        if header := by_cell or _header_of_words(text):
            ruled, resume = by_cell is not None, index + header.height
            columns = {name: column for name, column in header.columns.items() if name in _ROW_FIELDS}
            blocks.append(current := Block(replace(header, columns=columns), units=units, printed=True))
            continue
        cells = None
        if current and ruled and each.in_table:
            cells = each.row.cells if len(each.row.cells) == current.header.width else None
            current = current if cells or each.row.cells[1:].count("") == len(each.row.cells) - 1 else None
        elif current and not ruled:
            cells = _cells_of_words(text, current, each.row, remarks)
        if current and cells and not is_aside(cells, current.header):
            current.rows.append(Row(each.row.number, cells))
        else:
            around.append(each.row)
            current = None if looks_like("after_riders", text) else current
    return blocks, around


def _header_of_words(text: str) -> Header | None:
    joined = re.sub(r"(?<![가-힣]{2})(?<=[가-힣]) (?=[가-힣](?![가-힣]))| (?=\()", "", text)
    titles = [word for word in joined.split() if field_of(word)]
    header = header_at([Row(0, tuple(titles))], 0, riders_only=True) if 2 * len(titles) > joined.count(" ") else None
    if header is None:
        return None
    term = Column(header.width, "보험기간")
    columns = {name: column for name, column in header.columns.items() if name not in ("term", "paying")}
    return replace(header, columns=columns | {"term": term}, width=header.width + 1)


def _cells_of_words(text: str, block: Block, row: Row, remarks: Remarks) -> tuple[str, ...] | None:
    """A rider's line is a name followed by nothing but sums and periods."""
    tokens = re.sub(r"(?<=억) (?=[\d,]+[천백]?만)|(?<=[\d만천억]) (?=[만천]?원(?!\S))", "", text).split()
    tail: list[str] = []
    while tokens and (_MONEY.fullmatch(tokens[-1]) or not _TERM.sub("", tokens[-1])):
        tail.insert(0, tokens.pop())
    terms = [token for token in tail if not _TERM.sub("", token)]
    sums = [token for token in tail if token not in terms]
    columns = block.header.columns
    if not tokens or not sums:
        if re.search(r"\d[만천]?원|\d,\d{3}", text) and not looks_like("after_riders", text):
            remarks.notes.append(Remark(block.place(row), f"담보로 읽지 않은 줄: {quoted(text)}"))
        return None
    cells = [""] * block.header.width
    cells[columns["rider"].index], cells[columns["term"].index] = " ".join(tokens), " ".join(terms)
    places = sorted(columns[name].index for name in _MONEY_FIELDS if name in columns)
    if len(places) == len(sums):
        for place, written in zip(places, sums, strict=True):
            cells[place] = written
    elif not is_aside(cells, block.header):
        remarks.notes.append(Remark(block.place(row), f"{quoted(text)}: 어느 수가 가입금액인지 몰라 비워 둡니다."))
    return tuple(cells)


def _once_each(lines: Sequence[Line], remarks: Remarks) -> list[Line]:
    """A proposal prints its riders twice: in a summary and again with their descriptions."""
    first: dict[str, Line] = {}
    for line in lines:
        if name := _NUMBERING.sub("", line.values.get("rider", "")):
            # On a certificate, a premium beside a rider is that rider's.
            own = {"rider_premium" if field == "premium" else field: value for field, value in line.values.items()}
            kept = first.setdefault(squeeze(name), Line(line.place, own | {"rider": name}))
            if line.values.get("insured") not in (None, kept.values.get("insured")):
                text = f"{quoted(name)}: 다른 금액으로 다시 나옵니다. 처음 나온 금액만 가져옵니다."
                remarks.notes.append(Remark(line.place, text))
    return list(first.values())


def _facts(rows: Sequence[Row]) -> dict[str, str]:
    fields = {label: field for field, labels in words()["labels"].items() for label in labels}
    spaced = "|".join(" ?".join(label) for label in sorted(fields, key=len, reverse=True))
    labels = re.compile(rf"(?<![가-힣])({spaced})(?![가-힣])")
    facts: dict[str, str] = {}
    for row in rows:
        pieces = labels.split("\t".join(filter(None, row.cells)))
        for label, following in zip(pieces[1::2], pieces[2::2], strict=True):
            field = fields[squeeze(label)]
            if value := _value(field, following.lstrip(" \t:：").partition("\t")[0].strip()):
                facts.setdefault(field, value)
    titles = (cell for row in rows if row.number == 1 for cell in row.cells if _PRODUCT.fullmatch(cell))
    facts.setdefault("product", re.sub(r" ?(?:보험증권|가입설계서|가입제안서)$", "", next(titles, "")))
    return facts


def _value(field: str, text: str) -> str:
    """Only what has the field's shape, since a label's word also occurs in sentences."""
    shapes = {
        "product": r".*(?:보험|공제|플랜).{0,40}(?<!니다\.)$",
        "number": r"[A-Z\d*][A-Z\d*-]{4,}",
        "contract_date": _DAY,
        "term": rf"{_DAY}(?: ?(?:~|부터) ?(?:{_DAY}|종신))?|\d{{1,3}}[년세]|종신",
        "paying": r"\d{1,3}[년세]|전기납|일시납",
        "cycle": r"\S+납",
        "contract_premium": r"\d[\d,]* ?원",
        "name": r"[가-힣][가-힣*]{1,4}(?= ?님| ?\(|$)",
    }
    found = re.match(shapes[field], text) if field in shapes else None
    return found[0] if found else ""
