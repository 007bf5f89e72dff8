"""Sheets to people and their contracts. A blank cell under a name, an insurer or a product repeats it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from common.refusal import Refusal
from common.spreadsheets import Row, Table
from customers.importing.parsing.contracts import ContractLines, agreed
from customers.importing.parsing.found import Found, Person, Remark, Remarks
from customers.importing.parsing.header import header_at, labelled_values, stated_units
from customers.importing.parsing.lines import Block, Line, Options, is_aside, read_lines
from customers.importing.parsing.values import quoted
from customers.importing.parsing.words import squeeze

MOST_ROWS = 3000
_LONGEST_CELL = 2500  # more than any field holds, so what is cut is a memo, or is refused later
_PERSON_FIELDS = ("name", "birth_date", "resident_number", "sex", "phone", "email")
_IDENTITY = ("insurer", "product", "number", "contract_date")
_STATED_ABOVE = (*_PERSON_FIELDS[:4], *_IDENTITY)


@dataclass(slots=True)
class _Group:
    """Lines that belong together, and what they have said so far about which person or contract they are."""

    key: dict[str, str] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)

    def fits(self, key: dict[str, str]) -> bool:
        return all(self.key.get(name, value) == value for name, value in key.items())

    def add(self, line: Line, key: dict[str, str]) -> None:
        self.lines.append(line)
        self.key = key | self.key


def read_sheets(tables: Sequence[Table], options: Options, born: date | None = None) -> Found:
    """`born` serves for terms such as 100세 when the file gives no birth date."""
    if sum(len(table.rows) for table in tables) > MOST_ROWS:
        raise Refusal("import_too_long", f"한 번에 {MOST_ROWS:,}행까지 가져올 수 있습니다. 나누어 올려 주세요.")
    remarks = Remarks()
    sheets = [_blocks(table, f"‘{table.name}’ 시트 " if len(tables) > 1 else "", remarks) for table in tables]
    if not any(sheets):
        raise Refusal(
            "import_header",
            "머리글 행을 찾지 못했습니다. 한 행에 ‘보험사’, ‘상품명’, ‘담보명’, ‘가입금액’ 같은 열 이름을 적고 "
            "그 아래에 담보를 한 행에 하나씩 적어 주세요. 양식을 내려받아 쓰면 가장 쉽습니다.",
        )
    lines = [[line for block in blocks for line in read_lines(block, options, remarks)] for blocks in sheets]
    return gather(lines, options.today, born, remarks)


def gather(sheets: Iterable[Sequence[Line]], today: date, born: date | None, remarks: Remarks) -> Found:
    people = [_person(group.lines, today, born, remarks) for group in _people(sheets, remarks)]
    for person in people:
        if not person.contracts:
            remarks.notes.append(Remark(person.place, "계약이 없어 건너뛰었습니다."))
    holders = tuple(person for person in people if person.contracts)
    if not holders and not remarks.problems:
        remarks.problems.append(Remark("", "머리글 아래에 계약이 한 건도 없습니다."))
    return Found(holders, tuple(dict.fromkeys(remarks.problems)), tuple(dict.fromkeys(remarks.notes)))


def _blocks(table: Table, prefix: str, remarks: Remarks) -> list[Block]:
    blocks: list[Block] = []
    given: dict[str, str] = {}
    units: dict[str, int] = {}
    resume = 0
    rows = [Row(row.number, tuple(cell[:_LONGEST_CELL] for cell in row.cells)) for row in table.rows]
    for index, row in enumerate(rows):
        place = f"{prefix}{row.number}행"
        if index < resume:
            continue
        if header := header_at(rows, index):
            blocks.append(Block(header, prefix, units, dict(given)))
            resume = index + header.height
            _check_header(blocks[-1], place, remarks)
        elif not blocks or _is_label_row(row.cells):
            units |= stated_units(" ".join(row.cells))
            stated = {name: value for name, value in labelled_values(row.cells).items() if name in _STATED_ABOVE}
            # A new name or product does not inherit the details of the one before.
            outdated = _STATED_ABOVE if "name" in stated else _IDENTITY[1:] if "product" in stated else ()
            if blocks and blocks[-1].rows:
                given = {name: value for name, value in given.items() if name not in outdated}
                blocks.append(Block(blocks[-1].header, prefix, units))
            given |= stated
            if blocks:
                blocks[-1].given = dict(given)
        elif is_aside(row.cells, blocks[-1].header):
            units |= stated_units(" ".join(row.cells))
            remarks.notes.append(Remark(place, "합계나 설명으로 보고 건너뛰었습니다."))
        else:
            blocks[-1].rows.append(row)
    if not blocks:
        remarks.notes.append(Remark(prefix.strip(), "머리글이 없어 읽지 않았습니다."))
    return blocks


def _is_label_row(cells: Sequence[str]) -> bool:
    return any(name in _STATED_ABOVE for name in labelled_values([cell for cell in cells if cell][:2]))


def _check_header(block: Block, place: str, remarks: Remarks) -> None:
    header = block.header
    for title in header.doubled:
        remarks.problems.append(Remark(place, f"{quoted(title)} 열이 둘입니다. 하나만 남겨 주세요."))
    if header.unread:
        remarks.notes.append(Remark(block.prefix.strip(), f"읽지 않은 열: {', '.join(map(quoted, header.unread))}"))
    if "resident_number" in header.columns:
        remarks.notes.append(Remark("", "주민등록번호에서는 생년월일과 성별만 읽고, 번호는 저장하지 않습니다."))


def _key(line: Line, names: Sequence[str]) -> dict[str, str]:
    return {name: squeeze(str(line.values[name])) for name in names if name in line.values}


def _people(sheets: Iterable[Sequence[Line]], remarks: Remarks) -> list[_Group]:
    people: list[_Group] = []
    for lines in sheets:
        current = None
        for line in lines:
            key = _key(line, ("name", "birth_date"))
            if current is None or ("name" in key and not (current.fits(key) and "name" in current.key)):
                known = [each for each in people if each.key.get("name") == key.get("name") and each.fits(key)]
                if len(known) > 1:
                    remarks.problems.append(Remark(line.place, "이름이 같은 고객이 둘입니다. 생년월일을 적어 주세요."))
                if not known:
                    people.append(_Group())
                current = known[0] if known else people[-1]
                line = Line(line.place, line.values | {"opens": True})
            current.add(line, key)
    return people


def _person(lines: Sequence[Line], today: date, born: date | None, remarks: Remarks) -> Person:
    name, birth_date, sex, phone, email = (
        agreed(lines, name, remarks) for name in _PERSON_FIELDS if name != "resident_number"
    )
    contracts = tuple(
        ContractLines(group.lines, birth_date or born, today, remarks).found() for group in _contracts(lines, remarks)
    )
    return Person(name or "", birth_date, sex or "", phone or "", email or "", contracts, lines[0].place)


def _contracts(lines: Sequence[Line], remarks: Remarks) -> list[_Group]:
    contracts: list[_Group] = []
    current = None
    for line in lines:
        current = None if "opens" in line.values else current
        if line.values.keys() <= {*_PERSON_FIELDS, "opens"}:
            continue
        key = _key(line, _IDENTITY)
        if current is None or not current.fits(key):
            line = _with_repeats(line, current)
            key = _key(line, _IDENTITY)
            current = _earlier(contracts, key, line, remarks)
            if current is None:
                contracts.append(current := _Group())
        current.add(line, key)
    whole = []
    for group in contracts:
        missing = [title for name, title in (("insurer", "보험사"), ("product", "상품명")) if name not in group.key]
        if missing:
            remarks.problems.append(Remark(group.lines[0].place, f"{'와 '.join(missing)} 칸을 채워 주세요."))
        else:
            whole.append(group)
    return whole


def _with_repeats(line: Line, above: _Group | None) -> Line:
    """A new product keeps the insurer above it, and a new number keeps the product too. Dates are never kept."""
    if above is None or not above.fits(_key(line, ["insurer"])):
        return line
    kept = ("insurer", "product") if "number" in line.values else ("insurer",)
    repeated = {name: each.values[name] for each in above.lines for name in kept if name in each.values}
    return Line(line.place, repeated | line.values)


def _earlier(contracts: Sequence[_Group], key: dict[str, str], line: Line, remarks: Remarks) -> _Group | None:
    """The contract that this line returns to, in a sheet sorted by something else."""
    if "number" in key and "*" not in key["number"]:
        for each in contracts:
            if (each.key.get("number"), each.key.get("insurer")) == (key["number"], key.get("insurer")):
                if not each.fits(_key(line, ["product"])):
                    text = f"증권번호는 {each.lines[0].place}과 같은데 상품명이 다릅니다. 맞춰 주세요."
                    remarks.problems.append(Remark(line.place, text))
                return each
    fitting = [each for each in contracts if "product" in key and each.fits(key)]
    if len(fitting) > 1:
        remarks.problems.append(Remark(line.place, "같은 상품이 두 건 있습니다. 증권번호나 계약일을 적어 주세요."))
    return fitting[0] if fitting else None
