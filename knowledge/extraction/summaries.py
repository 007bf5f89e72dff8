"""Cross-checking rules against the summary tables at the front of a file, which do not bind and are never cited."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import accumulate

from knowledge.extraction.payout_tables import BENEFIT_NAME
from knowledge.extraction.text import bare
from knowledge.rules.coverage import Coverage
from policies.figures.periods import Period, find_periods
from policies.structure.tree import SectionKind, Tree

_WAIT, _REDUCTION = "면책기간", "감액기간"
_FIGURE = re.compile(
    r"가입후(?P<wait>\d+(?:일|년|개월))간보장제외|(?:가입|계약)후(?P<reduction>\d+(?:일|년|개월))(?:간|미만|이내)[^%\d]{0,12}\d+%"
    r"|보장한도|한하여보장|한해보장|한도로보장|사례"
)
_FRILLS = re.compile(r"^[-·]|무배당|\(무\)|\((?:비?갱신형?|갱신계약|비갱신형/갱신형)\)|[,·]$")

Stated = dict[str, set[Period]]  # by subject


def checked_against_summary(coverages: list[Coverage], tree: Tree) -> list[Coverage]:
    titles = {section.id: _title_keys(section.title) for section in tree.sections}
    stated: dict[str, Stated] = {}
    names = {key for each in coverages for key in (*titles[each.section], _key(each.name))}
    for name, subject, periods in _summary_rows(tree, names):
        stated.setdefault(name, {}).setdefault(subject, set()).update(periods)
    groups: dict[str, list[Coverage]] = {}
    for coverage in coverages:
        name = next((key for key in (*titles[coverage.section], _key(coverage.name)) if key in stated), "")
        groups.setdefault(name, []).append(coverage)
    # A name that twin riders share cannot be checked: the summary may mean either of them.
    checked = {
        coverage.id: _checked(coverage, group, stated[name])
        for name, group in groups.items()
        if name and len({each.section for each in group}) == 1
        for coverage in group
    }
    return [checked.get(coverage.id, coverage) for coverage in coverages]


def _checked(coverage: Coverage, group: list[Coverage], stated: Stated) -> Coverage:
    windows = [condition for each in group for payment in each.payments for condition in payment.when]
    read: dict[str, set[Period | None]] = {
        _WAIT: {wait.period for each in group for wait in each.waits},
        # 1년 이내 runs a day longer than the summary's 1년간.
        _REDUCTION: {Period(each.until.months) if each.until.months else each.until for each in windows if each.until},
    }
    differing = {
        subject: f"요약표의 {subject}({', '.join(sorted(map(str, periods)))})을 본문에서 찾지 못했습니다."
        for subject, periods in stated.items()
        if not periods & read[subject]
    }
    return replace(
        coverage,
        conflicts=(*coverage.conflicts, *differing.values()),
        gaps=(*coverage.gaps, differing[_WAIT]) if _WAIT in differing else coverage.gaps,
        confirmed=not differing,
    )


def _summary_rows(tree: Tree, names: Collection[str]) -> Iterator[tuple[str, str, set[Period]]]:
    """Cells merge and their lines mix, so a name is checked against every figure of its kind on its page."""
    pages = [
        clause.full_text
        for section in tree.sections
        if section.kind is SectionKind.GUIDE
        for clause in section.clauses
        if not re.search(r"담보\s*예시", clause.full_text)  # examples that name riders which the product may lack
    ]
    for page in pages:
        lines = [_key(line) for line in page.split("\n")]
        text, breaks = "".join(lines), list(accumulate(map(len, lines), initial=0))
        figures = list(_FIGURE.finditer(text))
        for before, figure in zip([None, *figures], figures, strict=False):
            if kind := figure.lastgroup:
                periods = {each.period for other in figures for each in find_periods(other[kind] or "")}
                edges = [edge for edge in breaks if (before.end() if before else 0) <= edge <= figure.start()]
                blank = max(
                    (edges[index] for index in range(1, len(edges)) if edges[index] == edges[index - 1]), default=0
                )
                for name in _names_on_lines(text, [edge for edge in edges if edge >= blank], names):
                    yield name, _WAIT if kind == "wait" else _REDUCTION, periods


def _names_on_lines(text: str, edges: list[int], names: Collection[str]) -> Iterator[str]:
    """Names that fill whole lines, longest first, so that 암진단비 is not found in 암진단비(유사암제외)."""
    taken = 0
    for index, start in enumerate(edges):
        end = next((end for end in reversed(edges[index + 1 : index + 5]) if text[start:end] in names), 0)
        if end and start >= taken:
            taken = end
            yield text[start:end]


def _key(name: str) -> str:
    return _FRILLS.sub("", bare(name).replace("특별약관", "특약"))


def _title_keys(title: str) -> list[str]:
    """Without 특약, a title such as 항암방사선치료 could be a row for a treatment and not for the rider."""
    short = _key(title).removesuffix("특약")
    return [_key(title), short] if BENEFIT_NAME.search(short) else [_key(title)]
