"""Older terms name excluded diseases in words, and give their codes in a schedule."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import SequenceMatcher

from knowledge.extraction.text import bare
from knowledge.indemnity.exclusions import Listed, read_exclusions
from knowledge.indemnity.rules import CostExclusion
from knowledge.rules.diseases import DiseaseSet
from policies.figures.codes import find_codes
from policies.structure.tree import Clause, ClauseKind, ReferenceKind, Tree

_ENTRY = re.compile(r"^(?=\d{1,2}\.\s?[가-힣])", re.MULTILINE)
_GIVEN_BACK = re.compile(r"(?<![가-힣])(?:단|다만)(?![가-힣]).{0,200}?보\s?상", re.DOTALL)
_HEAD = 20  # letters that name an entry
_ALIKE = 0.6


def cited_schedules(tree: Tree) -> dict[str, Clause]:
    """By the id of the clause that cites it."""
    schedules = {
        clause.id: clause
        for section in tree.sections
        for clause in section.clauses
        if clause.kind is ClauseKind.SCHEDULE
    }
    return {
        reference.clause: schedules[reference.targets[0]]
        for reference in tree.references
        if reference.kind is ReferenceKind.SCHEDULE
        and len(reference.targets) == 1
        and reference.targets[0] in schedules
    }


def with_scheduled_codes(article: Clause, schedules: Mapping[str, Clause]) -> list[Listed]:
    """The article's exclusions. Each entry of a schedule lends its codes to the item that names it, or stands alone."""
    listed = read_exclusions(article)
    for clause in article.walk(asides=False):
        schedule = schedules.get(clause.id)
        if not schedule or schedule.uncertain or not re.search("보상하지|면책", bare(schedule.title)):
            continue
        items = {each.id for each in clause.walk()}
        for entry in _entries(schedule):
            likeness = {
                at: SequenceMatcher(None, entry.text, _name(each.exclusion.text)).ratio()
                for at, each in enumerate(listed)
                if each.exclusion.clause in items and not each.exclusion.diseases
            }
            at = max(likeness, key=likeness.__getitem__, default=None)
            if at is None or likeness[at] < _ALIKE:
                listed.append(Listed("", entry))
            else:
                coded = replace(listed[at].exclusion, diseases=entry.diseases, spared=entry.spared)
                listed[at] = replace(listed[at], exclusion=coded)
    return listed


def _entries(schedule: Clause) -> Iterator[CostExclusion]:
    for text in _ENTRY.split(schedule.full_text):
        if diseases := _codes(_GIVEN_BACK.sub(" ", text)):
            spared = _codes(" ".join(_GIVEN_BACK.findall(text)))
            yield CostExclusion(_name(re.split(r"[A-Z]\d|\n", text)[0]), schedule.id, diseases=diseases, spared=spared)


def _name(text: str) -> str:
    return re.sub("[^가-힣]", "", text)[:_HEAD]


def _codes(text: str) -> DiseaseSet:
    return DiseaseSet.of(mention.codes for mention in find_codes(text))
