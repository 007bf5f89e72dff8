from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from customers.checkup.models import Concern, Region
from customers.forms import DayField
from customers.importing.forms import MobileField
from customers.models import Sex
from customers.scripts.forms import ProseField


class ConsentingForm(forms.Form):
    agreed = forms.BooleanField(error_messages={"required": _("동의해야 계속할 수 있습니다.")})

    def details(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "agreed"}


class ProfileForm(ConsentingForm):
    name = forms.CharField(label=_("이름"), max_length=50, help_text=_("보험증권에 적힌 이름입니다."))
    birth_date = DayField(label=_("생년월일"))
    sex = forms.ChoiceField(label=_("성별"), choices=[("", _("선택")), *Sex.choices])


class RequestForm(ConsentingForm):
    concern = forms.ChoiceField(label=_("가장 궁금한 점"), choices=Concern.choices)
    region = forms.ChoiceField(label=_("상담 지역"), choices=Region.choices)


class ChoiceForm(ConsentingForm):
    phone = MobileField()


class ProposalForm(forms.Form):
    text = ProseField(
        label=_("제안"),
        min_length=20,
        max_length=1500,
        help_text=_(
            "무엇을 어떻게 점검할지, 어떤 경험이 있는지 적어 주세요. 가격, 사은품, 상품 추천, 연락처는 쓸 수 없습니다."
        ),
        widget=forms.Textarea({"rows": 7}),
    )
    phone = MobileField(help_text=_("선택받았을 때만 소비자에게 보입니다."))
