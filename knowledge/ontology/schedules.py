"""Disease names that an edition's own code tables (분류표) teach."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from knowledge.ontology.entries import Entry
from knowledge.ontology.seed import seed_ontology
from knowledge.ontology.spelling import key_of
from policies.figures.codes import CodeRange, find_codes
from policies.structure.tree import Clause, ClauseKind, Tree

_NUMBERING = re.compile(r"^(?:\d{1,3}\s*[.)]|\(\d{1,3}\)|[가-하][.)]|[①-⑳]|[-·ㆍ∙•])\s*")
_ONE_NAME = re.compile(r"[가-힣][가-힣 ,·\-]{0,48}[가-힣]")
# Such a name narrows its code or leans on the row above, so it does not mean the code.
_NOT_A_DISEASE_NAME = re.compile(r"제외|이외|^기타$|^상세불명|특정|분류번호|\s·\s|^(\S+) \1$|\s중\s|(?:의|및|한|는)$")


def learn_from_schedules(tree: Tree) -> list[Entry]:
    """Only rows with one name beside one code, where neither the edition nor the seed says otherwise."""
    meanings: dict[str, set[CodeRange]] = defaultdict(set)
    names: dict[str, str] = {}
    for section in tree.sections:
        for schedule in section.clauses if section.binding else ():
            if schedule.kind is ClauseKind.SCHEDULE and "분류표" in key_of(schedule.title):
                for name, codes in _pairs(schedule):
                    meanings[key_of(name)].add(codes)
                    names.setdefault(key_of(name), name)
    known = {key_of(entry.name) for entry in seed_ontology().entries}
    learned = [
        Entry(names[key], tuple(codes)) for key, codes in meanings.items() if len(codes) == 1 and key not in known
    ]
    return [entry for entry in learned if len(entry.name) > 2 and not _contradicts_seed(entry)]


def _pairs(schedule: Clause) -> Iterator[tuple[str, CodeRange]]:
    for table in schedule.walk(asides=False):
        rows = [row for row in table.children if row.kind is ClauseKind.ROW and not row.ocr]
        pairs = [pair for row in rows for pair in _side_by_side(row.cells)]
        # A table whose columns slipped shows as names that the seed knows under other codes.
        if sum(_contradicts_seed(Entry(name, (codes,))) for name, codes in pairs) * 5 <= len(pairs):
            yield from pairs


def _side_by_side(cells: tuple[str, ...]) -> Iterator[tuple[str, CodeRange]]:
    for left, right in pairwise(cells):
        name, codes = _NUMBERING.sub("", left.strip()), find_codes(right)
        if len(codes) != 1 or right[: codes[0].start].strip() or right[codes[0].end :].strip():
            continue
        if _ONE_NAME.fullmatch(name) and not _NOT_A_DISEASE_NAME.search(name):
            yield " ".join(name.split()), codes[0].codes


def _contradicts_seed(entry: Entry) -> bool:
    """Whether the name holds known ones, and all their codes lie elsewhere."""
    mentions = seed_ontology().find(entry.name)
    return bool(mentions) and not any(
        known.overlaps(entry.codes[0]) for mention in mentions for known in mention.disease.codes
    )
