"""A reference's file as passages, and its text as sentences."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from common.refusal import Refusal
from policies.reading.files import inspect_file, read_file
from policies.reading.formats import Format, format_of
from policies.reading.pages import Join, Page, Role

MOST_PAGES = 300
MOST_PASSAGES = 3000
_LONGEST_PASSAGE = 500  # characters
_SENTENCE_END = re.compile(r"(?<=[가-힣a-z)%”\"][.?!])(?<!\bal\.)(?<!e\.g\.)(?<!i\.e\.)(?<![가나]\.)\s+(?![a-z])|\n")


def read_passages(path: Path, name: str) -> list[tuple[int, str]]:
    """Each with its page. Runs in the sandbox."""
    if format_of(path, name) not in (Format.PDF, Format.TEXT, Format.HWPX):
        raise Refusal("unsupported_format", "참고 자료는 PDF, HWPX 또는 텍스트 파일로 올려 주세요.")
    if (pages := inspect_file(path, name=name).pages) > MOST_PAGES:
        raise Refusal("too_many_pages", f"{pages:,}쪽으로 참고 자료의 한도인 {MOST_PAGES}쪽을 넘습니다.")
    passages = [(page.number, each) for page in read_file(path, name=name).pages for each in pack(_prose(page))]
    if not passages:
        raise Refusal("no_text", "글자를 찾지 못했습니다. 스캔본이라면 글자가 들어 있는 PDF나 텍스트로 올려 주세요.")
    if len(passages) > MOST_PASSAGES:
        raise Refusal("too_much_text", "글이 너무 깁니다. 나누어 올려 주세요.")
    return passages


def sentences(text: str) -> list[str]:
    return [each.strip() for each in _SENTENCE_END.split(text) if each.strip()]


def pack(text: str) -> list[str]:
    """Whole sentences, as many to a passage as fit. A new paragraph keeps its line break."""
    passages: list[str] = []
    for gap, piece in _pieces(text.splitlines()):
        if passages and len(passages[-1]) + len(piece) < _LONGEST_PASSAGE:
            passages[-1] += gap + piece
        else:
            passages.append(piece)
    return passages


def _pieces(paragraphs: Sequence[str]) -> Iterator[tuple[str, str]]:
    for paragraph in paragraphs:
        pieces = (piece for sentence in sentences(paragraph) for piece in textwrap.wrap(sentence, _LONGEST_PASSAGE))
        for index, piece in enumerate(pieces):
            yield " " if index else "\n", piece


def _prose(page: Page) -> str:
    prose, join = "", Join.BREAK
    for line in page.lines:
        if line.role is not Role.FURNITURE:
            text = page.text_of(line).replace("\0", "")
            prose += _gap(prose[-2:], join, text[:1]) + text
            join = line.join
    return re.sub("(?<=[a-z])-\xad", "", prose).strip()


def _gap(before: str, join: Join, after: str) -> str:
    """The reader's joins are tuned to Korean. English wraps between words or at a hyphen, and is ragged."""
    if re.fullmatch("[a-z]-", before) and after.islower():
        return "\xad"
    if before[-1:].isascii() and after.isascii() and (after.islower() or join is not Join.BREAK):
        return " "
    return {Join.BREAK: "\n", Join.SPACE: " ", Join.TIGHT: ""}[join]
