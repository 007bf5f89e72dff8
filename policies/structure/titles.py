"""The title printed above a run of articles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from policies.reading.pages import Join
from policies.structure import words
from policies.structure.headings import LEADER, article_heading, chapter_level
from policies.structure.lines import TextLine, join_lines, one_line
from policies.structure.markers import note_length
from policies.structure.template import Template

_REACH = 30  # lines of notes and preamble that may stand between a title and 제1조
_MAX_LINES = 4
_LIST_NUMBER = re.compile(
    r"(?:\d{1,3}(?:\s?-\s?\d{1,3}){0,3}\s?\.(?!\d\.)|\d{1,3}(?:-\d{1,3}){0,3}(?=\s|$)|[가나다라마바사아자차카타파하]\.|[ⅠⅡⅢⅣⅤⅥ]\.|[■□◆◇●○▣◈▶])\s*"
)
_CHAPTER_NUMBER = re.compile(r"제\s*\d{1,2}\s*[편장절관]\.?\s*")
_NOT_A_NAME = re.compile(r"니\s?다|[한된있없]다\.|제\s*\d+\s*[조항]|[은는을를]\s(?:보통|주계약|해당)|(?:정하지|정한)\s")
_VARIANT = re.compile(r"(?:[ⅠⅡⅢⅣⅤⅥIV\d]|무배당|갱신형)+$")


@dataclass(frozen=True, slots=True)
class Title:
    line: int
    last_line: int
    text: str
    named: bool  # it ends as titles do, so it was not taken for its position alone


def without_list_number(text: str) -> str:
    found = _LIST_NUMBER.match(text) or _CHAPTER_NUMBER.match(text)
    return text[found.end() :] if found else text


def ends_as_title(text: str, template: Template) -> bool:
    if _NOT_A_NAME.search(text) or LEADER.search(text) or note_length(text):
        return False
    endings = words.TITLE_ENDINGS + tuple(map(words.letters, template.title_endings))
    name = words.letters(words.outside_brackets(text)) or words.letters(text)
    return _VARIANT.sub("", name).endswith((*endings, "보험"))


def find_title(lines: Sequence[TextLine], first_article: int, template: Template) -> Title | None:
    nearest: Title | None = None
    in_preamble = False
    for at in range(first_article - 1, max(first_article - _REACH, 0) - 1, -1):
        line = lines[at]
        if line.page < lines[first_article].page - 2 or LEADER.search(line.text):
            break
        level = chapter_level(line.text)
        if level == "관" or (at and _is_bare_chapter(lines[at - 1].text) and not level):
            in_preamble = False
            continue
        if in_preamble and article_heading(lines, at, template.article_styles) and _stands_alone(lines, at):
            break
        if level and not any(word in words.squeeze(line.text) for word in words.RIDER_WORDS):
            continue
        first = _first_line(lines, at, template)
        text = one_line(lines[first : at + 1])
        if ends_as_title(text, template) and (not in_preamble or _stands_alone(lines, at)):
            if nearest and _LIST_NUMBER.match(lines[nearest.line].text):
                break
            return _title(lines, first, at, named=True)
        if _is_remark(lines, at):
            continue
        if words.POLITE.search(line.text) or words.ends_sentence(line.text):
            if nearest:
                break
            in_preamble = True
        elif not (nearest or in_preamble) and len(text) <= 120 and not _NOT_A_NAME.search(text):
            nearest = _title(lines, first, at, named=False)
            if _LIST_NUMBER.match(text):
                break
    return nearest


def _is_bare_chapter(text: str) -> bool:
    return _CHAPTER_NUMBER.fullmatch(text) is not None


def _is_remark(lines: Sequence[TextLine], at: int) -> bool:
    text = lines[at].text
    return bool(note_length(text)) or (text[0] == "(" and text[-1] == ")" and bool(words.POLITE.search(text)))


def _stands_alone(lines: Sequence[TextLine], at: int) -> bool:
    following = lines[at + 1].text
    return lines[at].join is Join.BREAK or bool(chapter_level(following) or note_length(following))


def _first_line(lines: Sequence[TextLine], last: int, template: Template) -> int:
    """Titles wrap, so go up from the last line for as long as the lines belong together."""
    first = last
    for at in range(last - 1, max(last - _MAX_LINES, -1), -1):
        above, below = lines[at], lines[at + 1]
        text = join_lines(lines[at + 1 : last + 1])
        unbalanced = words.open_brackets(text) < 0
        if (_LIST_NUMBER.match(text) and not unbalanced) or above.page != below.page or chapter_level(below.text):
            break
        if words.ends_sentence(above.text) or _NOT_A_NAME.search(above.text) or chapter_level(above.text):
            break
        if abs(above.size - below.size) > 1.5 and not above.text.isdigit():
            break
        if words.letters(without_list_number(above.text)) == words.letters(text):
            break
        headless = text[0] in "(（" or words.letters(text) in words.TITLE_ENDINGS
        if not (unbalanced or headless) and ends_as_title(above.text, template) and not above.text.endswith("보험"):
            break
        if unbalanced or headless or _LIST_NUMBER.match(above.text) or _same_display_type(lines, at):
            first = at
        elif above.table or at == 0 or not _LIST_NUMBER.match(lines[at - 1].text):
            break
    return first


def _same_display_type(lines: Sequence[TextLine], at: int) -> bool:
    above, below = lines[at], lines[at + 1]
    if not above.size:
        return above.join is not Join.BREAK and (at == 0 or lines[at - 1].join is Join.BREAK)
    sizes = sorted(line.size for line in lines[at : at + 20])
    return abs(above.size - below.size) < 0.3 and above.size > sizes[len(sizes) // 2] + 0.5


def _title(lines: Sequence[TextLine], first: int, last: int, *, named: bool) -> Title:
    # A renewable twin may be printed under the same number, and then the first name is the title.
    number = _LIST_NUMBER.match(lines[first].text)
    shown = (first, last)
    if number:
        for at in range(first - 1, max(first - _MAX_LINES, -1), -1):
            if words.POLITE.search(lines[at].text):
                break
            if (
                lines[at].text.startswith(number[0])
                and lines[at].text[number.end() :][:2] == lines[first].text[number.end() :][:2]
            ):
                shown, first = (at, first - 1), at
                break
    return Title(first, last, _clean(one_line(lines[shown[0] : shown[1] + 1])), named)


def _clean(text: str) -> str:
    text = without_list_number(text)
    # "…보험 약관" and "…특약 약관" name the 보험 and the 특약.
    shorter = re.sub(r"(?<=[\s)약험])\s*약\s?관$", "", text).strip()
    return shorter if shorter and not shorter.endswith(("보통", "특별", "추가")) else text
