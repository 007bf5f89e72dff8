"""A clause tree laid out for a page: words with their links, and rows as tables."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from policies.reading.pages import Join, Page
from policies.structure.tree import Clause, ClauseKind, Reference, Resolution, Span

ByClause = Mapping[str, Sequence[Reference]]


@dataclass(frozen=True, slots=True)
class Words:
    text: str
    resolution: Resolution | None = None
    target: str = ""
    marked: bool = False


@dataclass(slots=True)
class TableCell:
    words: list[Words]
    columns: int = 1
    rows: int = 1


@dataclass(frozen=True, slots=True)
class TableRow:
    cells: list[TableCell]
    chosen: bool


@dataclass(frozen=True, slots=True)
class Block:
    kind: ClauseKind
    words: list[Words]
    chosen: bool
    rows: list[TableRow]
    children: list["Block"]


def lay_out(article: Clause, references: Iterable[Reference], chosen: str) -> Block:
    by_clause = defaultdict(list)
    for reference in references:
        by_clause[reference.clause].append(reference)
    return _block(article, by_clause, chosen)


def _block(clause: Clause, references: ByClause, chosen: str) -> Block:
    words = _linked(clause.text, [(r.start, r.end, r) for r in references.get(clause.id, ())])
    rows = [child for child in clause.children if child.kind is ClauseKind.ROW]
    children = [_block(child, references, chosen) for child in clause.children if child.kind is not ClauseKind.ROW]
    return Block(clause.kind, words, clause.id == chosen, _table(rows, references, chosen), children)


def _linked(text: str, places: Iterable[tuple[int, int, Reference]]) -> list[Words]:
    """A range such as 제3조부터 제5조 has a reference for each article; it links to the first."""
    words, at = [], 0
    for start, end, reference in sorted(places, key=lambda place: place[0]):
        if start >= at and reference.resolution is not Resolution.OUTSIDE:
            certain = reference.resolution in (Resolution.RESOLVED, Resolution.BY_TITLE) and reference.targets
            words += [
                Words(text[at:start]),
                Words(text[start:end], reference.resolution, reference.targets[0] if certain else ""),
            ]
            at = end
    return [*words, Words(text[at:])] if text else []


def _table(rows: Sequence[Clause], references: ByClause, chosen: str) -> list[TableRow]:
    """A merged cell is stored repeated. It is joined again across a row, and downwards where it heads several rows."""
    width = max((len(row.cells) for row in rows), default=0) or 1
    table = []
    above: list[tuple[str, int, TableCell]] = []
    for row in rows:
        runs = [(text, len(list(run))) for text, run in groupby(row.cells)] or [(row.full_text, width)]
        cited = [(c.text[r.start : r.end], r) for c in row.walk() for r in references.get(c.id, ())]
        current: list[tuple[str, int, TableCell]] = []
        cells: list[TableCell] = []
        for at, (text, columns) in enumerate(runs):
            if not cells and at < min(len(runs), len(above)) - 1 and above[at][:2] == (text, columns):
                cell = above[at][2]
                cell.rows += 1
            else:
                places = [(start, start + len(words), r) for words, r in cited if (start := text.find(words)) >= 0]
                cell = TableCell(_linked(text, places), columns)
                cells.append(cell)
            current.append((text, columns, cell))
        above = current
        table.append(TableRow(cells, any(clause.id == chosen for clause in row.walk())))
    return table


def marked(page: Page, spans: Iterable[Span]) -> list[Words]:
    """The page's text without its printed line ends, which would look ragged on a phone."""
    letters = list(page.text)
    for line, following in pairwise(page.lines):
        if line.role is following.role and line.join is not Join.BREAK:
            letters[line.end] = " " if line.join is Join.SPACE else ""
    words, at = [], 0
    for span in sorted(spans, key=lambda span: span.start):
        if span.end > at:
            start = max(at, span.start)
            words += [Words("".join(letters[at:start])), Words("".join(letters[start : span.end]), marked=True)]
            at = span.end
    return [*words, Words("".join(letters[at:]))]
