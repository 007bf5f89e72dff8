import re
from dataclasses import fields
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from answers.contracts.held import ExcludedPart
from customers.entries import ContractEntry, RiderEntry
from customers.holdings import excluded_parts
from customers.models import Contract, Customer, EarlierClaim, Rider
from policies.figures.money import find_amounts, write_won
from policies.figures.periods import find_dates

_LEAST_BARE_WON = 10_000  # a smaller number with no unit is more likely in 만원
_DATE_FORMATS = ["%Y-%m-%d", "%Y.%m.%d", "%Y/%m/%d", "%Y%m%d", "%Y. %m. %d", "%Y. %m. %d."]


def read_won(written: str, *, large: bool = True) -> int:
    """`large`: an insured amount or an income, where 3천 is 3천만원 and a bare 3000 is unclear."""
    written = written.strip()
    if re.fullmatch(r"[0-9]{1,15}|[0-9]{1,3}(,[0-9]{3}){1,4}", written):
        won = int(written.replace(",", ""))
        if large and 0 < won < _LEAST_BARE_WON:
            raise forms.ValidationError(_("'%s'의 단위를 알 수 없습니다. 3000만, 5000원처럼 적어 주세요.") % written)
        return won
    written += "" if large or written.endswith("원") else "원"
    found = find_amounts(written, spoken=large) if len(written) < 40 else []
    if len(found) != 1 or (found[0].start, found[0].end) != (0, len(written)):
        raise forms.ValidationError(
            _("'%s'을(를) 금액으로 읽지 못했습니다. 3000만, 1억처럼 적어 주세요.") % written[:40]
        )
    return found[0].won


class WonField(forms.CharField):
    def __init__(self, label: Any, example: Any, *, large: bool = True) -> None:
        super().__init__(label=label, required=False, widget=forms.TextInput({"placeholder": example}))
        self.large = large

    def clean(self, value: Any) -> int | None:
        return read_won(written, large=self.large) if (written := super().clean(value)) else None

    def prepare_value(self, value: Any) -> Any:
        return write_won(value) if isinstance(value, int) else value


class DayField(forms.DateField):
    """Typed, since a picker is slow for a date decades ago."""

    input_formats = _DATE_FORMATS
    widget = forms.DateInput(
        {"placeholder": _("예: 20250410"), "inputmode": "numeric", "autocomplete": "off"}, "%Y-%m-%d"
    )
    default_error_messages = {"invalid": _("20250410처럼 연도 네 자리와 월, 일을 적어 주세요.")}

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str) and value.strip().isdigit() and len(value.strip()) != 8:
            raise forms.ValidationError(self.error_messages["invalid"])
        return super().to_python(value)


class RidersField(forms.CharField):
    """One rider a line, with its insured amount last."""

    def __init__(self, *, required: bool) -> None:
        super().__init__(
            label=_("가입 담보"),
            required=required,
            max_length=30_000,
            widget=forms.Textarea({"rows": 5, "placeholder": _("주계약 3000만\n유사암진단비 1000만\n암입원일당 5만")}),
            help_text=_("한 줄에 하나씩, 증권에 적힌 담보명과 가입금액을 적습니다."),
        )

    def clean(self, value: Any) -> tuple[RiderEntry, ...]:
        return tuple(_rider(" ".join(line.split())) for line in super().clean(value).splitlines() if line.strip())


def _rider(line: str) -> RiderEntry:
    if re.search(r"\d ?구좌$", line) or not re.search(r"(?:\d|[\d ][십백천만억]+|[\d만억천] ?원)$", line):
        return RiderEntry(line)
    found = re.fullmatch(r"(.{1,300}?[^\d\s,:.\-]\d?)(?:[\s:]+|(?<!\d))(\d[\d,. 십백천만억]{0,30}원?)", line)
    # "3000만 12,000원" is an insured amount and a premium, and not their sum.
    if found is None or find_amounts(found[1], spoken=True) or re.search(r"만 [\d,]+원?$|억 [\d,]+원$", found[2]):
        raise forms.ValidationError(_("'%s': 담보명 뒤에 가입금액 하나를 적어 주세요.") % line[:40])
    return RiderEntry(found[1], read_won(found[2]))


def _day_fields(*names: str) -> dict[str, type[forms.Field]]:
    return dict.fromkeys(names, DayField)


class CustomerForm(forms.ModelForm):
    annual_income_won = WonField(_("연 소득"), _("예: 4800만"))
    email = forms.EmailField(label=_("이메일"), required=False, max_length=254)
    consent = forms.BooleanField(label=_("개인정보 수집·이용에 동의를 받았습니다 (필수)"), required=False)
    health_consent = forms.BooleanField(
        label=_("건강정보(병력, 부담보, 지급 이력) 처리에 따로 동의를 받았습니다"),
        required=False,
        help_text=_("동의를 풀면 병력 메모, 부담보, 지급 이력과 그동안의 질문·보고서를 지웁니다."),
    )

    class Meta:
        model = Customer
        fields = ["name", "birth_date", "sex", "phone", "email", "married", "children", "annual_income_won"]
        fields += ["health_notes"]
        field_classes = _day_fields("birth_date")
        widgets = {
            "phone": forms.TextInput({"type": "tel", "autocomplete": "off"}),
            "married": forms.Select(choices=[(None, _("모름")), (True, _("있음")), (False, _("없음"))]),
            "health_notes": forms.Textarea({"rows": 3}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["consent"] = self.instance.consented_at is not None
        self.initial["health_consent"] = self.instance.health_consented_at is not None
        if self.instance.is_self:
            self.fields["consent"].label = _("개인정보 수집·이용에 동의합니다 (필수)")
            self.fields["health_consent"].label = _("건강정보(병력, 부담보, 지급 이력) 처리에 동의합니다")


class ContractForm(forms.ModelForm):
    QUICK = ("insurer", "product", "contract_date", "riders", "monthly_premium_won")

    monthly_premium_won = WonField(_("월 보험료"), _("예: 52,000"), large=False)
    riders = RidersField(required=False)
    parts = forms.CharField(
        label=_("부담보"),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 2, "placeholder": _("갑상선 2030.4.9\n위·십이지장")}),
        help_text=_("한 줄에 하나씩, 부위나 질병과 마지막 날을 적습니다. 날짜가 없으면 전 기간입니다."),
    )

    class Meta:
        model = Contract
        fields = ["insurer", "product", "contract_date", "monthly_premium_won", "number", "status", "expires_on"]
        fields += ["pays_until", "renewed_on", "renews_on", "reinstated_on"]
        field_classes = _day_fields(
            "contract_date", "expires_on", "pays_until", "renewed_on", "renews_on", "reinstated_on"
        )
        widgets = {
            "insurer": forms.TextInput({"list": "insurers", "autocomplete": "off"}),
            "product": forms.TextInput({"list": "products", "autocomplete": "off"}),
            "number": forms.TextInput({"autocomplete": "off"}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(self.QUICK)
        if self.instance.pk:
            del self.fields["riders"]
            self.initial["parts"] = "\n".join(
                f"{each.part} {each.until or ''}" for each in excluded_parts(self.instance)
            )

    def clean_parts(self) -> tuple[ExcludedPart, ...]:
        return tuple(_part(line.strip()) for line in self.cleaned_data["parts"].splitlines() if line.strip())

    def entry(self) -> ContractEntry:
        data = self.cleaned_data | {"excluded_parts": self.cleaned_data["parts"]}
        # On the form for a new contract, which may turn out to be a stored one, a blank says nothing.
        said = {name: value for name, value in data.items() if self.instance.pk or value not in ("", ())}
        return ContractEntry(**{each.name: said[each.name] for each in fields(ContractEntry) if each.name in said})


def _part(line: str) -> ExcludedPart:
    dates = find_dates(line)
    part = re.sub(r"전 ?기간|까지|~$", "", line[: dates[0].start] if dates else line).strip(" ,:~")
    days = dates[0].days if dates else None
    if len(dates) > 1 or (dates and not (days and days.exact)) or re.search(r"\d ?(?:년|개월)|\d{4}", part):
        raise forms.ValidationError(_("'%s': 부담보의 마지막 날을 2030.4.9처럼 적어 주세요.") % line[:40])
    return ExcludedPart(part, days.last if days else None)


class RidersForm(forms.Form):
    riders = RidersField(required=True)


class RiderForm(forms.ModelForm):
    insured_won = WonField(_("가입금액"), _("예: 3000만"))
    monthly_premium_won = WonField(_("월 보험료"), _("예: 5,200"), large=False)

    class Meta:
        model = Rider
        fields = ["name", "insured_won", "monthly_premium_won", "status", "starts_on", "expires_on", "renews_on"]
        field_classes = _day_fields("starts_on", "expires_on", "renews_on")
        help_texts = {"starts_on": _("계약일보다 나중에 추가한 특약만 적습니다.")}


class ClaimForm(forms.ModelForm):
    paid_won = WonField(_("받은 금액"), _("예: 500만"))

    class Meta:
        model = EarlierClaim
        fields = ["disease", "occurred_on", "rider", "paid_won", "days"]
        field_classes = _day_fields("occurred_on")
        widgets = {"disease": forms.TextInput({"placeholder": _("예: 갑상선암, C73")})}

    def __init__(self, contract: Contract, data: Any = None) -> None:
        super().__init__(data, instance=EarlierClaim(contract=contract))
        rider = self.fields["rider"]
        assert isinstance(rider, forms.ModelChoiceField)
        rider.queryset, rider.empty_label = contract.riders.all(), _("모름")
