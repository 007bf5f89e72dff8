"""How well pieces of flattened tables suit the schedules that might own them, judged by the text alone."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, takewhile

from policies.structure import words
from policies.structure.headings import schedule_label, schedule_pattern
from policies.structure.lines import TextLine

HEADER_END = re.compile(r".{0,24}(?:분류\s?번호|코\s?드|특정\s?기호|(?<![과및] )성분명)$")
CODE = re.compile(r"(?<![A-Za-z])([A-Z]{1,2})(\d\d)[\d.]*\S{0,2}$")
_ABOUT_DISEASES = re.compile("사인분류|KCD|상병을")
_ABOUT_TREATMENT = re.compile("수가코드|[의진]료행위|성분|수술을")
_ANY_TITLE = re.compile("분류표|대상|특정|기타|관련|질[병환]|악성|신생물|제외|[^가-힣]")
_LEAD_LINES = 8
_SUMMARY_LINES = 24
_OTHER_HEADER = -10

Block = Sequence[TextLine]


class Mentions:
    """What a file says where it cites a schedule: articles often sum one up as a list of names."""

    def __init__(self, lines: Sequence[TextLine], schedule_words: tuple[str, ...]) -> None:
        self._lines = lines
        self._pattern = schedule_pattern(schedule_words)

    @cached_property
    def _cited_at(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for at, line in enumerate(self._lines):
            for found in self._pattern.finditer(line.text, 1):  # a heading opens its line
                places[schedule_label(found)].append(at)
        return places

    def names_near(self, label: str) -> set[str]:
        names = set()
        for at in self._cited_at.get(label, []):
            under = self._lines[at + 1 : at + _SUMMARY_LINES]
            listing = takewhile(lambda line: not words.POLITE.search(line.text), under[1:])
            names |= {words.letters(name) for line in listing if "," in line.text for name in line.text.split(",")}
        return {name for name in names if len(name) > 2}


def listed_by(lists: Sequence[set[str]], blocks: Sequence[Block]) -> list[int | None]:
    """For each block, the one list of names that speaks of it far more than the others."""
    owners: list[int | None] = []
    for block in blocks:
        text = _letters(block)
        counts = [sum(name in text for name in names) for names in lists]
        *others, most = sorted(counts)
        owners.append(counts.index(most) if most > 2 * sum(others) else None)
    return owners


def codes_of(lines: Block) -> list[tuple[str, int]]:
    return [(found[1], int(found[2])) for line in lines if (found := CODE.search(line.text))]


def has_table(lines: Block) -> bool:
    return any(HEADER_END.match(line.text) for line in lines)


def lead_of(body: Block) -> str:
    return _letters(body[:_LEAD_LINES])


def may_hold(body: Block, block: Block) -> bool:
    """A schedule that announces treatments or drugs has no table of diseases, nor the other way round."""
    lead, header = lead_of(body), _header(block)
    if _ABOUT_DISEASES.search(lead):
        return not _ABOUT_TREATMENT.search(header)
    return not (_ABOUT_TREATMENT.search(lead) and header.endswith("분류번호"))


def continuation(before: Block, after: Block) -> int:
    """Pieces of one table repeat one header. Their codes mostly count on, and a sorted table never steps back."""
    if _header(before) != _header(after):
        return _OTHER_HEADER
    ends, begins = codes_of(before), codes_of(after)
    if not (ends and begins):
        return 0
    if ends[-1][0] == begins[0][0] and 0 <= begins[0][1] - ends[-1][1] <= 10:
        return 1
    return -int(len(ends) > 2 and _ascend(ends) and _ascend(begins) and begins[0] < ends[-1])


def named_by(title: str, rivals: Sequence[str], blocks: Sequence[Block]) -> list[bool]:
    """Which blocks speak of what only this title says: in three letters once, or in two in most of their rows."""
    others = "|".join(map(words.letters, rivals))
    parts = _ANY_TITLE.split(title)
    cues = {part[at : at + size] for part in parts for size in (2, 3) for at in range(len(part) - size + 1)}
    texts = [_letters(block) for block in blocks]
    named = [False] * len(blocks)
    for cue in (cue for cue in cues if cue not in others):
        found = [
            cue in text and (len(cue) > 2 or text.count(cue) * 2 > len(codes_of(block)))
            for text, block in zip(texts, blocks, strict=True)
        ]
        if len(blocks) == 1 or not all(cue in text for text in texts):
            named = [either or new for either, new in zip(named, found, strict=True)]
    return named


def _ascend(codes: Sequence[tuple[str, int]]) -> bool:
    return all(first <= second for first, second in pairwise(codes))


def _header(lines: Block) -> str:
    end = next(at for at, line in enumerate(lines) if HEADER_END.match(line.text))
    return _letters(lines[: end + 1])


def _letters(lines: Block) -> str:
    return words.letters("".join(line.text for line in lines))
