"""A clause while its lines are still being gathered."""

import re
from dataclasses import dataclass, field, replace

from policies.reading.pages import Join
from policies.structure import words
from policies.structure.lines import TextLine, join_lines, spans_of, verbatim_of
from policies.structure.markers import Marker
from policies.structure.tree import Clause, ClauseKind

_PROVISO = re.compile(r"(?<![가-힣])(?:다만(?![가-힣])|단\s?,)|(?<=니다)다만")
# Text drawn in two fonts comes out with its digits elsewhere. Where they were not put back, "제 조" and "제 항" remain.
_LOST_DIGITS = re.compile(r"(?<![가-힣])제\s+[조항](?![가-힣]{2})")
_HAS_PROVISO = (ClauseKind.PARAGRAPH, ClauseKind.ITEM, ClauseKind.SUBITEM)


@dataclass(slots=True)
class Draft:
    kind: ClauseKind
    lines: list[TextLine] = field(default_factory=list)
    children: list["Draft"] = field(default_factory=list)
    marker: Marker | None = None
    label: str = ""
    title: str = ""
    chapter: str = ""
    cells: tuple[str, ...] = ()
    uncertain: bool = False

    def finish(self, clause_id: str) -> Clause:
        text = join_lines(_with_table_lines_apart(self.lines) if self.kind in _HAS_PROVISO else self.lines)
        return Clause(
            id=clause_id,
            kind=self.kind,
            text=text,
            spans=spans_of(self.lines),
            label=self.marker.label if self.marker else self.label,
            title=self.title,
            chapter=self.chapter,
            proviso_at=_proviso_at(text) if self.kind in _HAS_PROVISO else None,
            cells=self.cells,
            uncertain=self.uncertain
            or any(line.uncertain for line in self.lines)
            or len(_LOST_DIGITS.findall(text)) > 1,
            verbatim=verbatim_of(self.lines),
            children=tuple(child.finish(f"{clause_id}-{place}") for place, child in enumerate(self.children, 1)),
            ocr=any(line.ocr for line in self.lines),
        )


def _with_table_lines_apart(lines: list[TextLine]) -> list[TextLine]:
    """In a text file, lines after the last sentence that never end one are a flattened table, not wrapped prose."""
    if len(lines) < 4 or lines[0].box or words.POLITE.search(lines[-2].text + lines[-1].text):
        return lines
    last = max((at for at, line in enumerate(lines) if words.ends_sentence(line.text)), default=len(lines))
    return (
        lines if len(lines) - last < 4 else [*lines[:last], *(replace(line, join=Join.BREAK) for line in lines[last:])]
    )


def _proviso_at(text: str) -> int | None:
    """A 다만 inside brackets qualifies one phrase, not the sentence."""
    for found in _PROVISO.finditer(text):
        before = text[: found.start()]
        if before.count("(") <= before.count(")"):
            return found.start()
    return None
