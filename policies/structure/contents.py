"""The riders that a file's own contents list names, to check the sections found against."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from policies.structure import words
from policies.structure.headings import chapter_level, schedule_pattern
from policies.structure.lines import TextLine
from policies.structure.titles import without_list_number
from policies.structure.tree import ClauseKind, Section

_PAGE_NUMBER = re.compile(
    r"^\d{1,4}\s*[.·…]{3,}\s*|(?:\s*[.·…‥ㆍ․∙・]){2,}[\s\d]*$|\s*[·…]\s*\d+$|(?:\s+|(?<=[)】]))\d{1,4}$"
)
_ARTICLE = re.compile(r"제\s*\d[\d\s-]*조|\d[\d-]*\s?\.\s?\(")
_NUMBERED = re.compile(r"\d{1,3}(?:-\d{1,3}){0,2}\s?\.?\s")
_RIDER = re.compile(f"(?:{'|'.join(words.RIDER_WORDS)})[IV\\d]*(?:약관)?$")
_RIDER_WORDS = re.compile("특별약관|추가약관|특약|약관|무배당|갱신계약")
_HEADS_GROUP = re.compile(
    "관련|제도성|^(?:선택|의무|독립|종속|기타|갱신형|비갱신형|상해|질병|및|부가|보장)*(?:특별약관|특약)(?:약관)?$"
)


@dataclass(slots=True)
class _Entry:
    text: str
    paged: bool


def listed_riders(lines: Sequence[TextLine], contents: set[int]) -> list[str]:
    entries = _entries(list(_without_index(lines, contents)))
    # In a list that gives pages, a rider with none is one that is printed in another booklet.
    if sum(entry.paged for entry in entries) * 2 > len(entries):
        entries = [entry for entry in entries if entry.paged or _heads_group(entry.text, "")]
    texts = [entry.text for entry in entries]
    listed: dict[str, str] = {}
    under_riders = False
    for at, entry in enumerate(texts):
        title = without_list_number(entry)
        name = _name(title)
        if _ARTICLE.match(entry) or len(name) < 2:
            continue
        if schedule_pattern().match(entry) or any(
            word in name for word in (*words.STATUTE_HEADINGS, "보통약관", "색인", "법규")
        ):
            under_riders = False
        elif _heads_group(entry, "".join(texts[at + 1 : at + 2])):
            under_riders = True
        elif _RIDER.search(name) or (under_riders and _NUMBERED.match(entry)):
            listed.setdefault(_key(title), title)
    return list(listed.values())


def _without_index(lines: Sequence[TextLine], contents: set[int]) -> Iterator[TextLine]:
    """An alphabetical index names the riders a second time, and more loosely."""
    in_index = False
    for line in lines:
        in_index = line.page in contents and (in_index or words.squeeze(line.text) in ("(ㄱ)", "ㄱ", "[ㄱ]"))
        if line.page in contents and not in_index:
            yield line


def _name(title: str) -> str:
    return words.letters(words.outside_brackets(title))


def _heads_group(entry: str, following: str) -> bool:
    name = _name(without_list_number(entry))
    names_product = name.endswith("보험특별약관") and not _NUMBERED.match(entry) and _RIDER.search(_name(following))
    return bool(_RIDER.search(name) and (chapter_level(entry) or _HEADS_GROUP.search(name) or names_product))


def _entries(lines: Sequence[TextLine]) -> list[_Entry]:
    """Long titles wrap, and then only their last line has the page number."""
    entries: list[_Entry] = []
    for line in lines:
        text = _PAGE_NUMBER.sub("", line.text)
        if not re.search("[가-힣]", text):
            if entries:
                entries[-1].paged = True
        elif entries and not entries[-1].paged and _goes_on(entries[-1].text, text):
            entries[-1] = _Entry(entries[-1].text + text, text != line.text)
        else:
            entries.append(_Entry(text, text != line.text))
    return entries


def _goes_on(entry: str, text: str) -> bool:
    if without_list_number(text) != text or _ARTICLE.match(text) or schedule_pattern().match(text):
        return False
    cut_short = _NUMBERED.match(entry) and not _RIDER.search(_name(entry))
    return bool(cut_short or words.open_brackets(entry) > 0 or _RIDER.match(_name(text)) or not _name(text))


def _key(title: str) -> str:
    return _RIDER_WORDS.sub("", words.letters(title))


def missing_riders(listed: Sequence[str], sections: Sequence[Section]) -> list[str]:
    """Each section answers for one entry only, so a twin cannot stand in for a rider that was missed."""
    found = [_key(section.title) for section in sections]
    exact = {_key(title) for title in listed}
    spare = [key for key in found if key not in exact]
    # A rider that only heads the riders under it is kept above the first of them.
    group_headings = _key(
        " ".join(
            part.text
            for section in sections
            for part in section.clauses[0].children[:1]
            if part.kind is ClauseKind.ASIDE and not section.clauses[0].label
        )
    )
    missing = []
    for title in listed:
        key = _key(title)
        if key in found or key in group_headings:
            continue
        if match := process.extractOne(key, spare, scorer=fuzz.ratio, score_cutoff=85):
            del spare[match[2]]
        else:
            missing.append(title)
    return missing
