"""The parts of a file as sections: their kinds, titles, groups and ids."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from policies.reading.pages import Reading
from policies.structure import words
from policies.structure.clauses import binding_drafts, finish_clauses, page_clauses, with_paragraph_style
from policies.structure.drafts import Draft
from policies.structure.headings import schedule_label, schedule_pattern
from policies.structure.lines import TextLine, join_lines
from policies.structure.matter import split_matter
from policies.structure.numbering import FULL_SET
from policies.structure.outline import Outline, Part, outline_of
from policies.structure.template import Template
from policies.structure.tree import BINDING, ClauseKind, Section, SectionKind

_DEFAULT_TITLES = {
    SectionKind.MAIN: "보통약관",
    SectionKind.RIDER: "제목 없는 특약",
    SectionKind.COMMON: "일반사항",
    SectionKind.SCHEDULES: "별표",
    SectionKind.GUIDE: "안내",
    SectionKind.CONTENTS: "목차",
    SectionKind.STATUTE: "인용 법령",
}
_CALLS_ITSELF_RIDER = re.compile(r"이\s?(?:추가\s?)?(?:특\s?약|특별\s?약관|추가\s?약관)")
_CALLS_ITSELF_CONTRACT = re.compile(r"이\s?(?:보험\s?)?계약|이\s?보통약관")
_ALL_RIDERS = re.compile(r"(?:^|보험[A-Z\d]*|관련)(?:특별약관|특약)$")
_GROUP = re.compile(r"\d\s?[종형](?:\s?[,/·]\s?\d{1,2}\s?[종형])*")


@dataclass(slots=True)
class _Plan:
    kind: SectionKind
    title: str
    lines: Sequence[TextLine]
    drafts: list[Draft]
    group: str = ""


def read_sections(reading: Reading, template: Template, used_ids: set[str]) -> list[Section]:
    outline = outline_of(reading, template)
    template = with_paragraph_style(outline, template)
    plans: list[_Plan] = []
    for part in outline.parts:
        lines = outline.lines[part.start : part.end]
        if not part.binding:
            plans += [_Plan(kind, "", run, []) for kind, run in split_matter(lines, outline.contents)]
            continue
        drafts = binding_drafts(outline.lines, part, template)
        title = part.title.text if part.title else ""
        kind = _kind(outline, part, plans) if part.articles or part.title else SectionKind.SCHEDULES
        plan = _Plan(kind, title, lines, drafts)
        if kind is SectionKind.MAIN and len(part.articles) >= FULL_SET:
            plan.group = _group_heading(outline, part)
        plans.append(plan)
    plans = _share_schedules(plans, template)
    _spread_groups(plans)
    return [_section(plan, reading.name, used_ids) for plan in plans]


def _kind(outline: Outline, part: Part, earlier: Sequence[_Plan]) -> SectionKind:
    if not part.articles:
        return SectionKind.RIDER
    title = words.letters(words.outside_brackets(part.title.text)) if part.title else ""
    opening = [
        words.letters(line.text) for line in outline.lines[part.start : part.articles[0].line] if len(line.text) < 40
    ]
    last = next((plan.kind for plan in reversed(earlier) if plan.kind in BINDING), None)
    names_rider = any(word in title for word in words.RIDER_WORDS)
    if title.endswith(words.COMMON_WORDS) and (names_rider or last) and "보통약관" not in title:
        return SectionKind.COMMON
    if names_rider and not title.endswith("보통약관"):
        shared = _ALL_RIDERS.search(title) and any(line.endswith(words.COMMON_WORDS) for line in opening)
        return SectionKind.COMMON if shared else SectionKind.RIDER
    if any("보통약관" in line or line.startswith("주계약") for line in (title, *opening)):
        return SectionKind.MAIN
    text = join_lines(outline.lines[part.start : min(part.end, part.articles[-1].line + 10)])
    as_rider = len(_CALLS_ITSELF_RIDER.findall(text))
    if as_rider > len(_CALLS_ITSELF_CONTRACT.findall(text)) or (
        last and any(line.endswith(words.RIDER_WORDS) for line in opening)
    ):
        return SectionKind.RIDER
    # Straight after the main contract, a numbered benefit that never calls itself a rider is still part of it.
    if not last or len(part.articles) >= FULL_SET or (last is SectionKind.MAIN and not as_rider):
        return SectionKind.MAIN
    return SectionKind.RIDER


def _group_heading(outline: Outline, part: Part) -> str:
    page = outline.lines[part.start].page
    nearby = [line for line in outline.lines[max(part.start - 4, 0) : part.articles[0].line] if line.page >= page]
    found = _GROUP.search("".join(line.text for line in nearby if not words.POLITE.search(line.text)))
    return words.squeeze(found[0]) if found else ""


def _spread_groups(plans: Sequence[_Plan]) -> None:
    """Groups exist only when a file holds several full sets of terms."""
    heads = [
        plan
        for plan in plans
        if plan.kind is SectionKind.MAIN and sum(d.kind is ClauseKind.ARTICLE for d in plan.drafts) >= FULL_SET
    ]
    names = [head.group for head in heads]
    if len(set(names)) < len(names):
        names = [head.title for head in heads]
    if len(set(names)) < len(names):
        names = [f"{number}번째 약관" for number in range(1, len(heads) + 1)]
    starts = {id(head): name for head, name in zip(heads, names, strict=True)} if len(heads) > 1 else {}
    # Riders printed only behind the last of several main contracts serve them all.
    last = next((at for at, plan in enumerate(plans) if heads and plan is heads[-1]), 0)
    own_riders = any(plan.kind is SectionKind.RIDER for plan in plans[:last])
    group = ""
    for plan in plans:
        group = starts.get(id(plan), group)
        belongs = plan.kind is SectionKind.MAIN or (own_riders and plan.kind in (SectionKind.RIDER, SectionKind.COMMON))
        plan.group = group if belongs else ""


def _share_schedules(plans: list[_Plan], template: Template) -> list[_Plan]:
    """Schedules behind the last rider are the whole file's when it is mostly other sections that cite them."""
    pattern = schedule_pattern(template.schedule_words)

    def cited(plan: _Plan, end: TextLine | None = None) -> set[str]:
        lines = plan.lines[: plan.lines.index(end)] if end else plan.lines
        return {schedule_label(found) for found in pattern.finditer(join_lines(lines))}

    wanted: set[str] = set()  # cited by sections that do not print them
    shared: list[_Plan] = []
    for plan in plans:
        shared.append(plan)
        if plan.kind not in BINDING or plan.kind is SectionKind.SCHEDULES:
            continue
        cut = max((at + 1 for at, draft in enumerate(plan.drafts) if draft.kind is ClauseKind.ARTICLE), default=0)
        tail = plan.drafts[cut:]
        own = cited(plan, tail[0].lines[0] if tail else None)
        labels = {draft.label for draft in tail if draft.label}
        mostly_others = len(labels & wanted) > len(labels & own) and len(labels & own) * 2 <= len(labels)
        if mostly_others or (wanted and len(labels) > 2 and not own):
            start = plan.lines.index(tail[0].lines[0])
            shared[-1] = replace(plan, lines=plan.lines[:start], drafts=plan.drafts[:cut])
            shared.append(_Plan(SectionKind.SCHEDULES, "", plan.lines[start:], tail))
        wanted |= own - {draft.label for draft in plan.drafts}
    return shared


def _section(plan: _Plan, file: str, used_ids: set[str]) -> Section:
    title = plan.title or _DEFAULT_TITLES[plan.kind]
    # Made from the title, so that adding a rider file leaves the other sections' ids alone.
    stem = "s" + hashlib.sha256(words.letters(plan.group + title).encode()).hexdigest()[:5]
    section_id, copy = stem, 1
    while section_id in used_ids:
        copy += 1
        section_id = f"{stem}x{copy}"
    used_ids.add(section_id)
    clauses = finish_clauses(section_id, plan.drafts) if plan.drafts else page_clauses(section_id, plan.lines)
    return Section(section_id, plan.kind, title, file, plan.lines[0].page, plan.lines[-1].page, clauses, plan.group)
