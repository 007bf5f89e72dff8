"""The riders that a file's own contents list names, to check the sections found against."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz, process

from policies.structure import words
from policies.structure.headings import chapter_level, schedule_pattern
from policies.structure.lines import TextLine
from policies.structure.titles import without_list_number

_PAGE_NUMBER = re.compile(r"(?:\s*[.·…‥ㆍ․∙・]){2,}[\s\d]*$|\s*[·…]\s*\d+$|\s+\d{1,4}$")
_ARTICLE = re.compile(r"제\s*\d[\d\s-]*조|\d[\d-]*\s?\.\s?\(")
_NUMBERED = re.compile(r"\d{1,3}(?:-\d{1,3}){0,2}\s?\.?\s")
_RIDER = re.compile(f"(?:{'|'.join(words.RIDER_WORDS)})[IV\\d]*(?:약관)?$")
_RIDER_WORDS = re.compile("특별약관|추가약관|특약|약관|무배당|갱신계약")
_HEADS_GROUP = re.compile(
    "관련|제도성|^(?:선택|의무|독립|종속|기타|갱신형|비갱신형|상해|질병|및|부가|보장)*(?:특별약관|특약)(?:약관)?$"
)


def listed_riders(lines: Sequence[TextLine], contents: set[int]) -> list[str]:
    entries = _entries([line for line in lines if line.page in contents])
    listed: dict[str, str] = {}
    under_riders = False
    for entry, following in zip(entries, [*entries[1:], ""], strict=False):
        title = without_list_number(entry)
        name = words.letters(words.outside_brackets(title))
        if _ARTICLE.match(entry) or len(name) < 2:
            continue
        if schedule_pattern().match(entry) or any(
            word in name for word in (*words.STATUTE_HEADINGS, "보통약관", "색인", "법규")
        ):
            under_riders = False
        elif _RIDER.search(name) and (
            chapter_level(entry)
            or _HEADS_GROUP.search(name)
            or name.endswith("보험특별약관")
            and not _NUMBERED.match(entry)
            and not _ARTICLE.match(following)
        ):
            under_riders = True
        elif _RIDER.search(name) or (under_riders and _NUMBERED.match(entry)):
            # An entry such as 1. above 1-1. only heads the riders under it.
            number = _NUMBERED.match(entry)
            if not (number and following.startswith(number[0].rstrip(". ") + "-") and "추가" not in following):
                listed.setdefault(_key(title), title)
    return list(listed.values())


def _entries(lines: Sequence[TextLine]) -> list[str]:
    """Long titles wrap, and then only their last line has the page number."""
    entries: list[str] = []
    unfinished = False
    for line in lines:
        text = _PAGE_NUMBER.sub("", line.text)
        if not re.search("[가-힣]", text):
            unfinished = False
            continue
        opens = without_list_number(text) != text or _ARTICLE.match(text) or schedule_pattern().match(text)
        numbered = unfinished and _NUMBERED.match(entries[-1]) and not _RIDER.search(words.letters(entries[-1]))
        if (
            unfinished
            and not opens
            and (
                numbered
                or words.open_brackets(entries[-1]) > 0
                or text[0] in "(【"
                or _RIDER.match(words.letters(text))
            )
        ):
            entries[-1] += text
        else:
            entries.append(text)
        unfinished = text == line.text
    return entries


def _key(title: str) -> str:
    return _RIDER_WORDS.sub("", words.letters(title))


def missing_riders(listed: Sequence[str], found: Sequence[str]) -> list[str]:
    """Each section answers for one entry only, so a twin cannot stand in for a rider that was missed."""
    spare = [_key(title) for title in found]
    unmatched = [title for title in listed if _key(title) not in spare]
    exact = {_key(title) for title in listed}
    spare = [key for key in spare if key not in exact]
    missing = []
    for title in unmatched:
        if match := process.extractOne(_key(title), spare, scorer=fuzz.ratio, score_cutoff=85):
            del spare[match[2]]
        else:
            missing.append(title)
    return missing
