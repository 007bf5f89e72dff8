"""Citations, cut from stored clauses and never retyped."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from answers.result import Citation
from knowledge.reader import PolicyReader
from knowledge.search.letters import letters
from policies.structure.tree import Clause, ClauseKind

LONGEST_QUOTE = 1400  # characters; a longer one no longer points at anything
PAGES_IN_QUOTE = 3
_LETTERS_TO_A_JOIN = 22
_ADJACENT = 3  # characters between two spans that are printed together


def cite(reader: PolicyReader, clause: str) -> Citation | None:
    """The clause with its items and table, as far as whole clauses fit. Its own text, with its proviso, always does."""
    passage = reader.passage(clause)
    if passage is None:
        return None
    quoted = _heading_of_rejoined_row(passage.path)
    for part in passage.clause.walk(asides=False):
        if not part.spans:
            continue
        length = sum(len(each.text) for each in (*quoted, part))
        if quoted and (length > LONGEST_QUOTE or part.spans[-1].page - quoted[0].page >= PAGES_IN_QUOTE):
            break
        if quoted and part is not passage.clause and _is_rejoined(part) and not _recognisable([*quoted, part]):
            break
        quoted.append(part)
    if not quoted:
        return None
    return Citation(
        edition=reader.edition.id,
        document=passage.section.file,
        section=passage.section.title,
        article=passage.place,
        page=quoted[0].page,
        quote="\n".join(part.quote for part in quoted),
        spans=tuple(span for part in quoted for span in part.spans),
        clause=clause,
    )


def _is_rejoined(clause: Clause) -> bool:
    apart = any(after.start - before.end > _ADJACENT for before, after in pairwise(clause.spans))
    return clause.kind is ClauseKind.ROW and apart


def _recognisable(parts: Sequence[Clause]) -> bool:
    """A long run of short rows whose cells are printed apart no longer reads like the page."""
    return sum(len(letters(part.text)) for part in parts) >= _LETTERS_TO_A_JOIN * sum(map(_is_rejoined, parts))


def _heading_of_rejoined_row(path: Sequence[Clause]) -> list[Clause]:
    """A name and a code that are printed apart cannot be found on the page without the words above their table."""
    row = path[-1]
    if not (_is_rejoined(row) or (row.kind is ClauseKind.ROW and len(letters(row.text)) < _LETTERS_TO_A_JOIN)):
        return []
    above = [each for each in path[:-1] if each.spans and len(each.text) < LONGEST_QUOTE // 2]
    return [each for each in above if row.spans[-1].page - each.page < PAGES_IN_QUOTE][-1:]


def cite_all(reader: PolicyReader, clauses: Iterable[str]) -> tuple[Citation, ...]:
    """In the order given, leaving out what an earlier quote already holds."""
    citations: list[Citation] = []
    for clause in dict.fromkeys(clauses):
        citation = cite(reader, clause) if clause else None
        if citation and not any(
            earlier.document == citation.document and set(citation.spans) <= set(earlier.spans) for earlier in citations
        ):
            citations.append(citation)
    return tuple(citations)
