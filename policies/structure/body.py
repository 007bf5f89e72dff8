"""The lines under one heading, as paragraphs, items, tables and asides."""

from collections.abc import Sequence

from policies.reading.pages import Join, Role
from policies.structure import words
from policies.structure.drafts import Draft
from policies.structure.headings import is_aside_heading
from policies.structure.lines import TextLine
from policies.structure.markers import Marker, note_length, read_marker
from policies.structure.tables import table_drafts
from policies.structure.template import Template
from policies.structure.tree import ClauseKind

_MAX_DEPTH = 7


def read_body(lines: Sequence[TextLine], template: Template, *, displaced: bool = False) -> list[Draft]:
    return _Body(lines, template, displaced).read()


class _Body:
    def __init__(self, lines: Sequence[TextLine], template: Template, displaced: bool) -> None:
        self.lines = lines
        self.template = template
        self.displaced = displaced
        self.top: list[Draft] = []
        self.open: list[Draft] = []  # the clause being read, under the clauses that hold it
        self.closed = False  # a table or box stands between that clause and the next line

    def read(self) -> list[Draft]:
        at = 0
        while at < len(self.lines):
            line = self.lines[at]
            if line.table:
                at = self._take_table(at)
            elif line.role is Role.ASIDE and not self._resumes_terms(at):
                at = self._take_box(at)
            elif is_aside_heading(line.text, self.template):
                at = self._take_unboxed_aside(at)
            else:
                self._take_line(line)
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

    def _take_box(self, start: int) -> int:
        end = start + 1
        while end < len(self.lines) and self.lines[end].role is Role.ASIDE and not self._resumes_terms(end, start):
            end += 1
        self._attach(Draft(ClauseKind.ASIDE, list(self.lines[start:end])))
        self.closed = True
        return end

    def _resumes_terms(self, at: int, box_start: int | None = None) -> bool:
        """A frame drawn round the next numbered paragraph does not make it a note."""
        marker = read_marker(self.lines[at].text)
        if not marker or marker.style not in self.template.paragraph_styles or self._sibling_depth(marker) is None:
            return False
        earlier = self.lines[at if box_start is None else box_start : at]
        counted = any((own := read_marker(line.text)) and own.style == marker.style for line in earlier)
        return not counted and self._is_polite(at)

    def _take_unboxed_aside(self, start: int) -> int:
        """With no frame to show its end, an aside stops where the numbering around it goes on."""
        own: dict[str, int] = {}
        end = start + 1
        boxed = False
        while end < len(self.lines):
            line = self.lines[end]
            if boxed and line.role is Role.BODY:
                break
            boxed = line.role is not Role.BODY and (boxed or end == start + 1)
            marker = None if line.table else self._marker(line, self.lines[end - 1])
            if marker:
                continues_own = own.get(marker.style, 0) + 1 == marker.number
                if self._sibling_depth(marker) is not None and (not continues_own or self._is_polite(end)):
                    break
                if marker.number == 1 and self._awaits_list(marker) and self._is_polite(end):
                    break
                own[marker.style] = marker.number
            end += 1
        self._attach(Draft(ClauseKind.ASIDE, list(self.lines[start:end])))
        self.closed = True
        return end

    def _awaits_list(self, marker: Marker) -> bool:
        if not self.open:
            return marker.style in self.template.paragraph_styles
        current = self.open[-1]
        promised = any("각호" in (text := words.squeeze(line.text)) or "다음중" in text for line in current.lines)
        return promised and not current.children and marker.style not in self.template.paragraph_styles

    def _is_polite(self, at: int) -> bool:
        text = self.lines[at].text
        for line in self.lines[at + 1 : at + 12]:
            if words.ends_sentence(text) or (read_marker(line.text) and not text.endswith("니")):
                break
            text += line.text
        return words.POLITE.search(text) is not None

    def _marker(self, line: TextLine, before: TextLine | None) -> Marker | None:
        marker = read_marker(line.text, displaced=self.displaced)
        if not marker or not before:
            return marker
        if marker.label == "다." and (before.text.endswith("니") or line.text == "다."):
            return None
        rest = line.text[len(marker.label) :]
        cited = rest.startswith(
            ("항", "의 ", "에 ", "에서", "에도", "과 ", "와 ", "을 ", "를 ", "및 ", " 및 ", " 내지", "부터", ",")
        )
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

    def _take_line(self, line: TextLine) -> None:
        before = self.open[-1].lines[-1] if self.open else None
        finished = before is None or words.ends_sentence(before.text)
        fresh = finished or self.closed or (before is not None and before.join is Join.BREAK)
        marker = self._marker(line, before)
        depth = self._depth_for(marker, fresh=fresh) if marker else None
        if depth is not None:
            self._begin(line, depth, marker)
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
        if self.open:
            kind = ClauseKind.ITEM if self.open[-1].kind is ClauseKind.PARAGRAPH else ClauseKind.SUBITEM
        else:
            kind = (
                ClauseKind.ITEM
                if marker and marker.style not in self.template.paragraph_styles
                else ClauseKind.PARAGRAPH
            )
        draft = Draft(kind, [line], marker=marker)
        self._attach(draft)
        self.open.append(draft)
