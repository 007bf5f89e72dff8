"""Matter that does not bind: contents lists, guides and quoted statutes."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from policies.structure import words
from policies.structure.headings import LEADER
from policies.structure.lines import TextLine
from policies.structure.titles import without_list_number
from policies.structure.tree import SectionKind

_LISTED = re.compile(r"제\s*\d[\d\s-]*[조관]|\d{1,3}\s?\.\s?\(|.?(?:별표|부표)|.*(?:특약|특별약관)[^가-힣]*$")
_STATUTE_NUMBER = re.compile(r"[\[【<(]\s?법\s?규\s?\d+\s?[\]】>)]")
_TOP_LINES = 3


def by_page(lines: Sequence[TextLine]) -> Iterator[list[TextLine]]:
    return (list(page) for _, page in groupby(lines, key=lambda line: line.page))


def contents_pages(lines: Sequence[TextLine]) -> set[int]:
    found: set[int] = set()
    for page in by_page(lines):
        text = "\n".join(line.text for line in page)
        sentences = len(words.POLITE.findall(text)) + len(words.PLAIN.findall(text))
        if sentences > 3:
            continue
        leaders = sum(1 for line in page if LEADER.search(line.text) and line.text[-1].isdigit())
        listed = sum(1 for line in page if _LISTED.match(line.text))
        expected = page[0].page - 1 in found or any(
            words.letters(line.text).endswith(words.CONTENTS_HEADINGS) for line in page[:_TOP_LINES]
        )
        entries = max(leaders, listed)
        needed = 1 + 4 * sentences if expected and (leaders or listed > 2) else 8 * (1 + sentences)
        if entries >= max(needed, len(page) / 4) or leaders >= 5:
            found.add(page[0].page)
    return found


def announced_kind(lines: Sequence[TextLine], at: int) -> SectionKind | None:
    """The kind of matter that this line is the heading of."""
    line = lines[at]
    if _STATUTE_NUMBER.match(line.text) and not words.POLITE.search(line.text):
        return SectionKind.STATUTE
    if len(line.text) > 40 or words.POLITE.search(line.text) or line.text[0] in "※<":
        return None
    name = words.letters(without_list_number(line.text))
    at_top = at < _TOP_LINES or lines[at - _TOP_LINES].page != line.page
    if at_top and any(word in name for word in words.STATUTE_HEADINGS) and name not in words.ASIDE_HEADINGS:
        return SectionKind.STATUTE
    if at_top and any(word in name and len(name) <= len(word) + 10 for word in words.GUIDE_HEADINGS):
        return SectionKind.GUIDE
    return None


def is_statute_page(page: Sequence[TextLine]) -> bool:
    text = "\n".join(line.text for line in page)
    cites = len(re.findall(r"^제\s*\d+\s*조", text, re.MULTILINE))
    return cites > 0 and len(words.PLAIN.findall(text)) >= 3 + 3 * len(words.POLITE.findall(text))


def split_matter(lines: Sequence[TextLine], contents: set[int]) -> Iterator[tuple[SectionKind, list[TextLine]]]:
    """Lines outside the terms, in runs of pages of one kind."""
    kind = SectionKind.GUIDE
    pages = []
    for page in by_page(lines):
        announced = next(filter(None, (announced_kind(page, at) for at in range(min(len(page), _TOP_LINES)))), None)
        if page[0].page in contents:
            kind = SectionKind.CONTENTS
        elif is_statute_page(page):
            kind = SectionKind.STATUTE
        elif announced:
            kind = announced
        elif kind is SectionKind.CONTENTS or sum(bool(words.POLITE.search(line.text)) for line in page) > 3:
            kind = SectionKind.GUIDE
        pages.append((kind, page))
    for kind, run in groupby(pages, key=lambda entry: entry[0]):
        yield kind, [line for _, page in run for line in page]
