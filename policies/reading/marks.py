"""Private-use glyphs that word processors print as paragraph numbers and brackets."""

import re
from collections.abc import Iterable

from policies.reading import patterns
from policies.reading.drafts import DraftLine
from policies.reading.pages import Role

CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳㉑㉒㉓㉔㉕㉖㉗㉘㉙㉚㉛㉜㉝㉞㉟"
# Terms that box their paragraph numbers use the circled ones for items, so the two must stay distinct.
BOXED = "❶❷❸❹❺❻❼❽❾❿⓫⓬⓭⓮⓯⓰⓱⓲⓳⓴"

# Hancom Office composes a two-digit number from a left and a right half.
_CIRCLED_TENS, _CIRCLED_UNITS = 0xF0288, 0xF0292
_BOXED_ONE, _BOXED_TENS, _BOXED_UNITS = 0xF02B1, 0xF02B9, 0xF02C3
_NUMBER = re.compile(
    r"([\U000f0289-\U000f028b])\s?([\U000f0292-\U000f029b])|([\U000f02ba\U000f02bb])\s?([\U000f02c3-\U000f02cc])"
    r"|([\U000f02b1-\U000f02b9])"
)
_PRIVATE = re.compile(r"[\ua2b1-\ua2b9\ue000-\uf8ff\U000f0000-\U000fffff]")
UNNUMBERED = "\uf000"  # one code for every paragraph number
_SYMBOLS = str.maketrans(
    {"\U000f0852": "『", "\U000f0853": "』", "\uf06c": "●", "\uf06e": "■", "\uf09f": "•", "\uf0a7": "▪", "\uf0b7": "•"}
    | {chr(0xA2B1 + at): BOXED[at] for at in range(9)}  # older exports put boxed numbers among the Yi syllables
)
# Indemnity terms number the paragraphs afresh for each kind of cover within one article.
_COVER_PART = re.compile(r"\(\d\)\s?\S{0,4}\s?(?:입원|통원|비?급여)(?:\s?의료비)?형?")
_CITES_PARAGRAPH = re.compile(r"[)\]】]\s?(?:제\s?\d|[의에을를은는과와,]|및|또는)")


class Marks:
    """Restores the marks of one document, a few pages at a time."""

    def __init__(self) -> None:
        self._paragraph = 0

    def restore(self, lines: Iterable[DraftLine], by_ocr: bool) -> None:
        """OCR reads some of an article's numbers and misses others; in a text layer the readable ones are items."""
        for line in lines:
            text = line.text
            if text[0] in "제(" and line.role is Role.BODY and _is_heading(line):
                self._paragraph = 0
            if _PRIVATE.search(text):
                text = _NUMBER.sub(_number, text).translate(_SYMBOLS)
                if text[0] == UNNUMBERED and self._paragraph < len(CIRCLED):
                    text = CIRCLED[self._paragraph] + text[1:]
                    self._paragraph += 1
                line.text = text
            elif text[0] in CIRCLED and line.role is Role.BODY and by_ocr:
                # The small first digit of a two-digit number is easily lost.
                read = CIRCLED.index(text[0])
                index = self._paragraph if read and read + 10 == self._paragraph else read
                line.text, self._paragraph = CIRCLED[index] + text[1:], index + 1


def _is_heading(line: DraftLine) -> bool:
    text = line.text
    if not patterns.ARTICLE.match(text):
        return not line.full and bool(patterns.BARE_ARTICLE.match(text) or _COVER_PART.fullmatch(text))
    whole = text[-1] in ")]】" or not re.search(r"[)\]】]", text)
    return whole and not (_CITES_PARAGRAPH.search(text) and re.search(r"제\s?\d+\s?[조항]", text[5:]))


def _number(match: re.Match[str]) -> str:
    if match[5]:
        return BOXED[ord(match[5]) - _BOXED_ONE]
    if match[1]:
        marks, number = CIRCLED, 10 * (ord(match[1]) - _CIRCLED_TENS) + ord(match[2]) - _CIRCLED_UNITS
    else:
        marks, number = BOXED, 10 * (ord(match[3]) - _BOXED_TENS) + ord(match[4]) - _BOXED_UNITS
    return marks[number - 1] if number <= len(marks) else f"({number})"
