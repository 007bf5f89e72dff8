"""Code tables that reach us as plain lines: unruled on the page, or flattened in a text file."""

import re
from dataclasses import dataclass, field, replace

from policies.reading import patterns
from policies.reading.drafts import Block, DraftCell, DraftLine, DraftTable
from policies.reading.pages import Role

_ROW = re.compile(rf"(?:.*?[^\s,~∼\-(]\s+|.*?[가-힣)])??({patterns.CODES.pattern}(?:\s*\([^()]*제\s*외\))?)")
_ENDS_IN_CODE = re.compile(r"[A-Z] ?\d\d(?:\.\d\d?)?[†*+]?,?$|[~∼\-]\d\d$|\d ?제외\)$")
_CODE_HEADER = r"(?:질병(?=\S))?(?:분\s*류\s*)?(?:번\s*호|코\s*드)"
_HEADER = re.compile(
    rf"(?:.{{0,30}}?(?:질\s*병|항\s*목|병\s*명|대\s*상|신생물|질\s*환|상\s*병).{{0,12}}?)??\s*({_CODE_HEADER})"
)
_NAME_MARK = re.compile(rf"[·ㆍ∙․]|{patterns.MARKER.pattern}")
_NOT_A_NAME = re.compile(rf"\W*[별부]\s*표\s*\d|{patterns.ARTICLE.pattern}|.*분류표\W*$")
_LONGEST_NAME = 3  # lines


@dataclass(slots=True)
class _Stretch:
    """Some names, then their codes. The names are `blocks[start:first]` and the head of `blocks[first]`."""

    start: int
    first: int
    end: int
    header: list[DraftLine] = field(default_factory=list)


def gather_code_lists(blocks: list[Block]) -> list[Block]:
    """Turns lines of names and codes into tables. A name is paired with a code only where that is certain."""
    tables: list[list[_Stretch]] = []
    for stretch in _stretches(blocks):
        if tables and tables[-1][-1].end == stretch.start and not stretch.header:
            tables[-1].append(stretch)
        else:
            tables.append([stretch])
    result = list(blocks)
    for table in reversed(tables):
        if table[0].header or sum(stretch.end - stretch.first for stretch in table) >= 3:
            result[table[0].start - len(table[0].header) : table[-1].end] = [_table(blocks, table)]
    return result


def _body(block: Block) -> str:
    return block.text if isinstance(block, DraftLine) and block.role is Role.BODY else ""


def _is_name(text: str) -> bool:
    return bool(text) and not patterns.SENTENCE_END.search(text) and not _NOT_A_NAME.match(text)


def _stretches(blocks: list[Block]) -> list[_Stretch]:
    texts = [_body(block) for block in blocks]
    found: list[_Stretch] = []
    for index, text in enumerate(texts):
        if _ENDS_IN_CODE.search(text[-9:]) and len(text) < 200 and (match := _ROW.fullmatch(text)):
            if found and found[-1].end == index and match.start(1) == 0:
                found[-1].end += 1
            else:
                found.append(_Stretch(index, index, index + 1))
    for number, stretch in enumerate(found):
        floor = found[number - 1].end if number else 0
        codes = stretch.end - stretch.first
        start = stretch.first
        while start > floor and stretch.first - start < 2 * codes + _LONGEST_NAME and _is_name(texts[start - 1]):
            if _HEADER.fullmatch(texts[start - 1]):
                stretch.header = _header(blocks, start - 1, floor)
                break
            start -= 1
        if stretch.header or (number and start == floor):
            stretch.start = start
        elif patterns.CODES.match(texts[stretch.first]):
            # With no header or row above, only the lines that the codes account for are surely names.
            marked = [index for index in range(start, stretch.first) if _NAME_MARK.match(texts[index])]
            stretch.start = marked[-codes] if len(marked) >= codes else max(start, stretch.first - codes)
    return found


def _header(blocks: list[Block], last: int, floor: int) -> list[DraftLine]:
    first = last
    if re.fullmatch(_CODE_HEADER, _body(blocks[last])):  # each of its cells is on a line of its own
        labels = (r".{0,20}(?:질병명?|항목|병명|신생물\S*|질환|상병명?)", "구분")
        for label in labels:
            if first > floor and re.fullmatch(label, _body(blocks[first - 1]).replace(" ", "")):
                first -= 1
    return [block for block in blocks[first : last + 1] if isinstance(block, DraftLine)]


Lines = list[DraftLine]


def _table(blocks: list[Block], stretches: list[_Stretch]) -> DraftTable:
    parts = [_rows(blocks, stretch) for stretch in stretches]
    header = stretches[0].header
    if len(header) == 1 and (match := _HEADER.fullmatch(header[0].text)) and match.start(1):
        header = list(_cut(header[0], match.start(1)))
    codes_at = 2 if len(header) == 3 or any(group for group, _ in parts) else 1
    cells = [DraftCell(0, codes_at + 1 - len(header) + index, [line]) for index, line in enumerate(header)]
    row = 1 if header else 0
    for group, rows in parts:
        if codes_at == 2:
            cells.append(DraftCell(row, 0, [*group], row_span=len(rows)))
        # The cells stay in the file's order: all of a stretch's names come before its codes.
        cells += [DraftCell(at, codes_at - 1, [*names]) for at, (names, _) in enumerate(rows, row)]
        cells += [DraftCell(at, codes_at, [*codes]) for at, (_, codes) in enumerate(rows, row)]
        row += len(rows)
    for cell in cells:
        for line in cell.blocks:
            if isinstance(line, DraftLine):
                line.full = cell.column < codes_at
    return DraftTable(cells)


def _rows(blocks: list[Block], stretch: _Stretch) -> tuple[Lines, list[tuple[Lines, Lines]]]:
    """The name of the stretch's group, if it has one, and its rows of name and codes."""
    lines = [block for block in blocks[stretch.start : stretch.end] if isinstance(block, DraftLine)]
    names, codes = lines[: stretch.first - stretch.start], lines[stretch.first - stretch.start :]
    if (match := _ROW.fullmatch(codes[0].text)) and match.start(1):
        name, codes[0] = _cut(codes[0], match.start(1))
        names.append(name)
    marked = [index for index, line in enumerate(names) if _NAME_MARK.match(line.text)]
    if len(marked) == len(codes):
        entries = [names[start:end] for start, end in zip(marked, [*marked[1:], len(names)], strict=True)]
        return names[: marked[0]], [(entry, [code]) for entry, code in zip(entries, codes, strict=True)]
    if not marked and len(names) == len(codes) and not any(code.text.endswith(",") for code in codes):
        return [], [([name], [code]) for name, code in zip(names, codes, strict=True)]
    return [], [(names, codes)]


def _cut(line: DraftLine, at: int) -> tuple[DraftLine, DraftLine]:
    """A restored line has no one place at which the file's own text could be cut, so its parts keep none."""
    return replace(line, text=line.text[:at].rstrip(), verbatim=""), replace(line, text=line.text[at:], verbatim="")
