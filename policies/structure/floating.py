"""Code tables that a text extractor printed at the foot of the page, handed back to their schedules.

Extractors draw a page's running text first and its long tables last, so a table can come out under
the next schedule's heading. Left there, it would make that schedule cover the wrong diseases.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, pairwise

from policies.structure import words
from policies.structure.drafts import Draft
from policies.structure.lines import TextLine
from policies.structure.markers import note_length

_HEADER_END = re.compile(r".{0,24}(?:분류\s?번호|코\s?드|특정\s?기호|성분명)$")
_HEADER_START = re.compile(r"대상|세부\s?보장|구\s?분|분류\s?항목")
_CODE = re.compile(r"(?<![A-Za-z])([A-Z]{1,2})(\d\d)[\d.]*\S{0,2}$")
_MAX_TABLES = 6  # on one page

Block = list[TextLine]


@dataclass(slots=True, eq=False)
class Headed:
    """An article or schedule, with the lines under its heading."""

    draft: Draft
    body: list[TextLine]


def return_floating_tables(schedules: Sequence[Headed]) -> None:
    for at, last in enumerate(schedules):
        heading = last.draft.lines[0]
        ends_page = at + 1 == len(schedules) or schedules[at + 1].draft.lines[0].page != heading.page
        if heading.box is None and ends_page:
            _settle_page(schedules[max(at - _MAX_TABLES, 0) : at], last, heading.page)


def _settle_page(earlier: Sequence[Headed], last: Headed, page: int) -> None:
    on_page = [line for line in last.body if line.page == page]
    starts = _trailing_tables(on_page)
    if not 0 < len(starts) <= _MAX_TABLES:
        return
    blocks = [on_page[start:end] for start, end in pairwise([*starts, len(on_page)])]
    waiting = [other for other in earlier if other.body and other.body[-1].page == page and _awaits_table(other.body)]
    running = next((other for other in earlier[::-1] if other.draft.lines[0].page < page), None)
    if running and not _was_cut(running.body, page):
        running = None
    if not (waiting or running):
        return
    claimants = [*filter(None, [running]), *waiting, *([] if _has_table(on_page[: starts[0]]) else [last])]
    overleaf = [line for line in last.body if line.page == page + 1]
    goes_on = _has_table(overleaf[:3])
    needy = [schedule for schedule in claimants if schedule is not running and not (schedule is last and goes_on)]
    cut = [line for line in running.body if line.page < page] if running else []
    above = [(cut[_trailing_tables(cut)[-1] :], running)] if running else []
    below = [(overleaf, last)] if goes_on else []
    shares = [
        (_fit([*above, *zip(blocks, owners, strict=True), *below]), owners)
        for owners in combinations_with_replacement(claimants, len(blocks))
        if all(schedule in owners for schedule in needy)
    ]
    best_fit = max((fit for fit, _ in shares), default=0)
    best = [owners for fit, owners in shares if fit == best_fit]
    for schedule in claimants:
        held = {tuple(owner is schedule for owner in owners) for owners in best}
        schedule.draft.uncertain |= len(held) != 1
    if best:
        _hand_over(blocks, best[-1], last, page)


def _trailing_tables(lines: Sequence[TextLine]) -> list[int]:
    """Where each table begins that follows the page's last sentence."""
    starts: list[int] = []
    for at, line in enumerate(lines):
        if words.ends_sentence(line.text):
            starts = []
        elif _HEADER_END.match(line.text):
            start = at
            while (
                start > at - 3
                and start
                and not _CODE.search(lines[start - 1].text)
                and _HEADER_START.match(lines[start - 1].text)
            ):
                start -= 1
            starts.append(start)
    return sorted(set(starts))


def _codes(lines: Sequence[TextLine]) -> list[tuple[str, int]]:
    return [(found[1], int(found[2])) for line in lines if (found := _CODE.search(line.text))]


def _has_table(lines: Sequence[TextLine]) -> bool:
    return any(_HEADER_END.match(line.text) for line in lines)


def _awaits_table(body: Sequence[TextLine]) -> bool:
    promises = re.search("다음에|아래에|다음의|아래의", words.squeeze("".join(line.text for line in body[:8])))
    return bool(promises) and not _has_table(body) and not _codes(body)


def _was_cut(body: Sequence[TextLine], page: int) -> bool:
    """Its table ran to the foot of the page before, and this page has at most its notes."""
    here = [line for line in body if line.page == page]
    before = [line for line in body if line.page == page - 1]
    return bool(_trailing_tables(before)) and not _has_table(here)


def _header(lines: Sequence[TextLine]) -> str:
    end = next(at for at, line in enumerate(lines) if _HEADER_END.match(line.text))
    return words.letters("".join(line.text for line in lines[: end + 1]))


def _fit(pieces: Sequence[tuple[Block, Headed]]) -> int:
    """Pieces of one table repeat one header, and their codes mostly count on."""
    fit = 0
    for (before, owner), (after, next_owner) in pairwise(pieces):
        if owner is next_owner:
            ends, begins = _codes(before)[-1:], _codes(after)[:1]
            counts_on = bool(ends and begins) and ends[0][0] == begins[0][0] and 0 <= begins[0][1] - ends[0][1] <= 10
            fit += -10 if _header(before) != _header(after) else int(counts_on)
    return fit


def _hand_over(blocks: Sequence[Block], owners: Sequence[Headed], last: Headed, page: int) -> None:
    for block, owner in zip(blocks, owners, strict=True):
        if owner is last:
            continue
        start = last.body.index(block[0])
        del last.body[start : start + len(block)]
        notes = (
            at for at, line in enumerate(owner.body) if line.page == page and not line.table and note_length(line.text)
        )
        place = next(notes, len(owner.body))
        owner.body[place:place] = block
