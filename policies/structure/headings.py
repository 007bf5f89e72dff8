"""What one line may be the heading of. Whether it is one depends on its neighbours: see `numbering`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from policies.reading.pages import Join
from policies.structure import words
from policies.structure.lines import TextLine, join_lines, one_line
from policies.structure.markers import read_marker
from policies.structure.template import Template

Number = tuple[int, int, int]  # 제2-1조의3 is (2, 1, 3)

_OPEN = f"[{re.escape(words.OPENERS)}]"
_CLOSE = f"[{re.escape(words.CLOSERS)}]"
_DIGITS = r"(?P<main>\d{1,3})(?:\s?-\s?(?P<part>\d{1,2}))?"
_BRANCH = r"(?:\s?(?:의|-)\s?(?P<branch>\d{1,2}))?"
ARTICLE_NUMBER = rf"제\s*{_DIGITS}\s*조{_BRANCH}"
_ARTICLE_PATTERNS = {
    "bracketed": re.compile(rf"{ARTICLE_NUMBER}[\s.]*(?={_OPEN})"),
    "bare": re.compile(rf"{ARTICLE_NUMBER}\.?(?:\s+(?!{_OPEN})|$|(?=[“‘\"「]))"),
    "numbered": re.compile(rf"{_DIGITS}{_BRANCH}\s?\.\s*(?=[(（【])"),
    "enclosed": re.compile(rf"{_OPEN}\s?{ARTICLE_NUMBER}\s?{_CLOSE}\s*(?=\S)"),  # alone on a line, it is a citation
    "short": re.compile(rf"{_DIGITS}\s?조{_BRANCH}[\s.]*"),
    "numbered_bare": re.compile(rf"{_DIGITS}{_BRANCH}\s?\.\s*(?=[가-힣“‘\"「])"),
}
# What follows a citation of an article, and never its heading.
_CITATION_GOES_ON = re.compile(
    r"\s*(?:제\s*\d+\s*[항호]|[,.~∼·)」』]|(?:및|또는|내지|참조|중|등|단서|각\s?호)(?![가-힣])|부터|까지|[①-⑳]\s?[항의에])"
    r"|(?:에|의|를|을|와|과|는|은|으로|로)|[가도]\s|\s+(?:에서|에도|에|의|를|을|와|과|는|은)\s"
    r"|이\s(?!(?:보험\s?)?계약|(?:특별\s?|보통\s?)?약관|특약|보험[은의에])"  # 이 계약 opens an article's text
)
_CHAPTER = re.compile(r"제\s*\d{1,2}\s*([편장절관])")
_CHAPTER_CITED = re.compile(r"[에의을를은는]\s|\s*[(,]|.*(?:제\s*\d+\s*조|니다)")
LEADER = re.compile(r"(?:[.·…‥ㆍ․∙・\-]\s?){5}|……| · \d{1,4}$")
_CITATION_WRAPS = re.compile(r"(?:에서?|에도|의|를|을|와|과)(?:\s|$|정한|따라|따른|불구|규정)|제\s*\d+\s*[항호]")
_MISREAD = re.compile(r"\W?[제게재세체저데][\dOoIl|!SBZ ]{1,4}[조소초죠즈]")
_CITES_IN_TITLE = re.compile(r"[)\]】]\s?(?:[에의를을와과]|제\s?\d)|제\s?\d+\s?[항호]")
_MAX_TITLE = 130


@dataclass(frozen=True, slots=True)
class ArticleHeading:
    line: int
    last_line: int
    end: int  # where the heading stops in its last line; the body may follow there
    number: Number
    label: str
    title: str
    style: str

    @property
    def dotted(self) -> bool:
        return self.style.startswith("numbered")


@dataclass(frozen=True, slots=True)
class ScheduleHeading:
    line: int
    last_line: int
    label: str
    title: str


def number_of(found: re.Match[str]) -> Number:
    parts = found.groupdict()
    return int(parts["main"]), int(parts.get("part") or 0), int(parts.get("branch") or 0)


def article_label(number: Number, style: str = "bracketed") -> str:
    main, part, branch = number
    digits = f"{main}-{part}" if part else str(main)
    suffix = f"의{branch}" if branch else ""
    return f"{digits}{suffix}." if style.startswith("numbered") else f"제{digits}조{suffix}"


def article_heading(lines: Sequence[TextLine], at: int, styles: Sequence[str]) -> ArticleHeading | None:
    text = lines[at].text
    if not (text[0] == "제" or text[0].isdigit() or text[0] in words.OPENERS):
        return None
    for style in styles:
        found = _ARTICLE_PATTERNS[style].match(text)
        if not found:
            continue
        if text[found.end() : found.end() + 1] in tuple(words.OPENERS):
            title = _bracketed_title(lines, at, found.end())
        else:
            title = _bare_title(lines, at, found.end())
        if title and words.letters(title[2]) and not _wraps_as_citation(lines, title[0], title[1]):
            number = number_of(found)
            return ArticleHeading(at, title[0], title[1], number, article_label(number, style), title[2], style)
    return None


def misread_heading(lines: Sequence[TextLine], at: int) -> ArticleHeading | None:
    """A scanned line with the shape of a heading, whatever became of its number. It comes back as 제0조."""
    found = _MISREAD.match(lines[at].text) if lines[at].ocr else None
    if not found or (at and lines[at - 1].join is not Join.BREAK and not words.ends_sentence(lines[at - 1].text)):
        return None
    text = lines[at].text
    title = text[found.end() :].strip(words.OPENERS + words.CLOSERS + " ")
    if _CITES_IN_TITLE.search(title) or words.POLITE.search(title) or not re.search("[가-힣]{2}", title):
        return None
    return ArticleHeading(at, at, len(text), (0, 0, 0), "", title, "bare")


def _wraps_as_citation(lines: Sequence[TextLine], last: int, end: int) -> bool:
    return end == len(lines[last].text) and last + 1 < len(lines) and bool(_CITATION_WRAPS.match(lines[last + 1].text))


def _bracketed_title(lines: Sequence[TextLine], at: int, opening: int) -> tuple[int, int, str] | None:
    for last in range(at, min(at + 3, len(lines))):
        text = join_lines(lines[at : last + 1])
        closing = words.closing_bracket(text, opening, _MAX_TITLE)
        if closing is None and text[opening] == "【" and "】" in text:
            closing = text.index("】")
        if closing is not None:
            rest = text[closing + 1 :]
            if LEADER.search(rest) or (rest.strip(" )") and _CITATION_GOES_ON.match(rest)):
                return None
            end = len(lines[last].text) - (len(rest) if rest.strip(" )") else 0)
            return last, end, " ".join(text[opening + 1 : closing].split())
    # A misprint left the bracket open.
    title = lines[at].text[opening + 1 :]
    return (at, len(lines[at].text), title.removesuffix(")").strip()) if title.endswith(")") else None


def _bare_title(lines: Sequence[TextLine], at: int, start: int) -> tuple[int, int, str] | None:
    last = at
    title = lines[at].text[start:]
    following = lines[at + 1].text if at + 1 < len(lines) else ""
    if not title and following[:1] in tuple(words.OPENERS):
        return _bracketed_title(lines, at + 1, 0)
    wraps = lines[at].join is not Join.BREAK and 0 < len(following) < 25 and not words.POLITE.search(following)
    if following and (not title or wraps) and not read_marker(following):
        last += 1
        title = one_line(lines[at : last + 1])[start:].strip()
    if len(title) > 80 or LEADER.search(title) or words.POLITE.search(title) or words.PLAIN.search(title):
        return None
    if re.match(r"제\s*\d+\s*[항호조]|(?:및|또는|내지|에|의|에서)\s|[,~]", title):
        return None
    return last, len(lines[last].text), title


def chapter_level(text: str) -> str:
    """편, 장, 절 or 관 when the line heads one, or else nothing."""
    found = _CHAPTER.match(text)
    if not found or len(text) > 60 or _CHAPTER_CITED.match(text, found.end()):
        return ""
    return found[1]


@lru_cache(maxsize=32)
def schedule_pattern(extra_words: tuple[str, ...] = ()) -> re.Pattern[str]:
    """별표3, 【별표 7-1】, (부표 2), [별표-질병관련6], <붙임>."""
    return re.compile(
        rf"(?P<open>{_OPEN}\s?)?(?P<word>{words.any_of(words.SCHEDULE_WORDS + extra_words)})"
        r"(?P<number>\s?-\s?[가-힣 ]{1,10}\d{1,3}(?:-\d{1,3}){0,2}"
        r"|(?(open)\s?\d{1,2}\s\d{1,2}(?:-\d{1,2})?(?=\s?[】\]>])|(?!))"  # a line ended inside the number
        r"|\s?-?\s?\d{1,3}(?:(?:\s?-\s?|\.|의)\d{1,2}(?![\d대~]))?)?"
        rf"(?P<close>\s?{_CLOSE})?"
    )


def schedule_label(found: re.Match[str]) -> str:
    return words.squeeze(found["word"] + (found["number"] or ""))


_NAMED_SCHEDULE = re.compile(
    r"[【<\[]([^【】<>\[\]]{0,50}(?:분\s?류|지\s?급\s?기\s?준)\s?표\s?[Ⅰ-Ⅹ\d]{0,2}(?:\([^()]{1,30}\))?)\s?[】>\]]$"
)
_TITLE_TAIL = re.compile("[가-힣 ]{0,5}(?:류표|질[병환])|표")
_SCHEDULE_CITED = re.compile(
    r"(?:에|의|를|을|와|과|는|은)|\s*(?:[,)]|(?:에|에서|의|를|을|와|과|및|중)\s)"
    r"|.*(?:참\s?조|니\s?다|[)」”’』】\]표]\s?(?:에서|에\s?(?:따|정|의|해당)|[와과]\s?같|[을를]\s))"
)


def schedule_heading(lines: Sequence[TextLine], at: int, template: Template) -> ScheduleHeading | None:
    text = lines[at].text
    found = schedule_pattern(template.schedule_words).match(text)
    if not found:
        # A rider's one table often has a name in place of a number.
        named = _NAMED_SCHEDULE.match(text)
        return ScheduleHeading(at, at, "", named[1].strip()) if named else None
    if LEADER.search(text):
        return None
    following = lines[at + 1].text if at + 1 < len(lines) else ""
    above_title = found.end() == len(text) and following.endswith("표") and not found.re.match(following)
    if not (found["number"] or (found["open"] and found["close"]) or above_title) or _SCHEDULE_CITED.match(
        text, found.end()
    ):
        return None
    if text[found.end() : found.end() + 1] in ("(", "（") and not found["close"]:
        enclosed = found["open"] and words.closing_bracket(text, 0) == len(text) - 1
        return ScheduleHeading(at, at, schedule_label(found), text[found.end() + 1 : -2]) if enclosed else None
    last = _last_title_line(lines, at, has_title=bool(words.letters(text[found.end() :])))
    title = one_line(lines[at : last + 1])[len(" ".join(found[0].split())) :].strip(" _.:-∙·")
    if _SCHEDULE_CITED.match(" " + title) or words.open_brackets(text) < 0:
        return None
    if found["open"] and not found["close"] and words.open_brackets(title) < 0:
        title = title[:-1].strip()
    if last + 1 < len(lines) and words.letters(lines[last + 1].text) == words.letters(title):
        last += 1  # printed twice: once for the contents list and once for the reader
    return ScheduleHeading(at, last, schedule_label(found), title)


def _last_title_line(lines: Sequence[TextLine], at: int, *, has_title: bool) -> int:
    last = at
    while last + 1 < len(lines) and last < at + 3:
        so_far, following = join_lines(lines[at : last + 1]), lines[last + 1]
        if len(following.text) > 70 or words.POLITE.search(following.text):
            break
        untitled = last == at and not has_title and not (following.table and len(following.text) < 5)
        same_type = following.size > 0 and following.size == lines[last].size and following.bold and not following.table
        unfinished = words.open_brackets(so_far) > 0 or so_far.endswith((" 및", ","))
        unfinished |= (
            lines[last].box is None
            and len(so_far) > 20
            and so_far[-1] != "표"
            and bool(_TITLE_TAIL.fullmatch(following.text))
        )
        if not (
            untitled or unfinished or following.text == "분류표" or (same_type and lines[last].join is not Join.BREAK)
        ):
            break
        last += 1
    return last
