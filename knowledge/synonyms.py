"""Experts' names for diseases, one at a time or by spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable
from typing import IO

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from common.refusal import Refusal
from common.spreadsheets import Row, read_table, safe_cell
from knowledge import hooks
from knowledge.diseases import load_ontology
from knowledge.models import DiseaseName, validate_codes
from knowledge.ontology.entries import parse_codes
from knowledge.ontology.seed import seed_ontology
from knowledge.ontology.spelling import key_of

Source = DiseaseName.Source

_NAME_HEADINGS = ("이름", "동의어", "질병명", "병명", "name")
_CODE_HEADINGS = ("kcd코드", "코드", "kcd", "질병코드", "codes", "code")
_LONGEST_NAME = 300


class BadRows(Refusal):
    def __init__(self, problems: list[str]) -> None:
        message = _("{count}개 행이 잘못되어 아무것도 가져오지 않았습니다.").format(count=len(problems))
        super().__init__("rows_invalid", message)
        self.problems = problems


def fixed_names() -> set[str]:
    return {key_of(entry.name) for entry in seed_ontology().entries}


def checked_name(name: str, fixed: set[str]) -> str:
    """The ontology would pass over these in silence."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 2 <= len(key_of(name)) <= len(name) <= _LONGEST_NAME:
        raise ValidationError(_("이름은 두 글자 이상, 300자 이하여야 합니다."))
    if key_of(name) in fixed:
        raise ValidationError(_("기본 제공 목록에 있는 이름의 뜻은 바꿀 수 없습니다."))
    return name


def write_names(names: Iterable[DiseaseName]) -> bytes:
    """With a byte order mark, or Excel garbles Korean."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([_("이름"), _("KCD 코드"), _("출처")])
    writer.writerows([safe_cell(each.name), safe_cell(each.codes), each.get_source_display()] for each in names)
    return text.getvalue().encode("utf-8-sig")


@transaction.atomic
def import_names(user: User, upload: IO[bytes]) -> tuple[int, int]:
    """How many were added and how many changed. A row that says what is already known is passed over."""
    wanted = _new_meanings(read_table(upload).rows)
    held = {key_of(each.name): each for each in DiseaseName.objects.filter(source=Source.EXPERT)}
    for key, (name, codes) in wanted.items():
        row = held.get(key) or DiseaseName(name=name)
        row.codes, row._history_user = codes, user  # type: ignore[attr-defined]
        row.save()
    hooks.names_changed([name for name, _codes in wanted.values()])
    return len(wanted.keys() - held.keys()), len(wanted.keys() & held.keys())


def _new_meanings(rows: tuple[Row, ...]) -> dict[str, tuple[str, str]]:
    start, name_at, codes_at = _header(rows)
    known, fixed = {(key_of(each.name), each.codes) for each in load_ontology().entries}, fixed_names()
    scheduled = set(DiseaseName.objects.filter(source=Source.SCHEDULE).values_list("name", "codes"))
    wanted: dict[str, tuple[str, str]] = {}
    problems = []
    for row in rows[start:]:
        name, written = row.cell(name_at).removeprefix("'"), row.cell(codes_at)
        try:
            validate_codes(written)
            key, codes = key_of(name), ", ".join(map(str, parse_codes(written)))
            if (key, parse_codes(written)) in known or (name, written) in scheduled:
                continue
            if wanted.setdefault(key, (checked_name(name, fixed), codes))[1] != codes:
                raise ValidationError(_("같은 이름이 앞에서 다른 코드로 나왔습니다."))
        except ValidationError as error:
            problems.append(_("{number}행: {why}").format(number=row.number, why=error.messages[0]))
    if problems:
        raise BadRows(problems)
    return wanted


def _header(rows: tuple[Row, ...]) -> tuple[int, int, int]:
    """Where the data begins, and the columns of the name and the codes."""
    for place, row in enumerate(rows):
        headings = ["".join(cell.split()).lower() for cell in row.cells]
        name_at, codes_at = (
            next((headings.index(each) for each in names if each in headings), None)
            for names in (_NAME_HEADINGS, _CODE_HEADINGS)
        )
        if name_at is not None and codes_at is not None:
            return place + 1, name_at, codes_at
    raise Refusal("header_missing", _("‘이름’과 ‘KCD 코드’가 적힌 머리글 행을 찾지 못했습니다."))
