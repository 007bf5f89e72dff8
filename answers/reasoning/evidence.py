"""Choosing what to quote for a set of rule clauses."""

from collections.abc import Iterable

from answers.citing import LONGEST_QUOTE, cite_all
from answers.result import Citation
from answers.understanding.diagnosis import Illness
from knowledge.extraction.code_tables import codes_in
from knowledge.reader import PolicyReader
from knowledge.rules.diseases import Share
from policies.structure.tree import Clause, ClauseKind

MOST_CITATIONS = 6  # of one edition
_SHORT_TABLE = 900  # characters; its rows are quoted together, with their headings


def evidence(
    reader: PolicyReader, clauses: Iterable[str], illness: Illness | None = None, most: int = MOST_CITATIONS
) -> tuple[Citation, ...]:
    return cite_all(reader, (quotable(reader, clause, illness) for clause in dict.fromkeys(clauses) if clause))[:most]


def quotable(reader: PolicyReader, clause: str, illness: Illness | None) -> str:
    """A row with its table; and of a long schedule, the part that holds the disease."""
    passage = reader.passage(clause)
    if passage is None:
        return clause
    if passage.clause.kind is ClauseKind.ROW and len(passage.path[-2].full_text) <= _SHORT_TABLE:
        return passage.path[-2].id
    if illness is None or not any(each.kind in (ClauseKind.SCHEDULE, ClauseKind.TABLE) for each in passage.path):
        return passage.clause.id
    part = passage.clause
    while len(part.full_text) > LONGEST_QUOTE:
        inner = next((child for child in part.children if _lists(child, illness)), None)
        if inner is None:
            tables = [child for child in part.children if child.kind is ClauseKind.TABLE]
            return tables[0].id if tables else part.id
        part = inner
    return part.id


def _lists(clause: Clause, illness: Illness) -> bool:
    return codes_in(clause.full_text).share_of(illness.codes) is not Share.NONE
