"""Sheets or drafts to finished pages, a batch at a time so that memory does not grow with the document."""

from collections.abc import Iterable, Iterator
from itertools import islice

from policies.reading.code_lists import gather_code_lists
from policies.reading.drafts import Block, Draft, freeze, lines_of
from policies.reading.furniture import find_furniture, printed_numbers
from policies.reading.grids import find_grids
from policies.reading.joins import Wording, learn_wording, settle_joins
from policies.reading.layout import arrange, line_of
from policies.reading.marks import Marks
from policies.reading.open_tables import find_open_grids
from policies.reading.pages import Origin, Page, Role
from policies.reading.roles import continue_frames
from policies.reading.sheets import Sheet

_BATCH = 40  # pages compared with each other to find what repeats


def draft_sheets(sheets: Iterable[Sheet]) -> Iterator[list[Draft]]:
    remaining = iter(sheets)
    batch = list(islice(remaining, _BATCH))
    while batch:
        following = list(islice(remaining, _BATCH))
        if len(following) < _BATCH // 2:  # too few to compare among themselves
            batch, following = batch + following, []
        yield _draft_batch(batch)
        batch = following


def _draft_batch(sheets: list[Sheet]) -> list[Draft]:
    ruled = [find_grids(sheet.drawing) for sheet in sheets]
    grids = [own + find_open_grids(loose, sheet.runs) for sheet, (own, loose) in zip(sheets, ruled, strict=True)]
    furniture = find_furniture(sheets, grids)
    labels = [
        [run.text for row in rows for run in row]
        + [line.text for line in lines_of(sheet.laid_out) if line.role is Role.FURNITURE]
        for sheet, rows in zip(sheets, furniture, strict=True)
    ]
    numbers = printed_numbers(labels)
    drafts = []
    for sheet, own, rows, number in zip(sheets, grids, furniture, numbers, strict=True):
        apart = {run for row in rows for run in row}
        blocks: list[Block] = gather_code_lists(
            sheet.laid_out or arrange(sheet, [run for run in sheet.runs if run not in apart], own)
        )
        blocks += [line_of(row, sheet, Role.FURNITURE) for row in rows]
        drafts.append(Draft(blocks, number, sheet.origin))
    return drafts


def finish(batches: Iterable[list[Draft]]) -> tuple[Page, ...]:
    pages: list[Page] = []
    wording, marks = Wording(), Marks()
    held: list[Draft] = []  # a page's last line joins the first of the next batch
    for batch in batches:
        continue_frames(held + batch)
        for draft in batch:
            marks.restore(lines_of(draft.blocks), by_ocr=draft.origin is Origin.OCR)
        learn_wording(batch, wording)
        held += batch
        settle_joins(held, wording)
        pages += [freeze(draft, number) for number, draft in enumerate(held[:-1], len(pages) + 1)]
        held = held[-1:]
    return (*pages, *(freeze(draft, len(pages) + 1) for draft in held))
