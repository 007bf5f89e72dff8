"""Finding the header row, and what stands above it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from common.spreadsheets import Row
from customers.importing.parsing.values import UNITS
from customers.importing.parsing.words import squeeze, words

_UNIT = "|".join(sorted(UNITS, key=len, reverse=True))
_STATED_UNIT = re.compile(rf"[(\[/_]?(?:단위:?)?({_UNIT}|(?<=\()[천만억](?=\)))(?:단위)?[)\]]?$")


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    title: str
    unit: int | None = None  # in won


@dataclass(frozen=True, slots=True)
class Header:
    columns: dict[str, Column]  # by field
    unread: tuple[str, ...]
    doubled: tuple[str, ...]  # titles that stand over two columns
    width: int
    height: int = 1


def field_of(title: str) -> tuple[int, str] | None:
    """The rank of the title among its field's names, and the field."""
    whole = _STATED_UNIT.sub("", squeeze(title))
    # A remark in brackets is dropped unless it may change the meaning of a number.
    bare = re.sub(r"[(\[][^()\[\]연년$]*[)\]]", "", whole) if not re.search(r"usd|달러|외화", whole) else whole
    for written in (whole, bare):
        key = re.sub(r"[\W_]", "", written)
        for field, names in words()["headers"].items():
            if key in names:
                return names.index(key), field
    return None


def header_at(rows: Sequence[Row], index: int, *, riders_only: bool = False) -> Header | None:
    """The header that starts at this row. It may take two rows, as when units stand below the titles."""
    titles = rows[index].cells
    if sum(field_of(title) is not None for title in titles) < 1 + (not riders_only):
        return None
    below = rows[index + 1].cells if index + 1 < len(rows) else ()
    if below and all(not cell or cell in titles or field_of(cell) or _is_unit(cell) for cell in below):
        joined = [_join(upper, lower) for upper, lower in zip_longest(titles, below, fillvalue="")]
        if header := _header(joined, 2, riders_only):
            return header
    return _header(titles, 1, riders_only)


def stated_units(text: str) -> dict[str, int]:
    """From ‘(단위: 만원)’ or ‘단위: 가입금액 만원, 보험료 원’. The key is a field, or "" for all."""
    stated = squeeze(text).partition("단위")[2]
    named = re.findall(rf"(금액|보험료)[-:(은는]*({_UNIT})", stated)
    if named:
        return {"insured" if label == "금액" else "premium": UNITS[unit] for label, unit in named}
    units = set(re.findall(_UNIT, stated))
    return {"": UNITS[units.pop()]} if len(units) == 1 else {}


def labelled_values(cells: Sequence[str]) -> dict[str, str]:
    """Fields from ‘고객명: 홍길동’, or from a label with its value in the next cell."""
    pieces = [piece.strip() for cell in cells for piece in re.split(r"(?<!\d)[:：]|[:：](?!\d)", cell) if piece.strip()]
    found: dict[str, tuple[int, str]] = {}
    for label, value in pairwise(pieces):
        known = field_of(label)
        if known and not field_of(value) and (known[1] not in found or known[0] < found[known[1]][0]):
            found[known[1]] = known[0], value
    return {field: value for field, (_, value) in found.items()}


def _header(titles: Sequence[str], height: int, riders_only: bool) -> Header | None:
    known = sorted((found, index) for index, title in enumerate(titles) if (found := field_of(title)))
    columns: dict[str, Column] = {}
    doubled = []
    for (_, field), index in known:
        if field not in columns:
            columns[field] = Column(index, " ".join(titles[index].split()), _unit(titles[index]))
        elif squeeze(titles[index]) == squeeze(columns[field].title):
            doubled.append(titles[index])
    if riders_only and "rider" not in columns:
        vague = [index for index, title in enumerate(titles) if squeeze(title) in words()["vague_rider_headers"]]
        columns = {field: column for field, column in columns.items() if column.index not in vague}
        if vague:
            columns["rider"] = Column(vague[-1], titles[vague[-1]])
    has_riders = {"rider", "insured"} <= columns.keys()
    # Labels that alternate with their values are not a header.
    has_contracts = "product" in columns and len(columns) >= 2 and not _alternates(titles) and not riders_only
    if not (has_riders or has_contracts):
        return None
    read = {column.index for column in columns.values()}
    unread = tuple(title for index, title in enumerate(titles) if title and index not in read)
    return Header(columns, unread, tuple(doubled), len(titles), height)


def _alternates(titles: Sequence[str]) -> bool:
    known = [field_of(title) is not None for title in titles if title]
    return len(known) % 2 == 0 and all(known[::2]) and not any(known[1::2])


def _join(upper: str, lower: str) -> str:
    return f"{upper} {lower}" if _is_unit(lower) else lower or upper


def _is_unit(cell: str) -> bool:
    return bool(_STATED_UNIT.fullmatch(squeeze(cell)))


def _unit(title: str) -> int | None:
    found = re.search(rf"(?<![천만억백십])({_UNIT})|\(([천만억])\)", squeeze(title))
    return UNITS[found[1] or f"{found[2]}원"] if found else None
