"""Which boxes and drawings stand apart from the running text."""

import re
from collections.abc import Sequence
from itertools import pairwise

from policies.reading import patterns
from policies.reading.drafts import Block, Draft, DraftLine, Frame, lines_of
from policies.reading.pages import Role
from policies.reading.sheets import Run, Sheet, around, row_text

_LABEL = re.compile(
    r"\W?(?:예\s*시|용\s*어\s*(?:풀\s*이|해\s*설)|유\s*의\s*사\s*항|관\s*련\s*법\s*[규령]|보\s*험\s*지\s*식|부\s*가\s*설\s*명)"
)
_STATUTE = re.compile(r"[^.]{0,30}?(?:법|법률|령|규칙|규정)\W{0,2}제\s?\d+\s?조(?:의\s?\d+)?\s?(?:\([^()]*\))?$")
_CAPTION = re.compile(rf"[【\[<〈＜《※☞]|{_LABEL.pattern}|{_STATUTE.pattern}")
_BINDING_CAPTION = re.compile(r"\W*(?:[별부][표첨]|표\d|(?:보상|지급|공제)(?:금액|한도|기준|사유|하는|하지)|구분$)")
_TITLE = re.compile(r"약\s*관|특\s*약|별\s*표|부\s*표|별\s*첨|분류표|기준표|목\s*차")
_NOT_A_LABEL = re.compile(
    rf"{patterns.MARKER.pattern}|{patterns.ARTICLE.pattern}|{patterns.DIVISION.pattern}"
    rf"|\W?\s?(?:기\s?준|단\s?위)\s?[:：]|.*(?:{_TITLE.pattern})"
)
_LONGEST_LABEL = 25  # letters
_MOST_FIGURES = 300
_FORMULA = re.compile(r"[=＝×]")


def is_label(text: str) -> bool:
    """Whether the text names a kind of explanation, as the tab on a box does."""
    return bool(_LABEL.match(text))


def frame(blocks: list[Block], fills_page: bool) -> list[Block]:
    """Sets a box's lines aside if it explains the terms, as opposed to framing a title or the terms themselves."""
    texts = [line.text for line in lines_of(blocks)]
    if not texts:
        return blocks
    aside = _captioned_as_aside(texts)
    own = [block for block in blocks if isinstance(block, DraftLine) and block.role is Role.BODY]
    numbered = patterns.PARAGRAPH.match(texts[0]) or patterns.ITEM.match(texts[0]) or patterns.ARTICLE.match(texts[0])
    box = Frame(own, aside=not (fills_page or numbered) if aside is None else aside, certain=aside is not None)
    for line in lines_of(blocks):
        line.frame = box
    _apply(box)
    return blocks


def continue_frames(drafts: Sequence[Draft]) -> None:
    """A box with no caption at the head of a page is the rest of the box that ended the page before."""
    ends = [[line for line in lines_of(draft.blocks) if line.role is not Role.FURNITURE] for draft in drafts]
    for before, after in pairwise(lines for lines in ends if lines):
        first, rest = before[-1].frame, after[0].frame
        if first and rest and not rest.certain and (first.aside or len(first.lines) > 4):
            rest.aside = first.aside
            _apply(rest)


def _apply(box: Frame) -> None:
    for line in box.lines:
        line.role = Role.ASIDE if box.aside else Role.BODY


def _captioned_as_aside(texts: list[str]) -> bool | None:
    first, whole = texts[0], " ".join(texts)
    if _BINDING_CAPTION.match(first.replace(" ", "")):
        return False
    if is_label(first) or _STATUTE.match(first):
        return True
    if len(texts) <= 5 and not any(patterns.SENTENCE_END.search(text) for text in texts):
        heading = patterns.ARTICLE.match(first) or patterns.DIVISION.match(first) or _TITLE.search(whole)
        if heading or len(texts) == 1 or (_FORMULA.search(whole) and not _CAPTION.match(first) and "예" not in first):
            return False
    return True if _CAPTION.match(first) else None


def rows_apart(rows: list[list[Run]], sheet: Sheet) -> list[int]:
    """The rows that label a picture or a time line, and a quoted statute's title left alone at a page's foot."""
    last = around(rows[-1])
    shaded = any(panel.holds(last) and panel.height < 3 * last.height for panel in sheet.drawing.panels)
    found = [len(rows) - 1] if shaded and _STATUTE.match(row_text(rows[-1])) else []
    prose = [run for row in rows for run in row if len(run.text) > _LONGEST_LABEL]
    figures = [
        figure
        for figure in sheet.drawing.figures[:_MOST_FIGURES]
        if figure.width > 40
        and figure.width * figure.height < 0.5 * sheet.width * sheet.height
        and not any(figure.touches(run, -2) for run in prose)
    ]
    if not figures:
        return found
    start = min(row[0].left for row in rows)
    width = max(row[-1].right for row in rows) - start
    labels = [
        index
        for index, row in enumerate(rows)
        if (len(row) > 1 or row[0].left - start > 0.15 * width)
        and max(len(run.text) for run in row) <= _LONGEST_LABEL
        and not _NOT_A_LABEL.match(row_text(row))
        and any(figure.touches(around(row), 14) for figure in figures)
    ]
    # One centred line by an ornament is a title.
    return found + [index for index in labels if len(rows[index]) > 1 or index - 1 in labels or index + 1 in labels]
