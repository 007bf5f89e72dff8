"""Citations, cut from stored clauses and never retyped."""

from collections.abc import Iterable

from answers.result import Citation
from knowledge.reader import PolicyReader
from policies.structure.tree import Clause

LONGEST_QUOTE = 1400  # characters; a longer one no longer points at anything
PAGES_IN_QUOTE = 3


def cite(reader: PolicyReader, clause: str) -> Citation | None:
    """The clause with its items and table, as far as whole clauses fit. Its own text, with its proviso, always does."""
    passage = reader.passage(clause)
    if passage is None:
        return None
    quoted: list[Clause] = []
    for part in passage.clause.walk(asides=False):
        if not part.spans:
            continue
        length = sum(len(each.text) for each in (*quoted, part))
        if quoted and (length > LONGEST_QUOTE or part.spans[-1].page - quoted[0].page >= PAGES_IN_QUOTE):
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
        quote="\n".join(part.text for part in quoted),
        spans=tuple(span for part in quoted for span in part.spans),
        clause=clause,
    )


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
