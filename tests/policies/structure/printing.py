"""Fictional pages for the tests, written as plain text.

A form feed starts a page. A line that ends in `~` wraps inside a word, and one that ends in `_` wraps
at a space. A line that starts with `>` is in a frame, with `^` is a running head, and with `|` is a
table row, in which `//` breaks a cell's lines and a cell of `"` is merged with the one above.
"""

from dataclasses import replace
from textwrap import dedent

from policies.reading.pages import Cell, Join, Line, Origin, Page, Reading, Role, Table
from policies.structure.build import build_tree

JOINS = {"~": Join.TIGHT, "_": Join.SPACE}
ROLES = {">": Role.ASIDE, "^": Role.FURNITURE}


def reading(*pages, name="가상약관.txt", origin=Origin.TEXT):
    texts = [text for page in pages for text in page.split("\f")]
    return Reading(name, tuple(_page(number, dedent(text), origin) for number, text in enumerate(texts, 1)))


def tree_of(*pages, template=None):
    return build_tree([reading(*pages)], template)


def binding(tree):
    return [section for section in tree.sections if section.binding]


def clauses(tree):
    return {clause.id: clause for section in tree.sections for top in section.clauses for clause in top.walk()}


def articles(count, *, first=1, heading="제{}조(일반 조항 {})"):
    """Filler that makes a section as long as a main contract."""
    return "".join(
        f"{heading.format(number, chr(0xAC00 + number * 588 % 11172))}\n이 계약의 절차를 정합니다.\n"
        for number in range(first, first + count)
    )


def _page(number, source, origin):
    texts, lines, tables, cells = [], [], [], []

    def add(text, role):
        join = JOINS.get(text[-1], Join.BREAK)
        text = text[:-1] if join is not Join.BREAK else text
        start = lines[-1].end + 1 if lines else 0
        texts.append(text)
        lines.append(Line(start, start + len(text), role, join))
        return len(lines) - 1

    row = 0
    for text in [*filter(None, map(str.strip, source.split("\n"))), ""]:
        if text.startswith("|"):
            for column, content in enumerate(part.strip() for part in text[1:].split("|")):
                if content == '"':
                    above = max(at for at, cell in enumerate(cells) if cell.column == column)
                    cells[above] = replace(cells[above], row_span=cells[above].row_span + 1)
                else:
                    held = tuple(add(part.strip(), Role.TABLE) for part in content.split("//") if part.strip())
                    cells.append(Cell(row, column, held))
            row += 1
            continue
        if cells:
            tables.append(Table(tuple(cells)))
            cells, row = [], 0
        if text:
            add(text[1:].strip() if text[0] in ROLES else text, ROLES.get(text[0], Role.BODY))
    return Page(number, "\n".join(texts), tuple(lines), tuple(tables), origin=origin)
