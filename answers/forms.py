"""The overlap form. It only words a question: what is paid is worked out like any other answer."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from knowledge.rules.coverage import Coverage
from policies.figures.money import find_amounts, write_won
from policies.figures.periods import write_date
from policies.models import Edition

# Parts of a product's name that no planner would say: 무배당, (2504.4).
_CATALOGUE_MARKS = re.compile(r"무배당 ?|\([^()]*\)")


class DayField(forms.DateField):
    widget = forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})


class WonField(forms.CharField):
    widget = forms.TextInput(attrs={"placeholder": _("예: 3천만원")})

    def clean(self, value: Any) -> int | None:
        written = super().clean(value)
        if not written:
            return None
        amounts = find_amounts(written, spoken=True)
        if [(each.start, each.end) for each in amounts] != [(0, len(written))] or not amounts[0].won:
            raise forms.ValidationError(_("3천만원, 1억 5천, 30,000,000원처럼 단위를 붙여 적어 주세요."))
        return amounts[0].won


class ContractForm(forms.Form):
    coverage = forms.ChoiceField()  # its choices depend on the edition
    insured = WonField(label=_("가입금액"), max_length=30, required=False)
    contracted_on = DayField(label=_("계약일"), required=False)

    def __init__(self, data: Any, edition: Edition, coverages: Sequence[Coverage]) -> None:
        super().__init__(data, prefix=f"contract-{edition.pk}")
        self.edition = edition
        names = dict.fromkeys(f"{coverage.name} {coverage.variant}".strip() for coverage in coverages)
        choices = [("", _("지급되는 담보 모두")), *((name, name) for name in names)]
        self.fields["coverage"] = forms.ChoiceField(label=_("가입한 담보"), required=False, choices=choices)

    def words(self, *, with_version: bool) -> str:
        given = self.cleaned_data
        parts = [
            self.edition.insurer.name,
            _CATALOGUE_MARKS.sub("", self.edition.name).strip(),
            f"{self.edition.version}판" if with_version and self.edition.version else "",
            given["coverage"],
            f"가입금액 {write_won(given['insured'])}" if given["insured"] else "",
            f"{write_date(given['contracted_on'])} 가입" if given["contracted_on"] else "",
        ]
        return " ".join(filter(None, parts))


class ClaimForm(forms.Form):
    disease = forms.CharField(
        label=_("질병"), max_length=60, widget=forms.TextInput(attrs={"placeholder": _("예: 위암, C16")})
    )
    diagnosed_on = DayField(label=_("진단일"), required=False)
    details = forms.CharField(
        label=_("치료 내용"),
        max_length=200,
        required=False,
        help_text=_("수술, 입원, 병원비가 있으면 적어 주세요. 예: 5일 입원, 급여 본인부담금 200만원"),
    )

    def question(self, contracts: Sequence[ContractForm]) -> str:
        given = self.cleaned_data
        twins = len({contract.edition.product_id for contract in contracts}) < len(contracts)
        held = ", ".join(contract.words(with_version=twins) for contract in contracts)
        day = f"{write_date(given['diagnosed_on'])} " if given["diagnosed_on"] else ""
        details = f", {given['details']}" if given["details"] else ""
        return f"{held}. {day}{given['disease']} 진단{details}. 합계 얼마?"
