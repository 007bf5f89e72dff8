"""Periods, sums, ratios and diseases, typed as the terms print them."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from enum import StrEnum
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from knowledge.ontology.entries import parse_codes
from knowledge.rules.diseases import PATHOLOGY_KINDS, DiseaseSet
from policies.figures.money import find_amounts, write_won
from policies.figures.periods import Period, find_periods
from reviews.writing import LARGEST_WON

_LONGEST = 4000  # characters


class Written(forms.Field):
    """A value that is shown as text and read back from it. `blank` is what an empty box means."""

    example = ""
    problem: Any = ""

    def __init__(self, *, blank: Any = None, required: bool = False, **options: Any) -> None:
        super().__init__(required=required, **options)
        self.blank = blank
        self.widget.attrs["placeholder"] = _("예: %s") % self.example

    def read(self, text: str) -> Any:
        """Raises ValueError."""
        raise NotImplementedError

    def write(self, value: Any) -> str:
        return str(value)

    def prepare_value(self, value: Any) -> Any:
        return value if isinstance(value, str) else "" if value in (None, self.blank) else self.write(value)

    def to_python(self, value: Any) -> Any:
        text = unicodedata.normalize("NFKC", value or "").strip()
        try:
            if len(text) > _LONGEST:
                raise ValueError
            return self.read(text) if text else self.blank
        except (ValueError, ArithmeticError):
            raise forms.ValidationError(self.problem) from None

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.prepare_value(initial) != (data or "").strip()


class PeriodField(Written):
    example = "90일"
    problem = _("90일, 6개월, 1년처럼 적어 주세요.")

    def read(self, text: str) -> Period:
        found = find_periods(text)
        if "".join(text[each.start : each.end] for each in found).replace(" ", "") != text.replace(" ", ""):
            raise ValueError
        return Period(sum(each.period.months for each in found), sum(each.period.days for each in found))


class WonField(Written):
    example = "1,000만원"
    problem = _("15,000 또는 1,000만원처럼 적어 주세요. 1조원 미만이어야 합니다.")

    def read(self, text: str) -> int:
        if digits := re.fullmatch(r"([0-9,]{1,20}) ?원?", text):
            won = int(digits[1].replace(",", ""))
        else:
            (found,) = find_amounts(text := text.removesuffix("원") + "원")
            won = found.won if (found.start, found.end) == (0, len(text)) else -1
        if not 0 <= won < LARGEST_WON:
            raise ValueError
        return won

    def write(self, value: int) -> str:
        return write_won(value)


class PercentField(Written):
    example = "50%"

    def __init__(self, *, most: int = 100, **options: Any) -> None:
        super().__init__(**options)
        self.most = most
        self.problem = _("0%%부터 %d%% 사이의 비율을 적어 주세요.") % most

    def read(self, text: str) -> Decimal:
        percent = Decimal(text.removesuffix("%"))
        if not 0 <= percent <= self.most or "e" in text.lower():
            raise ValueError
        return percent / 100

    def write(self, value: Decimal) -> str:
        return f"{(value * 100).normalize():f}%"


class DiseasesField(Written):
    example = "C00~C43, C45 (대장점막내암 제외)"
    problem = _("C16, I60~I62처럼 KCD 코드를 쉼표로 나누어 적어 주세요. 이름으로는 %s만 쓸 수 있습니다.") % ", ".join(
        PATHOLOGY_KINDS
    )

    def read(self, text: str) -> DiseaseSet:
        parts = re.fullmatch(r"([^()]*)(?:\(([^()]*)제외\))?", text)
        if parts is None:
            raise ValueError
        inside, outside = (
            [each.strip() for each in (part or "").split(",") if each.strip()] for part in parts.groups()
        )
        codes = self._codes(inside) - self._codes(outside)
        kinds = (tuple(sorted({each for each in names if each in PATHOLOGY_KINDS})) for names in (inside, outside))
        if not (diseases := DiseaseSet(codes.codes, *kinds)):
            raise ValueError
        return diseases

    @staticmethod
    def _codes(names: list[str]) -> DiseaseSet:
        return DiseaseSet.of(code for name in names if name not in PATHOLOGY_KINDS for code in parse_codes(name))


class LettersField(forms.CharField):
    """Rules hold their text without spaces."""

    def to_python(self, value: Any) -> str:
        return "".join((super().to_python(value) or "").split())


def one_of(kind: type[StrEnum], label: Any, names: Mapping[Any, Any] | None = None) -> forms.Field:
    choices = [("", "—"), *((each.value, (names or {}).get(each, each.value)) for each in kind)]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=kind)


class SomeOf(forms.TypedMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, kind: type[StrEnum], **options: Any) -> None:
        super().__init__(choices=[(each.value, each.value) for each in kind], coerce=kind, **options)

    def clean(self, value: Any) -> tuple[Any, ...]:
        return tuple(super().clean(value))


def tick(label: Any) -> forms.Field:
    return forms.BooleanField(label=label, required=False)
