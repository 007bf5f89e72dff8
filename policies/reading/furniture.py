"""Running heads, page numbers and side tabs: what is printed on a page without being part of its text."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product

from policies.reading import patterns
from policies.reading.grids import Grid
from policies.reading.sheets import Run, Sheet, row_text, rows_of

PAGE_NUMBER = re.compile(
    r"[-–—(\[]?\s*(?:[pP]\.?\s*|[pP]age\s*)?(\d{1,4})\s*(?:/\s*\d{1,4}\s*)?(?:쪽|페이지)?[-–—)\]]?"
)
_BAND = 0.13  # of the page's height, at its head and foot
_TAB_BAND = 0.12  # of its width, at each side
_NEIGHBOURS = (-2, -1, 1, 2)
_LONGEST_HEAD = 40  # letters
_NOISE = re.compile(r"[\d\s]+")


def fingerprint(text: str) -> str:
    """What stays the same from page to page."""
    return _NOISE.sub("", text)


def is_content(text: str) -> bool:
    """Lines that many pages may begin or end with, and that still belong to the terms."""
    return bool(
        patterns.ARTICLE.match(text)
        or patterns.PARAGRAPH.match(text)
        or patterns.SENTENCE_END.search(text)
        or re.match(r"\W*(?:별\s*표|부\s*표|별\s*첨)\s*\d", text)
    )


def repeated_notices(outermost: Sequence[str]) -> set[str]:
    """Fingerprints of whole sentences that are furniture all the same, being the outermost line of most pages."""
    seen = Counter(fingerprint(text) for text in outermost if patterns.SENTENCE_END.search(text))
    return {text for text, count in seen.items() if count >= max(3, 0.6 * len(outermost))}


def printed_numbers(candidates: Sequence[Sequence[str]]) -> list[str]:
    """For each page, the number in its furniture that counts along with the neighbouring pages'."""
    numbers = [
        [int(found) for text in texts for found in re.findall(r"(?<!\d)\d{1,4}(?!\d)", text)] for texts in candidates
    ]
    printed = []
    for index, own in enumerate(numbers):
        near = [(step, numbers[index + step]) for step in _NEIGHBOURS if 0 <= index + step < len(numbers)]
        # Two-up spreads count in twos.
        counting = [n for n in own for pace in (1, 2) if any(n + pace * step in others for step, others in near)]
        alone = [match[1] for text in candidates[index] if (match := PAGE_NUMBER.fullmatch(text))]
        printed.append(str(counting[0]) if counting else alone[0] if alone else "")
    return printed


def find_furniture(sheets: Sequence[Sheet], grids: Sequence[Sequence[Grid]]) -> list[list[list[Run]]]:
    """For each of these neighbouring pages, its rows of furniture."""
    tabs = [_side_tabs(sheet, own) for sheet, own in zip(sheets, grids, strict=True)]
    edges = [_edge_rows(sheet, own, tab) for sheet, own, tab in zip(sheets, grids, tabs, strict=True)]
    found: list[list[list[Run]]] = [[] for _ in sheets]
    for side in (0, 1):
        rows = [edge[side] for edge in edges]
        running = _running_levels(rows)
        printings = Counter(fingerprint(row_text(row)) for own in rows for row in own)
        notices = repeated_notices([row_text(own[0]) if own else "" for own in rows])
        for index, (sheet, own) in enumerate(zip(sheets, rows, strict=True)):
            for depth, row in enumerate(own):
                text = row_text(row)
                own_text = is_content(text) or (printings[fingerprint(text)] < 3 and _is_no_title(text))
                repeats = _level(row) in running and (fingerprint(text) in notices or not own_text)
                if repeats or (depth == 0 and _is_folio(row, sheet, side)):
                    found[index].append(row)
                else:
                    break
    return [own + rows_of(tab) for own, tab in zip(found, tabs, strict=True)]


def _is_no_title(text: str) -> bool:
    """A running head may change with every page, but it is a title, and not a row of codes or a line of prose."""
    prose = len(text) > _LONGEST_HEAD and not re.search("약관|특약|무배당", text)
    return prose or bool(re.search(r"(?<![A-Za-z])[A-Z]\d\d(?:\.\d\d?)?$", text))


def _level(row: list[Run]) -> int:
    return round(row[0].middle / 3)


def _is_folio(row: list[Run], sheet: Sheet, side: int) -> bool:
    margin = sheet.height - row[0].middle if side else row[0].middle
    return margin < (_BAND if side else 0.07) * sheet.height and all(PAGE_NUMBER.fullmatch(run.text) for run in row)


def _edge_rows(sheet: Sheet, grids: Sequence[Grid], tabs: list[Run]) -> tuple[list[list[Run]], list[list[Run]]]:
    """The outermost rows at the head and at the foot, from the edge inwards. A table's header is not one."""
    tables = [grid.rect for grid in grids if len(grid.ys) > 2 and len(grid.xs) > 2 and grid.rect.height > 45]
    band = _BAND * sheet.height
    runs = [
        run
        for run in sheet.runs
        if not band < run.middle < sheet.height - band
        and run not in tabs
        and not any(table.holds(run) for table in tables)
    ]
    head = rows_of(run for run in runs if run.middle <= band)
    foot = rows_of(run for run in runs if run.middle > band)
    return head[:3], foot[::-1][:3]


def _running_levels(pages: Sequence[list[list[Run]]]) -> set[int]:
    """Heights at which most of what is printed repeats on the pages around it.

    Left and right pages are also counted apart, since one of them may name the section and so keep changing.
    """
    prints = [{(_level(row), "".join(sorted(fingerprint(row_text(row))))) for row in rows} for rows in pages]
    seen: Counter[tuple[int, int | None]] = Counter()
    repeated: Counter[tuple[int, int | None]] = Counter()
    for index, own in enumerate(prints):
        near = set().union(*(prints[index + step] for step in _NEIGHBOURS if 0 <= index + step < len(prints)))
        for level, text in own:
            again = any((level + slip, text) in near for slip in (-1, 0, 1))
            for place in product((level - 1, level, level + 1), (None, index % 2)):
                seen[place] += 1
                repeated[place] += again
    least = max(2, min(4, len(pages) // 2))
    return {
        level
        for (level, side), count in repeated.items()
        if count >= max(least, (0.6 if side is None else 0.8) * seen[level, side])
    }


def _side_tabs(sheet: Sheet, grids: Sequence[Grid]) -> list[Run]:
    """Letters stacked in the margin, beyond everything else on the page."""
    band = _TAB_BAND * sheet.width
    outer = [run for run in sheet.runs if run.right < band or run.left > sheet.width - band]
    if len(outer) < 2:
        return []
    inner = [run for run in sheet.runs if run.right >= band and run.left <= sheet.width - band]
    body = [run for run in inner if _BAND < run.middle / sheet.height < 1 - _BAND]
    start, end = min((run.left for run in body), default=band), max((run.right for run in body), default=band)
    tables = [grid.rect for grid in grids if len(grid.xs) > 2 and 100 < grid.rect.width < 0.88 * sheet.width]
    tabs = []
    for side in ([run for run in outer if run.right < start - 3], [run for run in outer if run.left > end + 3]):
        side = [run for run in side if not any(table.holds(run) for table in tables)]
        letters = sum(len(run.text) <= 2 and "가" <= run.text[0] <= "힣" and run.text[-1] not in ".)" for run in side)
        if letters >= max(2, 0.6 * len(side)):
            tabs += side
    return tabs
