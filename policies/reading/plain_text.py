"""Text files: pages are separated by form feeds, and layout is inferred from the lines alone."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from common.text import decode
from policies.reading import patterns
from policies.reading.code_lists import gather_code_lists
from policies.reading.displaced import restore_displaced
from policies.reading.drafts import Block, Draft, DraftLine
from policies.reading.furniture import PAGE_NUMBER, fingerprint, is_content, printed_numbers, repeated_notices
from policies.reading.limits import check_pages
from policies.reading.pages import Role

_BLANKS = re.compile(r"[\x00-\x09\x0b\x0e-\x1f\x7f-\xa0\u2000-\u200a\u3000\u3164\ufffe\uffff]")
_INVISIBLE = re.compile(r"[\xad\u200b-\u200f\ufeff]|\x1b\[[\d;]*m")
_NEWLINE = re.compile(r"\r+\n|[\r\x85\u2028\u2029]")
_SPACES = re.compile(r"  +")
_SPLIT_MARK = re.compile(r"(?<=[\U000f0289\U000f02ba]) *\n(?=[\U000f0292-\U000f029b\U000f02c3-\U000f02cc])")
_DASHED_NUMBER = re.compile(r"- ?\d{1,4} ?-")
_FULLEST_PAGE = 4000  # letters
_EDGE = 3  # lines at each end of a page that may be furniture
_NEARBY = 6  # pages on each side that share a running head
_FULL = 0.86  # of the usual width
_UNWRAPPED = 190  # half-width letters; no printed line is wider


def read_pages(path: Path) -> list[str]:
    text = decode(path.read_bytes()).rstrip()
    # Without form feeds a file is one page however long it is, so its length is counted too.
    check_pages(max(text.count("\f") + 1, len(text) // _FULLEST_PAGE))
    return text.split("\f") if text else []


def draft_text(pages: Sequence[str]) -> list[Draft]:
    lined = [_lines(page) for page in pages]
    _mark_furniture(lined)
    restore_displaced([line for lines in lined for line in lines if line.role is Role.BODY])
    numbers = printed_numbers([[line.text for line in lines if line.role is Role.FURNITURE] for lines in lined])
    widths = [[_width(line.text) if line.role is Role.BODY else 0 for line in lines] for lines in lined]
    drafts = []
    for index, (lines, number) in enumerate(zip(lined, numbers, strict=True)):
        _mark_full(lines, widths[index], [width for page in widths[max(0, index - 1) : index + 2] for width in page])
        blocks: list[Block] = [*lines]
        drafts.append(Draft(gather_code_lists(blocks), number))
    return drafts


def _lines(page: str) -> list[DraftLine]:
    page = _SPLIT_MARK.sub("", _SPACES.sub(" ", _BLANKS.sub(" ", _NEWLINE.sub("\n", _INVISIBLE.sub("", page)))))
    return [DraftLine(text, spaced=raw[-1] == " ") for raw in page.split("\n") if (text := raw.strip())]


def _width(text: str) -> int:
    """In half-width letters."""
    return round(2 * patterns.ems(text))


def _mark_full(lines: list[DraftLine], widths: list[int], nearby: list[int]) -> None:
    own = sorted(width for width in widths if width > 30)
    long = own if len(own) >= 10 else sorted(width for width in nearby if width > 30)
    if not long or long[len(long) * 9 // 10] > _UNWRAPPED:
        return
    usual = long[len(long) * 3 // 4]
    for index, (line, width) in enumerate(zip(lines, widths, strict=True)):
        following = lines[index + 1].text if index + 1 < len(lines) else ""
        ended = bool(patterns.SENTENCE_END.search(line.text))
        if patterns.ARTICLE.match(line.text) and line.text[-1] in ")]】":
            continue
        # Indented and boxed text wraps sooner, and so does a line before a long unbroken word.
        needed = 0.96 * usual if ended else min(_FULL * usual, usual - _width(following.partition(" ")[0][:12]))
        line.full = width >= max(needed if ended else needed - 0.08 * usual, 30)
        line.flush = width >= _FULL * usual


def _mark_furniture(pages: list[list[DraftLine]]) -> None:
    for lines in pages:
        _mark_side_tabs(lines)
        for line in lines:  # a sheet may hold several printed pages
            if _DASHED_NUMBER.fullmatch(line.text):
                line.role = Role.FURNITURE
    bodies = [[line for line in lines if line.role is Role.BODY] for lines in pages]
    edges = [(lines[:_EDGE], lines[: -_EDGE - 1 : -1]) for lines in bodies]
    prints = [{fingerprint(line.text) for end in ends for line in end} for ends in edges]
    notices = repeated_notices([lines[0].text if lines else "" for lines in bodies])
    for index, ends in enumerate(edges):
        near = prints[max(0, index - _NEARBY) : index + _NEARBY + 1]
        seen = Counter(text for page in near for text in page)
        for end in ends:
            for line in end:
                key = fingerprint(line.text)
                repeats = seen[key] >= max(3, 0.35 * len(near))
                if key in notices:
                    furniture = True
                elif PAGE_NUMBER.fullmatch(line.text):
                    furniture = repeats or not line.text.isdigit()
                else:
                    counted = "페이지" in key or "쪽" in key
                    furniture = repeats and len(key) > 3 and (counted or not (is_content(line.text) or _is_row(line)))
                if not furniture:
                    break
                line.role = Role.FURNITURE


def _is_row(line: DraftLine) -> bool:
    return bool(
        re.search(r"분\s*류\s*번\s*호|지\s*급\s*[사금률]|보상하|니다|^【|^담보명", line.text)
        or patterns.MARKER.match(line.text)
    )


def _mark_side_tabs(lines: list[DraftLine]) -> None:
    """A tab's letters come out one to a line, before or after the page's text."""
    for end in (lines, lines[::-1]):
        skipped = 0
        while skipped < min(2, len(end)) and len(end[skipped].text) > 2 and re.search(r"\d", end[skipped].text):
            skipped += 1
        letters = []
        for line in end[skipped:]:
            if len(line.text.replace(" ", "")) > 2 or line.text[0].isdigit():
                break
            letters.append(line)
        if sum(len(line.text) == 1 for line in letters) >= (4 if skipped else 2):
            for line in letters:
                line.role = Role.FURNITURE
