"""Cuts a file into parts: each set of articles with its schedules, and the matter between them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from policies.reading.pages import Join, Reading
from policies.structure import words
from policies.structure.headings import ArticleHeading, ScheduleHeading, chapter_level, schedule_heading
from policies.structure.lines import TextLine, text_lines
from policies.structure.markers import read_marker
from policies.structure.matter import announced_kind, by_page, contents_pages, is_statute_page
from policies.structure.numbering import choose_articles
from policies.structure.template import Template
from policies.structure.titles import (
    Title,
    ends_as_title,
    find_title,
    lead_in_start,
    title_elsewhere,
    title_without_articles,
    without_list_number,
)
from policies.structure.tree import SectionKind

_DIVIDER_LINES = 8
_SCHEDULE_DIVIDERS = ("별표", "부표", "별표및참고", "별표모음")
_STATUTE_SCHEDULE = re.compile(r"<\s?(?:개정|신설)|시행(?:령|규칙)|\(\s?제\s?\d+\s?조[^()]*관련\s?\)")


@dataclass(slots=True)
class Part:
    """Lines `start` to `end` of the file. With no title and no headings it is matter that does not bind."""

    start: int
    end: int
    title: Title | None = None
    articles: list[ArticleHeading] = field(default_factory=list)
    schedules: list[ScheduleHeading] = field(default_factory=list)

    @property
    def binding(self) -> bool:
        return bool(self.title or self.articles or self.schedules)


@dataclass(frozen=True, slots=True)
class Outline:
    lines: list[TextLine]
    parts: list[Part]
    contents: set[int]


def outline_of(reading: Reading, template: Template) -> Outline:
    lines = text_lines(reading)
    if ignored := {_without_digits(text) for text in template.ignored_lines}:
        lines = [line for line in lines if _without_digits(line.text) not in ignored]
    contents = contents_pages(lines)
    terms = _terms(reading, lines, contents, template)
    breaks = _page_breaks(lines, contents, template)
    parts = [Part(0, terms[0].start if terms else len(lines))]
    for part in terms:
        parts += _split_tail(lines, part, breaks, contents, template)
    return Outline(lines, [part for part in parts if part.start < part.end], contents)


def _terms(reading: Reading, lines: Sequence[TextLine], contents: set[int], template: Template) -> list[Part]:
    """Each run of articles, from its title to the next run's."""

    @cache
    def title_above(at: int) -> Title | None:
        return find_title(lines, at, template)

    terms: list[Part] = []
    runs = choose_articles(lines, template, contents, title_above)
    for run in (piece for whole in runs for piece in _cut_at_titles(lines, whole, template)):
        floor = terms[-1].articles[-1].last_line if terms else -1
        title = title_above(run[0].line)
        if title and title.line <= floor:
            title = None
        chapters = [at for at in range(max(run[0].line - 3, floor + 1), run[0].line) if chapter_level(lines[at].text)]
        if chapters and not title and terms:
            heading = words.letters(lines[chapters[0]].text)
            if heading.endswith(words.COMMON_WORDS):
                title = Title(chapters[0], chapters[0], without_list_number(lines[chapters[0]].text), named=True)
            elif not re.match(r"제1\D", heading):
                terms[-1].articles += run  # 제2편 of the same terms counts from 제1조 again
                continue
        start = min([run[0].line, *chapters])
        elsewhere = ""
        heads_rider = title and terms and lines[title.line].page == lines[start].page
        if not (title and (title.named or title.numbered or heads_rider)):
            elsewhere = title_elsewhere(reading, lines, run[0].line, floor, template)
        if elsewhere:
            title = Title(start, start - 1, elsewhere, named=True)
        elif title:
            start = lead_in_start(lines, title, floor, template) if terms else title.line
        if terms:
            terms[-1].end = start
        terms.append(Part(start, len(lines), title, run))
    return terms


def _cut_at_titles(
    lines: Sequence[TextLine], run: list[ArticleHeading], template: Template
) -> list[list[ArticleHeading]]:
    """A rider may go on counting from the terms before it."""
    pieces = [run[:1]]
    for heading in run[1:]:
        above = lines[heading.line - 1]
        is_title = above.text.endswith(words.RIDER_WORDS) and ends_as_title(above.text, template)
        listed = above.table or read_marker(above.text) or chapter_level(above.text)
        if is_title and not listed and words.ends_sentence(lines[heading.line - 2].text):
            pieces.append([])
        pieces[-1].append(heading)
    return pieces


def _without_digits(text: str) -> str:
    return re.sub(r"\d", "", words.letters(text))


def _page_breaks(lines: Sequence[TextLine], contents: set[int], template: Template) -> dict[int, SectionKind]:
    """Pages that cannot be the continuation of an article or schedule."""
    breaks = dict.fromkeys(contents, SectionKind.CONTENTS)
    for page in by_page(lines):
        if is_statute_page(page):
            breaks[page[0].page] = SectionKind.STATUTE
        elif len(page) <= _DIVIDER_LINES and _is_divider(page, template):
            breaks[page[0].page] = SectionKind.GUIDE
    return breaks


def _is_divider(page: Sequence[TextLine], template: Template) -> bool:
    for line in page:
        if ends_as_title(line.text, template) or words.letters(line.text) in (*_SCHEDULE_DIVIDERS, "MEMO", "메모"):
            return True
        if words.POLITE.search(line.text) or line.table:
            break
    return False


def _split_tail(
    lines: Sequence[TextLine], part: Part, breaks: dict[int, SectionKind], contents: set[int], template: Template
) -> list[Part]:
    """Finds the part's schedules, and where it gives way to covers, guides and statutes."""
    last_article = part.articles[-1].last_line
    end, parts = part.end, [part]
    in_statutes = False
    taken = part.articles[0].line
    for at in range(taken, end):
        line, current = lines[at], parts[-1]
        if at <= taken:
            continue
        heading = None if line.page in contents else schedule_heading(lines, at, template)
        if heading and _heads_schedule(lines, heading, end, in_statutes=in_statutes):
            divided = words.letters(lines[at - 1].text) in _SCHEDULE_DIVIDERS and at > last_article + 1
            if not current.binding or (divided and len(parts) == 1 and not current.schedules):
                current.end = at - 1 if current.binding else at
                parts.append(current := Part(at, end))
            current.schedules.append(heading)
            taken, in_statutes = heading.last_line, False
        elif at > last_article:
            kind = announced_kind(lines, at)
            if not kind and line.page != lines[at - 1].page:
                kind = breaks.get(line.page)
                if kind is SectionKind.STATUTE and current.binding and not _statutes_go_on(lines, at, end, breaks):
                    kind = None
            in_statutes = in_statutes or kind is SectionKind.STATUTE
            if kind and current.binding:
                current.end = at
                parts.append(Part(at, end))
            elif current.title and (title := title_without_articles(lines, at, template)):
                current.end = at
                parts.append(Part(at, end, title))
    return parts


def _statutes_go_on(lines: Sequence[TextLine], at: int, end: int, breaks: dict[int, SectionKind]) -> bool:
    """One page of law is a quotation inside the terms; several are an appendix."""
    page = lines[at].page
    return lines[end - 1].page > page + 1 and breaks.get(page + 1) is SectionKind.STATUTE


def _heads_schedule(lines: Sequence[TextLine], heading: ScheduleHeading, end: int, *, in_statutes: bool) -> bool:
    if heading.last_line >= end - 1:
        return False
    if in_statutes:
        opening = " ".join(line.text for line in lines[heading.line : heading.last_line + 3])
        return not _STATUTE_SCHEDULE.search(opening) and bool(re.search("분류표|지급기준표|적립이율", heading.title))
    before, line = lines[heading.line - 1], lines[heading.line]
    mid_sentence = before.join is not Join.BREAK and before.page == line.page and not before.table
    plainly_titled = heading.title.endswith("표") and lines[heading.last_line].join is Join.BREAK
    if mid_sentence and not plainly_titled and not words.ends_sentence(before.text) and before.size >= line.size:
        return False
    return not re.match(r"[)」』】\s]*(?:참\s?조|에서|에\s|[을를와과]\s|조\s?\))", lines[heading.last_line + 1].text)
