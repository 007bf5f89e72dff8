"""Notes set into the terms: where one begins, and where it ends when no frame shows that."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from policies.reading.pages import Join, Role
from policies.structure import words
from policies.structure.lines import TextLine
from policies.structure.markers import Marker, read_marker
from policies.structure.template import Template

_EVERYDAY_WORDS = ("설명", "사례", "참고", "법규", "해설")  # headings only when bracketed
_NAMES_LAW = re.compile(r"(?:(?<!방)법|법률|시행령|규칙|관한규정)(?:제\d+조.*)?$")
_LAW_HEADING = re.compile(
    r"[※<【\[「｢]?\s?[가-힣 ·ㆍ]{1,40}(?:법|법률|령|규칙|규정)[」｣]?"
    r"(?P<article>\s?제\s?\d+\s?조(?:의\s?\d+)?\s?\(.{1,50}\))?[>】\]]?$"
)
_BINDS = re.compile(r"※\s?(?:단|다만)\s?,|회사는\s?(?:피보험자|보험증권|보험기간|다음|제\s?\d)")
_DEFINITIONS = ("용어의정의", "용어정의")  # a frame under this heading defines, and so binds
_MAX_UNFRAMED = 80  # lines
_TABLE_REACH = 6


@lru_cache(maxsize=32)
def _label_pattern(extra: tuple[str, ...]) -> re.Pattern[str]:
    """A label with its subject on the same line: spaced out, in brackets, or too long to be a common word."""
    labels = words.ASIDE_HEADINGS + tuple(map(words.letters, extra))
    spaced = "|".join(" ".join(label) for label in labels)
    long = "|".join(label for label in labels if label.startswith("용어"))
    return re.compile(
        rf"(?:{spaced}|{long})\s|[【<〈＜\[]\s?(?:{words.any_of(labels)})\s?\d?\s?[】>〉＞\]](?![에의을를와과])"
    )


def is_aside_heading(text: str, template: Template) -> bool:
    if _label_pattern(template.aside_headings).match(text):
        return True
    if len(text) > (50 if text[0] in words.OPENERS or template.aside_headings else 16):
        return False
    name = words.letters(text).rstrip("0123456789")
    if name in words.ASIDE_HEADINGS or name in map(words.letters, template.aside_headings):
        return text[0] in words.OPENERS or name not in _EVERYDAY_WORDS
    return _is_enclosed(text) and (name.endswith(("예시", "용어풀이", "용어해설")) or bool(_NAMES_LAW.search(name)))


def _is_enclosed(text: str) -> bool:
    return text[0] in "【<〈＜[" and words.closing_bracket(text, 0) == len(text) - 1


def label_length(lines: Sequence[TextLine], at: int, template: Template) -> int:
    """How many lines the label of an aside takes here, if there is one."""
    text = lines[at].text
    following = lines[at + 1].text if at + 1 < len(lines) else ""
    if len(text) == len(following) == 2 and text + following in words.ASIDE_HEADINGS:
        return 2
    if is_aside_heading(text, template) or _quotes_law(lines, at):
        return 1
    # 【보험나이】 above "보험나이란 …" explains a word.
    explains = _is_enclosed(text) and re.match(f"{words.letters(text)}(?:이?란|이?라함은)", words.letters(following))
    return 1 if explains else 0


def _quotes_law(lines: Sequence[TextLine], at: int) -> bool:
    found = _LAW_HEADING.match(lines[at].text)
    if not found:
        return False
    below = "\n".join(line.text for line in lines[at + 1 : at + 8])
    return bool(found["article"] or re.match(r"제\s?\d+\s?조\s?\(", below)) and words.voice(below) < 0


def aside_end(
    lines: Sequence[TextLine],
    start: int,
    template: Template,
    continues_terms: Callable[[Marker], bool],
) -> int:
    """A framed aside ends with its frame, and any aside ends where the numbering around it goes on."""
    own: dict[str, int] = {}
    label = label_length(lines, start, template)
    framed = False
    for at in range(start, len(lines)):
        line = lines[at]
        marker = None if line.table else read_marker(line.text)
        if marker and marker.label == "다." and lines[at - 1].text.endswith("니"):
            marker = None
        counts_on = marker is not None and own.get(marker.style, 0) + 1 == marker.number
        if line.role is Role.ASIDE:
            if words.letters(line.text) in _DEFINITIONS or (
                framed and at > start + 1 and line.text[0] == "【" and _is_enclosed(line.text)
            ):
                return at
            framed = True
            # A frame drawn round the next numbered paragraph does not make it a note.
            if marker and marker.style not in own and continues_terms(marker):
                is_paragraph = marker.style in template.paragraph_styles
                if _is_polite(lines, at) if is_paragraph else not label and marker.number > 1:
                    return at
        elif framed:
            overleaf = line.page != lines[at - 1].page and counts_on and own and not _is_polite(lines, at)
            if not overleaf:
                # Some print the label beside the frame, so that it is read last.
                trailing = label_length(lines, at, template)
                return at + trailing if trailing == 2 and not label else at
            framed = False
        else:
            goes_on = marker and continues_terms(marker) and (not counts_on or _is_polite(lines, at))
            if goes_on or (at >= start + label and _ends_unframed(lines, start, at)):
                return at
        if marker:
            own[marker.style] = marker.number
    return len(lines)


def _ends_unframed(lines: Sequence[TextLine], start: int, at: int) -> bool:
    line, before = lines[at], lines[at - 1]
    if line.table:
        return not before.table and at - start > _TABLE_REACH
    turned = line.page != before.page or line.index > before.index + 1
    if turned and start and words.ends_sentence(before.text) and _is_cut_short(lines[start - 1]):
        return True  # an extractor prints a box at the foot of its page, in the middle of whatever stands there
    fresh = before.join is Join.BREAK or words.ends_sentence(before.text)
    return fresh and (at - start > _MAX_UNFRAMED or (at - start > 2 and bool(_BINDS.match(line.text))))


def _is_cut_short(line: TextLine) -> bool:
    return line.box is None and line.join is not Join.BREAK and not words.ends_sentence(line.text)


def _is_polite(lines: Sequence[TextLine], at: int) -> bool:
    text = lines[at].text
    for line in lines[at + 1 : at + 12]:
        if words.ends_sentence(text) or (read_marker(line.text) and not text.endswith("니")):
            break
        text += line.text
    return words.POLITE.search(text) is not None
