"""How well an edition was read, measured against the pages and not against the tree's own claims."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from policies.reading.pages import Join, Origin, Reading
from policies.structure import words
from policies.structure.contents import listed_riders, missing_riders
from policies.structure.directory import label_number
from policies.structure.headings import article_label, chapter_level
from policies.structure.lines import TextLine, text_lines
from policies.structure.matter import by_page, contents_pages
from policies.structure.tree import ClauseKind, Resolution, Section, SectionKind, Span, Tree

_HEADING = re.compile(
    r"(?:제\s*\d[\d\s-]*조(?:의\s?\d+)?\s*|\d{1,2}\.\s?)[(\[【][^\d].{1,60}[)\]】]$|제\s*\d+\s*조\s[^.]{2,30}$"
)
_SCHEDULE = re.compile(r"[(\[【<]?\s?[별부]\s?표\s?\d")
_TITLE_LINES = 6

Spans = dict[int, list[Span]]  # by page


@dataclass(frozen=True, slots=True)
class Quality:
    """Shares run from 0 to 1, and are 1 when there was nothing to find."""

    pages: int
    pages_ocr: int
    pages_unread: int
    articles: int
    placed_share: float  # of the binding text; an unread page counts as an average page, none of it placed
    misfiled_pages: tuple[str, ...]  # they read like terms but were filed as matter that does not bind
    numbering_gaps: tuple[str, ...]
    references: int  # within the policy
    references_resolved: int
    resolved_share: float
    riders_listed: int  # in the files' own contents lists
    riders_found: int
    found_share: float
    riders_missing: tuple[str, ...]


def assess(readings: Sequence[Reading], tree: Tree) -> Quality:
    pages = [page for reading in readings for page in reading.pages]
    unread = sum(page.origin is Origin.UNREAD for page in pages)
    placed = binding = printed = unknown = 0
    listed: list[str] = []
    misfiled: list[str] = []
    for reading in readings:
        lines = text_lines(reading)
        sections = [section for section in tree.sections if section.file == reading.name]
        for page, page_placed, page_binding, is_misfiled in _placement(lines, sections):
            placed += page_placed
            binding += page_binding
            misfiled += [f"{reading.name} {page}쪽"] if is_misfiled else []
        unknown += _unread_that_may_bind(reading, sections)
        printed += sum(len(line.text) for line in lines)
        listed += listed_riders(lines, contents_pages(lines))
    binding += unknown * printed // max(len(pages) - unread, 1)

    internal = [reference for reference in tree.references if reference.resolution is not Resolution.OUTSIDE]
    resolved = sum(reference.resolution in (Resolution.RESOLVED, Resolution.BY_TITLE) for reference in internal)
    missing = missing_riders(listed, [section for section in tree.sections if section.binding])
    return Quality(
        pages=len(pages),
        pages_ocr=sum(page.origin is Origin.OCR for page in pages),
        pages_unread=unread,
        articles=sum(c.kind is ClauseKind.ARTICLE and bool(c.label) for s in tree.sections for c in s.clauses),
        placed_share=_share(placed, binding) if placed else 0.0,
        misfiled_pages=tuple(misfiled),
        numbering_gaps=tuple(gap for section in tree.sections for gap in _gaps(section)),
        references=len(internal),
        references_resolved=resolved,
        resolved_share=_share(resolved, len(internal)),
        riders_listed=len(listed),
        riders_found=len(listed) - len(missing),
        found_share=_share(len(listed) - len(missing), len(listed)),
        riders_missing=tuple(missing),
    )


def _unread_that_may_bind(reading: Reading, sections: Sequence[Section]) -> int:
    """All unread pages, but for a lone picture in the guide in front of the terms."""
    unread = {page.number for page in reading.pages if page.origin is Origin.UNREAD}
    first = min((section.first_page for section in sections if section.binding), default=0)
    return sum(number >= first - 1 or bool({number - 1, number + 1} & unread) for number in unread)


def _share(part: int, whole: int) -> float:
    return part * 10_000 // whole / 10_000 if whole else 1.0


def _placement(lines: Sequence[TextLine], sections: Sequence[Section]) -> Iterator[tuple[int, int, int, bool]]:
    """For each page: its number, letters placed, letters that bind, and whether it is misfiled."""
    in_clauses = _spans([section for section in sections if section.binding])
    set_aside = _spans([section for section in sections if not section.binding])
    terms = [section for section in sections if section.binding]
    in_prose = _spans(terms, (ClauseKind.PARAGRAPH, ClauseKind.ITEM, ClauseKind.SUBITEM))
    in_headings = _spans(terms, (ClauseKind.ARTICLE, ClauseKind.SCHEDULE))
    first_page = min((section.first_page for section in terms), default=0)
    opening_pages = {section.first_page for section in terms}
    table_text = {line.text for line in lines if line.table and _inside(line, in_clauses)}
    misfiled = False
    for page in by_page(lines):
        number = page[0].page
        aside = [line for line in page if _inside(line, set_aside)]
        loose = [line for line in page if not _inside(line, in_clauses) and not _inside(line, set_aside)]
        # Titles, 관 headings and repeated table headers are kept elsewhere than in clause text.
        lost = [
            line
            for before, line in zip([page[0], *loose], loose, strict=False)
            if not (chapter_level(line.text) or chapter_level(before.text) or (line.table and line.text in table_text))
        ]
        if number in opening_pages:
            lost = (
                [line for line in lost if words.POLITE.search(line.text)]
                if len(lost) <= _TITLE_LINES * sum(s.first_page == number for s in terms)
                else lost
            )
        lost += _under_buried_headings(page, in_prose, in_headings)
        misfiled = _reads_like_terms(aside, in_terms=number >= first_page, after_misfiled=misfiled)
        binding = _letters(page) - (0 if misfiled else _letters(aside))
        yield number, _letters(page) - _letters(aside) - _letters(lost), binding, misfiled


def _reads_like_terms(lines: Sequence[TextLine], *, in_terms: bool, after_misfiled: bool) -> bool:
    """Judged by simpler signs than the parser's, so that the two do not share a blind spot."""
    text = "\n".join(line.text for line in lines)
    polite = len(words.POLITE.findall(text))
    if polite < 3 or polite <= len(words.PLAIN.findall(text)):
        return False
    headings = sum(bool(_HEADING.match(line.text)) for line in lines)
    schedules = sum(bool(_SCHEDULE.match(line.text)) for line in lines)
    paragraphs = sum(line.text[0] in "①②③④⑤⑥⑦⑧⑨❶❷❸❹❺" for line in lines)
    speaks_as_terms = len(re.findall(r"회사는|이\s?(?:특약|특별약관|계약|약관)[은에의]", text))
    if in_terms:
        return bool(headings or schedules) or (speaks_as_terms >= 2 and (paragraphs > 0 or after_misfiled))
    # A guide quotes single articles, but only terms run on from one to the next.
    numbers = [int(found[0]) for line in lines if _HEADING.match(line.text) and (found := re.search(r"\d+", line.text))]
    runs_on = any(after == before + 1 for before, after in pairwise(numbers))
    return speaks_as_terms >= 2 and paragraphs >= 2 and (runs_on or after_misfiled)


def _under_buried_headings(page: Sequence[TextLine], in_prose: Spans, in_headings: Spans) -> Iterator[TextLine]:
    """Text under a heading that was missed is in a clause, but in the wrong one."""
    buried = False
    for at, line in enumerate(page):
        if _inside(line, in_headings):
            buried = False
        elif (
            _HEADING.match(line.text)
            and _inside(line, in_prose)
            and (at == 0 or words.ends_sentence(page[at - 1].text))
        ):
            below = " ".join(other.text for other in page[at + 1 : at + 5])
            buried = line.join is Join.BREAK and bool(words.POLITE.search(below)) and not words.PLAIN.search(below)
        if buried and (_inside(line, in_prose) or line.table):
            yield line


def _spans(sections: Sequence[Section], kinds: Sequence[ClauseKind] = tuple(ClauseKind)) -> Spans:
    spans = defaultdict(list)
    for section in sections:
        for clause in (clause for top in section.clauses for clause in top.walk() if clause.kind in kinds):
            for span in clause.spans:
                spans[span.page].append(span)
    return spans


def _inside(line: TextLine, spans: Spans) -> bool:
    return any(span.start <= line.start < span.end for span in spans.get(line.page, ()))


def _letters(lines: Sequence[TextLine]) -> int:
    return sum(len(line.text) for line in lines)


def _gaps(section: Section) -> Iterator[str]:
    if section.kind not in (SectionKind.MAIN, SectionKind.RIDER, SectionKind.COMMON):
        return
    articles = [clause for clause in section.clauses if clause.kind is ClauseKind.ARTICLE]
    numbers = [number for article in articles if (number := label_number(article.label))]
    for before, after in pairwise([(0, 0, 0), *numbers]):
        skipped = [(main, 0, 0) for main in range(before[0] + 1, after[0])] if not after[1] or before[0] else []
        if after[0] == before[0] and before[1]:
            skipped = [(after[0], part, 0) for part in range(before[1] + 1, after[1])]
        if skipped:
            yield f"{section.title} {'~'.join(dict.fromkeys(map(article_label, (skipped[0], skipped[-1]))))}"
