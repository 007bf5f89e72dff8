"""What every file format is read into.

Pages count from 1, offsets are half-open into `Page.text`, and boxes are fractions of the page as
it is shown, from the top left.
"""

from dataclasses import dataclass
from enum import StrEnum

Box = tuple[float, float, float, float]  # left, top, right, bottom


class Role(StrEnum):
    BODY = "body"
    TABLE = "table"  # inside one of `Page.tables`
    ASIDE = "aside"  # a box, diagram or footnote set apart from the running text
    FURNITURE = "furniture"  # running head, side tab, page number


class Join(StrEnum):
    """How a line meets the next line of the same role, which may be on the next column or page."""

    BREAK = "break"  # it stops short of the margin
    SPACE = "space"  # it wraps between words
    TIGHT = "tight"  # it wraps inside a word


class Origin(StrEnum):
    TEXT = "text"
    OCR = "ocr"
    UNREAD = "unread"  # needs OCR, and none was available


@dataclass(frozen=True, slots=True)
class Line:
    start: int
    end: int
    role: Role = Role.BODY
    join: Join = Join.BREAK
    box: Box | None = None  # text files have no geometry
    size: float = 0.0  # points; 0 when unknown
    bold: bool = False
    restored: str = ""  # its words with displaced digits and marks put back; `Page.text` keeps the file's order
    uncertain: bool = False  # a displaced figure has no certain place in it


@dataclass(frozen=True, slots=True)
class Cell:
    row: int
    column: int
    lines: tuple[int, ...]  # indexes into `Page.lines`
    row_span: int = 1
    column_span: int = 1
    tables: tuple["Table", ...] = ()  # printed inside this cell; their lines are among the cell's


@dataclass(frozen=True, slots=True)
class Table:
    """Its lines are consecutive in `Page.lines`, row by row and cell by cell where the file has geometry."""

    cells: tuple[Cell, ...]
    box: Box | None = None


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    text: str  # NFC; the lines in reading order, separated by "\n"
    lines: tuple[Line, ...]
    tables: tuple[Table, ...] = ()
    printed_number: str = ""
    origin: Origin = Origin.TEXT

    def text_of(self, line: Line) -> str:
        return self.text[line.start : line.end]

    def words_of(self, line: Line) -> str:
        return line.restored or self.text_of(line)


@dataclass(frozen=True, slots=True)
class Bookmark:
    title: str
    page: int
    depth: int


@dataclass(frozen=True, slots=True)
class Reading:
    """One file, read."""

    name: str
    pages: tuple[Page, ...]
    bookmarks: tuple[Bookmark, ...] = ()
    title: str = ""  # from the file's metadata
