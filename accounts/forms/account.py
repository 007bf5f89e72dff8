import re
import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Role, User
from accounts.models.invitations import MEMBER_ROLES

ERASE_WORD = "탈퇴"


class ProfileForm(forms.ModelForm[User]):
    registration_number = forms.CharField(
        label=_("설계사 고유번호"),
        required=False,
        max_length=40,
        help_text=_("협회에 등록된 번호입니다. 관리자가 확인하면 소비자의 점검 요청에 제안할 수 있습니다."),
        widget=forms.TextInput({"inputmode": "numeric"}),
    )

    class Meta:
        model = User
        fields = ["name", "registration_number", "wants_mail"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.role not in (Role.PLANNER, Role.MANAGER):
            del self.fields["registration_number"]

    def clean_registration_number(self) -> str:
        number = re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", self.cleaned_data["registration_number"]))
        if number and not re.fullmatch(r"[0-9]{6,20}", number):
            raise forms.ValidationError(_("고유번호는 6~20자리 숫자입니다."))
        return number


class EraseForm(forms.Form):
    word = forms.CharField(
        label=_("계속하려면 ‘탈퇴’라고 적어 주세요"), widget=forms.TextInput({"autocomplete": "off"})
    )

    def clean_word(self) -> None:
        if unicodedata.normalize("NFC", self.cleaned_data["word"]) != ERASE_WORD:
            raise forms.ValidationError(_("‘탈퇴’ 두 글자를 그대로 적어 주세요."))


class AgencyForm(forms.Form):
    name = forms.CharField(label=_("대리점 이름"), max_length=150)


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=_("역할"), choices=MEMBER_ROLES)


class InviteForm(RoleForm):
    email = forms.EmailField(label=_("초대할 이메일"), max_length=254)
    field_order = ["email", "role"]
