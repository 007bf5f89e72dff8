"""Which boxes and drawings stand apart from the running text."""

import re

from policies.reading import patterns
from policies.reading.sheets import Run, Sheet, around, row_text

_CAPTION = re.compile(
    r"[【\[<〈＜《※☞]|(?:예\s*시|용어\s*(?:풀이|해설)|유\s*의\s*사\s*항|관련\s*법[규령]|보험\s*지식|참\s*고)"
)
_TITLE = re.compile(r"약\s*관|특\s*약|별\s*표|부\s*표|별\s*첨|분류표|기준표|목\s*차")
_FORMULA = re.compile(r"[=＝×]")


def explains(texts: list[str], fills_page: bool) -> bool:
    """Whether a box explains the terms, as opposed to framing a title or the terms themselves."""
    first, whole = texts[0], " ".join(texts)
    prose = any(patterns.SENTENCE_END.search(text) for text in texts)
    if len(texts) <= 4 and not prose:
        heading = patterns.ARTICLE.match(first) or patterns.DIVISION.match(first) or _TITLE.search(whole)
        if heading or len(texts) == 1 or (_FORMULA.search(whole) and not _CAPTION.match(first)):
            return False
    if _CAPTION.match(first) and not re.match(r"\W*[별부]\s*[표첨]", first):
        return True
    if fills_page:
        return False
    return not (patterns.PARAGRAPH.match(first) or patterns.ITEM.match(first) or patterns.ARTICLE.match(first))


def diagram_rows(rows: list[list[Run]], sheet: Sheet) -> list[int]:
    """The rows that label a picture or a time line."""
    figures = [
        figure
        for figure in sheet.drawing.figures
        if figure.width > 40 and figure.width * figure.height < 0.5 * sheet.width * sheet.height
    ]
    if not figures:
        return []
    start = min(row[0].left for row in rows)
    width = max(row[-1].right for row in rows) - start
    found = []
    for index, row in enumerate(rows):
        if len(row) == 1 and row[0].left - start < 0.15 * width:
            continue
        text = row_text(row)
        if max(len(run.text) for run in row) > 25 or patterns.MARKER.match(text) or _TITLE.search(text):
            continue
        if patterns.ARTICLE.match(text) or patterns.DIVISION.match(text):
            continue
        rect = around(row)
        if any(figure.touches(rect, 14) for figure in figures):
            found.append(index)
    return found
