"""Excerpts as the lines of an answer, within a length that a planner will read."""

import re
from collections.abc import Iterator, Sequence

from answers.lookup.excerpts import Excerpt
from answers.lookup.prose import PROVISO, clip, readable, sentences, tidy, without_remarks
from answers.lookup.tables import cells_of, groups_of
from answers.result import Finding, Step
from knowledge.reader import Passage
from knowledge.rules.diseases import DiseaseSet
from knowledge.search.keywords import Word
from knowledge.search.letters import letters
from policies.figures.codes import CodeRange, find_codes
from policies.structure.tree import Clause, ClauseKind, SectionKind

LIMITING = re.compile(r"\d|다만|단,|제외|한[하함합]")  # a bracketed remark that changes the rule
_LEAST_ROOM = 160  # characters; less shows nothing useful
_FEW_ROWS = 6  # a longer code table is shown by the names in its first column
_KCD_REVISION = re.compile(r"분류.{0,12}개정|개정.{0,40}(?:판단|포함)|다시판단하지|진단당시의")


def findings_of(
    edition: int, excerpts: Sequence[Excerpt], words: Sequence[Word], room: int, label: str = ""
) -> list[Finding]:
    """One for each article. The first excerpt gets the room it needs, less a little for the others."""
    steps: dict[str, list[tuple[tuple[int, int], list[Step]]]] = {}
    titles: dict[str, str] = {}
    for index, excerpt in enumerate(excerpts):
        if index and room < _LEAST_ROOM:
            break
        later = sum(min(len(each.full_text) * 4 // 3, 300) for each in excerpts[index + 1 :])
        lines = lines_of(excerpt, words, max(room - later, room * 3 // 5))
        article = excerpt.passage.article.id
        if article not in titles:
            titles[article] = " · ".join(filter(None, (label, heading_of(excerpt.passage))))
            room -= len(titles[article])
        position = next(((span.page, span.start) for part in excerpt.clause.walk() for span in part.spans), (0, 0))
        steps.setdefault(article, []).append((position, [Step(line, excerpt.clause.id) for line in lines]))
        room -= sum(len(line) + 3 for line in lines)
    return [
        Finding(
            edition,
            titles[article],
            steps=_distinct([step for _, each in sorted(parts, key=lambda part: part[0]) for step in each]),
        )
        for article, parts in steps.items()
    ]


def heading_of(passage: Passage) -> str:
    section = passage.section
    name = {SectionKind.MAIN: "주계약", SectionKind.SCHEDULES: ""}.get(section.kind, section.title)
    return " ".join(filter(None, (section.group, name, Passage(section, passage.path[:1]).place)))


def lines_of(excerpt: Excerpt, words: Sequence[Word], room: int) -> list[str]:
    """Whole when it fits. Otherwise remarks go first, then the items that the question has least to do with."""
    lines = [line for line in (*_lead_in(excerpt), *clause_lines(excerpt.clause)) if letters(line)]
    if sum(map(len, lines)) > room:
        lines = [without_remarks(line, LIMITING) for line in lines]
    if len(lines) == 1 and len(lines[0]) > room:
        return [_best_sentences(lines[0], words, room)]
    kept, left = {0}, room - len(lines[0]) if lines else 0
    for index in sorted(range(1, len(lines)), key=lambda index: -_matches(lines[index], words)):
        if len(lines[index]) + 3 <= left:
            kept.add(index)
            left -= len(lines[index]) + 3
    if len(kept) >= len(lines):
        return lines
    shown = [_best_sentences(lines[0], words, room), *(lines[index] for index in sorted(kept - {0}))]
    return [*shown, f"(나머지 {len(lines) - len(kept)}개 항목은 원문에서 확인하세요)"]


def clause_lines(clause: Clause) -> Iterator[str]:
    in_schedule_notes = _KCD_REVISION.search(letters(clause.text)) and not clause.children and "말" not in clause.text
    if clause.kind is ClauseKind.ROW and not clause.children:
        yield readable(" | ".join(cells_of(clause)))
    elif clause.text and not in_schedule_notes and clause.kind is not ClauseKind.SCHEDULE:
        yield readable(tidy(clause.text))
    if clause.kind is ClauseKind.TABLE and len(clause.children) > _FEW_ROWS and (groups := _code_table(clause)):
        yield from (f"{name} {DiseaseSet.of(codes)}" for name, codes in groups.items())
        return
    for child in clause.children:
        if child.kind is not ClauseKind.ASIDE:
            yield from clause_lines(child)


def _code_table(table: Clause) -> dict[str, list[CodeRange]]:
    """Only when nothing would be lost: every row below the headings has its codes, and none is an exception."""
    plain = all(row.cells and find_codes(row.cells[-1]) and "제외" not in row.text for row in table.children[1:])
    return groups_of(table) if plain else {}


def _lead_in(excerpt: Excerpt) -> Iterator[str]:
    """What an item or row would be misread without."""
    if excerpt.heading:
        yield excerpt.heading
    for above in excerpt.passage.path[1:-1]:
        if above.text and "용어" not in above.text and (above.kind is ClauseKind.ROW or "보장종목" not in above.text):
            yield clip(readable(sentences(tidy(above.text))[-1] if excerpt.header else tidy(above.text)), 140)
    if excerpt.header and "용어" not in excerpt.header.text:
        yield readable(" | ".join(cells_of(excerpt.header)))


def _best_sentences(text: str, words: Sequence[Word], room: int) -> str:
    """A sentence always keeps its proviso."""
    if len(text) <= room:
        return text
    groups: list[str] = []
    for sentence in sentences(text):
        if groups and PROVISO.match(sentence):
            groups[-1] += " " + sentence
        else:
            groups.append(sentence)
    kept: set[int] = set()
    for index in sorted(range(len(groups)), key=lambda index: -_matches(groups[index], words)):
        if not kept or len(groups[index]) <= room:
            kept.add(index)
            room -= len(groups[index])
    shown = " ".join(groups[index] if index in kept else "…" for index in range(len(groups)))
    return clip(re.sub("…( …)+", "…", shown), 1300)


def _matches(line: str, words: Sequence[Word]) -> float:
    return sum(word.weight * word.share_in(letters(line)) for word in words)


def _distinct(steps: list[Step]) -> tuple[Step, ...]:
    """Items of one list share its opening sentence."""
    first: dict[str, Step] = {}
    for step in steps:
        first.setdefault(step.text, step)
    return tuple(first.values())
