"""Which of the lines that look like article headings are headings.

Contents lists, quoted statutes and citations that wrap onto a new line all look the same. Real
headings count upwards from 제1조 and have polite sentences under them, so we keep the run of
candidates that does that best.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from policies.reading.pages import Join, Role
from policies.structure import words
from policies.structure.headings import (
    ArticleHeading,
    Number,
    article_heading,
    article_label,
    chapter_level,
    misread_heading,
)
from policies.structure.lines import TextLine
from policies.structure.template import Template
from policies.structure.titles import Title

FULL_SET = 15  # articles; a main contract has at least the standard ones
_EXCERPT = 3
_LOOK_BACK = 40  # false candidates that may stand between two real headings
_BODY_LINES = 30
_NEXT, _SMALL_GAP, _REPEAT, _WIDE_GAP, _JUMP = 1.0, -1.0, -2.0, -2.5, -6.0
_TITLED_START, _UNTITLED_START, _TITLED_JUMP = 0.0, -3.5, -4.0
_CHANGE_OF_STYLE = -3.5


def follows(before: Number, after: Number) -> bool:
    if after[:2] == before[:2]:
        return 0 < after[2] - before[2] <= 2
    if after[0] == before[0]:
        return after[1] == before[1] + 1 or (before[1], after[1]) == (0, 2)
    return after[0] == before[0] + 1 and after[1] <= 1 and after[2] <= 1


def choose_articles(
    lines: Sequence[TextLine], template: Template, skipped_pages: set[int], title_above: Callable[[int], Title | None]
) -> list[list[ArticleHeading]]:
    """The real headings, in one run for each time that the numbering starts again."""
    candidates = [
        heading
        for at, line in enumerate(lines)
        if line.page not in skipped_pages and (heading := article_heading(lines, at, template.article_styles))
    ]
    ends = [heading.line for heading in candidates[1:]] + [len(lines)]
    voices = [_voice(lines, heading, end) for heading, end in zip(candidates, ends, strict=False)]
    if voices.count(1) * 10 < voices.count(-1):  # terms that are themselves written plainly
        voices = [abs(voice) for voice in voices]

    scores: list[float] = []
    links: list[tuple[int, bool]] = []  # the heading before, and whether this one starts a run
    best = -1
    for index, (heading, voice) in enumerate(zip(candidates, voices, strict=True)):
        score, link = -math.inf, (best, True)
        for earlier in range(index - 1, max(index - _LOOK_BACK, 0) - 1, -1):
            if scores[earlier] + _NEXT > score and candidates[earlier].last_line < heading.line:
                continued = scores[earlier] + _step_score(candidates[earlier], heading)
                if continued > score:
                    score, link = continued, (earlier, False)
        before = scores[best] if best >= 0 else 0.0
        # Looking for a title is slow, so only where a fresh start could win.
        if before + _TITLED_START >= score and (fresh := before + _start_score(heading, voice, title_above)) >= score:
            score, link = fresh, (best, True)
        scores.append(score + _weight(lines, heading, voice))
        links.append(link)
        if scores[-1] > (scores[best] if best >= 0 else 0.0):
            best = index

    runs: list[list[ArticleHeading]] = [[]]
    while best >= 0:
        runs[-1].append(candidates[best])
        best, starts = links[best]
        if starts:
            runs.append([])
    runs = [run[::-1] for run in reversed(runs) if run]
    kept: list[list[ArticleHeading]] = []
    for place, run in enumerate(runs):
        # A list in a table can pass for "1. (제목)", but not among terms that write 제1조.
        if kept and kept[-1][0].dotted != run[0].dotted and not ((title := title_above(run[0].line)) and title.named):
            continue
        if not _is_excerpt(run, runs[place + 1 : place + 4], opens_file=not kept):
            kept.append(_with_gaps_filled(lines, run))
    return kept


def _voice(lines: Sequence[TextLine], heading: ArticleHeading, end: int) -> int:
    return words.voice(
        "\n".join(line.text for line in lines[heading.last_line : min(end, heading.last_line + _BODY_LINES)])
    )


def _weight(lines: Sequence[TextLine], heading: ArticleHeading, voice: int) -> float:
    line = lines[heading.line]
    if voice <= 0:
        return -1.05 if voice == 0 else -1.6
    weight = 2.0 if heading.end == len(lines[heading.last_line].text) else 1.5
    before = lines[heading.line - 1]
    if (
        heading.line
        and before.join is not Join.BREAK
        and not (words.ends_sentence(before.text) or chapter_level(before.text))
    ):
        weight -= 1.0
    return weight + (0.3 if line.bold else 0.0) - (0.0 if line.role is Role.BODY else 0.8)


def _start_score(heading: ArticleHeading, voice: int, title_above: Callable[[int], Title | None]) -> float:
    if _is_first(heading.number):
        return _TITLED_START if title_above(heading.line) else _UNTITLED_START
    title = title_above(heading.line) if voice > 0 else None
    return _TITLED_JUMP if title and title.named else _JUMP - 1


def _is_first(number: Number) -> bool:
    main, part, branch = number
    return (main == 1 and part <= 1 and branch <= 1) or (part == 1 and not branch)


def _is_excerpt(run: Sequence[ArticleHeading], later: Sequence[Sequence[ArticleHeading]], *, opens_file: bool) -> bool:
    """Guides quote a few articles, and they stand in front of the terms."""
    whole = _is_first(run[0].number)
    if (
        opens_file
        and len(run) < (_EXCERPT + 1 if whole else FULL_SET)
        and any(len(other) >= FULL_SET for other in later)
    ):
        return True
    return not whole and len(run) < 0.6 * (run[-1].number[0] - run[0].number[0] + 1)


def _with_gaps_filled(lines: Sequence[TextLine], run: list[ArticleHeading]) -> list[ArticleHeading]:
    filled = run[:1]
    for before, after in pairwise(run):
        missing = [(main, 0, 0) for main in range(before.number[0] + 1, after.number[0])]
        if missing:
            filled += _in_other_style(lines, before, after, missing) or _misread(lines, before, after, missing)
        filled.append(after)
    return filled


def _in_other_style(
    lines: Sequence[TextLine], before: ArticleHeading, after: ArticleHeading, missing: list[Number]
) -> list[ArticleHeading]:
    """A heading printed unlike its neighbours is believed when it has the one missing number."""
    styles = ("numbered_bare",) if before.dotted else ("bracketed", "bare", "short")
    found = [
        heading
        for at in range(before.last_line + 2, after.line - 1)
        if (heading := article_heading(lines, at, styles))
        and [heading.number] == missing
        and _voice(lines, heading, after.line) > 0
    ]
    return found if len(found) == 1 else []


def _misread(
    lines: Sequence[TextLine], before: ArticleHeading, after: ArticleHeading, missing: list[Number]
) -> list[ArticleHeading]:
    """Scanning garbles numbers. As many headings as there are numbers missing take those numbers."""
    found = [
        heading
        for at in range(before.last_line + 2, after.line - 1)
        if (heading := misread_heading(lines, at)) and _voice(lines, heading, after.line) > 0
    ]
    if len(found) != len(missing):
        return []
    return [
        replace(heading, number=number, label=article_label(number))
        for heading, number in zip(found, missing, strict=True)
    ]


def _step_score(before: ArticleHeading, after: ArticleHeading) -> float:
    gap = after.number[0] - before.number[0]
    if follows(before.number, after.number):
        score = _NEXT
    elif after.number == before.number:
        score = _REPEAT
    elif after.number > before.number:
        score = _SMALL_GAP if gap <= 3 else _WIDE_GAP if gap <= 12 else _JUMP
    else:
        score = _JUMP
    return score + (_CHANGE_OF_STYLE if before.dotted != after.dotted else 0.0)
