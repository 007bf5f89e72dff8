"""HWPX, Hancom Office's zipped XML format. It stores paragraphs and tables, so no layout has to be inferred."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from common.refusal import Refusal
from policies.reading.archives import open_archive
from policies.reading.drafts import Block, Draft, DraftCell, DraftLine, DraftTable
from policies.reading.marks import CIRCLED
from policies.reading.pages import Role
from policies.reading.roles import frame

_SECTION = re.compile(r"Contents/section(\d+)\.xml")
_NOTES = {"footNote", "endNote", "drawText"}
_SKIPPED = {"header", "footer", "secPr", "hiddenComment", "linesegarray"}
_SYLLABLES = "가나다라마바사아자차카타파하"
_LARGEST_PART = 64 * 1024 * 1024  # parsed XML takes many times its size in memory


def draft_hwpx(path: Path) -> list[Draft]:
    with open_archive(path) as archive:
        names = archive.namelist()
        if any(member.file_size > _LARGEST_PART for member in archive.infolist() if member.filename.endswith(".xml")):
            raise Refusal("file_too_large", "HWPX 본문이 너무 큽니다. 한글에서 PDF로 저장해 올려 주세요.")
        if "META-INF/manifest.xml" in names and b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise Refusal(
                "hwpx_password", "암호가 걸렸거나 배포용인 HWPX 문서입니다. 한글에서 PDF로 저장해 올려 주세요."
            )
        sections = sorted((int(match[1]), name) for name in names if (match := _SECTION.fullmatch(name)))
        try:
            header = archive.read("Contents/header.xml") if "Contents/header.xml" in names else b"<head/>"
            reader = _Reader(fromstring(header))
            return [draft for _, name in sections for draft in reader.pages(fromstring(archive.read(name)))]
        except (ParseError, DefusedXmlException, ValueError, RecursionError) as error:
            raise Refusal(
                "hwpx_damaged", "HWPX 문서가 손상되어 읽을 수 없습니다. 한글에서 다시 저장해 주세요."
            ) from error


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _number(element: Element | None, attribute: str, default: int) -> int:
    return default if element is None else int(element.get(attribute, default))


class _Numbering:
    """Automatic paragraph numbers, which are printed but are not in the text."""

    def __init__(self, header: Element) -> None:
        self._heads = {
            (numbering.get("id"), _number(head, "level", 1)): head
            for numbering in header.iterfind(".//{*}numbering")
            for head in numbering.iterfind("{*}paraHead")
        }
        self._styles = {
            style.get("id"): (heading.get("idRef"), _number(heading, "level", 0) + 1)
            for style in header.iterfind(".//{*}paraPr")
            for heading in style.iterfind(".//{*}heading[@type='NUMBER']")
        }
        self._counts: Counter[tuple[str | None, int]] = Counter()

    def label(self, paragraph: Element) -> str:
        key = self._styles.get(paragraph.get("paraPrIDRef"))
        if key is None or key not in self._heads:
            return ""
        self._counts[key] += 1
        for deeper in range(key[1] + 1, 11):
            del self._counts[key[0], deeper]
        return (
            re.sub(r"\^(\d)", lambda match: self._written((key[0], int(match[1]))), self._heads[key].text or "") + " "
        )

    def _written(self, key: tuple[str | None, int]) -> str:
        head = self._heads.get(key)
        number = max(self._counts[key], 1) + max(_number(head, "start", 1), 1) - 1
        style = "" if head is None else head.get("numFormat", "")
        letters = {"CIRCLED_DIGIT": CIRCLED, "HANGUL_SYLLABLE": _SYLLABLES}.get(style, "")
        return letters[number - 1] if number <= len(letters) else str(number)


class _Reader:
    def __init__(self, header: Element) -> None:
        self._numbering = _Numbering(header)

    def pages(self, section: Element) -> list[Draft]:
        """Pages are not stored, but each line's height on its page is: a page ends where that jumps back up."""
        drafts, reached = [Draft()], -1
        for paragraph in section.iterfind("{*}p"):
            heights = [_number(line, "vertpos", 0) for line in paragraph.iterfind("{*}linesegarray/{*}lineseg")]
            if drafts[-1].blocks and (
                paragraph.get("pageBreak") in ("1", "true") or (heights and heights[0] < reached)
            ):
                drafts.append(Draft())
            drafts[-1].blocks += self._paragraph(paragraph)
            if heights and heights[-1] < heights[0]:
                drafts.append(Draft())
            reached = heights[-1] if heights else reached
        return [draft for draft in drafts if draft.blocks]

    def _paragraph(self, paragraph: Element) -> list[Block]:
        text, inserted = [self._numbering.label(paragraph)], []
        for element in _content(paragraph):
            if _tag(element) == "t":
                text.append(element.text or "")
                for inner in element:
                    blank = {"lineBreak": "\n", "tab": " ", "fwSpace": " ", "nbSpace": " ", "hyphen": "-"}
                    text += [blank.get(_tag(inner), ""), inner.tail or ""]
            elif _tag(element) == "tbl":
                inserted += self._table(element)
            else:
                inserted += _set_aside(self._inner(element))
        lines = (" ".join(line.split()) for line in "".join(text).split("\n"))
        return [*(DraftLine(line) for line in lines if line), *inserted]

    def _inner(self, holder: Element) -> list[Block]:
        return [block for paragraph in holder.iterfind("{*}subList/{*}p") for block in self._paragraph(paragraph)]

    def _table(self, table: Element) -> list[Block]:
        cells = []
        for row, cell_row in enumerate(table.iterfind("{*}tr")):
            for column, cell in enumerate(cell_row.iterfind("{*}tc")):
                address, span = cell.find("{*}cellAddr"), cell.find("{*}cellSpan")
                place = _number(address, "rowAddr", row), _number(address, "colAddr", column)
                cells.append(
                    DraftCell(*place, self._inner(cell), _number(span, "rowSpan", 1), _number(span, "colSpan", 1))
                )
        if len({cell.column for cell in cells if cell.blocks}) > 1:
            return [DraftTable(cells)]
        blocks = [block for cell in cells for block in cell.blocks]
        return frame(blocks, fills_page=len(blocks) > 20)


def _content(element: Element) -> Iterator[Element]:
    for child in element:
        if _tag(child) in ("t", "tbl", *_NOTES):
            yield child
        elif _tag(child) not in _SKIPPED:
            yield from _content(child)


def _set_aside(blocks: list[Block]) -> list[Block]:
    for block in blocks:
        if isinstance(block, DraftLine):
            block.role = Role.ASIDE
    return blocks
