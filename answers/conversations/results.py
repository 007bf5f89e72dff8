"""What a tool gives back. It is stored as it was shown, and becomes a page or a Markdown file."""

from dataclasses import dataclass, field
from enum import StrEnum

from django.utils.translation import gettext_lazy as _

from answers.conversations.routing.patterns import Tool


class Status(StrEnum):
    DONE = "done"
    EMPTY = "empty"  # it ran and found nothing
    FAILED = "failed"
    SKIPPED = "skipped"


_TOOL_NAMES = {
    Tool.ASK: _("약관 질문"),
    Tool.COMPARE: _("상품 비교"),
    Tool.SEARCH_POLICY: _("약관 검색"),
    Tool.SEARCH_PAPER: _("자료 검색"),
    Tool.GLOSSARY: _("용어 설명"),
    Tool.SUMMARIZE: _("요약"),
    Tool.SAVE_FILE: _("저장"),
}
_STATUS_NAMES = {
    Status.DONE: _("완료"),
    Status.EMPTY: _("결과 없음"),
    Status.FAILED: _("실패"),
    Status.SKIPPED: _("건너뜀"),
}


@dataclass(frozen=True, slots=True)
class Source:
    place: str
    url: str
    document: str
    quote: str
    page: int | None = None
    section: str = ""
    article: str = ""


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    source: int = 0  # counts from 1 in `Result.sources`
    label: str = ""
    quoted: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    heading: str
    cells: tuple[tuple[Line, ...], ...]


@dataclass(frozen=True, slots=True)
class Item:
    title: str
    url: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    lines: tuple[Line, ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    warning: str = ""


@dataclass(frozen=True, slots=True)
class Result:
    lead: str
    items: tuple[Item, ...] = ()
    levels: dict[str, str] = field(default_factory=dict)  # of a term
    notes: tuple[str, ...] = ()
    sources: tuple[Source, ...] = ()
    link: tuple[str, str] | None = None  # label and address of where to go on
    # What was found, for a summary that follows.
    references: tuple[int, ...] = ()
    sections: tuple[tuple[int, str], ...] = ()  # edition and section

    @property
    def found(self) -> bool:
        return bool(self.items or self.levels)


@dataclass(frozen=True, slots=True)
class Step:
    tool: Tool
    status: Status
    elapsed_ms: int
    result: Result | None = None  # None when the turn's question says it all
    error: str = ""  # the code of a failure
    asked: bool = False  # it gave the turn its question

    @property
    def name(self) -> str:
        return str(_TOOL_NAMES[self.tool])

    @property
    def status_name(self) -> str:
        return str(_STATUS_NAMES[self.status])
