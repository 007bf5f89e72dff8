"""What every way in checks before a row is stored."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from common.refusal import Refusal
from common.text import printable

_RESIDENT_NUMBER = re.compile(
    r"(?<![\d-])\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(\s?[-–]\s?|\s)?[1-8]\d{6}(?![\d-])"
)


def refuse_resident_number(text: str, label: str, *, bare_digits: bool = True) -> None:
    """A contract number may well be thirteen digits, so there only the form with a hyphen is refused."""
    if any(bare_digits or found[1] for found in _RESIDENT_NUMBER.finditer(unicodedata.normalize("NFKC", text))):
        message = _("{label}: 주민등록번호는 저장하지 않습니다. 지우고 다시 입력해 주세요.")
        raise Refusal("resident_number", message.format(label=label))


def save_checked(row: models.Model, subject: str = "") -> None:
    """Save the row, or refuse it naming the field at fault."""
    prefix = f"{subject[:40]} · " if subject else ""
    fields = {field.name: field for field in row._meta.fields if not field.is_relation}
    for name, field in fields.items():
        if isinstance(value := getattr(row, name), str):
            setattr(row, name, value := printable(value))
            refuse_resident_number(value, str(field.verbose_name), bare_digits=name != "number")
            if field.max_length and len(value) > field.max_length:
                message = _("{label}: {limit}자까지 쓸 수 있습니다.")
                raise Refusal("too_long", prefix + message.format(label=field.verbose_name, limit=field.max_length))
    try:
        row.clean_fields(exclude=[field.name for field in row._meta.fields if field.is_relation])
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        raise Refusal("invalid", f"{prefix}{fields[name].verbose_name}: {messages[0]}") from None
    row.save()
