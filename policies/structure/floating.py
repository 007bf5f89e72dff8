"""Tables that a text extractor printed at the foot of the page, handed back to their schedules.

Extractors draw a page's running text first and its long tables last, so a table can come out under
the next schedule's heading. Left there, it would make that schedule cover the wrong diseases.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, pairwise

from policies.structure import words
from policies.structure.drafts import Draft
from policies.structure.lines import TextLine
from policies.structure.markers import note_length
from policies.structure.table_fit import (
    CODE,
    HEADER_END,
    Block,
    Mentions,
    codes_of,
    continuation,
    has_table,
    lead_of,
    listed_by,
    may_hold,
    named_by,
)

_HEADER_START = re.compile(r"대상|세부\s?보장|구\s?분|분류\s?항목|코\s?드\s")
_ROW_NUMBER = re.compile(r"(\d{1,3})(?:\.?\s?[가-힣]|$)")
_NOTES = re.compile(r"주\s?\d?\s?\)")
_MAX_TABLES = 6  # on one page
_MIN_TABLE_LINES = 6  # of a table that no header gives away


@dataclass(slots=True, eq=False)
class Headed:
    """An article or schedule, with the lines under its heading."""

    draft: Draft
    body: list[TextLine]

    def on(self, page: int) -> list[TextLine]:
        return [line for line in self.body if line.page == page]

    def before(self, page: int) -> list[TextLine]:
        return [line for line in self.body if line.page < page]


Owners = tuple[Headed, ...]  # one for each of a page's blocks


def return_floating_tables(schedules: Sequence[Headed], mentions: Mentions) -> None:
    for at, last in enumerate(schedules):
        heading = last.draft.lines[0]
        ends_page = at + 1 == len(schedules) or schedules[at + 1].draft.lines[0].page != heading.page
        if heading.box is None and ends_page:
            earlier = schedules[max(at - _MAX_TABLES, 0) : at]
            running = next((other for other in earlier[::-1] if other.draft.lines[0].page < heading.page), None)
            waiting = [other for other in earlier if _awaits_table(other, heading.page, schedules)]
            _settle_plain_rows(running, waiting, last, heading.page)
            _settle_code_tables(running, waiting, last, mentions)


def _settle_plain_rows(running: Headed | None, waiting: Sequence[Headed], last: Headed, page: int) -> None:
    """Rows with no codes and no header that we know: only their numbers can tell whose they are."""
    lines = last.on(page)
    start = max((at + 1 for at, line in enumerate(lines) if words.ends_sentence(line.text)), default=0)
    rows = lines[start : next(iter(_trailing_tables(lines)), len(lines))]
    numbers = _row_numbers(rows)
    if len(rows) < _MIN_TABLE_LINES or codes_of(rows) or any(_NOTES.match(line.text) for line in rows):
        return
    if running and len(numbers) > 1 and _row_numbers(running.before(page))[-1:] == [numbers[0] - 1]:
        _hand_over([rows], (running,), last, page)
    elif waiting:
        for schedule in (*waiting, last):
            schedule.draft.uncertain = True


def _row_numbers(lines: Block) -> list[int]:
    return [int(found[1]) for line in lines if (found := _ROW_NUMBER.match(line.text))]


def _settle_code_tables(running: Headed | None, waiting: Sequence[Headed], last: Headed, mentions: Mentions) -> None:
    page = last.draft.lines[0].page
    on_page = last.on(page)
    starts = _trailing_tables(on_page)
    if not starts:
        return
    blocks = [on_page[start:end] for start, end in pairwise([*starts, len(on_page)])]
    waiting = [other for other in waiting if any(may_hold(other.body, block) for block in blocks)]
    if running and not _was_cut(running, page):
        running = None
    if not (waiting or running):
        return
    claimants = [*filter(None, [running]), *waiting, *([] if has_table(on_page[: starts[0]]) else [last])]
    shares = list(_shares(blocks, claimants, running, last, mentions)) if len(blocks) <= _MAX_TABLES else []
    best_fit = max((fit for fit, _ in shares), default=0)
    best = [owners for fit, owners in shares if fit == best_fit]
    for schedule in claimants if best else [*claimants, last]:
        held = {tuple(owner is schedule for owner in owners) for owners in best}
        schedule.draft.uncertain |= len(held) != 1
    if best:
        _hand_over(blocks, best[-1], last, page)


def _shares(
    blocks: Sequence[Block], claimants: Sequence[Headed], running: Headed | None, last: Headed, mentions: Mentions
) -> Iterator[tuple[int, Owners]]:
    """Each possible way to share the blocks out, with its fit. Of equals, the likeliest comes last."""
    page = blocks[0][0].page
    overleaf = last.on(page + 1)
    goes_on = has_table(overleaf[:3])
    needy = [schedule for schedule in claimants if schedule is not running and not (schedule is last and goes_on)]
    cut = running.before(page) if running else []
    above = [(cut[_trailing_tables(cut)[-1] :], running)] if running else []
    below = [(overleaf, last)] if goes_on else []
    named = {
        owner: named_by(owner.draft.title, [rival.draft.title for rival in claimants if rival is not owner], blocks)
        for owner in claimants
    }
    listed = listed_by([mentions.names_near(owner.draft.label) for owner in claimants], blocks)
    for owners in _orders(len(blocks), running, [each for each in claimants if each is not running]):
        held = list(zip(blocks, owners, strict=True))
        if all(schedule in owners for schedule in needy) and all(may_hold(each.body, block) for block, each in held):
            pieces = [*above, *held, *below]
            fit = sum(named[owner][at] for at, owner in enumerate(owners))
            fit += 2 * sum(listed[at] == claimants.index(owner) for at, owner in enumerate(owners))
            for schedule in claimants:
                own = [block for block, owner in pieces if owner is schedule]
                fit += sum(continuation(before, after) for before, after in pairwise(own))
            yield fit, owners


def _orders(count: int, running: Headed | None, headed_here: Sequence[Headed]) -> Iterator[Owners]:
    """Tables that begin on the page keep their order, but the rest of an earlier one may stand anywhere among them."""
    for size in range(count if running else 0, -1, -1):
        for places in reversed(list(combinations(range(count), size))):
            for owners in combinations_with_replacement(headed_here, count - size):
                rest = iter(owners)
                yield tuple(running if running and at in places else next(rest) for at in range(count))


def _trailing_tables(lines: Block) -> list[int]:
    """Where each table begins that follows the page's last sentence."""
    starts: list[int] = []
    for at, line in enumerate(lines):
        if words.ends_sentence(line.text):
            starts = []
        elif HEADER_END.match(line.text):
            start = at
            while (
                start > at - 3
                and start
                and not CODE.search(lines[start - 1].text)
                and _HEADER_START.match(lines[start - 1].text)
            ):
                start -= 1
            starts.append(start)
    return sorted(set(starts))


def _awaits_table(schedule: Headed, page: int, schedules: Sequence[Headed]) -> bool:
    body = schedule.body
    if not body:  # a bare heading is complete only as the head of 별표7-1 and 별표7-2
        heads_others = any(other.draft.label.startswith(f"{schedule.draft.label}-") for other in schedules)
        return schedule.draft.lines[0].page == page and "표" in schedule.draft.title and not heads_others
    if body[-1].page != page or has_table(body) or codes_of(body):
        return False
    return bool(re.search("다음에|아래에|다음의|아래의", lead_of(body)))


def _was_cut(schedule: Headed, page: int) -> bool:
    """Its table ran to the foot of the page before, and this page has at most its notes.

    Notes are printed under the table, so a schedule that ended with them on the page before has all its rows.
    """
    before, here = schedule.on(page - 1), schedule.on(page)
    starts = _trailing_tables(before)
    if not starts or has_table(here):
        return False
    prose = before[: starts[0]]
    noted = next((at for at, line in enumerate(prose) if _NOTES.match(line.text)), None)
    return noted is None or bool(here) or has_table(prose[:noted])


def _hand_over(blocks: Sequence[Block], owners: Owners, last: Headed, page: int) -> None:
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
