"""Tables that list diseases by name alone, as tables of notifiable infections do."""

import re
from dataclasses import replace

from knowledge.extraction.code_tables import codes_in, union
from knowledge.extraction.common_names import known_codes
from knowledge.extraction.text import plain, without_brackets
from knowledge.rules.diseases import DiseaseSet, Term
from policies.structure.tree import Clause, ClauseKind

_HEADING = re.compile(r"^(?:구분|대상.{0,8}|질[병환]명?|병명|감염병명?|\d*)$")
_NUMBERING = re.compile(r"^(?:\d+[.)]|[①-⑳]|[가-하]\.)")
# An infection is named after its germ. Other names are drawn differently by every insurer.
_INFECTIONS = codes_in("A00~B99, G00~G05, J09~J18, P35~P39, U00~U99")


def term_from_names(term: Term, table: Clause) -> Term | None:
    """`term` with the codes that the ontology gives the table's names. None unless it knows most of them."""
    if re.search("분류(?:번호|코드)|코드", plain(table.full_text)) or any(each.uncertain for each in table.walk()):
        return None  # the table has codes, and they were lost
    meanings = {name: known_codes(name, exactly=True) for name in _names_in(table)}
    known = [diseases for diseases in meanings.values() if diseases]
    if len(known) < 2 or len(known) * 2 <= len(meanings):
        return None
    sure = union(each for each in known if len(each.codes) == 1)
    loose = union(known) - sure
    closed = len(known) == len(meanings) and not union(known) - _INFECTIONS
    term = replace(term, diseases=sure, clauses=(*term.clauses, table.id), complete=True, criteria=False)
    parts = [term]
    if loose:
        parts.append(replace(term, name=f"{term.name}({loose})", diseases=loose, criteria=True))
    if not closed:  # what is listed is covered, but absence proves nothing
        parts.append(replace(term, name=f"{term.name}(그 밖의 병명)", diseases=DiseaseSet(), complete=False))
    return replace(term, diseases=sure | loose, complete=closed, parts=tuple(parts) if len(parts) > 1 else ())


def _names_in(table: Clause) -> list[str]:
    """A row's first cell is its group when the others hold lists."""
    rows = [[without_brackets(plain(cell)) for cell in row.cells] for row in table.walk() if row.cells]
    grouped = all(len(row) == 2 for row in rows) and any("," in row[1] for row in rows)
    cells = [cell for row in rows for cell in row[grouped:]] or [
        without_brackets(plain(each.text))
        for each in table.walk(asides=False)
        if each.kind in (ClauseKind.ITEM, ClauseKind.SUBITEM) and "니다" not in each.text
    ]
    names = (_NUMBERING.sub("", name).strip('"') for cell in cells for name in cell.split(","))
    return [name for name in names if not _HEADING.match(name)]
