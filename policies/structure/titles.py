"""The title printed above a run of articles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from policies.reading.pages import Join, Reading, Role
from policies.structure import words
from policies.structure.headings import LEADER, article_heading, chapter_level
from policies.structure.lines import TextLine, join_lines, one_line
from policies.structure.markers import note_length, read_marker
from policies.structure.template import Template

_REACH = 30  # lines of notes and preamble that may stand between a title and 제1조
_COVER_PAGES = 8
_MAX_LINES = 4
_LEAD_IN = 14
_LISTS_PARTS = re.compile(r"(?:세부\s?보장|특별약관|특약)으로\s?구성")
_LIST_NUMBER = re.compile(
    r"(?:\d{1,2}\.\d{1,3}\.?(?=\s)|\d{1,3}(?:\s?-\s?\d{1,3}){0,3}\s?\.(?!\d\.)|\d{1,3}(?:-\d{1,3}){0,3}(?=\s|$)|[가나다라마바사아자차카타파하]\.|[ⅠⅡⅢⅣⅤⅥ]\.|[■□◆◇●○▣◈▶])\s*"
)
_CHAPTER_NUMBER = re.compile(r"제\s*\d{1,2}\s*[편장절관]\.?\s*")
_NOT_A_NAME = re.compile(
    r"[①-⑳❶-❿]|니\s?다|[한된있없]다\.|제\s*\d+\s*[조항]|[은는을를]\s(?:보통|주계약|해당)|(?:정하지|정한)\s"
)
_AMENDED = re.compile(r"\s*[<(\[](?:전문\s?)?(?:개정|신설|제정)\s?\d{4}[^<>()\[\]]*[>)\]]")
_HISTORY_OPENS = re.compile(r"\s*<(?:전문\s?)?(?:개정|신설|제정)\s?\d{4}")
_VARIANT = re.compile(r"(?:[A-Za-z\d]|무배당|비?갱신형|플러스)+$")


@dataclass(frozen=True, slots=True)
class Title:
    line: int
    last_line: int
    text: str
    named: bool  # it ends as titles do, so it was not taken for its position alone
    numbered: bool = False


def without_list_number(text: str) -> str:
    found = _LIST_NUMBER.match(text) or _CHAPTER_NUMBER.match(text)
    return text[found.end() :] if found else text


def ends_as_title(text: str, template: Template) -> bool:
    if _NOT_A_NAME.search(text) or LEADER.search(text) or note_length(text):
        return False
    endings = (*words.TITLE_ENDINGS, "보험", *map(words.letters, template.title_endings))
    name = words.letters(words.outside_brackets(text)) or words.letters(text)
    return _VARIANT.sub("", name).endswith(endings)


def find_title(lines: Sequence[TextLine], first_article: int, template: Template) -> Title | None:
    nearest = _nearest_title(lines, first_article, template)
    if nearest and nearest.named and (nearest.numbered or not lines[nearest.line].table):
        return nearest
    return _title_with_history(lines, first_article, template) or nearest


def _title_with_history(lines: Sequence[TextLine], first_article: int, template: Template) -> Title | None:
    """Model terms follow their name with the dates of every amendment, over several lines."""
    for at in range(first_article - 1, max(first_article - 2 * _REACH, 0) - 1, -1):
        if lines[at].page < lines[first_article].page - 1 or article_heading(lines, at, template.article_styles):
            break
        history = _HISTORY_OPENS.search(lines[at].text)
        if history and ends_as_title(name := _clean(lines[at].text[: history.start()]), template):
            last = next((end for end in range(at, first_article) if lines[end].text.endswith(">")), at)
            return Title(at, last, name, named=True)
    return None


def _nearest_title(lines: Sequence[TextLine], first_article: int, template: Template) -> Title | None:
    nearest: Title | None = None
    in_preamble, pointers = False, 0
    for at in range(first_article - 1, max(first_article - _REACH, 0) - 1, -1):
        line = lines[at]
        if LEADER.search(line.text):
            pointers += 1  # a page may open with a pointer or two to the glossary; more is a contents list
        if line.page < lines[first_article].page - 2 or pointers > 2:
            break
        if LEADER.search(line.text):
            continue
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
        elif not (nearest or in_preamble) and _could_be_name(text):
            nearest = _title(lines, first, at, named=False)
            if _LIST_NUMBER.match(text):
                break
    return nearest


def title_elsewhere(
    reading: Reading, lines: Sequence[TextLine], first_article: int, floor: int, template: Template
) -> str:
    """When none stands above 제1조: the running head, the bookmark, or the cover in front of a contents list."""
    page = next(page for page in reading.pages if page.number == lines[first_article].page)
    heads = [page.text_of(line).strip() for line in page.lines if line.role is Role.FURNITURE]
    bookmarks = [mark.title for mark in reading.bookmarks if 0 <= page.number - mark.page <= 1]
    covers = [
        one_line(lines[_first_line(lines, at, template) : at + 1])
        for at in range(first_article - 1, floor, -1)
        if page.number - lines[at].page <= _COVER_PAGES and (at < 3 or lines[at - 3].page != lines[at].page)
    ]
    names = [_clean(re.sub(r"\s*목\s?차$", "", text)) for text in (*reversed(bookmarks), *heads, *covers)]
    names = [name for name in names if ends_as_title(name, template) and words.letters(name) not in words.TITLE_ENDINGS]
    riders = [name for name in names if any(word in name for word in words.RIDER_WORDS)]
    return next(iter(riders if floor >= 0 else names), "")


def _could_be_name(text: str) -> bool:
    return len(text) <= 120 and bool(re.search("[가-힣].*[가-힣]", text)) and not _NOT_A_NAME.search(text)


def lead_in_start(lines: Sequence[TextLine], title: Title, floor: int, template: Template) -> int:
    """Above a title may stand the headings of its group: 제2장 …, or a rider that only lists its parts."""
    start = title.line
    for at in range(title.line - 1, max(title.line - _LEAD_IN, floor), -1):
        line = lines[at]
        if line.table or line.page < lines[title.line].page - 1:
            break
        if words.POLITE.search(line.text) or words.ends_sentence(line.text):
            if not (_LISTS_PARTS.search(line.text) or (line.text[0] == "(" and _is_remark(lines, at))):
                break
        elif chapter_level(line.text) or _heads_title(line.text, lines[title.line].text):
            start = at
        elif ends_as_title(line.text, template) and not line.text.endswith("보험") and line.join is Join.BREAK:
            start = max(_first_line(lines, at, template), floor + 1)
    return start


def _heads_title(text: str, title: str) -> bool:
    number = re.match(r"\d+(?=[.\s])", text)
    return number is not None and title.startswith(f"{number[0]}-1")


def title_without_articles(lines: Sequence[TextLine], at: int, template: Template) -> Title | None:
    """A short rider may be a title and a paragraph, with no 제1조."""
    line, before = lines[at], lines[at - 1]
    if line.table or line.join is not Join.BREAK or len(line.text) > 50 or at + 1 >= len(lines):
        return None
    if not line.text.endswith(words.RIDER_WORDS) or not ends_as_title(line.text, template):
        return None
    set_off = line.bold > lines[at + 1].bold or line.size > lines[at + 1].size + 0.5
    if not (set_off or (words.ends_sentence(before.text) and not _LIST_NUMBER.match(line.text))):
        return None
    opens = re.match(r"[①❶]|(?:우리\s?)?회사는|이\s?(?:추가\s?)?특", lines[at + 1].text)
    return Title(at, at, _clean(line.text), named=True) if opens else None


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
        if (
            words.ends_sentence(above.text)
            or _NOT_A_NAME.search(above.text)
            or chapter_level(above.text)
            or LEADER.search(above.text)
        ):
            break
        if abs(above.size - below.size) > 1.5 and not above.text.isdigit():
            break
        if words.letters(without_list_number(above.text)) == words.letters(text):
            break
        headless = text[0] in "(（" or words.letters(text) in words.TITLE_ENDINGS
        if not (unbalanced or headless) and _in_list(lines, at):
            break
        if not (unbalanced or headless) and ends_as_title(above.text, template) and not above.text.endswith("보험"):
            break
        if unbalanced or headless or _LIST_NUMBER.match(above.text) or _same_display_type(lines, at):
            first = at
        elif above.table or at == 0 or not _LIST_NUMBER.match(lines[at - 1].text):
            break
    return first


def _in_list(lines: Sequence[TextLine], at: int) -> bool:
    """The line is the last item of the article above, or that item's second line, and so no part of a title."""
    for start in (at, at - 1) if at else (at,):
        marker = read_marker(lines[start].text)
        if not marker:
            continue
        if words.ends_sentence(lines[start].text) and start < at:
            return False
        for line in reversed(lines[max(start - _LEAD_IN, 0) : start]):
            if (earlier := read_marker(line.text)) and earlier.style == marker.style:
                return earlier.number + 1 == marker.number and abs(line.size - lines[start].size) < 0.3
            if line.text.startswith("제") and article_heading([line], 0, ("bracketed",)):
                break
        return False
    return False


def _same_display_type(lines: Sequence[TextLine], at: int) -> bool:
    above, below = lines[at], lines[at + 1]
    if above.table or note_length(above.text):
        return False
    if above.size:
        sizes = sorted(line.size for line in lines[at : at + 20])
        return abs(above.size - below.size) < 0.3 and above.size > sizes[len(sizes) // 2] + 0.5
    # With no type sizes to go by, the title is all that stands since the last sentence or the top of the page.
    for earlier in range(at - 1, at - 3, -1):
        if earlier < 0 or lines[earlier].page != above.page or words.ends_sentence(lines[earlier].text):
            return True
    return False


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
    return Title(first, last, _clean(one_line(lines[shown[0] : shown[1] + 1])), named, numbered=bool(number))


def _clean(text: str) -> str:
    text = _AMENDED.sub("", without_list_number(text))
    text = text[1:-1] if re.fullmatch("<[^<>]+>", text) else text
    # "…보험 약관" and "…특약 약관" name the 보험 and the 특약.
    text = re.sub(r"^(\S+) \1", r"\1", text)  # a side tab repeats the word
    shorter = re.sub(r"(?<=[\s)약험])\s*약\s?관$", "", text).strip()
    return shorter if shorter and not shorter.endswith(("보통", "특별", "추가")) else text
