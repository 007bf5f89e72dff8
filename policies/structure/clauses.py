"""The articles and schedules of one part of a file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from policies.reading.pages import Join, Role
from policies.structure import words
from policies.structure.body import read_body
from policies.structure.drafts import Draft
from policies.structure.floating import Headed, return_floating_tables
from policies.structure.headings import ArticleHeading, ScheduleHeading, chapter_level
from policies.structure.lines import TextLine, one_line
from policies.structure.markers import read_marker
from policies.structure.matter import by_page
from policies.structure.outline import Outline, Part
from policies.structure.row_numbers import lacks_a_row
from policies.structure.table_fit import Mentions
from policies.structure.template import Template
from policies.structure.tree import Clause, ClauseKind

PREAMBLE = "머리글"


def with_paragraph_style(outline: Outline, template: Template) -> Template:
    """Where articles open with ❶, ① numbers items."""
    openings = [
        text
        for part in outline.parts
        for heading in part.articles
        for line in outline.lines[heading.last_line + 1 : heading.last_line + 2]
        if (text := outline.lines[heading.last_line].text[heading.end :].strip() or line.text)
    ]
    styles = Counter(marker.style for text in openings if (marker := read_marker(text)))
    if "boxed" in template.paragraph_styles and styles["boxed"] > styles["circled"]:
        return replace(template, paragraph_styles=("boxed",))
    return template


def binding_drafts(lines: Sequence[TextLine], part: Part, template: Template) -> list[Draft]:
    headings: list[ArticleHeading | ScheduleHeading] = [*part.articles, *part.schedules]
    headings.sort(key=lambda heading: heading.line)
    dissolved = {lines[heading.line].table for heading in part.articles} - {None}

    opening = part.title.last_line + 1 if part.title else part.start
    preamble, chapter = _split_chapter(list(lines[opening : headings[0].line if headings else part.end]))
    drafts = _preamble(lines[part.start : part.title.line] if part.title else [], preamble, template)
    bodies: list[Headed] = []
    article_body: list[TextLine] = []
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        own = list(lines[heading.line : heading.last_line + 1])
        body = list(lines[heading.last_line + 1 : following.line if following else part.end])
        body = [line.as_body() if line.table in dissolved else line for line in body]
        next_chapter = ""
        if isinstance(following, ArticleHeading):
            body, next_chapter = _split_chapter(body)
        if isinstance(heading, ArticleHeading):
            own[-1], rest = own[-1].split_at(heading.end)
            article_body = body = [rest.as_body(), *body] if rest else body
            draft = Draft(ClauseKind.ARTICLE, own, label=heading.label, title=heading.title, chapter=chapter)
        else:
            draft = Draft(ClauseKind.SCHEDULE, own, label=heading.label, title=heading.title)
            if isinstance(following, ArticleHeading):
                resumed = _where_article_resumes(article_body, body)
                article_body += body[resumed:]
                body = body[:resumed]
        bodies.append(Headed(draft, body))
        chapter = next_chapter or chapter
    schedules = [headed for headed in bodies if headed.draft.kind is ClauseKind.SCHEDULE]
    return_floating_tables(schedules, Mentions(lines, template.schedule_words))
    for headed in bodies:
        headed.draft.children = read_body(_unframed(headed.body), template)
        if headed.draft.kind is ClauseKind.SCHEDULE and lacks_a_row(headed.draft):
            headed.draft.uncertain = True
        drafts.append(headed.draft)
    return drafts


def _unframed(body: list[TextLine]) -> list[TextLine]:
    """When all that stands under a heading is in a frame, the frame is decoration."""
    if any(line.role is Role.BODY or line.table for line in body):
        return body
    return [line.as_body() for line in body]


def _split_chapter(body: list[TextLine]) -> tuple[list[TextLine], str]:
    """Takes off the 관 and 절 headings at the end, which belong to the next article."""
    cut, chapter = len(body), ""
    for at in range(len(body) - 1, max(len(body) - 7, -1), -1):
        if chapter_level(body[at].text):
            chapter = chapter or one_line([replace(line, join=Join.SPACE) for line in body[at:cut]])
            cut = at
        elif cut - at > 1 or words.ends_sentence(body[at].text):
            break
    return body[:cut], chapter


def _preamble(above_title: Sequence[TextLine], lines: list[TextLine], template: Template) -> list[Draft]:
    """What stands between the title and 제1조 binds too: some riders say there which terms they borrow."""
    heading = lines[:1] if len(lines) > 1 and chapter_level(lines[0].text) else []
    body = read_body(_unframed(lines[len(heading) :]), template)
    if above_title:
        body.insert(0, Draft(ClauseKind.ASIDE, list(above_title)))
    return [Draft(ClauseKind.ARTICLE, heading, body, title=one_line(heading) or PREAMBLE)] if body else []


def _where_article_resumes(article: Sequence[TextLine], schedule: Sequence[TextLine]) -> int:
    """A schedule printed in the middle of an article ends at that article's next paragraph."""
    numbers = [marker.number for line in article if (marker := read_marker(line.text)) and marker.style == "circled"]
    for at, line in enumerate(schedule):
        marker = None if line.table else read_marker(line.text)
        if marker and marker.style == "circled":
            return at if numbers and marker.number == numbers[-1] + 1 else len(schedule)
    return len(schedule)


def finish_clauses(section_id: str, drafts: Sequence[Draft]) -> tuple[Clause, ...]:
    """Ids come from printed numbers where there are any, so that they survive a better reading."""
    used: Counter[str] = Counter()
    clauses = []
    for draft in drafts:
        digits = "".join(c if c.isascii() and c.isdigit() else "_" if c in "의-." else "" for c in draft.label)
        name = ("a" if draft.kind is ClauseKind.ARTICLE else "b") + (digits.strip("_") or "0")
        used[name] += 1
        clauses.append(draft.finish(f"{section_id}-{name}" + (f"x{used[name]}" if used[name] > 1 else "")))
    return tuple(clauses)


def page_clauses(section_id: str, lines: Sequence[TextLine]) -> tuple[Clause, ...]:
    """Matter that does not bind is kept as one paragraph a page."""
    return tuple(Draft(ClauseKind.PARAGRAPH, page).finish(f"{section_id}-p{page[0].page}") for page in by_page(lines))
