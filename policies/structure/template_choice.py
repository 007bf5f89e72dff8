"""Choosing a template for a file, and proposing one from headings that an expert marked."""

import re
from collections.abc import Sequence

from common.refusal import Refusal
from policies.reading.pages import Join, Reading, Role
from policies.structure import words
from policies.structure.asides import is_aside_heading
from policies.structure.headings import article_heading, schedule_pattern
from policies.structure.insurers import canonical_insurer, find_insurer
from policies.structure.lines import TextLine
from policies.structure.markers import LIST_STYLES, read_marker
from policies.structure.template import ARTICLE_STYLES, Template
from policies.structure.titles import ends_as_title

MARK_KINDS = {
    "section": "약관 제목",
    "article": "조 제목",
    "paragraph": "항",
    "schedule": "별표 제목",
    "aside": "해설 상자 제목",
    "ignore": "무시할 줄",
}
_OPENING_PAGES = 10


def choose_template(reading: Reading, templates: Sequence[Template]) -> Template | None:
    """The template that says most about this file and nothing false. One that says nothing is never chosen."""
    if not templates:
        return None
    insurer = find_insurer(reading, "")
    opening = words.letters("".join(page.text for page in reading.pages[:_OPENING_PAGES]))
    fitting = [
        template
        for template in templates
        if (template.insurer or template.phrases)
        and (
            not template.insurer or canonical_insurer(template.insurer) == insurer or (not insurer and template.phrases)
        )
        and all(words.letters(phrase) in opening for phrase in template.phrases)
    ]
    return max(fitting, key=lambda template: (len(template.phrases), bool(template.insurer)), default=None)


def propose_template(name: str, marks: Sequence[tuple[str, str]]) -> Template:
    """`marks` are (kind, the line as printed), with kinds from `MARK_KINDS`."""
    if not marks:
        raise Refusal("template_no_marks", "템플릿을 만들려면 제목을 하나 이상 표시해 주세요.")
    habits: dict[str, list[str]] = {}
    for kind, printed in marks:
        text = printed.strip()
        if kind not in MARK_KINDS:
            raise Refusal("template_mark_unknown", f"알 수 없는 표시 종류입니다: {kind}")
        habit = _habit(kind, text) if words.letters(text) else None
        if habit is None:
            raise Refusal(
                "template_mark_unreadable", f"'{text[:40]}'에서 {MARK_KINDS[kind]}의 형식을 알아내지 못했습니다."
            )
        field, value = habit
        if value and value not in habits.setdefault(field, []):
            habits[field].append(value)
    return Template.from_dict({"name": name, **habits})


def _habit(kind: str, text: str) -> tuple[str, str] | None:
    """The template field that a mark speaks of, and its value: empty when the general rules know it already."""
    general = Template()
    if kind == "article":
        line = TextLine(text, 1, 0, 0, Role.BODY, Join.BREAK, size=0, bold=False, box=None, ocr=False)
        heading = article_heading([line], 0, tuple(ARTICLE_STYLES))
        return ("article_styles", heading.style) if heading else None
    if kind == "paragraph":
        marker = read_marker(text)
        return ("paragraph_styles", marker.style) if marker and marker.style in LIST_STYLES else None
    if kind == "section":
        last_word = re.findall("[가-힣]+", words.outside_brackets(text))[-1:]
        return ("title_endings", "" if ends_as_title(text, general) else last_word[0]) if last_word else None
    if kind == "schedule":
        word = re.match(r"\W?\s?([가-힣A-Za-z ]{1,10}?)\s?(?:\d|[\]】>)])", text)
        return ("schedule_words", "" if schedule_pattern().match(text) else words.squeeze(word[1])) if word else None
    if kind == "aside":
        return "aside_headings", "" if is_aside_heading(text, general) else words.letters(text).rstrip("0123456789")
    return "ignored_lines", text
