import re
from typing import cast

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from customers.forms import DayField
from customers.importing.mydata_links import providers
from customers.importing.parsing.lines import Options
from customers.importing.parsing.values import UNITS

_UNIT_CHOICES = [("", _("파일에 적힌 대로")), *((UNITS[name], name) for name in ("원", "천원", "만원"))]
_ORDER_CHOICES = [
    ("", _("파일에 적힌 대로")),
    ("ymd", _("연·월·일 (24.03.15)")),
    ("mdy", _("월·일·연 (03/15/24)")),
    ("dmy", _("일·월·연 (15/03/24)")),
]


class FileForm(forms.Form):
    file = forms.FileField(
        label=_("엑셀 또는 CSV 파일"), widget=forms.FileInput({"accept": ".xlsx,.xls,.csv,.tsv,.txt"})
    )
    unit = forms.TypedChoiceField(
        label=_("단위 없는 가입금액"), choices=_UNIT_CHOICES, coerce=int, empty_value=None, required=False
    )
    date_order = forms.ChoiceField(label=_("날짜 순서"), choices=_ORDER_CHOICES, required=False)

    def options(self) -> Options:
        return Options(timezone.localdate(), self.cleaned_data["unit"], self.cleaned_data["date_order"])


class CertificateForm(FileForm):
    file = forms.FileField(label=_("증권 또는 가입설계서"), widget=forms.FileInput({"accept": ".pdf,.jpg,.jpeg,.png"}))
    password = forms.CharField(
        label=_("PDF 비밀번호"),
        help_text=_("문서를 여는 데만 쓰고 저장하지 않습니다."),
        max_length=100,
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "off"}),
    )
    insurer = forms.CharField(label=_("보험사"), max_length=100, required=False)
    product = forms.CharField(label=_("상품명"), max_length=300, required=False)
    contract_date = DayField(label=_("계약일"), required=False)

    field_order = ["file", "password", "insurer", "product", "contract_date"]

    def typed(self) -> dict[str, str]:
        return {name: str(self.cleaned_data[name] or "") for name in ("insurer", "product", "contract_date")}


class ConsentForm(forms.Form):
    org_code = forms.ChoiceField(label=_("보험사"))
    ci = forms.RegexField(
        r"^[A-Za-z0-9+/]{86}==\Z",
        label=_("고객 연계정보(CI)"),
        help_text=_("본인확인을 마치면 받는 88자입니다. 보험사에 전달만 하고 저장하지 않습니다."),
        error_messages={"invalid": _("CI는 ‘==’로 끝나는 영문·숫자 88자입니다.")},
        strip=True,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        cast(forms.ChoiceField, self.fields["org_code"]).choices = [
            (code, provider.name) for code, provider in providers().items()
        ]


class DigitsField(forms.RegexField):
    def to_python(self, value: object) -> str:
        return re.sub(r"[-\s]", "", super().to_python(value) or "")


class MobileField(DigitsField):
    default_error_messages = {"invalid": _("010-1234-5678처럼 적어 주세요.")}

    def __init__(self, help_text: StrOrPromise = "") -> None:
        widget = forms.TextInput({"type": "tel", "autocomplete": "off"})
        super().__init__(r"^01[0-9]{8,9}\Z", label=_("휴대전화"), help_text=help_text, widget=widget)


class CodefForm(forms.Form):
    user_id = forms.CharField(
        label=_("내보험다보여 아이디"), max_length=50, widget=forms.TextInput({"autocomplete": "off"})
    )
    password = forms.CharField(
        label=_("비밀번호"), max_length=24, strip=False, widget=forms.PasswordInput({"autocomplete": "off"})
    )
    identity = DigitsField(
        r"^[0-9]{13}\Z",
        label=_("주민등록번호"),
        error_messages={"invalid": _("숫자 13자리를 적어 주세요.")},
        widget=forms.PasswordInput({"autocomplete": "off", "inputmode": "numeric"}),
    )
    telecom = forms.ChoiceField(
        label=_("통신사"),
        choices=list(enumerate(["SKT", "KT", "LG U+", _("SKT 알뜰폰"), _("KT 알뜰폰"), _("LG U+ 알뜰폰")])),
    )
    phone = MobileField()
