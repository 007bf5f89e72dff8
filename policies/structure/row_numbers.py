"""Whether a numbered list of diseases was read whole."""

import re
from collections.abc import Iterator

from policies.structure.drafts import Draft
from policies.structure.lines import one_line
from policies.structure.tree import ClauseKind

_NUMBER = re.compile(r"(?<!\S)(\d{1,3})\s?\.\s?(?=[가-힣(“‘「]|[A-Za-z]\D|\d+[대형차])")
_CODE = re.compile(r"[A-Z] ?\d\d")
_ENDS_IN_CODE = re.compile(r"[A-Z] ?\d\d[\d.)]*$")
_FEWEST = 3  # numbered rows that make a list


def lacks_a_row(schedule: Draft) -> bool:
    """A disease in a lost row would be refused, so nothing may rest on such a table."""
    rows: set[int] = set()
    others: set[int] = set()
    for draft in _walk(schedule):
        text = " ".join(draft.cells) or one_line(draft.lines)
        if draft.kind is ClauseKind.ROW:
            (rows if _CODE.search(text) else others).update(map(int, _NUMBER.findall(text)))
        elif draft.children or any(_ENDS_IN_CODE.search(line.text) for line in draft.lines):
            others.update(map(int, _NUMBER.findall(text)))
    if len(rows) < _FEWEST:
        return False
    first = min(rows) if min(rows) % 50 == 1 else 1  # some lists of diseases go on from 51, after the parts of the body
    return not set(range(first, max(rows))) <= rows | others


def _walk(draft: Draft) -> Iterator[Draft]:
    for child in draft.children:
        yield child
        yield from _walk(child)
