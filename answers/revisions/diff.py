"""Compare two editions section by section."""

from collections import defaultdict
from dataclasses import replace

from answers.revisions.changes import Change, EditionDiff, SectionChange
from answers.revisions.clauses import body_of, diff_clauses
from answers.revisions.indemnity import diff_indemnity
from answers.revisions.pairing import name_of, pair_up
from answers.revisions.rules import diff_coverages, diff_waivers
from knowledge.reader import PolicyReader
from knowledge.rules.coverage import Coverage
from policies.structure.tree import Section, SectionKind

_RENAMED = 90  # the least likeness of title and opening articles; unrelated riders share much of their wording


def diff_editions(old: PolicyReader, new: PolicyReader) -> EditionDiff:
    old_coverages, new_coverages = _coverages(old), _coverages(new)
    old_waivers, new_waivers = old.waivers(), new.waivers()
    old_covers, new_covers = old.indemnity(), new.indemnity()
    changes, unchanged = [], 0
    for before, after in pair_sections(_sections(old), _sections(new)):
        old_id, new_id = before.id if before else "", after.id if after else ""
        rules = list(diff_coverages(old_coverages[old_id], new_coverages[new_id], (old, new)))
        if before and after:
            rules += diff_indemnity(
                [cover for cover in old_covers if cover.section == old_id],
                [cover for cover in new_covers if cover.section == new_id],
            )
            rules += diff_waivers(
                [waiver for waiver in old_waivers if waiver.section == old_id],
                [waiver for waiver in new_waivers if waiver.section == new_id],
                after.title,
            )
            clauses = tuple(diff_clauses(before, after))
            old_title = before.title if name_of(before.title) != name_of(after.title) else ""
            if rules or clauses or old_title:
                changes.append(
                    SectionChange(Change.CHANGED, _title(after), old_title, old_id, new_id, tuple(rules), clauses)
                )
            else:
                unchanged += 1
        elif after:
            changes.append(SectionChange(Change.ADDED, _title(after), new=new_id, rules=tuple(rules)))
        elif before:
            changes.append(SectionChange(Change.REMOVED, _title(before), old=old_id, rules=tuple(rules)))
    changes.sort(key=lambda section: section.change is Change.REMOVED)
    return EditionDiff(old.edition, new.edition, tuple(changes), unchanged)


def pair_sections(old: list[Section], new: list[Section]) -> list[tuple[Section | None, Section | None]]:
    def opening(section: Section) -> str:
        return name_of(section.title) * 8 + "".join(map(body_of, section.clauses[:2]))

    keys = [
        lambda section: name_of(section.group) + name_of(section.title),
        lambda section: name_of(section.title),
        lambda section: "" if section.kind is SectionKind.RIDER else section.kind.value,
    ]
    return pair_up(old, new, keys, opening, _RENAMED)


def _sections(reader: PolicyReader) -> list[Section]:
    return [replace(section, clauses=tuple(reader.articles(section.id))) for section in reader.sections()]


def _coverages(reader: PolicyReader) -> dict[str, list[Coverage]]:
    by_section = defaultdict(list)
    for coverage in reader.coverages([section.id for section in reader.sections()]):
        by_section[coverage.section].append(coverage)
    return by_section


def _title(section: Section) -> str:
    return f"{section.title} ({section.group})" if section.group else section.title
