"""Cross-checking rules against the summary tables at the front of a file, which do not bind and are never cited."""

import re
from collections.abc import Iterator
from dataclasses import replace

from knowledge.extraction.text import bare
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage
from policies.figures.periods import Period, find_periods
from policies.structure.tree import Clause, ClauseKind, SectionKind, Tree

_WAIT, _REDUCTION = "면책기간", "감액기간"
_FRILLS = re.compile(r"무배당|\(무\)|특별약관|특약|\((?:비?갱신형?|갱신계약|비갱신형/갱신형)\)")


def checked_against_summary(coverages: list[Coverage], tree: Tree) -> list[Coverage]:
    titles = {section.id: _key(section.title) for section in tree.sections}
    stated: dict[str, dict[str, set[Period]]] = {}
    for name, subject, periods in _summary_rows(tree):
        stated.setdefault(name, {}).setdefault(subject, set()).update(periods)
    # A name that twin riders share cannot be checked: the summary may mean either of them.
    groups: dict[str, list[Coverage]] = {}
    for coverage in coverages:
        name = next((key for key in (titles[coverage.section], _key(coverage.name)) if key in stated), "")
        groups.setdefault(name, []).append(coverage)
    checked = {
        coverage.id: _checked(coverage, group, stated[name])
        for name, group in groups.items()
        if name and len({each.section for each in group}) == 1
        for coverage in group
    }
    return [checked.get(coverage.id, coverage) for coverage in coverages]


def _checked(coverage: Coverage, group: list[Coverage], stated: dict[str, set[Period]]) -> Coverage:
    read = {
        _WAIT: {wait.period for each in group for wait in each.waits},
        _REDUCTION: {
            condition.until
            for each in group
            for payment in each.payments
            for condition in payment.when
            if condition.fact is Fact.ELAPSED
        },
    }
    conflicts = tuple(
        f"요약표의 {subject}({', '.join(sorted(map(str, periods)))})이 본문에서 읽은 것과 다릅니다."
        for subject, periods in stated.items()
        if not periods & read[subject]
    )
    return replace(coverage, conflicts=coverage.conflicts + conflicts, confirmed=not conflicts)


def _summary_rows(tree: Tree) -> Iterator[tuple[str, str, set[Period]]]:
    for section in tree.sections:
        for clause in section.clauses if section.kind is SectionKind.GUIDE else ():
            for table in (each for each in clause.walk() if each.kind is ClauseKind.TABLE and each.children):
                yield from _table_rows(table)


def _table_rows(table: Clause) -> Iterator[tuple[str, str, set[Period]]]:
    header, *rows = ([bare(cell) for cell in row.cells] for row in table.children)
    for column, heading in enumerate(header):
        subject = _WAIT if "면책" in heading else _REDUCTION if "감액" in heading else ""
        for cells in rows if subject and not ("면책" in heading and "감액" in heading) else ():
            if column < len(cells) and (periods := {each.period for each in find_periods(cells[column])}):
                yield from ((_key(name), subject, periods) for name in cells[:column])


def _key(name: str) -> str:
    return _FRILLS.sub("", bare(name))
