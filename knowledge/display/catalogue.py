"""An edition's coverages: all of them, by standard coverage, and by what a planner types."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from knowledge.display.indemnity import INDEMNITY, IndemnityCoverage, as_coverage
from knowledge.extraction.standard_codes import OTHER_CODE, standard_name
from knowledge.reader import PolicyReader
from knowledge.rules.coverage import Coverage
from knowledge.rules.diseases import Share
from policies.figures.codes import find_codes
from policies.structure.tree import Section


def all_coverages(reader: PolicyReader) -> Sequence[Coverage]:
    return _coverages_in(reader, [section.id for section in reader.sections()])


def standards_of(reader: PolicyReader) -> list[str]:
    """The groups of `by_standard`, found without reading any fixed-sum rule."""
    codes = [each.standard_code or OTHER_CODE for each in reader.coverage_names()]
    return list(dict.fromkeys([*by_standard(map(as_coverage, reader.indemnity())), *codes]))


def of_standard(reader: PolicyReader, code: str) -> list[Coverage]:
    sections = [each.section for each in reader.coverage_names() if (each.standard_code or OTHER_CODE) == code]
    return by_standard(_coverages_in(reader, sections)).get(code, [])


def _coverages_in(reader: PolicyReader, wanted: Sequence[str]) -> list[Coverage]:
    """With all indemnity cover. Near-twin riders grant benefits of one name; those are named after their rider."""
    sections = {section.id: section for section in reader.sections()}
    indemnity = [as_coverage(each) for each in reader.indemnity()]
    counts = Counter((each.name, sections[each.section].group) for each in reader.coverage_names())
    counts.update((each.name, each.variant) for each in indemnity)
    return [
        replace(each, name=_name_in(sections[each.section], each.name)) if counts[each.name, each.variant] > 1 else each
        for each in (*indemnity, *reader.coverages(wanted))
    ]


def _name_in(section: Section, name: str) -> str:
    own = "" if name.replace(" ", "") in section.title.replace(" ", "") else name
    return " ".join(filter(None, [section.title, own, section.group]))


def find_coverage(reader: PolicyReader, key: str) -> Coverage | None:
    sections = [name.section for name in reader.coverage_names() if name.id == key]
    candidates = [*reader.coverages(sections), *map(as_coverage, reader.indemnity())]
    return next((coverage for coverage in candidates if coverage.id == key), None)


def by_standard(coverages: Iterable[Coverage]) -> dict[str, list[Coverage]]:
    """In the order of first appearance, with those that have no standard code last."""
    groups: dict[str, list[Coverage]] = {}
    for coverage in sorted(coverages, key=lambda coverage: coverage.standard_code in ("", OTHER_CODE)):
        for code in coverage.groups if isinstance(coverage, IndemnityCoverage) else [coverage.standard_code]:
            groups.setdefault(code or OTHER_CODE, []).append(coverage)
    return groups


def group_name(code: str) -> str:
    return code if code.startswith(INDEMNITY) else standard_name(code)


def matches(coverage: Coverage, query: str, section_title: str = "") -> bool:
    """Every word is in one of its names, or is a KCD code that it covers."""
    names = [coverage.name, section_title, coverage.variant, coverage.standard_code, *(t.name for t in coverage.terms)]
    letters = "|".join([*names, group_name(coverage.standard_code)]).replace(" ", "").casefold()
    return all(word in letters or _covers(coverage, word) for word in query.casefold().split())


def _covers(coverage: Coverage, word: str) -> bool:
    codes = [mention.codes for mention in find_codes(word)]
    return bool(codes) and any(term.diseases.share_of(codes) is not Share.NONE for term in coverage.terms)
