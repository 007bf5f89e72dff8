"""Code tables that reach us as plain lines: unruled on the page, or flattened in a text file."""

import re
from dataclasses import replace

from policies.reading import patterns
from policies.reading.drafts import Block, DraftCell, DraftLine, DraftTable
from policies.reading.pages import Role

_ROW = re.compile(rf"(?:(.*?[^\s,~∼\-(])\s+|(.*?[가-힣)]))??({patterns.CODES.pattern})")
_ENDS_IN_CODE = re.compile(r"[A-Z] ?\d\d(?:\.\d\d?)?[†*+]?,?$|[~∼\-]\d\d$")
_HEADER = re.compile(
    r"(.*?(?:질\s*병|항\s*목|병\s*명|대\s*상|신생물|질\s*환|상\s*병).*?)\s*((?:질병\s*)?(?:분\s*류\s*)?(?:번\s*호|코\s*드))"
)
_LONGEST_NAME = 3  # lines


def gather_code_lists(blocks: list[Block]) -> list[Block]:
    """Turns each stretch of `name code` lines into a table of two columns. The words keep their order."""
    coded = [
        index
        for index, block in enumerate(blocks)
        if isinstance(block, DraftLine) and block.role is Role.BODY and _ENDS_IN_CODE.search(block.text[-9:])
    ]
    stretches: list[list[int]] = []
    for index in coded:
        if not _ROW.fullmatch(_text(blocks[index])):
            continue
        if (
            stretches
            and index - stretches[-1][-1] <= _LONGEST_NAME
            and _names_only(blocks[stretches[-1][-1] + 1 : index])
        ):
            stretches[-1].append(index)
        else:
            stretches.append([index])
    result = list(blocks)
    for stretch in reversed(stretches):
        start, header = _start(blocks, stretch[0])
        if len(stretch) >= (1 if header else 3):
            lines = [block for block in blocks[start : stretch[-1] + 1] if isinstance(block, DraftLine)]
            result[start : stretch[-1] + 1] = _table(lines, header)
    return result


def _text(block: Block) -> str:
    return block.text if isinstance(block, DraftLine) else ""


def _names_only(blocks: list[Block]) -> bool:
    return all(
        isinstance(block, DraftLine) and block.role is Role.BODY and not patterns.SENTENCE_END.search(block.text)
        for block in blocks
    )


def _start(blocks: list[Block], first: int) -> tuple[int, bool]:
    """Where the table begins, and whether it begins with a header."""
    for index in range(first - 1, max(first - 1 - _LONGEST_NAME, -1), -1):
        text = _text(blocks[index])
        if not _names_only([blocks[index]]) or _ENDS_IN_CODE.search(text):
            break
        if len(text) < 40 and _HEADER.fullmatch(text):
            return index, True
    bare = patterns.CODES.fullmatch(_text(blocks[first]))
    return (first - 1 if bare and first and _names_only([blocks[first - 1]]) else first), False


def _table(lines: list[DraftLine], header: bool) -> list[Block]:
    rows: list[tuple[list[Block], list[Block]]] = []
    names: list[Block] = []
    for index, line in enumerate(lines):
        if header and index == 0 and (match := _HEADER.fullmatch(line.text)):
            name, label = _cut(line, match.start(2))
            rows.append(([name], [label]))
        elif not (match := _ROW.fullmatch(line.text)):
            names.append(replace(line, full=True))
        elif match.start(3):
            name, codes = _cut(line, match.start(3))
            rows.append(([*names, name], [codes]))
            names = []
        elif names or len(rows) <= header:
            rows.append((names, [replace(line, full=False)]))
            names = []
        else:
            rows[-1][1].append(replace(line, full=False))
    cells = [DraftCell(row, column, blocks) for row, pair in enumerate(rows) for column, blocks in enumerate(pair)]
    return [DraftTable(cells)]


def _cut(line: DraftLine, at: int) -> tuple[DraftLine, DraftLine]:
    return replace(line, text=line.text[:at].rstrip(), full=False), replace(line, text=line.text[at:], full=False)
