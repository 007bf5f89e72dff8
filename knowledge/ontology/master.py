"""Reads the official list of disease codes (상병마스터), as published or as a spreadsheet saved it."""

import csv
import io
import re
from dataclasses import dataclass

from common.refusal import Refusal
from common.text import decode
from knowledge.ontology.entries import Entry
from policies.figures.codes import CodeRange

LARGEST_BYTES = 30 * 2**20
_HEADER_WITHIN = 30  # lines
_CODE_HEADS = ("상병기호", "상병코드", "질병분류코드", "질병코드")
_KOREAN_HEADS = ("한글명", "한글명칭", "한글상병명", "상병명")
_ENGLISH_HEADS = ("영문명", "영문명칭", "영문상병명")
_CODE = re.compile(r"([A-Z]\d\d)\.?(\d{0,3})[†*+]?")
_REVISION = re.compile(r"KCD\W?(\d{1,2})(?!\d)|(?<!\d)(\d{1,2})\s*차", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Master:
    entries: tuple[Entry, ...]
    revision: str
    problems: tuple[str, ...]  # in Korean, one for each row that was left out


@dataclass(frozen=True, slots=True)
class _Header:
    line: int
    separator: str
    code: int
    korean: int
    english: int | None
    width: int


def read_master(data: bytes, revision: str = "") -> Master:
    """`revision` (KCD-8, 9차) may be left out when a title row states it."""
    lines = io.StringIO(_decode(data), newline=None).readlines()
    header = _find_header(lines)
    revision = _revision(revision, "".join(lines[: header.line]))
    entries: dict[Entry, None] = {}
    problems: list[str] = []
    titled: set[CodeRange] = set()
    rows = csv.reader(lines[header.line + 1 :], delimiter=header.separator, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            cells = [" ".join(cell.split()) for cell in row] + [""] * (header.width - len(row))
            if not any(cells) or _squeeze(cells[header.code]) in _CODE_HEADS:
                continue
            code = _CODE.fullmatch(_squeeze(cells[header.code]).upper())
            problem = _problem(cells, header, code is not None)
            if problem or code is None:
                problems.append(f"{header.line + 1 + rows.line_num}행: {problem}")
                continue
            # Policies never go past the fifth character, so a sixth only adds names to its parent.
            codes = CodeRange.parse(f"{code[1]}.{code[2][:2]}" if code[2] else code[1])
            # The first row of a code is its title; the rows after it are the terms that it includes.
            official = len(code[2]) < 3 and codes not in titled
            if official:
                titled.add(codes)
            entries[Entry(cells[header.korean], (codes,), official, revision=revision)] = None
            if header.english is not None and cells[header.english]:
                entries[Entry(cells[header.english], (codes,), revision=revision)] = None
    except csv.Error as error:
        line = header.line + 1 + rows.line_num
        raise Refusal(
            "master_broken", f"{line}행 또는 그 앞에 짝이 맞지 않는 따옴표가 있어 읽을 수 없습니다."
        ) from error
    if not entries:
        raise Refusal("master_empty", " ".join(["상병기호가 있는 행이 하나도 없습니다.", *problems[:3]]))
    return Master(tuple(entries), revision, tuple(problems))


def _problem(cells: list[str], header: _Header, has_code: bool) -> str:
    if not has_code:
        return f"상병기호 ‘{cells[header.code][:20]}’을(를) 읽을 수 없습니다. C730이나 C73.0처럼 적어 주세요."
    if any(cells[header.width :]):
        return "칸이 머리글보다 많습니다. 구분 기호가 들어 있는 이름은 따옴표로 묶어 주세요."
    return "" if cells[header.korean] else f"{cells[header.code]}의 한글명이 비어 있습니다."


def _decode(data: bytes) -> str:
    if len(data) > LARGEST_BYTES:
        raise Refusal("master_too_large", f"상병마스터 파일은 {LARGEST_BYTES // 2**20}MB까지 읽습니다.")
    if not data.strip():
        raise Refusal("master_empty", "파일이 비어 있습니다.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal("master_not_csv", "엑셀 파일입니다. 엑셀에서 ‘CSV(쉼표로 분리)’로 저장한 뒤 다시 넣어 주세요.")
    return decode(data)


def _find_header(lines: list[str]) -> _Header:
    for number, line in enumerate(lines[:_HEADER_WITHIN]):
        for separator in ",\t;|":
            cells = [_squeeze(cell).strip('"') for cell in line.split(separator)]
            code, korean, english = (
                next((cells.index(head) for head in heads if head in cells), None)
                for heads in (_CODE_HEADS, _KOREAN_HEADS, _ENGLISH_HEADS)
            )
            if code is not None and korean is not None:
                return _Header(number, separator, code, korean, english, len(cells))
    raise Refusal("master_header", f"처음 {_HEADER_WITHIN}행에서 ‘상병기호’와 ‘한글명’ 머리글을 찾지 못했습니다.")


def _revision(given: str, title: str) -> str:
    stated = _REVISION.search(f"KCD-{given}" if given.isdigit() else given or title)
    if stated is None:
        raise Refusal(
            "master_revision", "몇 차 개정 분류인지 알 수 없습니다. KCD-8, KCD-9처럼 개정 차수를 지정해 주세요."
        )
    return f"KCD-{int(stated[1] or stated[2])}"


def _squeeze(cell: str) -> str:
    return "".join(cell.split()).lstrip("\ufeff")
