"""The lines under one heading, as paragraphs, items, tables and asides."""

import re
from collections.abc import Sequence

from policies.reading.pages import Join, Role
from policies.structure import words
from policies.structure.asides import aside_end, label_length
from policies.structure.drafts import Draft
from policies.structure.lines import TextLine, join_lines
from policies.structure.markers import Marker, note_length, read_marker
from policies.structure.tables import table_drafts
from policies.structure.template import Template
from policies.structure.tree import ClauseKind

_MAX_DEPTH = 7
# What follows a mark that a wrapped sentence cites: "①항에", "(3)질병입원 제1항".
_CITED = re.compile(r"항[에의 ]|[의에과와을를및] |에[서도]| 및 | 내지|부터|,| ?(?:상해|질병)[가-힣]{2,3} 제\d+항")


def read_body(lines: Sequence[TextLine], template: Template) -> list[Draft]:
    return _Body(lines, template).read()


class _Body:
    def __init__(self, lines: Sequence[TextLine], template: Template) -> None:
        self.lines = list(lines)
        self.template = template
        self.top: list[Draft] = []
        self.open: list[Draft] = []  # the clause being read, under the clauses that hold it
        self.closed = False  # a table or box stands between that clause and the next line

    def read(self) -> list[Draft]:
        at = 0
        while at < len(self.lines):
            line = self.lines[at]
            if line.table:
                at = self._take_table(at)
            elif (end := self._aside_end(at)) > at:
                self._attach(Draft(ClauseKind.ASIDE, list(self.lines[at:end])))
                self.closed, at = True, end
            else:
                self._unframe(at)
                self._take_line(line, at)
                at += 1
        return self.top

    def _attach(self, draft: Draft) -> None:
        (self.open[-1].children if self.open else self.top).append(draft)

    def _take_table(self, start: int) -> int:
        end = start
        while end < len(self.lines) and self.lines[end].table:
            end += 1
        for table in table_drafts(self.lines[start:end], lambda cell: read_body(cell, self.template)):
            self._attach(table)
        self.closed = True
        return end

    def _aside_end(self, at: int) -> int:
        opens = (
            self.lines[at].role is Role.ASIDE or label_length(self.lines, at, self.template) or self._captions_frame(at)
        )
        if not opens:
            return at
        return aside_end(self.lines, at, self.template, self._continues)

    def _unframe(self, start: int) -> None:
        """The terms went on inside a frame, so the rest of that frame is theirs too."""
        for at in range(start, len(self.lines)):
            if self.lines[at].role is not Role.ASIDE or label_length(self.lines, at, self.template):
                break
            self.lines[at] = self.lines[at].as_body()

    def _captions_frame(self, at: int) -> bool:
        line, following = self.lines[at], self.lines[at + 1 : at + 2]
        if not (following and following[0].role is Role.ASIDE and len(line.text) < 40 and self.open):
            return False
        after_sentence = words.ends_sentence(self.open[-1].lines[-1].text)
        return after_sentence and not (read_marker(line.text) or words.POLITE.search(line.text))

    def _continues(self, marker: Marker) -> bool:
        return self._sibling_depth(marker) is not None or (marker.number == 1 and self._awaits_list(marker))

    def _awaits_list(self, marker: Marker) -> bool:
        is_paragraph = marker.style in self.template.paragraph_styles
        if not self.open:
            return is_paragraph
        current = self.open[-1]
        text = words.squeeze(join_lines(current.lines))
        if any(child.kind is not ClauseKind.ASIDE for child in current.children):
            return False
        if is_paragraph:
            return current.marker is None and bool(re.search("(?:다음|아래)[과와]같습니다.?$", text))
        return bool(re.search("각호|다음중", text))

    def _marker(self, line: TextLine, before: TextLine | None) -> Marker | None:
        marker = read_marker(line.text)
        if not marker or not before:
            return marker
        if line.ocr and self._sibling_depth(marker) is None:
            # Scanning confuses ④, 4. and (4), so a number that goes on an open list belongs to it.
            styled = (Marker(style, marker.number, marker.label) for style in ("circled", "1.", "(1)"))
            is_number = marker.style in ("circled", "1.", "(1)", "1)")
            marker = next((other for other in styled if is_number and self._sibling_depth(other) is not None), marker)
        if marker.label == "다." and (before.text.endswith("니") or line.text == "다."):
            return None
        cited = _CITED.match(line.text, len(marker.label))
        if line.text.startswith(marker.label) and cited and not words.ends_sentence(before.text):
            return None
        if marker.style.endswith(")") and marker.style[0] != "(" and before.text.count("(") > before.text.count(")"):
            return None if before.join is not Join.BREAK else marker
        return marker

    def _sibling_depth(self, marker: Marker, step: int = 1) -> int | None:
        for depth in range(len(self.open) - 1, -1, -1):
            held = self.open[depth].marker
            if held and held.style == marker.style and held.number + step == marker.number:
                return depth
        return None

    def _take_line(self, line: TextLine, at: int) -> None:
        before = self.open[-1].lines[-1] if self.open else None
        finished = before is None or words.ends_sentence(before.text)
        fresh = finished or self.closed or (before is not None and before.join is Join.BREAK)
        marker = self._marker(line, before)
        depth = self._depth_for(marker, fresh=fresh) if marker else None
        if depth is not None:
            self._begin(line, 1 if depth == 0 and self._lists_under_lead(marker, at) else depth, marker)
        elif fresh and (length := note_length(line.text)):
            self._begin_note(line, length)
        elif before is None:
            self._begin(line, 0, None)
        elif self.closed and (finished or before.join is Join.BREAK):
            unmarked = self.open[-1].marker is None
            self._begin(line, len(self.open) - unmarked, None)
        else:
            self.open[-1].lines.append(line)
        self.closed = False

    def _depth_for(self, marker: Marker, *, fresh: bool) -> int | None:
        depth = self._sibling_depth(marker)
        if depth is not None:
            return depth
        same = [depth for depth, held in enumerate(self.open) if held.marker and held.marker.style == marker.style]
        opens_paragraphs = marker.style in self.template.paragraph_styles and not any(held.marker for held in self.open)
        if marker.number == 1:
            if opens_paragraphs:
                return 0
            if same and (same[-1] == len(self.open) - 1 or len(self.open) >= _MAX_DEPTH or marker.style != "circled"):
                return same[-1] if fresh and not self._in_note() else min(len(self.open), _MAX_DEPTH)
            return min(len(self.open), _MAX_DEPTH)
        if not fresh:
            return None
        # A number was skipped, repeated, or lost in scanning.
        for step in (2, 0, 3):
            if (depth := self._sibling_depth(marker, step)) is not None:
                return depth
        if opens_paragraphs:
            return 0
        return min(len(self.open), _MAX_DEPTH) if marker.number == 2 and not same else None

    def _lists_under_lead(self, marker: Marker | None, at: int) -> bool:
        """① and ② that are phrases, under a sentence that promises a list, are that sentence's items."""
        if not (marker and marker.number == 1 and len(self.open) == 1 and self.open[0].marker is None):
            return False
        text = self.lines[at].text
        for line in self.lines[at + 1 : at + 12]:
            if following := read_marker(line.text):
                promised = re.search("다음|아래", join_lines(self.open[0].lines))
                return bool(promised) and following.style == marker.style and not re.search(r"니다\.?$", text)
            text += line.text
        return False

    def _in_note(self) -> bool:
        return self.open[-1].marker is None and bool(note_length(self.open[-1].lines[0].text))

    def _begin_note(self, line: TextLine, length: int) -> None:
        notes = [depth for depth, held in enumerate(self.open) if note_length(held.lines[0].text)]
        depth = notes[0] if notes else min(len(self.open), _MAX_DEPTH)
        rest = line.text[length:].lstrip()
        marker = read_marker(rest) if rest else None
        # In "주) 1. …" the note is the first of a list.
        self._begin(line, depth, marker if marker and marker.number == 1 else None)

    def _begin(self, line: TextLine, depth: int, marker: Marker | None) -> None:
        del self.open[depth:]
        draft = Draft(self._kind_for(marker), [line], marker=marker)
        self._attach(draft)
        self.open.append(draft)

    def _kind_for(self, marker: Marker | None) -> ClauseKind:
        is_paragraph = marker is not None and marker.style in (*self.template.paragraph_styles, "Ⅰ.")
        if not self.open:
            return ClauseKind.ITEM if marker and not is_paragraph else ClauseKind.PARAGRAPH
        parent = self.open[-1]
        if parent.kind is ClauseKind.PARAGRAPH:
            return ClauseKind.ITEM
        # "(1) 상해급여" heads paragraphs of its own.
        under_heading = len(parent.lines[0].text) < 25 and not words.POLITE.search(parent.lines[-1].text)
        in_paragraph = any(held.marker and held.kind is ClauseKind.PARAGRAPH for held in self.open)
        return ClauseKind.PARAGRAPH if is_paragraph and under_heading and not in_paragraph else ClauseKind.SUBITEM
