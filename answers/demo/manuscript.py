"""Reads the text of a demo policy, numbering its articles so that editions can share passages.

A line of a file under terms/ is one of:

    # title       a section          ## title    a chapter (관)      @ title    an article
    = [별표1] …   a schedule         | a | b     a table row         + name     the lines of shared/name.txt

or else a paragraph or item. `{title}` refers to the article of that title in the same section.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

_TERMS = Path(__file__).with_name("terms")


class Kind(Enum):
    SECTION = "#"
    CHAPTER = "##"
    ARTICLE = "@"
    SCHEDULE = "="
    ROW = "|"
    TEXT = ""


@dataclass(frozen=True, slots=True)
class Block:
    kind: Kind
    text: str


def read_manuscript(key: str) -> list[Block]:
    sections: list[list[Block]] = []
    for line in _lines(_TERMS / f"{key}.txt"):
        mark, _, rest = line.partition(" ")
        block = Block(Kind(mark), rest) if mark in {kind.value for kind in Kind} else Block(Kind.TEXT, line)
        if block.kind is Kind.SECTION:
            sections.append([])
        sections[-1].append(block)
    return [block for section in sections for block in _numbered(section)]


def _lines(path: Path) -> Iterator[str]:
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("+ "):
            yield from _lines(_TERMS / "shared" / f"{line[2:]}.txt")
        elif line:
            yield line


def _numbered(section: list[Block]) -> Iterator[Block]:
    titles = [block.text for block in section if block.kind is Kind.ARTICLE]
    headings = {title: f"제{number}조({title})" for number, title in enumerate(titles, 1)}
    chapters = 0
    for block in section:
        if block.kind is Kind.ARTICLE:
            yield Block(block.kind, headings[block.text])
        elif block.kind is Kind.CHAPTER:
            chapters += 1
            yield Block(block.kind, f"제{chapters}관 {block.text}")
        else:
            yield Block(block.kind, re.sub(r"\{(.+?)\}", lambda reference: headings[reference[1]], block.text))
